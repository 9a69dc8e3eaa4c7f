//! The commands for engine authors.

pub mod check;
pub mod contest;
mod match_file;
pub mod rate;
mod report;
mod screen;
mod setup;
