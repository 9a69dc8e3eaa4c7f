//! The kernel for any processor. Compilers turn its arrays into SSE2, NEON or WebAssembly vectors.

use super::kernel::{Kernel, ROW_READ, Rows};
use crate::{Cell, PointSet, Size, point_set::BLOCK};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

type Block = [u32; BLOCK];

#[inline(always)]
fn zip(mut left: Block, right: Block, operation: impl Fn(u32, u32) -> u32) -> Block {
    for row in 0..BLOCK {
        left[row] = operation(left[row], right[row]);
    }
    left
}

impl Rows for Block {
    #[inline(always)]
    fn and(self, other: Block) -> Block {
        zip(self, other, |a, b| a & b)
    }

    #[inline(always)]
    fn or(self, other: Block) -> Block {
        zip(self, other, |a, b| a | b)
    }

    #[inline(always)]
    fn without(self, other: Block) -> Block {
        zip(self, other, |a, b| a & !b)
    }

    #[inline(always)]
    fn shift_left(self, columns: i32) -> Block {
        zip(self, self, |row, _| if columns < 0 { row << -columns } else { row >> columns })
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self == [0; BLOCK]
    }

    #[inline(always)]
    fn occupied(self) -> u32 {
        (0..BLOCK).fold(0, |bits, row| bits | u32::from(self[row] != 0) << row)
    }

    #[inline(always)]
    fn to_array(self) -> Block {
        self
    }
}

/// Collects the lowest bit of each of eight bytes.
#[inline(always)]
fn gather(word: u64) -> u32 {
    ((word & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32
}

impl Kernel for Portable {
    type Rows = Block;

    #[inline(always)]
    fn load(self, rows: &Block) -> Block {
        *rows
    }

    #[inline(always)]
    fn pack_padded<C: Cell>(
        self,
        cells: &[C],
        size: Size,
        [black, white]: &mut [PointSet; 2],
    ) -> bool {
        let side = size.side().min(Size::MAX.side());
        for row in 0..side {
            let (words, _) = cells[row * side..][..ROW_READ].as_chunks::<8>();
            let (mut low, mut high) = (0, 0);
            for (index, word) in words.iter().enumerate().take(side.div_ceil(8)) {
                let word = u64::from_le_bytes(word.map(C::bits));
                low |= gather(word) << (8 * index);
                high |= gather(word >> 1) << (8 * index);
            }
            black.rows_mut()[row] = low & !high & size.row_mask();
            white.rows_mut()[row] = high & size.row_mask();
        }
        cells[..size.area()].iter().fold(true, |valid, cell| valid & cell.is_valid())
    }
}
