#![no_main]

use std::io::Cursor;

use omok_formats::records::{self, Options};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let files = records::open(Cursor::new(bytes.to_vec()), "games.zip", Options::default());
    // A few kilobytes may rightly unpack to millions of games.
    files.entries().take(100).for_each(omok_fuzz::check_entry);
});
