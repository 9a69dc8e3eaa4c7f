//! Finds the line at fault, by trying small edits of the source.

mod attempt;
mod edits;
mod hunt;
mod plan;

pub use self::{attempt::Attempt, hunt::Hunt, plan::Record};
