//! The WebAssembly half of the npm package. It only converts types.
//!
//! Boards cross as cells, and points as actions. Beyond `rules`, which does without a JSON library
//! to stay small, options and results cross as JSON. The TypeScript in `../src` gives it all its
//! public shape.

mod error;
mod rules;

#[cfg(feature = "full")]
mod batch;
#[cfg(feature = "full")]
mod board;
#[cfg(feature = "full")]
mod lines;
#[cfg(feature = "full")]
mod opening;
#[cfg(feature = "full")]
mod options;
#[cfg(feature = "full")]
mod reading;
#[cfg(feature = "full")]
mod record;
#[cfg(feature = "full")]
mod results;
#[cfg(feature = "full")]
mod solve;
#[cfg(feature = "full")]
mod table;

type Result<T> = std::result::Result<T, error::Error>;
