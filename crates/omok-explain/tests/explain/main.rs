//! What the words and the pictures say of known positions.

mod diagrams;
mod openings;
mod records;
mod solutions;
mod variants;
mod words;

use omok::{Board, Color, Game, Point, Rule, Size};

fn at(name: &str) -> Point {
    Point::from_notation(name, Size::FIFTEEN).unwrap()
}

fn board(black: &str, white: &str) -> Board {
    let mut board = Board::new(Size::FIFTEEN);
    for (names, color) in [(black, Color::Black), (white, Color::White)] {
        names.split_whitespace().for_each(|name| board.set(at(name), Some(color)).unwrap());
    }
    board
}

fn game(rule: Rule, moves: &str) -> Game {
    let mut game = Game::new(rule, Size::FIFTEEN);
    for name in moves.split_whitespace() {
        if name == "pass" { game.pass() } else { game.play_allowing_foul(at(name)) }.unwrap();
    }
    game
}
