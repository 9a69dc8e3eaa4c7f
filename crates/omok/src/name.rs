//! Values that are read by their names.

use std::{error::Error, fmt};

/// Text that names no rule, colour, form or whatever else was wanted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseNameError {
    text: String,
    wanted: &'static str,
    examples: String,
}

impl ParseNameError {
    /// It displays as `"text" is not {wanted}; use {examples}`.
    #[doc(hidden)]
    pub fn new(text: &str, wanted: &'static str, examples: &str) -> ParseNameError {
        ParseNameError { text: text.to_owned(), wanted, examples: examples.to_owned() }
    }
}

impl fmt::Display for ParseNameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} is not {}; use {}", self.text, self.wanted, self.examples)
    }
}

impl Error for ParseNameError {}

/// The one of `all` that has this name, in any case.
#[doc(hidden)]
pub fn one_of<T: Copy>(
    text: &str,
    wanted: &'static str,
    all: &[T],
    name: fn(T) -> &'static str,
) -> Result<T, ParseNameError> {
    all.iter().copied().find(|&value| name(value).eq_ignore_ascii_case(text)).ok_or_else(|| {
        let examples = match Vec::from_iter(all.iter().map(|&value| name(value)))[..] {
            [one, other] => format!("{one} or {other}"),
            ref names => format!("one of {}", names.join(", ")),
        };
        ParseNameError::new(text, wanted, &examples)
    })
}
