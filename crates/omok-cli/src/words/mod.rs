//! What the command says around the libraries' words, by topic. Korean is written nowhere else.

pub mod engines;
pub mod games;
pub mod grade;
pub mod input;
pub mod proofs;
pub mod solve;
pub mod tools;
pub mod trouble;
#[cfg(windows)]
pub mod windows;
