use std::{error::Error, fmt, io};

/// Why a file or one of its games could not be read. It displays the place and the cause, and
/// leaves the file's name to the caller.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    kind: ErrorKind,
    line: Option<u64>,
    cause: String,
}

/// The kinds of [`ReadError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Neither the content nor the name is that of a record.
    NotARecord,
    /// A game breaks its format, or a limit.
    Malformed,
    /// The source failed, or is a damaged archive. The rest of the file is lost.
    Io,
}

impl ReadError {
    pub(super) fn new(kind: ErrorKind, line: Option<u64>, cause: impl Into<String>) -> ReadError {
        ReadError { kind, line, cause: cause.into() }
    }

    pub(super) fn not_a_record() -> ReadError {
        let formats = "SGF, psq, rec, RIF, PlayOK, bdt, RenLib, pos, move strings, JSON Lines";
        ReadError::new(ErrorKind::NotARecord, None, format!("not a game record ({formats})"))
    }

    pub(super) fn tar() -> ReadError {
        let cause = "tar files are not read; unpack it, or pack the games as zip";
        ReadError::new(ErrorKind::NotARecord, None, cause)
    }

    /// What went wrong, in short.
    pub const fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The line of the file, from 1, if the error has one.
    pub const fn line(&self) -> Option<u64> {
        self.line
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> ReadError {
        ReadError::new(ErrorKind::Io, None, format!("cannot read: {error}"))
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.cause)
    }
}

impl Error for ReadError {}

/// A parser's complaint, at an offset in the one game that it was given.
#[derive(Debug)]
pub(super) struct Fault {
    pub offset: usize,
    pub cause: String,
}

impl Fault {
    #[cold]
    pub fn at(offset: usize, cause: impl Into<String>) -> Fault {
        Fault { offset, cause: cause.into() }
    }
}

/// The start of some offending text, quoted.
pub(super) fn excerpt(text: &str) -> String {
    let line = text.lines().next().unwrap_or_default();
    match line.char_indices().nth(30) {
        Some((end, _)) => format!("{:?}...", &line[..end]),
        None => format!("{line:?}"),
    }
}
