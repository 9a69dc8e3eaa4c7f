//! What the scan needs from a processor.

use crate::{Cell, Direction, PointSet, Size, point_set::BLOCK};

/// A kernel reads this many cells for a row, whatever the size, and ignores the surplus.
pub(crate) const ROW_READ: usize = 32;

/// Eight rows of a [`PointSet`], worked on at once.
pub(crate) trait Rows: Copy {
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    /// Moves every point this many columns to the left (to the right, if negative).
    fn shift_left(self, columns: i32) -> Self;
    fn is_empty(self) -> bool;
    /// One bit for each row that holds a point.
    fn occupied(self) -> u32;
    fn to_array(self) -> [u32; BLOCK];
}

/// A value of this type proves that the processor can run its instructions.
pub(crate) trait Kernel: Copy {
    type Rows: Rows;

    fn load(self, rows: &[u32; BLOCK]) -> Self::Rows;

    /// [`Kernel::pack`], where [`ROW_READ`] cells can be read from the start of every row.
    fn pack_padded<C: Cell>(self, cells: &[C], size: Size, stones: &mut [PointSet; 2]) -> bool;

    /// Turns the board at the start of `cells` into stones. False if a cell is invalid.
    #[inline(always)]
    fn pack<C: Cell>(self, cells: &[C], size: Size, stones: &mut [PointSet; 2]) -> bool {
        let mut padded;
        let mut cells = cells;
        if cells.len() < size.area() + ROW_READ {
            padded = [C::default(); Size::MAX.area() + ROW_READ];
            padded[..size.area()].copy_from_slice(&cells[..size.area()]);
            cells = &padded;
        }
        self.pack_padded(cells, size, stones)
    }

    #[inline(always)]
    fn empty(self) -> Self::Rows {
        self.load(&[0; BLOCK])
    }

    /// The points of the block at row `top` from which `set` has a point `steps` along the line.
    #[inline(always)]
    fn look(self, set: &PointSet, top: usize, direction: Direction, steps: i32) -> Self::Rows {
        let (down, right) = direction.delta();
        self.load(set.block(top, down * steps)).shift_left(right * steps)
    }
}

/// The first row of each block that is needed to cover `rows` rows.
#[inline(always)]
pub(crate) fn tops(rows: usize) -> impl Iterator<Item = usize> {
    // The constant bound lets the compiler drop every bounds test.
    (0..rows.min(Size::MAX.side()).div_ceil(BLOCK)).map(|block| block * BLOCK)
}
