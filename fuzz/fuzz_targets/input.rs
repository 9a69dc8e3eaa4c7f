//! Input of unknown kind, reported moves included, is read or refused with a message that is safe to show.
#![no_main]

use std::io::Cursor;

use omok_formats::{
    input::{self, Input},
    records::Options,
};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match input::open(Cursor::new(bytes.to_vec()), "", Options::default()) {
        Ok(Input::Records { entries, .. }) => {
            for record in entries.filter_map(|entry| entry.record.ok()) {
                _ = record.audit(None).with_opening(&record, "taraguchi-10".parse().ok());
            }
        }
        Ok(Input::Boards(boards)) => boards.for_each(drop),
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
});
