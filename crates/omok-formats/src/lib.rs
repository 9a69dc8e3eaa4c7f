//! Bytes to boards and game records, and back.
//!
//! An input has exactly one [`Form`](input::Form), and is either read by that form's grammar or
//! refused. [`input`] takes any input. [`boards`] and [`records`] are for a caller who knows which of
//! the two to expect.

// Each layer uses only those above it.
pub mod cells;
mod limits;
mod lines;
mod loss;
mod name;
mod options;

mod cause;
mod error;
mod words;

mod json;
pub mod protocol;
pub mod share;
mod source;
pub mod text;

pub mod boards;
mod games;

mod form;
pub mod input;
pub mod records;
