use std::{error::Error, fmt, io};

use omok::Language;

use super::{cause::Cause, words};

/// Why a file or one of its games could not be read, or what a reader warns of. It displays the
/// place and the cause in English, and leaves the file's name to the caller.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    kind: ErrorKind,
    place: Place,
    cause: Box<Cause>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    File,
    Line(u64),
    Byte(usize),
}

/// The kinds of [`ReadError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Neither the content nor the name is that of a record.
    NotARecord,
    /// A game breaks its format, or a limit. Every warning is of this kind.
    Malformed,
    /// The source failed, or is a damaged archive. The rest of the file is lost.
    Io,
}

impl ReadError {
    fn new(kind: ErrorKind, place: Place, cause: Cause) -> ReadError {
        ReadError { kind, place, cause: Box::new(cause) }
    }

    pub(super) fn malformed(place: Place, cause: Cause) -> ReadError {
        ReadError::new(ErrorKind::Malformed, place, cause)
    }

    pub(super) fn not_a_record(cause: Cause) -> ReadError {
        ReadError::new(ErrorKind::NotARecord, Place::File, cause)
    }

    /// What went wrong, in short.
    pub const fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The line of the file, from 1, if the error has one.
    pub const fn line(&self) -> Option<u64> {
        match self.place {
            Place::Line(line) => Some(line),
            Place::File | Place::Byte(_) => None,
        }
    }

    /// Whether the two say the same, if perhaps of different places.
    #[doc(hidden)]
    pub fn has_same_cause(&self, other: &ReadError) -> bool {
        self.cause == other.cause
    }

    /// Whether, as a warning, it says that games may be missing.
    pub(super) fn is_early_end(&self) -> bool {
        matches!(*self.cause, Cause::EndsEarly { .. } | Cause::TreeEndsEarly)
    }

    /// The place and the cause.
    pub fn message(&self, language: Language) -> String {
        let place = match self.place {
            Place::File => String::new(),
            Place::Line(number) => words::line(number, language),
            Place::Byte(offset) => words::byte(offset, language),
        };
        place + &words::cause(&self.cause, language)
    }
}

#[cfg(feature = "compression")]
impl ReadError {
    /// A note from a reader outside this module.
    pub(crate) fn worded(line: Option<u64>, words: impl Fn(Language) -> String) -> ReadError {
        let texts = Language::ALL.iter().map(|&language| (language, words(language)));
        ReadError::malformed(line.map_or(Place::File, Place::Line), Cause::Worded(texts.collect()))
    }
}

/// A stream can only fail with an [`io::Error`], so the facts travel inside one.
#[cfg(feature = "compression")]
impl From<super::cause::Packing> for io::Error {
    fn from(why: super::cause::Packing) -> io::Error {
        io::Error::other(ReadError::new(ErrorKind::Io, Place::File, Cause::Archive(why)))
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> ReadError {
        error.downcast().unwrap_or_else(|error| {
            ReadError::new(ErrorKind::Io, Place::File, Cause::Io(error.to_string()))
        })
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message(Language::English))
    }
}

impl Error for ReadError {}
