//! The kernel for any processor: plain words, which a compiler may still turn into vectors.

use std::array;

use super::kernel::{Kernel, LANES, Vector};
use crate::{Cell, board::BLOCK};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

/// Two rows, or eight cells, in each word.
#[derive(Clone, Copy)]
pub(crate) struct Words([u64; 4]);

const LOW_SEVEN: u64 = u64::from_ne_bytes([0x7f; 8]);

/// A 1 in each byte that is not zero.
#[inline(always)]
fn occupied(word: u64) -> u64 {
    ((((word & LOW_SEVEN) + LOW_SEVEN) | word) & !LOW_SEVEN) >> 7
}

impl Words {
    #[inline(always)]
    fn zip(self, other: Words, operation: impl Fn(u64, u64) -> u64) -> Words {
        let (Words([a, b, c, d]), Words([e, f, g, h])) = (self, other);
        Words([operation(a, e), operation(b, f), operation(c, g), operation(d, h)])
    }
}

impl Vector for Words {
    #[inline(always)]
    fn and(self, other: Words) -> Words {
        self.zip(other, |a, b| a & b)
    }

    #[inline(always)]
    fn or(self, other: Words) -> Words {
        self.zip(other, |a, b| a | b)
    }

    #[inline(always)]
    fn without(self, other: Words) -> Words {
        self.zip(other, |a, b| a & !b)
    }

    #[inline(always)]
    fn shift_left(self, columns: i32) -> Words {
        // No bit may pass from one row of a word to the other.
        let both_rows = |row: u32| u64::from(row) << 32 | u64::from(row);
        if columns < 0 {
            self.zip(self, |word, _| word << -columns & both_rows(!0 << -columns))
        } else {
            self.zip(self, |word, _| word >> columns & both_rows(!0 >> columns))
        }
    }

    #[inline(always)]
    fn full_bytes(self) -> Words {
        self.zip(self, |word, _| !(occupied(!word) * 0xff))
    }

    #[inline(always)]
    fn occupied_bytes(self) -> u32 {
        // The product has the lowest bit of each byte side by side in its top byte.
        let gather = |word| (occupied(word).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32;
        let Words([a, b, c, d]) = self;
        gather(a) | gather(b) << 8 | gather(c) << 16 | gather(d) << 24
    }

    #[inline(always)]
    fn to_rows(self) -> [u32; BLOCK] {
        array::from_fn(|row| (self.0[row / 2] >> (32 * (row % 2))) as u32)
    }

    #[inline(always)]
    fn to_bytes(self) -> [u8; LANES] {
        *self.0.map(u64::to_le_bytes).as_flattened().first_chunk().expect("four words of eight")
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        let Words([a, b, c, d]) = self;
        a | b | c | d == 0
    }
}

impl Kernel for Portable {
    type Vector = Words;

    #[inline(always)]
    fn load(self, rows: &[u32; BLOCK]) -> Words {
        let word = |row: usize| u64::from(rows[row]) | u64::from(rows[row + 1]) << 32;
        Words([word(0), word(2), word(4), word(6)])
    }

    #[inline(always)]
    fn load_bytes<C: Cell>(self, bytes: &[C; LANES]) -> Words {
        let word = |index: usize| u64::from_le_bytes(bytes.as_chunks().0[index].map(C::bits));
        Words([word(0), word(1), word(2), word(3)])
    }
}
