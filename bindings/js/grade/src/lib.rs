//! The WebAssembly half of `omok-referee/grade`. It only converts types.
//!
//! It is a module of its own, so that neither the referee nor the grader carries the other.

mod board;
mod grading;
mod words;

use omok::Language;
use wasm_bindgen::JsError;

type Result<T> = std::result::Result<T, JsError>;

fn language(code: &str) -> Result<Language> {
    match code {
        "en" => Ok(Language::English),
        "ko" => Ok(Language::Korean),
        _ => Err(JsError::new(&format!("{code:?} is not a language; use en or ko"))),
    }
}
