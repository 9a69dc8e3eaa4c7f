//! Boards that hold one figure and nothing else, so that a failure has one cause.

use omok::{
    Board, Color,
    Direction::{self, AntiDiagonal, Diagonal, Horizontal, Vertical},
};

pub use super::figure::cases;
use super::{
    figure::{Figure, origin},
    relations::{self, NEAR_FIVES},
};
use crate::shape::{self, SIZE, Stone};

/// The boards that nobody could think won: the empty one, and one with a single stone.
pub fn quiet_boards() -> [Board; 2] {
    [Board::new(SIZE), designed(&[Stone { row: 8, col: 10, color: Color::Black }])]
}

/// Two lone fives far from the border, on either side of the long diagonal that they run along.
/// The step between them differs in rows and columns, which tells a swap from an offset.
pub fn plain_fives(direction: Direction, color: Color) -> [Board; 2] {
    let anchors = match direction {
        Horizontal => [(6, 8), (11, 5)],
        Vertical => [(5, 11), (8, 6)],
        Diagonal => [(5, 8), (9, 6)],
        AntiDiagonal => [(10, 5), (13, 9)],
    };
    anchors.map(|(row, col)| designed(&Stone { row, col, color }.run(direction, 5)))
}

/// A five that needs the very last number of the input.
pub fn last_five() -> Board {
    designed(&Stone { row: 14, col: 14, color: Color::White }.run(Diagonal, 5))
}

/// Runs that only a step across the border would join.
pub fn wraps() -> impl Iterator<Item = Board> {
    let lengths = [(4, 1), (1, 4), (1, 5), (5, 1)].into_iter();
    lengths.flat_map(|(before, after)| relations::wraps(before, after)).map(|wrap| wrap.board())
}

/// Runs, near misses, and fives with one neighbour, in every direction.
pub fn all() -> Vec<Board> {
    let mut shapes: Vec<Vec<Stone>> = Vec::new();
    for (turn, direction) in Direction::ALL.into_iter().enumerate() {
        let color = |index: usize| Color::ALL[(turn + index) % 2];
        let run = |length, index| origin(color(index)).run(direction, length);
        for length in [2, 4, 5, 6] {
            let places = 0..9;
            shapes.extend(places.map(|at| shape::around(&run(length, at + at / 3))[at].clone()));
        }
        shapes.extend([0, 1].map(|index| shape::centred(&run(6, index))));
        let long = [7, 8 + turn as i32, 12 + turn as i32, 19];
        shapes.extend(long.map(|length| shape::centred(&run(length, length as usize))));
        let with_five = [
            "X.XXXXX",
            "XXXXX.X",
            "OXXXXXO",
            "XOXXXXXOX",
            "XXXXXX.XXXXX",
            "XXXXX.XXXXXX",
            "OOOOOOXXXXX",
            "XXXXXOOOOOO",
        ];
        for (index, text) in NEAR_FIVES[..7].iter().chain(&with_five).enumerate() {
            let line = Figure::line(origin(color(index)), direction, text);
            shapes.push(shape::centred(&line.stones));
        }
        for (index, across) in Direction::ALL.into_iter().enumerate() {
            // An overline that a scan meets before the five, or after it.
            let side = if index < 2 { -4 } else { 4 };
            let five = shape::centred(&origin(color(0)).run(across, 5));
            let overline = shape::centred(&run([6, 7, 7, 6][index], index));
            let apart =
                [shape::moved(&overline, (side, side)), shape::moved(&five, (-side, -side))];
            shapes.push(apart.concat());
            // One that shares a stone with it: where scans start, and the middles.
            let top = |direction, length| if direction == AntiDiagonal { length - 1 } else { 0 };
            let shared =
                [(0, 0), (top(direction, 5), top(across, 6)), (0, 2), (top(direction, 5), 2)];
            for (in_five, in_overline) in shared.into_iter().filter(|_| across != direction) {
                let five = origin(color(index)).step(direction, -in_five).run(direction, 5);
                let overline = origin(color(index)).step(across, -in_overline).run(across, 6);
                shapes.push(shape::centred(&[five, overline].concat()));
            }
        }
    }
    shapes.iter().map(|stones| designed(stones)).chain(wraps()).collect()
}

fn designed(stones: &[Stone]) -> Board {
    shape::valid_board(stones).expect("a designed board is one that the problem allows")
}
