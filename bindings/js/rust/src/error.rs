//! The libraries' errors as the `OmokError` of `errors.ts`.

use std::fmt::Display;

use omok::{CellsError, Conflict, MoveError, NotationError, OffBoardError, Point, Size};
use wasm_bindgen::prelude::*;

use crate::rules::json;

#[wasm_bindgen(raw_module = "../errors.js")]
extern "C" {
    #[wasm_bindgen(js_name = errorFromCore)]
    fn error_from_core(code: &str, message: &str, facts: &str) -> JsValue;
}

#[derive(Debug)]
pub struct Error {
    code: &'static str,
    message: String,
    /// The members of a JSON object, each followed by a comma.
    facts: String,
}

impl Error {
    /// `code` is one of `ErrorCode` in `errors.ts`.
    pub fn new(code: &'static str, message: impl Display) -> Error {
        Error { code, message: message.to_string(), facts: String::new() }
    }

    /// An option that is unknown, or has a value that it cannot have.
    pub fn option(message: impl Display) -> Error {
        Error::new("bad-option", message)
    }

    /// `value` must display as JSON.
    pub fn with(mut self, key: &str, value: impl Display) -> Error {
        self.facts += &format!("\"{key}\":{value},");
        self
    }

    fn at(self, point: Point, size: Size) -> Error {
        self.with("point", json::point(point)).with("size", size)
    }
}

impl From<Error> for JsValue {
    fn from(error: Error) -> JsValue {
        let facts = format!("{{{}}}", error.facts.trim_end_matches(','));
        error_from_core(error.code, &error.message, &facts)
    }
}

impl From<MoveError> for Error {
    fn from(error: MoveError) -> Error {
        match error {
            MoveError::OffBoard { point, size, .. } => {
                Error::new("off-board", error).at(point, size)
            }
            MoveError::Occupied { point, size, .. } => {
                Error::new("occupied", error).at(point, size)
            }
            MoveError::Forbidden { point, size, foul, .. } => Error::new("forbidden", error)
                .at(point, size)
                .with("foul", json::name(Some(foul.name()))),
            MoveError::NoPasses => Error::new("illegal-move", error),
            MoveError::GameOver { outcome, .. } => {
                Error::new("game-over", error).with("outcome", json::outcome(Some(outcome)))
            }
        }
    }
}

impl From<NotationError> for Error {
    fn from(error: NotationError) -> Error {
        Error::new(if error.is_off_board() { "off-board" } else { "bad-point" }, error)
    }
}

/// `code!(Type => "code", ...)` converts errors that have no facts to pass on.
macro_rules! code {
    ($($kind:ty => $code:literal),* $(,)?) => {$(
        impl From<$kind> for Error {
            fn from(error: $kind) -> Error {
                Error::new($code, error)
            }
        }
    )*};
}

code!(OffBoardError => "off-board", CellsError => "bad-board", Conflict => "conflict", omok::SizeError => "bad-option");

#[cfg(feature = "full")]
code!(serde_json::Error => "bad-option");
