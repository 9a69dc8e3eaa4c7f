use std::{error::Error, fmt, io};

use omok::{Color, Language, Size};

use super::{Stones, words};

/// Why text does not hold boards. It displays the line, the cause and the offending text.
#[derive(Debug)]
pub struct BoardError(Box<Details>);

#[derive(Debug)]
struct Details {
    fault: Fault,
    line: Option<u64>,
    text: String,
}

#[derive(Debug)]
pub(super) enum Fault {
    Io(io::Error),
    NoBoard,
    SeveralBoards(u64),
    LongLine,
    NotText,
    /// `is_given` says that the caller named the symbols.
    BadCell {
        position: usize,
        cell: String,
        is_given: bool,
    },
    BadLabel(String),
    TwoSpellings {
        color: Color,
        first: String,
        second: String,
    },
    /// `0` could be empty, or a player as in these stones.
    Zero(Stones),
    SideBySide,
    MixedEmpties,
    PartOfBoard,
    BadSize(usize),
    RowLength {
        found: usize,
        size: Size,
        first_line: u64,
    },
    MissingRows {
        found: usize,
        size: Size,
        first_line: u64,
    },
    ExtraRows {
        found: usize,
        size: Size,
        first_line: u64,
    },
    Count {
        promised: u64,
        found: u64,
    },
}

impl Fault {
    pub fn anywhere(self) -> BoardError {
        BoardError(Box::new(Details { fault: self, line: None, text: String::new() }))
    }

    pub fn at(self, line: u64, text: &str) -> BoardError {
        BoardError(Box::new(Details { fault: self, line: Some(line), text: excerpt(text, 80) }))
    }
}

/// The start of some text, in a form that is safe to show on a terminal.
pub(super) fn excerpt(text: &str, most: usize) -> String {
    let mut chars = text.trim().chars().map(|c| match c {
        '\t' => ' ',
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    });
    let start: String = chars.by_ref().take(most).collect();
    if chars.next().is_some() { start + "…" } else { start }
}

impl BoardError {
    /// The line of the fault, from 1, if it has one.
    pub fn line(&self) -> Option<u64> {
        self.0.line
    }

    /// Whether the text holds nothing like a board, rather than a faulty one.
    pub fn is_no_board(&self) -> bool {
        matches!(self.0.fault, Fault::NoBoard | Fault::NotText)
    }

    /// The symbols that the message offers, with which the board may be read.
    pub fn stones(&self) -> Option<Stones> {
        if let Fault::Zero(stones) = &self.0.fault { Some(stones.clone()) } else { None }
    }

    /// The line, the cause and the offending text, in this language.
    pub fn message(&self, language: Language) -> String {
        let Details { fault, line, text } = &*self.0;
        let start = line.map(|line| words::line(line, language)).unwrap_or_default();
        let end = if text.is_empty() { String::new() } else { format!(": `{text}`") };
        start + &words::fault(fault, language) + &end
    }

    pub(super) fn is_about_a_cell(&self) -> bool {
        matches!(self.0.fault, Fault::BadCell { .. } | Fault::TwoSpellings { .. })
    }

    pub(super) fn is_missing_rows(&self) -> bool {
        matches!(self.0.fault, Fault::MissingRows { .. })
    }
}

impl From<io::Error> for BoardError {
    fn from(error: io::Error) -> BoardError {
        Fault::Io(error).anywhere()
    }
}

impl fmt::Display for BoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message(Language::English))
    }
}

impl Error for BoardError {}
