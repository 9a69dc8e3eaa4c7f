//! NumPy arrays as the core's cells. `_arrays.py` brings other layouts and types to these two.

use numpy::{PyArrayDyn, PyArrayMethods, PyReadonlyArrayDyn, PyUntypedArrayMethods};
use omok::{Board, CellsError, PointSet, Size};
use pyo3::prelude::*;

use crate::{
    errors::{self, BoardError, Details},
    points::point_object,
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
    /// `None` for anything else. A Fortran-ordered array is one slice too, but transposed.
    pub fn borrow(array: &Bound<'py, PyAny>) -> Option<Array<'py>> {
        if let Ok(array) = array.cast::<PyArrayDyn<u8>>() {
            array.try_readonly().ok().filter(|_| array.is_c_contiguous()).map(Array::Unsigned)
        } else {
            let array = array.cast::<PyArrayDyn<i8>>().ok()?;
            array.try_readonly().ok().filter(|_| array.is_c_contiguous()).map(Array::Signed)
        }
    }

    pub fn require(array: &Bound<'py, PyAny>) -> PyResult<Array<'py>> {
        Array::borrow(array).ok_or_else(|| errors::wrong_type("a C-contiguous 8-bit array", array))
    }

    pub fn shape(&self) -> &[usize] {
        match self {
            Array::Unsigned(array) => array.shape(),
            Array::Signed(array) => array.shape(),
        }
    }

    /// The size that the last axis gives.
    pub fn size(&self) -> PyResult<Size> {
        let side = self.shape().last().copied().unwrap_or_default();
        Size::new(side).map_err(|error| BoardError::new_err(error.to_string()))
    }

    pub fn cells(&self) -> PyResult<Cells<'_>> {
        Ok(match self {
            Array::Unsigned(array) => Cells::Unsigned(array.as_slice()?),
            Array::Signed(array) => Cells::Signed(array.as_slice()?),
        })
    }
}

impl Cells<'_> {
    /// The board with this index, which an error names too.
    pub fn board(self, index: usize, size: Size) -> Result<Board, CellsError> {
        let range = index * size.area()..(index + 1) * size.area();
        let board = match self {
            Cells::Unsigned(cells) => Board::from_cells(cells.get(range).unwrap_or_default(), size),
            Cells::Signed(cells) => Board::from_cells(cells.get(range).unwrap_or_default(), size),
        };
        board.map_err(|error| match error {
            CellsError::Value { point, value, .. } => {
                CellsError::Value { board: index, point, value }
            }
            other => other,
        })
    }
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
        Ok(error.with(py, "board", index).with(py, "point", point_object(py, point)?))
    };
    describe().unwrap_or_else(|other: PyErr| other)
}

/// Sets the points in a mask that is all false.
pub fn fill_mask(mask: &mut [bool], points: &PointSet, size: Size) {
    for point in points {
        mask[usize::from(point.row) * usize::from(size.get()) + usize::from(point.col)] = true;
    }
}
