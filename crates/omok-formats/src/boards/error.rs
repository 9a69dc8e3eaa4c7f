use std::{error::Error, fmt, io};

use omok::Size;

use super::{MAX_LINE_BYTES, symbols::Stone};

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
    BadCell { position: usize, cell: String },
    BadLabel(String),
    TwoSpellings(Stone, Stone),
    MixedEmpties,
    PartOfBoard,
    BadSize(usize),
    RowLength { found: usize, size: Size, first_line: u64 },
    MissingRows { found: usize, size: Size, first_line: u64 },
    Count { promised: u64, found: u64 },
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
}

impl From<io::Error> for BoardError {
    fn from(error: io::Error) -> BoardError {
        Fault::Io(error).anywhere()
    }
}

impl fmt::Display for BoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { fault, line, text } = &*self.0;
        if let Some(line) = line {
            write!(f, "line {line}: ")?;
        }
        fault.fmt(f)?;
        if !text.is_empty() {
            write!(f, ": `{text}`")?;
        }
        Ok(())
    }
}

impl Error for BoardError {}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counted =
            |count: u64, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        match self {
            Fault::Io(error) => write!(f, "cannot read: {error}"),
            Fault::NoBoard => {
                f.write_str("no board found: the input is empty, or has no rows of 0, 1 and 2")
            }
            Fault::SeveralBoards(count) => write!(f, "found {count} boards where one is expected"),
            Fault::LongLine => {
                write!(f, "the line is longer than the limit of {} MiB", MAX_LINE_BYTES >> 20)
            }
            Fault::NotText => {
                f.write_str("this is binary data, not text; save the board as text or CSV")
            }
            Fault::BadCell { position, cell } if cell == "..." => write!(
                f,
                "cell {position} is `...`, so the board was shortened when it was printed"
            ),
            Fault::BadCell { position, cell } => write!(
                f,
                "cell {position} is `{cell}`, which is not 0 (empty), 1 (black) or 2 (white)"
            ),
            Fault::BadLabel(label) => write!(
                f,
                "the row label `{label}` is out of sequence, so a row is missing or repeated"
            ),
            Fault::TwoSpellings(first, second) => {
                let (color, first, second) = (first.color(), first.spelling(), second.spelling());
                write!(f, "this board writes {color} both as `{first}` and as `{second}`")
            }
            Fault::MixedEmpties => {
                f.write_str("this board leaves some empty points blank and writes others out")
            }
            Fault::PartOfBoard => f.write_str(
                "the row labels count from neither 0, 1 nor a, so this is only part of a board",
            ),
            Fault::BadSize(cells @ 64..) => write!(
                f,
                "this line has {cells} cells, but a board on one line has a square number from 81 to {}",
                Size::MAX.area()
            ),
            Fault::BadSize(cells) => write!(
                f,
                "a first row of {} is too {}; boards are {min}x{min} to {max}x{max}",
                counted(*cells as u64, "cell"),
                if *cells < Size::MIN.get().into() { "short" } else { "long" },
                min = Size::MIN,
                max = Size::MAX,
            ),
            Fault::RowLength { found, size, first_line } => {
                write!(
                    f,
                    "this row has {}, but the board's first row (line {first_line}) has {size}",
                    counted(*found as u64, "cell")
                )
            }
            Fault::MissingRows { found, size, first_line } => write!(
                f,
                "the board from line {first_line} ends after {}, but its {size} columns need {size} rows",
                counted(*found as u64, "row")
            ),
            Fault::Count { promised, found } => {
                write!(
                    f,
                    "the count promises {}, but the input holds {found}",
                    counted(*promised, "board")
                )?;
                let may_be_size = *found == 1 && Size::new(*promised as usize).is_ok();
                f.write_str(if may_be_size {
                    " (if this is the board's size, leave it out)"
                } else {
                    ""
                })
            }
        }
    }
}
