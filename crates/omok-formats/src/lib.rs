//! Bytes to boards and game records, and back. This crate knows no rule.

pub mod boards;
pub mod records;
mod unicode;
