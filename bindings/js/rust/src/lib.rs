//! The WebAssembly half of the npm package. It only converts types.
//!
//! Boards cross as cells, and points as actions. Beyond `rules`, which does without a JSON library
//! to stay small, options and results cross as JSON. The TypeScript in `../src` gives it all its
//! public shape.

// The page's module leaves a few calls out, and the linker drops what only they use.
#![cfg_attr(feature = "page", allow(dead_code, unused_imports))]

mod error;
mod rules;

#[cfg(feature = "package")]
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
#[cfg(feature = "package")]
mod solve;

type Result<T> = std::result::Result<T, error::Error>;
