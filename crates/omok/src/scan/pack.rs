//! One board's cells as stones.

use super::{Job, Kernel, dispatch, kernel::NO_BITS};
use crate::{Board, Cell, CellsError, PointSet, Size};

impl Board {
    /// The board with these [`Cell`]s, in reading order.
    ///
    /// # Errors
    ///
    /// If there is not exactly one cell for each point, or a cell holds another value.
    pub fn from_cells<C: Cell>(cells: &[C], size: Size) -> Result<Board, CellsError> {
        if cells.len() != size.area() {
            return Err(CellsError::Length { length: cells.len(), size });
        }
        let mut board = Board::new(size);
        if dispatch(Pack { cells, size, stones: board.stones_mut() }) {
            Ok(board)
        } else {
            Err(CellsError::bad_value(cells, size, 0))
        }
    }
}

struct Pack<'a, C> {
    cells: &'a [C],
    size: Size,
    stones: &'a mut [PointSet; 2],
}

impl<C: Cell> Job for Pack<'_, C> {
    /// Whether every cell is valid.
    type Output = bool;

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) -> bool {
        let mut bits = NO_BITS;
        let is_valid = kernel.pack(self.cells, self.size, &mut bits);
        kernel.unpack::<C>(&bits, self.size, self.stones);
        is_valid
    }
}
