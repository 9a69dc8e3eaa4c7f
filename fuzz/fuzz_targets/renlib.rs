#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| omok_fuzz::check_records(bytes, "game.lib"));
