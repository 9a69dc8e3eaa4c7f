//! Play by turns: a position, a game, which is a position with its history, a game's opening, and
//! many games at once.

mod game;
mod opening;
mod planes;
mod playout;
mod position;
mod random;
mod vector;

pub use game::Game;
pub use opening::{Choice, Opening, OpeningError, OpeningPattern, OpeningRule, Seat, Task, Zone};
pub use random::SplitMix;
pub(crate) use random::scramble;
pub use vector::{Shown, VectorArrays, VectorEnv, VectorError};

use crate::{Point, Size};

/// One turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
pub enum Move {
    /// A stone on this point.
    Place(Point),
    /// No stone.
    Pass,
}

impl Move {
    /// The move as an *action*: its point's [index](Point::index), or for a pass the board's area.
    pub fn index(self, size: Size) -> Option<usize> {
        self.point().map_or(Some(size.area()), |point| point.index(size))
    }

    /// The move of an action.
    pub fn from_index(index: usize, size: Size) -> Option<Move> {
        let pass = (index == size.area()).then_some(Move::Pass);
        Point::from_index(index, size).map(Move::Place).or(pass)
    }

    /// Where the stone went, unless this is a pass.
    pub const fn point(self) -> Option<Point> {
        match self {
            Move::Place(point) => Some(point),
            Move::Pass => None,
        }
    }
}
impl From<Point> for Move {
    fn from(point: Point) -> Move {
        Move::Place(point)
    }
}
