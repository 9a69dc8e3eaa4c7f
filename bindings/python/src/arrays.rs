//! NumPy arrays as the core's cells. `_arrays.py` brings other layouts and types to these two.

use numpy::{
    Element, PyArray2, PyArrayDyn, PyArrayMethods, PyReadonlyArrayDyn, PyUntypedArrayMethods,
    ToPyArray, ndarray::ArrayView2,
};
use omok::{Board, Cell, CellsError, Size};
use pyo3::prelude::*;

use crate::{
    errors::{self, BoardError, Details},
    objects::point_object,
};

/// A C-contiguous array of bytes, borrowed.
pub enum Array<'py> {
    Unsigned(PyReadonlyArrayDyn<'py, u8>),
    Signed(PyReadonlyArrayDyn<'py, i8>),
}

/// An [`Array`]'s memory, which can be read without the GIL.
#[derive(Clone, Copy)]
pub enum Cells<'a> {
    Unsigned(&'a [u8]),
    Signed(&'a [i8]),
}

impl<'py> Array<'py> {
    pub fn borrow(array: &Bound<'py, PyAny>) -> PyResult<Array<'py>> {
        if let Some(array) = in_reading_order(array) {
            Ok(Array::Unsigned(array.try_readonly()?))
        } else {
            Ok(Array::Signed(
                in_reading_order(array).ok_or_else(|| not_bytes(array))?.try_readonly()?,
            ))
        }
    }

    pub fn size(&self) -> PyResult<Size> {
        size_of(match self {
            Array::Unsigned(array) => array.shape(),
            Array::Signed(array) => array.shape(),
        })
    }

    pub fn cells(&self) -> PyResult<Cells<'_>> {
        Ok(match self {
            Array::Unsigned(array) => Cells::Unsigned(array.as_slice()?),
            Array::Signed(array) => Cells::Signed(array.as_slice()?),
        })
    }
}

/// A Fortran-ordered array is one slice too, but transposed.
fn in_reading_order<'a, 'py, C: Element>(
    array: &'a Bound<'py, PyAny>,
) -> Option<&'a Bound<'py, PyArrayDyn<C>>> {
    array.cast::<PyArrayDyn<C>>().ok().filter(|array| array.is_c_contiguous())
}

pub fn not_bytes(array: &Bound<'_, PyAny>) -> PyErr {
    errors::wrong_type("a C-contiguous 8-bit array", array)
}

/// The size that the last axis gives.
fn size_of(shape: &[usize]) -> PyResult<Size> {
    let side = shape.last().copied().unwrap_or_default();
    Size::new(side).map_err(|error| BoardError::new_err(error.to_string()))
}

/// The board in `cells`, which were made from `source`, if they are a square of contiguous bytes.
pub fn board(cells: &Bound<'_, PyAny>, source: &Bound<'_, PyAny>) -> Option<PyResult<Board>> {
    let check = |cells| errors::check_values(source.py(), cells);
    board_of::<u8>(cells, source, |_| Ok(())).or_else(|| board_of::<i8>(cells, source, check))
}

fn board_of<C: Cell + Element>(
    cells: &Bound<'_, PyAny>,
    source: &Bound<'_, PyAny>,
    check: impl FnOnce(Vec<C>) -> PyResult<()>,
) -> Option<PyResult<Board>> {
    let array = in_reading_order::<C>(cells)?;
    // Copying so few bytes is quicker than registering a borrow.
    let read = || {
        let (size, cells) = (size_of(array.shape())?, array.to_vec()?);
        let board =
            Board::from_cells(&cells, size).map_err(|error| bad_cells(error, source, None))?;
        check(cells).map(|()| board)
    };
    matches!(array.shape(), [rows, cols] if rows == cols).then(read)
}

/// A new array from one board's values, in reading order.
pub fn square<'py, T: Element>(
    py: Python<'py>,
    values: &[T],
    size: Size,
) -> Bound<'py, PyArray2<T>> {
    let shape = [usize::from(size.get()); 2];
    ArrayView2::from_shape(shape, values).expect("one value for each point").to_pyarray(py)
}

/// The error for cells made from `source`: one board, or the boards of a batch from `first` on.
#[cold]
pub fn bad_cells(error: CellsError, source: &Bound<'_, PyAny>, first: Option<usize>) -> PyErr {
    let CellsError::Value { board, point, value } = error else {
        return BoardError::new_err(error.to_string());
    };
    let py = source.py();
    let describe = || {
        let rows = if first.is_some() { source.get_item(board)? } else { source.clone() };
        // The cells hold a stand-in for a value such as 0.5 or 257.
        let original = rows.get_item((point.row, point.col))?;
        let index = first.map(|first| first + board);
        let message = CellsError::Value { board: index.unwrap_or_default(), point, value }
            .to_string()
            .replacen(&format!("holds {value}"), &format!("holds {original}"), 1);
        let message =
            if index.is_none() { message.trim_start_matches("board 0, ") } else { &message };
        let error = BoardError::new_err(message.to_owned());
        let point = point_object(py, point, size_of(&[rows.len()?])?)?;
        Ok(error.with(py, "board", index).with(py, "point", point))
    };
    describe().unwrap_or_else(|other: PyErr| other)
}
