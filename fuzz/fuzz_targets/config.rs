//! A file of settings is read or refused with a message that is safe to show. No engine is started.
#![no_main]

use std::path::Path;

use omok_match::{Config, Score};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match Config::from_toml(bytes, Path::new("match.toml")).and_then(|config| config.test.sprt()) {
        Ok(sprt) => {
            assert!(sprt.is_none_or(|sprt| sprt.llr(&Score::of_pairs([1, 0, 9, 3, 0])).is_finite()))
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
});
