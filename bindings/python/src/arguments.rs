//! Options as Python gives them.

use std::{fmt::Display, str::FromStr};

use omok::{Color, Recorded, Size};
use omok_formats::input::Options;
use pyo3::{prelude::*, types::PyString};

use crate::errors;

/// A rule, language or format, by its name.
pub fn named<T: FromStr<Err: Display>>(name: &str) -> PyResult<T> {
    name.parse().map_err(errors::option)
}

/// Any integer, NumPy's too, however large or negative.
pub fn size(side: &Bound<'_, PyAny>) -> PyResult<Size> {
    match side.extract::<usize>() {
        Ok(side) => Size::new(side).map_err(errors::option),
        Err(_) if side.hasattr("__index__")? => named(&side.call_method0("__index__")?.to_string()),
        Err(_) => Err(errors::wrong_type("a whole number for the size", side)),
    }
}

/// The keywords that say what a board's text cannot say for itself.
pub fn reading(
    form: Option<&str>,
    side: Option<&Bound<'_, PyAny>>,
    encoding: Option<&str>,
    stones: Option<&str>,
) -> PyResult<Options> {
    Ok(Options {
        form: form.map(named).transpose()?,
        size: side.map(size).transpose()?,
        encoding: encoding.map(named).transpose()?,
        stones: stones.map(named).transpose()?.unwrap_or_default(),
        ..Options::default()
    })
}

/// A number of games.
pub fn count(games: i64) -> PyResult<usize> {
    /// More would take tens of gigabytes, and a failed allocation ends the whole process.
    const MOST: usize = 1 << 24;
    let count = usize::try_from(games).ok().filter(|&count| count <= MOST);
    count.ok_or_else(|| errors::option(format!("count must be from 0 to {MOST}, not {games}")))
}

pub fn size_or_fifteen(side: Option<&Bound<'_, PyAny>>) -> PyResult<Size> {
    side.map_or(Ok(Size::FIFTEEN), size)
}

/// Checks a `size=` that was given beside a board.
pub fn same_size(given: Option<&Bound<'_, PyAny>>, found: Size) -> PyResult<()> {
    match given.map(size).transpose()? {
        Some(given) if given != found => {
            Err(errors::BoardError::new_err(format!("size is {given}, but the board's is {found}")))
        }
        _ => Ok(()),
    }
}

/// A colour, by its name or by its value in an array.
#[derive(Clone, Copy)]
pub struct Side(pub Color);

impl Side {
    pub const BLACK: Side = Side(Color::Black);

    pub const fn of_cell(value: i8) -> Option<Color> {
        match value {
            1 => Some(Color::Black),
            2 | -1 => Some(Color::White),
            _ => None,
        }
    }
}

impl FromPyObject<'_, '_> for Side {
    type Error = PyErr;

    fn extract(color: Borrowed<'_, '_, PyAny>) -> PyResult<Side> {
        // Names skip the attempt at a number, whose failure is slow.
        let value = (!color.is_instance_of::<PyString>()).then(|| color.extract().ok());
        match value.flatten().and_then(Side::of_cell) {
            Some(color) => Ok(Side(color)),
            None => named(&color.str()?.to_cow()?).map(Side),
        }
    }
}

/// `"black"`, `"white"` or `"draw"`.
pub fn recorded(name: &str) -> PyResult<Recorded> {
    if name == Recorded::Draw.name() {
        return Ok(Recorded::Draw);
    }
    name.parse().map(Recorded::Win).map_err(|error| errors::option(format!("{error}, or draw")))
}
