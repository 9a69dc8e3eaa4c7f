//! Bytes to boards and game records, and back. This crate knows no rule.

pub mod boards;
#[cfg(feature = "compression")]
pub mod input;
pub mod records;
mod sort;
pub mod text;
