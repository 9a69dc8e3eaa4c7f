//! What the scan needs from a processor.

use crate::{Cell, Direction, PointSet, Size, board::BLOCK};

/// A kernel reads cells in runs of this many, and ignores the surplus after the last point.
pub(crate) const CELLS_AT_ONCE: usize = 32;
/// How many bytes a kernel may read for one block. Eight rows of `n` bits take `n` bytes.
pub(crate) const BLOCK_BYTES: usize = 32;

/// Bits 0 and 1 of a board's cells, each as one string in reading order with zeros after it.
pub(crate) type Bits = [[u8; 3 * Size::MAX.side() + BLOCK_BYTES + 2]; 2];
pub(crate) const NO_BITS: Bits = [[0; 3 * Size::MAX.side() + BLOCK_BYTES + 2]; 2];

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

/// Work that is written once for every [`Kernel`]. See [`dispatch`](super::dispatch).
pub(crate) trait Job {
    type Output;

    /// Must be `#[inline(always)]`, to be compiled with the kernel's instructions.
    fn run<K: Kernel>(self, kernel: K) -> Self::Output;
}

/// A value of this type proves that the processor can run its instructions.
pub(crate) trait Kernel: Copy {
    type Rows: Rows;

    /// Whether a copy of a loop for each usual board size repays its code.
    const UNROLLS: bool = false;

    fn load(self, rows: &[u32; BLOCK]) -> Self::Rows;

    /// [`Kernel::pack`], where `cells` goes on to a multiple of [`CELLS_AT_ONCE`].
    fn pack_bits<C: Cell>(self, cells: &[C], area: usize, bits: &mut Bits) -> bool;

    /// Cuts the start of a string of bits into eight rows.
    fn unpack_rows(self, bits: &[u8; BLOCK_BYTES], size: Size) -> Self::Rows;

    /// Asks for these cells to be brought into the cache. They may lie past the end.
    #[inline(always)]
    fn prefetch<C: Cell>(self, _cells: &[C], _start: usize, _length: usize) {}

    /// Collects the bits of the board at the start of `cells`. False if a cell is invalid.
    #[inline(always)]
    fn pack<C: Cell>(self, cells: &[C], size: Size, bits: &mut Bits) -> bool {
        let mut padded;
        let mut cells = cells;
        if cells.len() < size.area() + CELLS_AT_ONCE {
            padded = [C::default(); Size::MAX.area() + CELLS_AT_ONCE];
            padded[..size.area()].copy_from_slice(&cells[..size.area()]);
            cells = &padded;
        }
        self.pack_bits(cells, size.area(), bits)
    }

    #[inline(always)]
    fn unpack<C: Cell>(self, [low, high]: &Bits, size: Size, [black, white]: &mut [PointSet; 2]) {
        for top in tops(size.side()) {
            let start = top / BLOCK * size.side().min(Size::MAX.side());
            let low = self.unpack_rows(low[start..].first_chunk().expect("room for a block"), size);
            let high =
                self.unpack_rows(high[start..].first_chunk().expect("room for a block"), size);
            // Only -1 has both bits set.
            black
                .set_block(top, if C::NEGATIVES == 0 { low } else { low.without(high) }.to_array());
            white.set_block(top, high.to_array());
        }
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
