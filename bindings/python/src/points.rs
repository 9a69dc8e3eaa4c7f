//! Points and moves, in and out.

use omok::{Labels, Move, Point, Size, Symmetry};
use pyo3::{
    exceptions::PyOverflowError,
    intern,
    prelude::*,
    types::{PyBool, PyByteArray, PyBytes, PyList, PyString, PyTuple},
};

use crate::{
    arguments::size_or_fifteen,
    errors::{self, NotationError, OffBoardError},
    objects::point_object,
};

const PASS: &str = "pass";

pub fn move_object(py: Python<'_>, played: Move, size: Size) -> PyResult<Bound<'_, PyAny>> {
    match played {
        Move::Place(point) => point_object(py, point, size),
        Move::Pass => Ok(intern!(py, PASS).clone().into_any()),
    }
}

pub fn move_name(played: Move, size: Size) -> String {
    played.point().map_or_else(|| PASS.to_owned(), |point| point.notation(size).to_string())
}

/// A point of the board, from `"h8"`, any pair of integers, or an action.
#[inline]
pub fn point(value: &Bound<'_, PyAny>, size: Size) -> PyResult<Point> {
    if let Ok(pair) = value.cast::<PyTuple>()
        && let Ok((row, col)) = pair.extract::<(u8, u8)>()
        && size.contains(Point::new(row, col))
    {
        return Ok(Point::new(row, col));
    }
    if let Ok(name) = value.cast::<PyString>() {
        return parse(&name.to_string_lossy(), size);
    }
    // An array of two has `__index__` too, but refuses to be one number. `True` is no action.
    if value.is_instance_of::<PyBool>() || value.is_instance_of::<PyList>() {
        return other_pair(value, size);
    }
    let point = match value.extract::<usize>() {
        Ok(action) => Point::from_index(action, size),
        Err(error) if error.is_instance_of::<PyOverflowError>(value.py()) => None,
        Err(_) => return other_pair(value, size),
    };
    point.ok_or_else(|| {
        let last = size.area() - 1;
        OffBoardError::new_err(format!(
            "action {value} is off the {size}x{size} board; use 0 to {last}"
        ))
    })
}

/// As [`point`], but a name means what a board's own labels say, if it has any.
pub fn labelled(value: &Bound<'_, PyAny>, size: Size, labels: Option<Labels>) -> PyResult<Point> {
    let Some((labels, name)) = labels.zip(value.cast::<PyString>().ok()) else {
        return point(value, size);
    };
    let missing =
        || NotationError::new_err(format!("{name:?} is not a point of the board's labels"));
    labels.find(&name.to_string_lossy()).ok_or_else(missing)
}

pub fn action(point: Point, size: Size) -> usize {
    point.index(size).expect("the point is on the board")
}

/// A point, `"pass"`, or the action of a pass.
#[inline]
pub fn played(value: &Bound<'_, PyAny>, size: Size) -> PyResult<Move> {
    point(value, size).map(Move::Place).or_else(|error| {
        let is_pass = value.extract::<&str>().is_ok_and(|name| name.eq_ignore_ascii_case(PASS))
            || value.extract::<usize>().is_ok_and(|action| action == size.area());
        if is_pass { Ok(Move::Pass) } else { Err(error) }
    })
}

pub fn parse(name: &str, size: Size) -> PyResult<Point> {
    Point::from_notation(name.trim(), size).map_err(errors::notation)
}

/// Lists and arrays, and every pair that is off the board. A negative index does not wrap round.
fn other_pair(value: &Bound<'_, PyAny>, size: Size) -> PyResult<Point> {
    let wrong_type =
        || errors::wrong_type("a point: \"h8\", two integers (row, col) or an action", value);
    if value.is_instance_of::<PyBytes>() || value.is_instance_of::<PyByteArray>() {
        return Err(wrong_type());
    }
    let [row, col] = value.extract::<[Bound<'_, PyAny>; 2]>().map_err(|_| wrong_type())?;
    let index = |number: &Bound<'_, PyAny>| match number.extract::<u8>() {
        Ok(index) => Ok(index),
        Err(error) if error.is_instance_of::<PyOverflowError>(value.py()) => Ok(u8::MAX),
        Err(_) => Err(errors::wrong_type("an integer for a row or a column", number)),
    };
    Some(Point::new(index(&row)?, index(&col)?)).filter(|&point| size.contains(point)).ok_or_else(
        || OffBoardError::new_err(format!("({row}, {col}) is off the {size}x{size} board")),
    )
}

/// The size that is given, else that of the board which the point came from, else 15.
pub fn size_for(point: &Bound<'_, PyAny>, given: Option<&Bound<'_, PyAny>>) -> PyResult<Size> {
    let is_sized = given.is_none()
        && point.is_instance_of::<PyTuple>()
        && !point.is_exact_instance_of::<PyTuple>();
    let own =
        is_sized.then(|| point.getattr_opt(intern!(point.py(), "_size"))).transpose()?.flatten();
    size_or_fifteen(given.or(own.as_ref()))
}

/// The point that a name such as "h8" means. The size is 15 unless given.
#[pyfunction]
#[pyo3(signature = (name, size=None))]
pub fn from_notation<'py>(
    py: Python<'py>,
    name: &str,
    size: Option<&Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyAny>> {
    let size = size_or_fifteen(size)?;
    point_object(py, parse(name, size)?, size)
}

/// A move's name in the players' notation, such as "h8". The size is by default that of the board which
/// the point came from, or else 15.
#[pyfunction]
#[pyo3(signature = (point, size=None))]
pub fn to_notation(point: &Bound<'_, PyAny>, size: Option<&Bound<'_, PyAny>>) -> PyResult<String> {
    let size = size_for(point, size)?;
    Ok(move_name(played(point, size)?, size))
}

/// A move's action: `row * size + col`, or `size * size` for a pass. The size is as for `to_notation`.
#[pyfunction]
#[pyo3(signature = (point, size=None))]
pub fn to_action(point: &Bound<'_, PyAny>, size: Option<&Bound<'_, PyAny>>) -> PyResult<usize> {
    let size = size_for(point, size)?;
    Ok(played(point, size)?.index(size).expect("the point is on the board"))
}

/// The point of an action, or "pass". The size is 15 unless given.
#[pyfunction]
#[pyo3(signature = (action, size=None))]
pub fn from_action<'py>(
    action: &Bound<'py, PyAny>,
    size: Option<&Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyAny>> {
    let size = size_for(action, size)?;
    move_object(action.py(), played(action, size)?, size)
}

/// For each of the eight symmetries, the action that each action becomes.
#[pyfunction]
pub fn images(size: &Bound<'_, PyAny>) -> PyResult<[Vec<usize>; 8]> {
    let size = crate::arguments::size(size)?;
    Ok(Symmetry::ALL.map(|symmetry| {
        size.points().map(|point| action(symmetry.apply(point, size), size)).collect()
    }))
}
