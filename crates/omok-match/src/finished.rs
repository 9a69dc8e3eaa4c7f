//! A game that is over.

use omok::{Color, Record, Recorded};

/// The property that holds [`Reason::name`].
pub(crate) const REASON: &str = "REASON";

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reason {
    /// The winner made a winning line.
    Five,
    /// The loser played a forbidden move.
    Foul,
    /// The board was full, or held as many stones as the match allows.
    Draw,
    /// The loser did not move in time.
    Time,
    /// The loser named a point that is taken or off the board.
    Illegal,
    /// The loser exited, or closed a pipe.
    Crash,
    /// The loser answered with something else than a move.
    Protocol,
    /// The loser passed its memory limit.
    Memory,
}

impl Reason {
    const FORFEITS: [Reason; 5] =
        [Reason::Time, Reason::Illegal, Reason::Crash, Reason::Protocol, Reason::Memory];

    /// In lower case, such as `"time"`.
    pub const fn name(self) -> &'static str {
        match self {
            Reason::Five => "five",
            Reason::Foul => "foul",
            Reason::Draw => "draw",
            Reason::Time => "time",
            Reason::Illegal => "illegal",
            Reason::Crash => "crash",
            Reason::Protocol => "protocol",
            Reason::Memory => "memory",
        }
    }

    /// Whether the game was lost off the board.
    pub(crate) fn is_forfeit(self) -> bool {
        Reason::FORFEITS.contains(&self)
    }

    pub(crate) fn is_forfeit_in(record: &Record) -> bool {
        let name = record.root().property(REASON);
        Reason::FORFEITS.iter().any(|reason| name == Some(reason.name()))
    }
}

/// A game of a match, and how it ended.
#[derive(Clone, Debug)]
pub struct FinishedGame {
    pub(crate) number: u64,
    pub(crate) reason: Reason,
    pub(crate) record: Record,
    pub(crate) detail: Option<String>,
}

impl FinishedGame {
    /// Its place in the whole schedule, from 1.
    pub const fn number(&self) -> u64 {
        self.number
    }

    /// The name of the engine that had this colour at the end.
    pub fn player(&self, color: Color) -> &str {
        self.record.player(color).unwrap_or_default()
    }

    /// `None` for a draw.
    pub fn winner(&self) -> Option<Color> {
        self.record.recorded().and_then(Recorded::winner)
    }

    /// Why it ended.
    pub const fn reason(&self) -> Reason {
        self.reason
    }

    /// For all but a five, one line that says what happened.
    pub fn detail(&self) -> Option<&str> {
        self.detail.as_deref()
    }

    /// The game, to be saved. A move that was late or illegal is not among its moves, so it passes
    /// an audit. [`Match::recall`](crate::Match::recall) takes it back.
    pub const fn record(&self) -> &Record {
        &self.record
    }
}
