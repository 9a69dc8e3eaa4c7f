//! Verdicts as English or Korean words, text diagrams and SVG.

mod language;

pub use language::{Language, ParseLanguageError};
