use std::{error::Error, fmt};

/// Text that is no value of an option.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseOptionError {
    text: String,
    wanted: &'static str,
    examples: String,
}

impl ParseOptionError {
    pub(super) fn new(text: &str, wanted: &'static str, examples: &str) -> ParseOptionError {
        ParseOptionError { text: text.to_owned(), wanted, examples: examples.to_owned() }
    }
}

impl fmt::Display for ParseOptionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} is not {}; use {}", self.text, self.wanted, self.examples)
    }
}

impl Error for ParseOptionError {}

pub fn one_of<T: Copy>(
    text: &str,
    wanted: &'static str,
    all: &[T],
    name: fn(T) -> &'static str,
) -> Result<T, ParseOptionError> {
    all.iter().copied().find(|&value| name(value).eq_ignore_ascii_case(text)).ok_or_else(|| {
        let names = Vec::from_iter(all.iter().map(|&value| name(value)));
        ParseOptionError::new(text, wanted, &format!("one of {}", names.join(", ")))
    })
}
