//! The kernel for any processor. Compilers turn its arrays into SSE2, NEON or WebAssembly vectors.

use super::kernel::{BLOCK_BYTES, Bits, Kernel, Rows};
use crate::{Cell, Size, board::BLOCK};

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
fn gather(word: u64) -> u8 {
    ((word & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

impl Kernel for Portable {
    type Rows = Block;

    #[inline(always)]
    fn load(self, rows: &Block) -> Block {
        *rows
    }

    #[inline(always)]
    fn pack_bits<C: Cell>(self, cells: &[C], area: usize, [low, high]: &mut Bits) -> bool {
        let (words, _) = cells[..area.next_multiple_of(8)].as_chunks::<8>();
        for ((word, low), high) in words.iter().zip(&mut *low).zip(&mut *high) {
            let word = u64::from_le_bytes(word.map(C::bits));
            (*low, *high) = (gather(word), gather(word >> 1));
        }
        for bits in [low, high] {
            bits[area / 8] &= (1 << (area % 8)) - 1;
        }
        cells[..area].iter().map(|cell| cell.rank()).fold(0, u8::max) <= 2 + C::NEGATIVES
    }

    #[inline(always)]
    fn unpack_rows(self, bits: &[u8; BLOCK_BYTES], size: Size) -> Block {
        let mut rows = [0; BLOCK];
        for (index, row) in rows.iter_mut().enumerate() {
            let start = index * size.side().min(Size::MAX.side());
            // A row of 26 bits starts on an even bit, so four bytes always hold it.
            let word =
                u32::from_le_bytes(*bits[start / 8..].first_chunk().expect("room for a row"));
            *row = word >> (start % 8) & size.row_mask();
        }
        rows
    }
}
