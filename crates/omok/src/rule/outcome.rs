use std::fmt;

use crate::{Color, Foul};

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
pub enum Reason {
    /// The winner made a winning line: a five, or an overline where that wins.
    Five,
    /// The loser played a forbidden move.
    Foul(Foul),
    /// No point is empty: a draw.
    FullBoard,
    /// Both players passed in succession: a draw.
    TwoPasses,
}

impl Reason {
    /// `"five"`, `"foul"`, `"full-board"` or `"two-passes"`.
    pub const fn name(self) -> &'static str {
        match self {
            Reason::Five => "five",
            Reason::Foul(_) => "foul",
            Reason::FullBoard => "full-board",
            Reason::TwoPasses => "two-passes",
        }
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Outcome {
    winner: Option<Color>,
    reason: Reason,
}

impl Outcome {
    pub(crate) const fn won(winner: Color, reason: Reason) -> Outcome {
        Outcome { winner: Some(winner), reason }
    }

    pub(crate) const fn drawn(reason: Reason) -> Outcome {
        Outcome { winner: None, reason }
    }

    /// The winner, or `None` for a draw.
    pub const fn winner(self) -> Option<Color> {
        self.winner
    }

    /// Why the game ended.
    pub const fn reason(self) -> Reason {
        self.reason
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.reason, self.winner) {
            (Reason::Five, Some(winner)) => write!(f, "{winner} won with five in a row"),
            (Reason::Foul(foul), Some(winner)) => write!(f, "{winner} won by {}'s {foul}", !winner),
            (Reason::Five | Reason::Foul(_), None) => f.write_str("drawn"),
            (Reason::FullBoard, _) => f.write_str("drawn on a full board"),
            (Reason::TwoPasses, _) => f.write_str("drawn by two passes"),
        }
    }
}
