#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| omok_fuzz::check_records(bytes, "0_1_2_1.psq"));
