//! The words in which records speak of rules and results.

pub mod results;
pub mod rules;
