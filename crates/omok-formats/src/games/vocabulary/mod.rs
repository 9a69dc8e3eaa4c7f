//! The words in which records speak of rules and results.

pub mod results;
pub mod rules;

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty())
}
