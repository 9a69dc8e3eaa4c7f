use std::{error::Error, fmt, io};

use omok::Language;

use crate::{
    cause::{Cause, GameCause, SourceCause, excerpt},
    options::Setting,
    words,
};

/// Why input was refused, or what a reader warns of. It displays its [message](ReadError::message)
/// in English, and leaves the file's name to the caller.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    place: Place,
    cause: Cause,
    /// The line at fault, quoted.
    text: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    File,
    Line(u64),
    Byte(usize),
}

/// The kinds of [`ReadError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// The file holds something else than was asked for. In a folder or an archive it is skipped.
    Other,
    /// A board or a game breaks its form, or a limit. Every warning is of this kind.
    Malformed,
    /// The source failed, or is a damaged archive. The rest of the file is lost.
    Io,
}

impl ErrorKind {
    /// `"other"`, `"malformed"` or `"io"`.
    pub const fn name(self) -> &'static str {
        match self {
            ErrorKind::Other => "other",
            ErrorKind::Malformed => "malformed",
            ErrorKind::Io => "io",
        }
    }
}

impl ReadError {
    #[cold]
    pub(crate) fn new(place: Place, cause: impl Into<Cause>) -> ReadError {
        ReadError(Box::new(Details { place, cause: cause.into(), text: None }))
    }

    pub(crate) fn anywhere(cause: impl Into<Cause>) -> ReadError {
        ReadError::new(Place::File, cause)
    }

    pub(crate) fn at(line: u64, cause: impl Into<Cause>) -> ReadError {
        ReadError::new(Place::Line(line), cause)
    }

    pub(crate) fn quoting(mut self, text: &str) -> ReadError {
        self.0.text = Some(excerpt(text));
        self
    }

    pub(crate) fn facts(&self) -> &Cause {
        &self.0.cause
    }

    /// What went wrong, in short.
    pub fn kind(&self) -> ErrorKind {
        use SourceCause::*;
        match self.0.cause {
            Cause::Source(
                Empty | Binary | Tar | NoForm(_) | NoMember | SeveralFiles | NotGames,
            ) => ErrorKind::Other,
            Cause::Source(OtherKeys(_)) if self.0.place == Place::File => ErrorKind::Other,
            Cause::Source(OtherKeys(_) | Stray { .. } | Syntax { .. } | TooLong { .. })
            | Cause::Board(_)
            | Cause::Game(_) => ErrorKind::Malformed,
            Cause::Source(_) => ErrorKind::Io,
        }
    }

    /// The line of the file, from 1, if the error has one.
    pub fn line(&self) -> Option<u64> {
        if let Place::Line(line) = self.0.place { Some(line) } else { None }
    }

    /// The setting that would help.
    pub fn setting(&self) -> Option<Setting> {
        self.0.cause.setting()
    }

    /// Whether the two say the same, if perhaps of different places.
    pub fn has_same_cause(&self, other: &ReadError) -> bool {
        self.0.cause == other.0.cause
    }

    /// Whether, as a warning, it says that games may be missing.
    pub(crate) fn is_early_end(&self) -> bool {
        matches!(self.0.cause, Cause::Game(GameCause::EndsEarly { .. } | GameCause::TreeEndsEarly))
    }

    /// The place and the cause, without the setting that would help.
    pub fn reason(&self, language: Language) -> String {
        let Details { place, cause, text } = &*self.0;
        let place = match *place {
            Place::File => String::new(),
            Place::Line(number) => words::line(number, language),
            Place::Byte(offset) => words::byte(offset, language),
        };
        let text = text.as_ref().map(|text| format!(": {text}")).unwrap_or_default();
        place + &words::cause(cause, language) + &text
    }

    /// The [reason](ReadError::reason), and the setting that would help as `name` words it: a flag,
    /// a keyword argument or a control.
    pub fn message_with(&self, language: Language, name: impl FnOnce(Setting) -> String) -> String {
        let advice = self.setting().map(|setting| words::advice(setting, &name(setting), language));
        self.reason(language) + &advice.unwrap_or_default()
    }

    /// The [reason](ReadError::reason), and the field of the options that would help.
    pub fn message(&self, language: Language) -> String {
        self.message_with(language, |setting| match setting.value() {
            Some(value) => format!("Options::{} = {value:?}", setting.name()),
            None => format!("Options::{}", setting.name()),
        })
    }
}

/// A stream can only fail with an [`io::Error`], so the facts travel inside one.
impl From<SourceCause> for io::Error {
    fn from(cause: SourceCause) -> io::Error {
        io::Error::other(ReadError::anywhere(cause))
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> ReadError {
        error
            .downcast()
            .unwrap_or_else(|error| ReadError::anywhere(SourceCause::Io(error.to_string())))
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message(Language::English))
    }
}

impl Error for ReadError {}
