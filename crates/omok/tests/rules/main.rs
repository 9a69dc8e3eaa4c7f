//! Holds the rules to known cases and to a slow reference.

mod boards;
mod bots;
mod fouls;
mod games;
mod generate;
mod lines;
mod openings;
mod reference;

use omok::{Board, Color, Point, Size};

fn at(name: &str) -> Point {
    Point::from_notation(name, Size::FIFTEEN).unwrap()
}

/// A 15x15 board from the names of its stones.
fn position(black: &str, white: &str) -> Board {
    let mut board = Board::new(Size::FIFTEEN);
    for (color, names) in [(Color::Black, black), (Color::White, white)] {
        names.split_whitespace().for_each(|name| board.set(at(name), Some(color)).unwrap());
    }
    board
}

fn names(points: impl IntoIterator<Item = Point>) -> String {
    Vec::from_iter(points.into_iter().map(|point| point.notation(Size::FIFTEEN).to_string()))
        .join(" ")
}

fn read_shared(path: &str) -> String {
    std::fs::read_to_string(format!("{}/../../../shared/{path}", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}
