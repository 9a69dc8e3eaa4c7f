//! What must hold of a minimal board for its mistake to show.

use omok::{Color, Direction};

use crate::shape::Axis;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Condition {
    /// The five, or all the stones, have this colour.
    Color(Color),
    Directions(Vec<Direction>),
    /// The figure is in one of these places, each given by its rows, its columns or both.
    Places(Vec<Vec<Lines>>),
    /// The place matters, in a way that has no short description.
    Somewhere,
    /// The five has other stones with it.
    With(Company),
    /// The overline has one of these lengths, or if `or_more`, any above them too.
    Lengths {
        lengths: Vec<i32>,
        or_more: bool,
    },
    /// The board has no five.
    NoWinner,
    /// The board has more than this many stones.
    MoreStonesThan(usize),
    /// The board has no empty point.
    Full,
}

/// The stones outside the five.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Company {
    pub count: usize,
    /// Whether they have the five's colour; `None` if they have both, or if it does not matter.
    pub is_own: Option<bool>,
    pub relation: Relation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    /// On the five's line, in the point just before it.
    AtStart,
    AtEnd,
    AtBothEnds,
    /// Further along the five's line, which has this direction.
    Earlier(Direction),
    Later(Direction),
    /// Off its line, and next to one of its stones.
    Beside,
    /// Anywhere else, or in more than one of these ways.
    Elsewhere,
}

/// The rows, or the columns, in which a figure fails. They count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Lines {
    /// It has a stone on one of these borders.
    Touching(Axis, Vec<i32>),
    /// Its first stone is in one of these.
    Starting(Axis, Vec<i32>),
}
