//! The WebAssembly half of `omok-referee/grade`. It only converts types.
//!
//! It is a module of its own, so that neither the referee nor the grader carries the other.

mod board;
mod class;
mod grading;
mod pace;
mod words;

use omok::Language;
use wasm_bindgen::JsError;

type Result<T> = std::result::Result<T, JsError>;

/// As JSON, by the languages' codes.
fn in_both_languages<T: serde::Serialize>(say: impl Fn(Language) -> T) -> String {
    serde_json::json!({ "en": say(Language::English), "ko": say(Language::Korean) }).to_string()
}
