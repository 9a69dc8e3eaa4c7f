use std::fmt;

use omok::{Color, Language};

use super::{Stones, words};

/// A board was read in the likelier of two ways. A reader gives each kind of warning once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardWarning {
    doubt: Doubt,
    line: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Doubt {
    /// `O` has one stone more than `X`, as the first player would.
    Order,
    /// `-1` fills most of the board, as empty points would.
    MinusOne,
    /// No point is empty, and this colour has most of them.
    Crowd(Color),
    /// A symbol was taken for this colour, or for empty. With `stones` it is a player for certain.
    Guess { symbol: String, color: Option<Color>, stones: Stones },
}

impl Doubt {
    pub fn stones(&self) -> Option<Stones> {
        match self {
            Doubt::Order => Some(Stones::of(&["o", "x"])),
            Doubt::MinusOne => Some(Stones::of(&["0", "1", "-1"])),
            Doubt::Crowd(_) => None,
            Doubt::Guess { stones, .. } => Some(stones.clone()),
        }
    }
}

impl BoardWarning {
    pub(super) fn new(doubt: Doubt, line: u64) -> BoardWarning {
        BoardWarning { doubt, line }
    }

    /// The line of the board's first row, from 1.
    pub fn line(&self) -> Option<u64> {
        Some(self.line)
    }

    /// The symbols that the message offers, to settle the doubt.
    pub fn stones(&self) -> Option<Stones> {
        self.doubt.stones()
    }

    /// The line and the doubt, in this language.
    pub fn message(&self, language: Language) -> String {
        words::line(self.line, language) + &words::doubt(&self.doubt, language)
    }
}

impl fmt::Display for BoardWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message(Language::English))
    }
}
