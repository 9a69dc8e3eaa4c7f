//! Everything that can be wrong with a record, as facts. Text from a file is already quoted.

use omok::Size;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    // A file.
    NotARecord,
    Tar,
    NoGame {
        format: &'static str,
    },
    Stray(String),
    Binary,
    OtherEncoding,
    EndsEarly {
        missing: &'static str,
    },
    Misdeclared {
        declared: &'static str,
        used: &'static str,
    },
    Undecodable {
        encoding: &'static str,
    },

    // A source or an archive.
    Io(String),
    #[cfg(feature = "compression")]
    Archive(Packing),

    // Limits.
    TooLong,
    TooManyItems,
    TooDeep,
    LineTooLong,

    // Any format.
    Expected {
        example: &'static str,
        found: String,
    },
    BadSize(String),
    NotSquare(String),
    OtherGame(String),
    UnknownResult(String),
    SecondResult(String),
    BadValue {
        key: &'static str,
        found: String,
    },
    Unclosed {
        closer: &'static str,
    },

    // One format.
    ExpectedProperty(String),
    UnclosedValue {
        key: String,
    },
    MovesOutsideGame(String),
    GameInsideValue(String),
    SetupOffBoard {
        point: String,
        size: Size,
    },
    NotMoves(String),
    ChoiceOutOfPlace {
        stones: usize,
    },
    SharedLine,
    MoveCount {
        promised: u8,
        found: usize,
    },
    TreeEndsEarly,
    Syntax {
        language: &'static str,
        detail: String,
    },
    Version {
        found: u32,
        known: u32,
    },
    NotesWithoutMove(usize),
    UnreadKeys(String),

    /// A note from a reader outside this module, in each language.
    #[cfg(feature = "compression")]
    Worded(Vec<(omok::Language, String)>),
}

/// Why an archive, or a part of one, cannot be read.
#[cfg(feature = "compression")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Packing {
    Damaged(String),
    Checksum,
    Encrypted,
    Method,
    RepeatedName,
    Outside { bytes: u64 },
    TooDeep,
    TooLarge,
    TooLargeToHold,
}

/// The start of some offending text, quoted.
pub fn excerpt(text: &str) -> String {
    let line = text.split(['\n', '\r']).next().unwrap_or_default();
    match line.char_indices().nth(30) {
        Some((end, _)) => format!("{:?}...", &line[..end]),
        None => format!("{line:?}"),
    }
}

/// A parser's complaint, at an offset in the one game that it was given.
#[derive(Debug)]
pub struct Fault {
    pub offset: usize,
    pub cause: Cause,
}

impl Cause {
    #[cold]
    pub fn at(self, offset: usize) -> Fault {
        Fault { offset, cause: self }
    }
}

/// Reads the side of a board, or two sides that must be equal.
pub fn square_size(text: &str, separators: &[char]) -> Result<Size, Cause> {
    let (width, height) = text.split_once(separators).unwrap_or((text, text));
    match (width.trim(), height.trim()) {
        (width, height) if width != height => Err(Cause::NotSquare(excerpt(text))),
        (side, _) => side.parse().map_err(|_| match side.parse::<i64>() {
            Ok(number) => Cause::BadSize(number.to_string()),
            Err(_) => Cause::BadSize(excerpt(side)),
        }),
    }
}
