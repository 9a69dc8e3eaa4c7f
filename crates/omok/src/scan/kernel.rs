//! What the scan needs from a processor: a few operations on 32 bytes.

use crate::{Cell, Direction, PointSet, Size, board::BLOCK};

/// The bytes of a [`Vector`].
pub(crate) const LANES: usize = 32;

/// Eight rows of a [`PointSet`], or [`LANES`] cells, worked on at once.
pub(crate) trait Vector: Copy {
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    /// Moves every point this many columns to the left (to the right, if negative). A row's first
    /// column is its lowest bit.
    fn shift_left(self, columns: i32) -> Self;
    /// Keeps the bytes that have all their bits set, and clears the others.
    fn full_bytes(self) -> Self;
    /// One bit for each byte that is not zero.
    fn occupied_bytes(self) -> u32;
    fn to_rows(self) -> [u32; BLOCK];
    fn to_bytes(self) -> [u8; LANES];

    /// Compilers make one instruction of this.
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self.or(other).without(self.and(other))
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.occupied_bytes() == 0
    }
}

/// Work that is written once for every [`Kernel`]. See [`dispatch`](super::dispatch).
pub(crate) trait Job {
    type Output;

    /// Must be `#[inline(always)]`, to be compiled with the kernel's instructions.
    fn run<K: Kernel>(self, kernel: K) -> Self::Output;
}

/// A value of this type proves that the processor can run its instructions.
pub(crate) trait Kernel: Copy {
    type Vector: Vector;

    /// Whether a copy of a loop for each usual board size repays its code.
    const UNROLLS: bool = false;

    fn load(self, rows: &[u32; BLOCK]) -> Self::Vector;

    fn load_bytes<C: Cell>(self, bytes: &[C; LANES]) -> Self::Vector;

    /// Asks for this cell to be brought into the cache. It may lie past the end.
    #[inline(always)]
    fn prefetch<C: Cell>(self, _cells: &[C], _index: usize) {}

    #[inline(always)]
    fn repeat(self, byte: u8) -> Self::Vector {
        self.load(&[u32::from_ne_bytes([byte; 4]); BLOCK])
    }

    #[inline(always)]
    fn empty(self) -> Self::Vector {
        self.repeat(0)
    }

    /// Every second byte of the two, from the first on. The others must be zero.
    #[inline(always)]
    fn even_bytes(self, [low, high]: [Self::Vector; 2]) -> Self::Vector {
        let bytes = [low.to_bytes(), high.to_bytes()];
        self.load_bytes(&std::array::from_fn(|lane| bytes.as_flattened()[2 * lane]))
    }

    /// Cells with White as 2, where it may also be -1. Invalid values stay invalid.
    #[inline(always)]
    fn load_cells<C: Cell>(self, cells: &[C; LANES]) -> Self::Vector {
        let bytes = self.load_bytes(cells);
        if C::IS_SIGNED { bytes.without(bytes.full_bytes().and(self.repeat(!2))) } else { bytes }
    }

    /// The points of the block at row `top` from which `set` has a point `steps` along the line.
    #[inline(always)]
    fn look(self, set: &PointSet, top: usize, direction: Direction, steps: i32) -> Self::Vector {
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
