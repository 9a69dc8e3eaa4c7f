//! The 26 named shapes of a Renju game's first three stones.

use std::fmt;

use crate::{Point, Size, Symmetry};

/// One of the 26 ways to place the first three stones of Renju. It displays as its code, such as `D4`.
///
/// ```
/// use omok::{Language, OpeningPattern, Point, Size};
///
/// let stones = ["h8", "g8", "g9"].map(|name| Point::from_notation(name, Size::FIFTEEN).unwrap());
/// let pattern = OpeningPattern::of(stones, Size::FIFTEEN).unwrap();
/// assert_eq!((pattern.code(), pattern.name(Language::English)), ("D4", "Kagetsu"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct OpeningPattern(pub(crate) u8);

/// The code, and stone 3 in steps up and to the right of the centre. Stone 2 is h9 in the direct
/// patterns, and i9 in the indirect ones.
#[rustfmt::skip]
const PATTERNS: [(&str, (i8, i8)); 26] = [
    ("D1", (2, 0)), ("D2", (2, 1)), ("D3", (2, 2)), ("D4", (1, 1)), ("D5", (1, 2)),
    ("D6", (0, 1)), ("D7", (0, 2)), ("D8", (-1, 0)), ("D9", (-1, 1)), ("D10", (-1, 2)),
    ("D11", (-2, 0)), ("D12", (-2, 1)), ("D13", (-2, 2)),
    ("I1", (2, 2)), ("I2", (1, 2)), ("I3", (0, 2)), ("I4", (-1, 2)), ("I5", (-2, 2)),
    ("I6", (0, 1)), ("I7", (-1, 1)), ("I8", (-2, 1)), ("I9", (-1, 0)), ("I10", (-2, 0)),
    ("I11", (-1, -1)), ("I12", (-2, -1)), ("I13", (-2, -2)),
];

impl OpeningPattern {
    /// The pattern of these first three stones, in any orientation. Only 15x15 has patterns.
    pub fn of(stones: [Point; 3], size: Size) -> Option<OpeningPattern> {
        if size != Size::FIFTEEN
            || stones[0] != Point::new(7, 7)
            || !stones.iter().all(|&stone| size.contains(stone))
        {
            return None;
        }
        Symmetry::ALL.into_iter().find_map(|symmetry| {
            let [_, second, third] = stones
                .map(|stone| symmetry.apply(stone, size))
                .map(|at| (7 - at.row as i8, at.col as i8 - 7));
            let first = 13 * [(1, 0), (1, 1)].iter().position(|&step| step == second)?;
            (first..first + 13)
                .find(|&index| PATTERNS[index].1 == third)
                .map(|index| OpeningPattern(index as u8))
        })
    }

    /// `D1` to `D13` where stone 2 is beside stone 1, and `I1` to `I13` where it is diagonal to it.
    pub const fn code(self) -> &'static str {
        PATTERNS[self.0 as usize].0
    }
}

impl fmt::Display for OpeningPattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.code())
    }
}
