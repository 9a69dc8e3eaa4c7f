//! Forbidden moves: candidates by bit operations, lines by table look-up, and recursion for threes.

mod analysis;
mod candidates;
mod lookalike;
mod memo;
mod referee;
mod watch;

pub use analysis::{Analysis, Four, Three};
pub use lookalike::{Flaw, Lookalike};
pub(crate) use referee::Referee;
pub(crate) use watch::Watch;

use crate::{Board, Color, MoveError, Point, PointSet, Rule, Ruling, pattern::Lines};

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
            forbidden.insert_unchecked(point);
        }
    }
    forbidden
}
