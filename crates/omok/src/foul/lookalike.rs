//! Shapes that players take for a three or a four, and that the rules do not.

use crate::{
    Direction, Point,
    pattern::{CENTRE, Shape, Window, points, run_through_centre},
};

/// Why a [`Lookalike`] does not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
pub enum Flaw {
    /// Four stones whose only completion makes six or more, as in `oxxxx.x`.
    FourMakesOverline,
    /// Three stones whose four would make six or more at one end, as in `x..xxx..x`.
    ThreeMakesOverline,
    /// Three stones, free at both ends, with no room for a straight four, as in `o.xxx.o`.
    ThreeLacksRoom,
}

/// Stones on one line that look like a three or a four and are neither.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Lookalike {
    direction: Direction,
    stones: Vec<Point>,
    flaw: Flaw,
}

impl Lookalike {
    /// Which way the stones lie.
    pub const fn direction(&self) -> Direction {
        self.direction
    }

    /// The three or four stones, the new one among them, in order along the line.
    pub fn stones(&self) -> &[Point] {
        &self.stones
    }

    /// Why they do not count.
    pub const fn flaw(&self) -> Flaw {
        self.flaw
    }

    /// Whether they look like a four, rather than a three.
    pub(crate) const fn is_four(&self) -> bool {
        matches!(self.flaw, Flaw::FourMakesOverline)
    }

    pub(super) fn find(point: Point, direction: Direction, window: Window) -> Option<Lookalike> {
        let own = window.own | CENTRE;
        if !Shape::of(window).is_nothing() {
            return None;
        }
        // The stretches of `length` points through the centre that hold no blocker and one gap.
        let stretches = |length: u32| {
            (0..length).map(move |before| ((1 << length) - 1) * (CENTRE >> before)).filter(
                move |stretch| {
                    stretch & window.blocked == 0 && (stretch & own).count_ones() == length - 1
                },
            )
        };
        let has_free_ends = |bits: u32| {
            let (first, last) = (bits & bits.wrapping_neg(), 1 << bits.ilog2());
            (first >> 1 | last << 1) & (window.blocked | own) == 0
        };
        let four = || {
            stretches(5)
                .max_by_key(|stretch| run_through_centre(stretch & own).count_ones())
                .map(|stretch| (stretch, Flaw::FourMakesOverline))
        };
        let long = || {
            stretches(4)
                .find(|&stretch| has_free_ends(stretch))
                .map(|stretch| (stretch, Flaw::ThreeMakesOverline))
        };
        let cramped = || {
            stretches(4)
                .find(|&stretch| has_free_ends(stretch & own))
                .map(|stretch| (stretch, Flaw::ThreeLacksRoom))
        };
        let (stretch, flaw) = four().or_else(long).or_else(cramped)?;
        let stones = points(point, direction, stretch & own);
        Some(Lookalike { direction, stones, flaw })
    }
}
