//! Forbidden moves: candidates by bit operations, lines by table look-up, and recursion for threes.

mod analysis;
mod candidates;
mod lookalike;
mod memo;
mod quiet;
mod referee;
mod shape;

use std::fmt;

pub use analysis::{Analysis, Four, Three};
pub use lookalike::{Flaw, Lookalike};
pub(crate) use quiet::is_quiet;
pub(crate) use referee::Referee;

use crate::{Board, Color, MoveError, Point, PointSet, Rule, lines::Lines};

/// A kind of forbidden move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Foul {
    /// Six or more in a row.
    Overline,
    /// Two or more fours, which may lie on one line.
    DoubleFour,
    /// Two or more live threes.
    DoubleThree,
}

impl Foul {
    /// `"overline"`, `"double-four"` or `"double-three"`.
    pub const fn name(self) -> &'static str {
        match self {
            Foul::Overline => "overline",
            Foul::DoubleFour => "double-four",
            Foul::DoubleThree => "double-three",
        }
    }
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What a rule makes of one stone on an empty point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
pub enum Ruling {
    /// It makes a winning line, which overrides any foul.
    Wins,
    /// It is forbidden.
    Forbidden(Foul),
    /// It is an ordinary move.
    Allowed,
}

impl Board {
    /// What the rule makes of a stone of `color` on `point`. [`Board::analyze`] adds the reasons.
    ///
    /// # Errors
    ///
    /// If the point is off the board or holds a stone.
    pub fn ruling(&self, rule: Rule, color: Color, point: Point) -> Result<Ruling, MoveError> {
        MoveError::check_empty(self, point)?;
        Ok(Referee::new(&mut Lines::of(self), rule, color).rule_on(point))
    }

    /// The empty points where `color` may not play.
    pub fn forbidden(&self, rule: Rule, color: Color) -> PointSet {
        if !rule.restricts(color) {
            return PointSet::EMPTY;
        }
        let candidates = candidates::find(self, color);
        if candidates.is_empty() {
            return candidates;
        }
        forbidden_among(candidates, &mut Lines::of(self), rule, color)
    }
}

/// [`Board::forbidden`] for a caller who has the board's lines already.
pub(crate) fn forbidden(board: &Board, lines: &Lines, rule: Rule, color: Color) -> PointSet {
    if !rule.restricts(color) {
        return PointSet::EMPTY;
    }
    forbidden_among(candidates::find(board, color), &mut lines.clone(), rule, color)
}

fn forbidden_among(candidates: PointSet, lines: &mut Lines, rule: Rule, color: Color) -> PointSet {
    let mut referee = Referee::new(lines, rule, color);
    let mut forbidden = PointSet::EMPTY;
    for point in candidates {
        if let Ruling::Forbidden(_) = referee.rule_on(point) {
            forbidden.insert(point);
        }
    }
    forbidden
}
