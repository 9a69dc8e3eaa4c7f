//! The libraries' errors as the exceptions of `_errors.py`.

use std::fmt::Display;

use omok::{CellsDoubt, Language, MoveError as Refusal};
use omok_formats::input::{ReadError, Setting};
use pyo3::{IntoPyObjectExt, exceptions::PyTypeError, import_exception, prelude::*};

use crate::objects::point_object;

import_exception!(omok_referee._errors, BoardError);
import_exception!(omok_referee._errors, ConflictError);
import_exception!(omok_referee._errors, EmptyHistoryError);
import_exception!(omok_referee._errors, ForbiddenError);
import_exception!(omok_referee._errors, GameOverError);
import_exception!(omok_referee._errors, MoveError);
import_exception!(omok_referee._errors, NotationError);
import_exception!(omok_referee._errors, OccupiedError);
import_exception!(omok_referee._errors, OffBoardError);
import_exception!(omok_referee._errors, OpeningError);
import_exception!(omok_referee._errors, OptionError);
import_exception!(omok_referee._errors, ProofError);
import_exception!(omok_referee._errors, RecordError);

/// Gives an exception the details that its class lists.
pub trait Details {
    fn with<'py>(self, py: Python<'py>, name: &str, value: impl IntoPyObject<'py>) -> PyErr;
}

impl Details for PyErr {
    fn with<'py>(self, py: Python<'py>, name: &str, value: impl IntoPyObject<'py>) -> PyErr {
        let set = value.into_py_any(py).and_then(|value| self.value(py).setattr(name, value));
        set.err().unwrap_or(self)
    }
}

pub fn option(error: impl Display) -> PyErr {
    OptionError::new_err(error.to_string())
}

pub fn off_board(error: omok::OffBoardError) -> PyErr {
    OffBoardError::new_err(error.to_string())
}

pub fn notation(error: omok::NotationError) -> PyErr {
    let message = error.to_string();
    if error.is_off_board() {
        OffBoardError::new_err(message)
    } else {
        NotationError::new_err(message)
    }
}

pub fn wrong_type(wanted: &str, found: &Bound<'_, PyAny>) -> PyErr {
    match found.get_type().name() {
        Ok(name) => PyTypeError::new_err(format!("expected {wanted}, not {name}")),
        Err(error) => error,
    }
}

#[cold]
pub fn refusal(py: Python<'_>, error: Refusal) -> PyErr {
    let message = error.to_string();
    let at = |error: PyErr, point, size| match point_object(py, point, size) {
        Ok(point) => error.with(py, "point", point),
        Err(other) => other,
    };
    match error {
        Refusal::OffBoard { .. } => OffBoardError::new_err(message),
        Refusal::Occupied { point, size, .. } => at(OccupiedError::new_err(message), point, size),
        Refusal::Forbidden { point, size, foul, .. } => {
            at(ForbiddenError::new_err(message), point, size).with(py, "foul", foul.name())
        }
        Refusal::GameOver { .. } => GameOverError::new_err(message),
        Refusal::NoPasses => MoveError::new_err(message),
    }
}

/// A reader's error or warning, with the keyword argument that would help.
pub fn worded(error: &ReadError, language: Language) -> String {
    error.message_with(language, |setting| match setting.value() {
        Some(value) => format!("{}={value:?}", setting.name()),
        None => format!("{}=", setting.name()),
    })
}

fn reading(py: Python<'_>, class: fn(String) -> PyErr, file: &str, error: &ReadError) -> PyErr {
    class(in_file(file, worded(error, Language::English)))
        .with(py, "line", error.line())
        .with(py, "setting", error.setting().map(Setting::name))
        .with(py, "stones", error.setting().and_then(Setting::value))
}

pub fn board_text(py: Python<'_>, file: &str, error: &ReadError) -> PyErr {
    reading(py, BoardError::new_err, file, error)
}

pub fn record(py: Python<'_>, file: &str, game: u64, error: &ReadError) -> PyErr {
    reading(py, RecordError::new_err, file, error).with(py, "file", file).with(py, "game", game)
}

/// Refuses one board's cells if their -1 may not be White.
#[pyfunction]
pub fn check_values(py: Python<'_>, cells: Vec<i8>) -> PyResult<()> {
    let Some(doubt) = CellsDoubt::of(&cells) else { return Ok(()) };
    let example = doubt.stones().unwrap_or("1,2,-1");
    let message = format!("{doubt}; name the values, Black's first, as in stones={example:?}");
    Err(BoardError::new_err(message).with(py, "setting", "stones").with(
        py,
        "stones",
        doubt.stones(),
    ))
}

/// The readers leave the file's name to their caller. Text that is no file has an empty name.
pub fn in_file(file: &str, error: impl Display) -> String {
    if file.is_empty() { error.to_string() } else { format!("{file}: {error}") }
}
