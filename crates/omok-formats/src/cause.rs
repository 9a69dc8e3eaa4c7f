//! Everything that can be wrong with input, as facts. Text from the input is already quoted.

use omok::{Color, Size};

use crate::options::{Form, Setting, Stones};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    Source(SourceCause),
    Board(BoardCause),
    Game(GameCause),
}

/// What is wrong with a stream, whatever it holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "compression"), allow(dead_code))]
pub enum SourceCause {
    Io(String),
    Empty,
    Binary,
    Tar,
    NoForm(String),
    /// JSON that has neither a board nor moves, but these keys.
    OtherKeys(String),
    NoMember,
    SeveralFiles,
    NotGames,
    Stray {
        form: Form,
        text: String,
    },
    Syntax {
        language: &'static str,
        detail: String,
    },
    TooLong {
        limit: usize,
    },

    Damaged(String),
    Encrypted,
    Method,
    Outside {
        bytes: u64,
    },
    TooDeep,
    TooLarge,
    TooLargeToHold,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BoardCause {
    NoBoard,
    Several(u64),
    Count {
        promised: u64,
        found: u64,
    },
    Width(usize),
    RowLength {
        found: usize,
        wanted: usize,
    },
    /// The rows since `first_line` are no whole number of boards.
    Rows {
        found: u64,
        size: Size,
        first_line: u64,
    },
    /// A row is missing, or each ends in a separator.
    LastColumnBlank {
        rows: usize,
    },
    SideBySide,
    Shortened,
    Unclosed,
    Label(String),
    ColumnLabels {
        found: usize,
        size: Size,
    },
    PartOfBoard,
    Cell {
        position: usize,
        cell: String,
    },
    /// One symbol has exactly one stone more than its rival, but stands for White.
    Ahead {
        white: String,
        black: String,
        other: Option<Stones>,
    },
    Crowd {
        symbol: String,
        other: Option<Stones>,
    },
    Zero {
        other: Option<Stones>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GameCause {
    NoGame(Form),
    EndsEarly { missing: &'static str },
    Undecodable { encoding: &'static str },
    TooManyItems,
    TooDeep,
    Expected { example: &'static str, found: String },
    BadSize(String),
    NotSquare(String),
    OtherGame(String),
    UnknownRule(String),
    UnknownResult(String),
    SecondResult(String),
    BadValue { key: String, found: String },
    Unclosed { closer: &'static str },
    Version { found: String },
    MoveCount { promised: usize, found: usize },

    NoPoint { at: usize, text: String, size: Size },
    Taken { at: usize, point: String },
    OutOfTurn { at: usize, color: Color },
    BothHaveFive,

    NotAMove { at: usize, text: String },
    Number { found: Option<u32>, wanted: u32 },
    Round { found: usize, wanted: usize },
    OneOrSeveral,
    OtherLabel { found: String, first: String },
    Columns { found: usize, wanted: usize },
    WhoIsBlack,

    UnclosedValue { key: String },
    GameInsideValue(String),
    SetupOffBoard { point: String, size: Size },
    ChoiceOutOfPlace { stones: usize },
    SharedLine,
    TreeEndsEarly,
    NotesWithoutMove(usize),
}

impl Cause {
    pub fn setting(&self) -> Option<Setting> {
        use {BoardCause as B, GameCause as G, SourceCause as S};
        Some(match self {
            Cause::Source(S::NoForm(text)) | Cause::Board(B::Cell { cell: text, .. })
                if text.contains('\u{fffd}') =>
            {
                Setting::Encoding
            }
            Cause::Source(S::NoForm(_)) | Cause::Game(G::OneOrSeveral) => Setting::Form,
            Cause::Source(S::Binary) | Cause::Game(G::Undecodable { .. }) => Setting::Encoding,
            Cause::Board(B::LastColumnBlank { .. }) | Cause::Game(G::NoPoint { .. }) => {
                Setting::Size
            }
            Cause::Game(G::UnknownRule(_)) => Setting::Rule,
            Cause::Board(B::Cell { .. }) => Setting::Stones(None),
            Cause::Board(B::Ahead { other, .. } | B::Crowd { other, .. } | B::Zero { other }) => {
                Setting::Stones(*other)
            }
            _ => return None,
        })
    }
}

macro_rules! kinds {
    ($($variant:ident($kind:ty)),*) => {$(
        impl From<$kind> for Cause {
            fn from(cause: $kind) -> Cause {
                Cause::$variant(cause)
            }
        }
    )*};
}

kinds!(Source(SourceCause), Board(BoardCause), Game(GameCause));

/// The start of some text from the input, quoted and safe to show.
pub fn excerpt(text: &str) -> String {
    const MOST_CHARS: usize = 60;
    let line = text.split(['\n', '\r']).next().unwrap_or_default().trim();
    let shown = |c: char| match c {
        '\t' => ' ',
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    let mut chars = line.chars().map(shown);
    let start = String::from_iter(chars.by_ref().take(MOST_CHARS));
    format!("`{start}{}`", if chars.next().is_some() { "…" } else { "" })
}

impl GameCause {
    pub fn bad_value(key: &str, text: &str) -> GameCause {
        GameCause::BadValue { key: key.to_owned(), found: excerpt(text) }
    }
}
