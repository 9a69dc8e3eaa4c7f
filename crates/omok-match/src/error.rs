use std::{error, fmt, io, ops::RangeInclusive, str::FromStr};

/// Why a match cannot start or go on. What an engine does wrong in a game is never one.
#[derive(Debug)]
pub struct Error {
    /// From the outside in, such as a file and then a line.
    places: Vec<String>,
    why: Message,
}

impl Error {
    pub(crate) fn new(cause: impl fmt::Display) -> Error {
        Message::from(cause.to_string()).into()
    }

    pub(crate) fn hinted(cause: impl fmt::Display, hint: Hint) -> Error {
        Message::hinted(cause, hint, "").into()
    }

    pub(crate) fn at(mut self, place: impl fmt::Display) -> Error {
        self.places.insert(0, place.to_string());
        self
    }

    /// As it displays, and with its hint: see [`Message::with_hint`].
    pub fn with_hint(&self, words: fn(Hint) -> &'static str) -> String {
        String::from_iter(self.places.iter().map(|place| format!("{place}: ")))
            + &self.why.with_hint(words)
    }
}

impl From<Message> for Error {
    fn from(why: Message) -> Error {
        Error { places: Vec::new(), why }
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Error {
        Error::new(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.with_hint(|_| ""))
    }
}

impl error::Error for Error {}

/// The setting that would help. The library does not know how its caller spells one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    /// More engines.
    Engines,
    /// `games`.
    Games,
    /// `size`.
    Size,
    /// `sprt`.
    Sprt,
    /// A test of the games of all shards, once they are played.
    TestAfterShards,
    /// `openings`.
    OpeningsFile,
    /// `openings` or `seed`. It stands before its sentence.
    AnyOpenings,
    /// More openings, after a sentence.
    MoreOpenings,
    /// `opening-moves`.
    OpeningMoves,
    /// `origin`.
    Origin,
    /// `info.rule`.
    RuleNumber,
    /// `start-time`.
    StartTime,
}

/// A warning, or what an engine did. It displays as one sentence, without its [`Hint`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    before: String,
    hint: Option<Hint>,
    pub(crate) after: String,
}

impl Message {
    pub(crate) fn hinted(before: impl fmt::Display, hint: Hint, after: &str) -> Message {
        Message { before: before.to_string(), hint: Some(hint), after: after.into() }
    }

    pub(crate) fn following(self, start: String) -> Message {
        Message { before: start + &self.before, ..self }
    }

    /// The sentence, with the caller's words for the setting that would help.
    pub fn with_hint(&self, words: fn(Hint) -> &'static str) -> String {
        [self.before.as_str(), self.hint.map_or("", words), &self.after].concat()
    }
}

impl From<String> for Message {
    fn from(before: String) -> Message {
        Message { before, hint: None, after: String::new() }
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.with_hint(|_| ""))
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

pub(crate) fn number<T: FromStr + PartialOrd + fmt::Display>(
    text: &str,
    range: RangeInclusive<T>,
) -> Result<T, Error> {
    text.trim().parse().ok().filter(|value| range.contains(value)).ok_or_else(|| {
        let (least, most) = (range.start(), range.end());
        Error::new(format!("{} is not a number from {least} to {most}", quoted(text)))
    })
}
