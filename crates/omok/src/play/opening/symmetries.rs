//! When two offered fifth moves are the same offer.

use crate::{Board, Point, Size};

/// The turns and mirrors that count, of those that leave every stone on one of its own colour.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Symmetries {
    /// All, wherever their centre or their line lies.
    OfStones,
    /// Those about the centre of the board.
    OfBoard,
}

impl Symmetries {
    /// How many offers can be made whatever the four stones are.
    pub fn surely_distinct(self, size: Size) -> u16 {
        let most_alike = if self == Symmetries::OfStones { 4 } else { 2 };
        (size.area() as u16 - 4) / most_alike
    }

    /// Whether one of them takes a point to the other.
    pub fn relate(self, board: &Board, point: Point, other: Point) -> bool {
        // A symmetry of some points keeps their mean where it is, so places are measured from there.
        let (stones, last) = (board.occupied(), board.size().get() - 1);
        let corners = [Point::new(0, 0), Point::new(last, last)];
        let around =
            if self == Symmetries::OfBoard { corners.into() } else { Vec::from_iter(stones) };
        let place = |point: Point| {
            let offset = |part: fn(Point) -> u8| {
                around
                    .iter()
                    .map(|&from| i32::from(part(point)) - i32::from(part(from)))
                    .sum::<i32>()
            };
            (offset(|point| point.row), offset(|point| point.col))
        };
        (0..8).any(|flips| {
            let image = |point| {
                let (row, col) = place(point);
                let (row, col) = if flips & 4 == 0 { (row, col) } else { (col, row) };
                (if flips & 2 == 0 { row } else { -row }, if flips & 1 == 0 { col } else { -col })
            };
            let keeps = |stone| {
                stones
                    .iter()
                    .any(|to| place(to) == image(stone) && board.get(to) == board.get(stone))
            };
            image(other) == place(point) && stones.iter().all(keeps)
        })
    }
}
