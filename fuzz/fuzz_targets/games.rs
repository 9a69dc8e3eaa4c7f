//! Reads, audits and rewrites games in the form that the variable `FORM` names.
#![no_main]

use std::{env, sync::LazyLock};

use omok_formats::{
    input::Form,
    records::{Options, Reader},
};

static FORM: LazyLock<Option<Form>> =
    LazyLock::new(|| env::var("FORM").ok().map(|name| name.parse().expect("FORM names a form")));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Some forms take a result from such a name.
    let reader = Reader::new(bytes, "0_1_2_1", Options { form: *FORM, ..Options::default() });
    reader.into_iter().flatten().for_each(omok_fuzz::check_entry);
});
