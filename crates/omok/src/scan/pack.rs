//! One board's cells as stones.

use super::{Job, Kernel, Vector, dispatch, kernel::LANES};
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
            Err(CellsError::first_bad_value(cells, size).expect("a cell was turned down"))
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
        let Pack { cells, size, stones: [black, white] } = self;
        let mut padded = [C::default(); LANES];
        let cells = if cells.len() < LANES {
            padded[..cells.len()].copy_from_slice(cells);
            &padded
        } else {
            cells
        };
        let (mut all, mut both_colors) = (kernel.empty(), 0);
        for row in 0..size.side().min(Size::MAX.side()) {
            // The last rows lie inside the board's last vector, not at its start.
            let start = (row * size.side()).min(cells.len() - LANES);
            let vector = kernel.load_cells(cells[start..].first_chunk().expect("a whole vector"));
            let ones = vector.and(kernel.repeat(1)).occupied_bytes();
            let twos = vector.and(kernel.repeat(2)).occupied_bytes();
            black.rows_mut()[row] = ones >> (row * size.side() - start) & size.row_mask();
            white.rows_mut()[row] = twos >> (row * size.side() - start) & size.row_mask();
            (all, both_colors) = (all.or(vector), both_colors | ones & twos);
        }
        both_colors == 0 && all.without(kernel.repeat(3)).is_empty()
    }
}
