//! The WebAssembly half of the npm package. It only converts types.
//!
//! Boards cross as cells, and everything else as JSON, so that a value of the wrong type is an
//! error and never a misread. The TypeScript in `../src` gives it all its public shape.

mod board;
mod game;
mod options;
mod record;
mod results;

type Result<T> = std::result::Result<T, wasm_bindgen::JsError>;
