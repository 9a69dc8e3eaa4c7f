//! Boards with few empty points or none, and boards that are nearly all of one colour.

use omok::{Board, Color};

use super::dice::Dice;
use crate::shape::{self, Stone};

/// The percentage of points that hold a stone, and of the five's colour among those.
pub type Fill = (i32, i32);

pub const FILLS: [Fill; 6] = [(100, 50), (100, 100), (100, 0), (97, 85), (97, 15), (75, 50)];

impl Dice {
    /// A filled board whose only five is this one. With no stones given, it has no five.
    pub(super) fn crowd(&mut self, five: &[Stone], color: Color, (density, own): Fill) -> Board {
        let mut fixed = five.to_vec();
        if let Some(direction) = shape::common_line(five) {
            let ends = [-1, 5].map(|steps| five[0].step(direction, steps));
            fixed.extend(shape::recolored(&ends).iter().filter(|end| end.margin() >= 0));
        }
        let mut stones = Vec::new();
        for point in shape::SIZE.points() {
            let color = if self.below(100) < own { color } else { !color };
            stones.extend((self.below(100) < density).then_some(Stone::at(point, color)));
        }
        stones.extend(&fixed);
        // A spare five is broken by a change of colour, so that a full board stays full.
        loop {
            let board = shape::board_of(&stones).expect("every stone is on the board");
            let fives = shape::fives(&board).into_iter().map(shape::line_stones);
            let spare = fives.map(|line| shape::without(&line, &fixed)).filter(|s| !s.is_empty());
            let changed = Vec::from_iter(spare.map(|line| self.pick(&line)));
            if changed.is_empty() {
                return board;
            }
            stones.extend(shape::recolored(&changed));
        }
    }
}
