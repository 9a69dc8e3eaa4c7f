//! Correct solutions, and each small change to them. They share no code with the boards that they
//! measure.

mod choices;
mod designs;

pub use choices::{Change, Grid, answer, changes};
pub use designs::DESIGNS;
