//! What can lie around a five, and what only looks like one.

use omok::{
    Color,
    Direction::{self, AntiDiagonal, Diagonal, Horizontal, Vertical},
};

use super::figure::{Figure, origin};
use crate::shape::Stone;

/// What may follow an end of a five, read away from it. The first four also enclose it.
const TAILS: [&str; 12] = [
    "O.", "OOOOOO.", ".X.", "OX.", "OOOO.", "OOOOOOO.", ".XXXX.", ".XXXXXX.", "OXXXXXX.", ".O.",
    ".OOOOOO.", "..X.",
];

/// Lines with five stones or more, and no five.
pub const NEAR_FIVES: [&str; 12] = [
    "XXXX.X",
    "X.XXXX",
    "XX.XXX",
    "XX..XXX",
    "XXOXXX",
    "XXXXOX",
    "XXOXX",
    "XXXXO",
    "OXXXX",
    "OXXXXO",
    "OXXXXXXO",
    "XXXXXXOOOOOO",
];

/// The lengths of a run that can cross a five without being a second one.
const CROSSING_LENGTHS: [i32; 6] = [2, 3, 4, 6, 7, 8];

/// Every run of its own colour that crosses a five at the origin in the stone of this index: in each
/// direction, of each length, and with each of its own stones.
pub fn crossings(direction: Direction, color: Color, index: i32) -> Vec<Figure> {
    let shared = origin(color).step(direction, index);
    let mut figures = Vec::new();
    for across in Direction::ALL.into_iter().filter(|&across| across != direction) {
        for length in CROSSING_LENGTHS {
            let run = |behind: i32| Figure::run(shared.step(across, -behind), across, length);
            figures.extend((0..length).map(run));
        }
    }
    figures
}

/// The other company of a five at the origin: on its own line, beside it, and the opponent's runs
/// that end at the five's stones of these indices.
pub fn neighbours(direction: Direction, color: Color, indices: &[i32]) -> Vec<Figure> {
    let at = |steps| origin(color).step(direction, steps);
    let mut figures = Vec::new();
    for (index, tail) in TAILS.into_iter().enumerate() {
        let reversed = String::from_iter(tail.chars().rev());
        let before = Figure::line(at(-(tail.len() as i32)), direction, &reversed);
        let after = Figure::line(at(5), direction, tail);
        figures.extend((index < 4).then(|| before.and(&after)));
        figures.extend([before, after]);
    }
    for across in Direction::ALL.into_iter().filter(|&across| across != direction) {
        for &index in indices {
            for (start, text) in [(1, "OOOO."), (1, "OOOOOO."), (-5, ".OOOO"), (-7, ".OOOOOO")] {
                figures.push(Figure::line(at(index).step(across, start), across, text));
            }
        }
        for end in [-1, 5] {
            figures.push(Figure::line(at(end).step(across, -3), across, ".OOOOOO."));
        }
    }
    let aside = if direction == Horizontal { Vertical } else { Horizontal };
    for side in [-1, 1] {
        for text in [".XXXX.", ".OOOO.", ".XXXXXX.", ".OOOOOO."] {
            figures.push(Figure::line(at(-1).step(aside, side), direction, text));
        }
    }
    figures
}

/// For each way in which a step off the board can come back in elsewhere, two runs that it would
/// join: one of `before` stones up to the border, and one of `after` stones from it.
pub fn wraps(before: i32, after: i32) -> impl Iterator<Item = Figure> {
    // The last stone before the border, and the first after it.
    let joins = [
        // Indices that count from the other end when they are negative.
        (Horizontal, (9, 18), (9, 0)),
        (Vertical, (18, 9), (0, 9)),
        (Diagonal, (18, 8), (0, 9)),
        (AntiDiagonal, (0, 8), (18, 9)),
        (AntiDiagonal, (9, 18), (8, 0)),
        (Diagonal, (8, 18), (9, 0)),
        // Rows, or columns, that follow one another in memory or in a running count.
        (Horizontal, (8, 18), (9, 0)),
        (Diagonal, (7, 18), (9, 0)),
        (AntiDiagonal, (9, 18), (9, 0)),
        (Vertical, (18, 8), (0, 9)),
        // Both indices at once.
        (Diagonal, (18, 18), (0, 0)),
        (AntiDiagonal, (0, 18), (18, 0)),
    ];
    joins.into_iter().enumerate().map(move |(turn, (direction, last, first))| {
        let color = Color::ALL[(turn + usize::from(before > after)) % 2];
        let stone = |(row, col)| Stone { row, col, color };
        let leaving = Figure::run(stone(last).step(direction, 1 - before), direction, before);
        leaving.and(&Figure::run(stone(first), direction, after))
    })
}
