//! A file of openings is refused, or every opening in it can be played and leaves the game open.
#![no_main]

#[path = "../../crates/omok-match/src/error.rs"]
#[allow(dead_code)]
mod error;
#[path = "../../crates/omok-match/src/openings/file.rs"]
mod file;

use omok::{Game, Rule, Size};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (rule, size) = (Rule::ALL[bytes.len() % Rule::ALL.len()], Size::FIFTEEN);
    let terms =
        file::Terms { rule, size, moves: bytes.len().is_multiple_of(5).then_some(3), origin: None };
    match file::read(bytes.to_vec(), "", terms, &mut Vec::new()) {
        Ok(openings) => {
            assert!(!openings.is_empty());
            for opening in openings {
                let mut game = Game::new(rule, size);
                assert!(opening.into_iter().all(|point| game.play(point) == Ok(None)));
            }
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
});
