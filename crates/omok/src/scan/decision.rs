use std::{cmp::Ordering, error::Error, fmt, str::FromStr};

use crate::{Color, ParseNameError, Point, one_of};

/// A winner, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Win {
    /// Who won.
    pub color: Color,
    /// The anchor of that colour's first winning line, in reading order.
    pub anchor: Point,
}

/// Who has a winning line on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
pub enum Decision {
    /// Neither colour.
    NoWinner,
    /// One colour.
    Win(Win),
    /// Both colours, which no game can reach.
    Conflict(Conflict),
}

impl Decision {
    /// The winner, with a conflict settled by [`ConflictPolicy::Count`].
    #[inline]
    pub fn winner(self) -> Option<Win> {
        self.settle(ConflictPolicy::Count)
    }

    /// The winner, with a conflict settled by `policy`.
    #[inline]
    pub fn settle(self, policy: ConflictPolicy) -> Option<Win> {
        match self {
            Decision::NoWinner => None,
            Decision::Win(win) => Some(win),
            Decision::Conflict(conflict) => conflict.settle(policy),
        }
    }

    /// As [`Decision::settle`], but [`ConflictPolicy::Error`] refuses a conflict.
    ///
    /// # Errors
    ///
    /// If both colours have a winning line, and that is the policy.
    #[inline]
    pub fn try_settle(self, policy: ConflictPolicy) -> Result<Option<Win>, Conflict> {
        match (self, policy) {
            (Decision::Conflict(conflict), ConflictPolicy::Error) => Err(conflict),
            _ => Ok(self.settle(policy)),
        }
    }

    /// Whether both colours have a winning line.
    #[inline]
    pub const fn is_conflict(self) -> bool {
        matches!(self, Decision::Conflict(_))
    }
}

/// How to name a winner when both colours have a winning line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum ConflictPolicy {
    /// The colour with more winning lines wins, and nobody wins a tie.
    #[default]
    Count,
    /// The colour whose anchor is first in reading order wins.
    First,
    /// Nobody wins, and [`Decision::try_settle`] gives an error.
    Error,
}

impl ConflictPolicy {
    /// Every policy.
    pub const ALL: &[ConflictPolicy] =
        &[ConflictPolicy::Count, ConflictPolicy::First, ConflictPolicy::Error];

    /// `"count"`, `"first"` or `"error"`, which [`FromStr`] accepts.
    pub const fn name(self) -> &'static str {
        match self {
            ConflictPolicy::Count => "count",
            ConflictPolicy::First => "first",
            ConflictPolicy::Error => "error",
        }
    }
}

impl FromStr for ConflictPolicy {
    type Err = ParseNameError;

    fn from_str(name: &str) -> Result<ConflictPolicy, ParseNameError> {
        one_of(name, "a way to settle a conflict", ConflictPolicy::ALL, ConflictPolicy::name)
    }
}

/// Winning lines of both colours on one board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Conflict {
    anchors: [Point; 2],
    counts: [u16; 2],
}

impl Conflict {
    /// Black comes first in both.
    pub(crate) const fn new(anchors: [Point; 2], counts: [u16; 2]) -> Conflict {
        Conflict { anchors, counts }
    }

    /// The anchor of this colour's first winning line.
    pub const fn anchor(self, color: Color) -> Point {
        self.anchors[color.index()]
    }

    /// How many winning lines this colour has.
    pub const fn count(self, color: Color) -> usize {
        self.counts[color.index()] as usize
    }

    /// The winner under `policy`.
    pub fn settle(self, policy: ConflictPolicy) -> Option<Win> {
        let black_lead = match policy {
            ConflictPolicy::Count => self.counts[0].cmp(&self.counts[1]),
            ConflictPolicy::First => self.anchors[1].cmp(&self.anchors[0]),
            ConflictPolicy::Error => return None,
        };
        let color = match black_lead {
            Ordering::Greater => Color::Black,
            Ordering::Less => Color::White,
            Ordering::Equal => return None,
        };
        Some(Win { color, anchor: self.anchor(color) })
    }
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "both colours have a winning line (black has {}, white {})",
            self.counts[0], self.counts[1]
        )
    }
}

impl Error for Conflict {}

/// Displays a result as Baekjoon problem 2615 wants it, final newline included.
///
/// ```
/// use omok::{Answer, Color, Point, Win};
///
/// let win = Win { color: Color::Black, anchor: Point::new(2, 1) };
/// assert_eq!(Answer(Some(win)).to_string(), "1\n3 2\n");
/// assert_eq!(Answer(None).to_string(), "0\n");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Answer(pub Option<Win>);

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            None => f.write_str("0\n"),
            Some(Win { color, anchor }) => {
                writeln!(
                    f,
                    "{}\n{} {}",
                    color.number(),
                    u16::from(anchor.row) + 1,
                    u16::from(anchor.col) + 1
                )
            }
        }
    }
}
