//! The general reader takes any bytes, and its messages are safe to show.
#![no_main]

use omok_formats::boards::{BoardReader, read_board};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for result in BoardReader::general(bytes) {
        match result {
            Ok(board) => assert_eq!(read_board(board.to_string()).unwrap(), board),
            Err(error) => assert!(!error.to_string().contains(char::is_control)),
        }
    }
});
