use std::{error, fmt, io};

/// Why a match cannot start or go on. What an engine does wrong in a game is never one.
#[derive(Debug)]
pub struct Error {
    /// From the outside in, such as a file and then a line.
    places: Vec<String>,
    cause: Cause,
}

#[derive(Debug)]
enum Cause {
    Refused(String),
    Io(io::Error),
    Interrupted,
}

impl Error {
    pub(crate) fn new(cause: impl fmt::Display) -> Error {
        Error { places: Vec::new(), cause: Cause::Refused(cause.to_string()) }
    }

    pub(crate) const fn interrupted() -> Error {
        Error { places: Vec::new(), cause: Cause::Interrupted }
    }

    pub(crate) fn at(mut self, place: impl fmt::Display) -> Error {
        self.places.insert(0, place.to_string());
        self
    }

    /// Whether it is only that Ctrl-C or the like [asked us to end](crate::catch_signals).
    pub const fn is_interrupted(&self) -> bool {
        matches!(self.cause, Cause::Interrupted)
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Error {
        Error { places: Vec::new(), cause: Cause::Io(error) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.places.iter().try_for_each(|place| write!(f, "{place}: "))?;
        match &self.cause {
            Cause::Refused(why) => f.write_str(why),
            Cause::Io(error) => error.fmt(f),
            Cause::Interrupted => f.write_str("interrupted"),
        }
    }
}

impl error::Error for Error {}

/// Something that the user should know, and that stops nothing. It displays as one sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning(pub(crate) String);

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The start of someone else's text, in quotes and on one line.
pub(crate) fn quoted(text: impl AsRef<[u8]>) -> String {
    const SHOWN: usize = 120;
    let text = String::from_utf8_lossy(text.as_ref());
    match text.char_indices().nth(SHOWN) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
