use std::fmt;

use crate::{Color, Foul, Rule};

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
pub enum Reason {
    /// The winner made a winning line, of whatever length the rule asks for.
    Five,
    /// The loser played a forbidden move.
    Foul(Foul),
    /// No point is empty: a draw.
    FullBoard,
    /// Both players passed in succession: a draw.
    TwoPasses,
    /// The loser had only forbidden points left, in a game without passes.
    NoMove,
    /// The loser resigned.
    Resignation,
    /// The loser ran out of time.
    Time,
    /// The players agreed to a draw.
    Agreement,
}

impl Reason {
    /// The reasons that no move gives.
    pub const OFF_BOARD: [Reason; 3] = [Reason::Resignation, Reason::Time, Reason::Agreement];

    /// A name in lower case, such as `"five"`, `"foul"` or `"full-board"`.
    pub const fn name(self) -> &'static str {
        match self {
            Reason::Five => "five",
            Reason::Foul(_) => "foul",
            Reason::FullBoard => "full-board",
            Reason::TwoPasses => "two-passes",
            Reason::NoMove => "no-move",
            Reason::Resignation => "resignation",
            Reason::Time => "time",
            Reason::Agreement => "agreement",
        }
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Outcome {
    winner: Option<Color>,
    reason: Cause,
}

/// A reason and the length of a winning line in one byte, since every move returns an outcome.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(into = "Reason"))]
enum Cause {
    Four,
    Six,
    Other(Reason),
}

impl From<Cause> for Reason {
    fn from(reason: Cause) -> Reason {
        Outcome { winner: None, reason }.reason()
    }
}

impl Outcome {
    pub(crate) const fn won(winner: Color, reason: Reason) -> Outcome {
        Outcome { winner: Some(winner), reason: Cause::Other(reason) }
    }

    #[inline]
    pub(crate) const fn by_line(winner: Color, rule: Rule) -> Outcome {
        let reason = match rule.length() {
            4 => Cause::Four,
            6 => Cause::Six,
            _ => Cause::Other(Reason::Five),
        };
        Outcome { winner: Some(winner), reason }
    }

    /// The ending off the board that has this [reason's name](Reason::name) and this winner, if there
    /// is one. [`Game::end`](crate::Game::end) takes it.
    pub fn off_board(reason: &str, winner: Option<Color>) -> Option<Outcome> {
        let reason = Reason::OFF_BOARD.into_iter().find(|other| other.name() == reason)?;
        (winner.is_none() == (reason == Reason::Agreement))
            .then_some(Outcome { winner, reason: Cause::Other(reason) })
    }

    /// Whether it is a resignation, a loss on time or an agreed draw.
    pub fn is_off_board(self) -> bool {
        Reason::OFF_BOARD.contains(&self.reason())
    }

    pub(crate) const fn drawn(reason: Reason) -> Outcome {
        Outcome { winner: None, reason: Cause::Other(reason) }
    }

    /// The winner, or `None` for a draw.
    pub const fn winner(self) -> Option<Color> {
        self.winner
    }

    /// Why the game ended.
    pub const fn reason(self) -> Reason {
        match self.reason {
            Cause::Four | Cause::Six => Reason::Five,
            Cause::Other(reason) => reason,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let loser = !self.winner.unwrap_or(Color::White);
        let how = match self.reason() {
            Reason::Five if self.reason == Cause::Four => "with four in a row".into(),
            Reason::Five if self.reason == Cause::Six => "with six in a row".into(),
            Reason::Five => "with five in a row".into(),
            Reason::Foul(foul) => format!("by {loser}'s {foul}"),
            Reason::FullBoard => "on a full board".into(),
            Reason::TwoPasses => "by two passes".into(),
            Reason::NoMove => format!("as {loser} had no move"),
            Reason::Resignation => "by resignation".into(),
            Reason::Time => "on time".into(),
            Reason::Agreement => "by agreement".into(),
        };
        match self.winner {
            Some(winner) => write!(f, "{winner} won {how}"),
            None => write!(f, "drawn {how}"),
        }
    }
}
