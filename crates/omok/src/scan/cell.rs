use std::{error::Error, fmt};

use crate::{Point, Size};

/// A byte that stands for a point: 0 is empty, 1 Black and 2 White. As an `i8`, -1 is White too.
///
/// This trait is sealed.
pub trait Cell: sealed::Byte {}

impl Cell for u8 {}
impl Cell for i8 {}

pub(crate) mod sealed {
    /// Cells of either type.
    #[derive(Debug)]
    pub enum Bytes<'a> {
        Unsigned(&'a [u8]),
        Signed(&'a [i8]),
    }

    /// The kernels rely on every implementor being one plain byte.
    pub trait Byte: Copy + Default + Into<i16> + Send + Sync {
        /// Whether -1 is White too.
        const IS_SIGNED: bool;

        fn bits(self) -> u8;

        fn bytes(cells: &[Self]) -> Bytes<'_>;
    }

    impl Byte for u8 {
        const IS_SIGNED: bool = false;

        #[inline(always)]
        fn bits(self) -> u8 {
            self
        }

        fn bytes(cells: &[u8]) -> Bytes<'_> {
            Bytes::Unsigned(cells)
        }
    }

    impl Byte for i8 {
        const IS_SIGNED: bool = true;

        #[inline(always)]
        fn bits(self) -> u8 {
            self as u8
        }

        fn bytes(cells: &[i8]) -> Bytes<'_> {
            Bytes::Signed(cells)
        }
    }
}

/// A slice of [`Cell`]s that does not hold boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellsError {
    /// The cells do not make the right number of whole boards.
    Length {
        /// How many cells there are.
        length: usize,
        /// The size that was asked for.
        size: Size,
    },
    /// A cell is no stone and not empty.
    Value {
        /// The board's index in the slice, from 0.
        board: usize,
        /// Where the cell is on that board.
        point: Point,
        /// What the cell holds.
        value: i16,
    },
}

impl CellsError {
    /// The same error, in cells that have so many more boards before these.
    #[must_use]
    pub const fn after(mut self, boards: usize) -> CellsError {
        if let CellsError::Value { board, .. } = &mut self {
            *board += boards;
        }
        self
    }

    /// Locates the value for which a kernel turned down some boards.
    #[cold]
    pub(crate) fn first_bad_value<C: Cell>(cells: &[C], size: Size) -> Option<CellsError> {
        let index = cells.iter().position(|&cell| !(-1..=2).contains(&cell.into()))?;
        let point = size.points().nth(index % size.area())?;
        Some(CellsError::Value { board: index / size.area(), point, value: cells[index].into() })
    }
}

impl fmt::Display for CellsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            CellsError::Length { length, size } => {
                write!(f, "a {size}x{size} board has {} cells, but there are {length}", size.area())
            }
            CellsError::Value { board, point, value } => write!(
                f,
                "board {board}, row {}, column {} holds {value}; use 0 for empty, 1 for black and 2 or -1 for white",
                point.row, point.col
            ),
        }
    }
}

impl Error for CellsError {}
