//! The board reader takes any bytes, and its messages are safe to show.
#![no_main]

use omok::Language;
use omok_formats::boards::{BoardReader, read_board};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The first line may name the symbols.
    let first =
        bytes.split(|&byte| byte == b'\n').next().and_then(|line| str::from_utf8(line).ok());
    let stones = first.and_then(|line| line.parse().ok()).unwrap_or_default();
    let mut reader = BoardReader::new(bytes).with_stones(stones);
    while let Some(result) = reader.next() {
        let is_safe = |message: String| !message.contains(char::is_control);
        let labels = reader.labels();
        match result {
            Ok(board) => {
                assert!(labels.is_none_or(|labels| labels.size() == board.size()));
                assert_eq!(read_board(board.to_string()).unwrap(), board);
            }
            Err(error) => {
                assert!(Language::ALL.iter().all(|&language| is_safe(error.message(language))))
            }
        }
    }
});
