//! The kernel for WebAssembly that is built with `-C target-feature=+simd128`.

use std::{arch::wasm32::*, mem::transmute};

use super::kernel::{Kernel, LANES, Vector};
use crate::{Cell, board::BLOCK};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Simd128;

#[derive(Clone, Copy)]
pub(crate) struct Pair(v128, v128);

impl Vector for Pair {
    #[inline(always)]
    fn and(self, other: Pair) -> Pair {
        Pair(v128_and(self.0, other.0), v128_and(self.1, other.1))
    }

    #[inline(always)]
    fn or(self, other: Pair) -> Pair {
        Pair(v128_or(self.0, other.0), v128_or(self.1, other.1))
    }

    #[inline(always)]
    fn without(self, other: Pair) -> Pair {
        Pair(v128_andnot(self.0, other.0), v128_andnot(self.1, other.1))
    }

    #[inline(always)]
    fn shift_left(self, columns: i32) -> Pair {
        let count = columns.unsigned_abs();
        if columns < 0 {
            Pair(u32x4_shl(self.0, count), u32x4_shl(self.1, count))
        } else {
            Pair(u32x4_shr(self.0, count), u32x4_shr(self.1, count))
        }
    }

    #[inline(always)]
    fn full_bytes(self) -> Pair {
        Pair(u8x16_eq(self.0, u8x16_splat(!0)), u8x16_eq(self.1, u8x16_splat(!0)))
    }

    #[inline(always)]
    fn occupied_bytes(self) -> u32 {
        let zeros = |half| u32::from(u8x16_bitmask(u8x16_eq(half, u8x16_splat(0))));
        !(zeros(self.0) | zeros(self.1) << 16)
    }

    #[inline(always)]
    fn to_rows(self) -> [u32; BLOCK] {
        // SAFETY: both types are 32 bytes for which any bits are valid.
        unsafe { transmute::<[v128; 2], [u32; BLOCK]>([self.0, self.1]) }
    }

    #[inline(always)]
    fn to_bytes(self) -> [u8; LANES] {
        // SAFETY: both types are 32 bytes for which any bits are valid.
        unsafe { transmute::<[v128; 2], [u8; LANES]>([self.0, self.1]) }
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        !v128_any_true(v128_or(self.0, self.1))
    }
}

impl Kernel for Simd128 {
    type Vector = Pair;

    const UNROLLS: bool = true;

    #[inline(always)]
    fn load(self, rows: &[u32; BLOCK]) -> Pair {
        // SAFETY: both types are 32 bytes for which any bits are valid.
        let [low, high] = unsafe { transmute::<[u32; BLOCK], [v128; 2]>(*rows) };
        Pair(low, high)
    }

    #[inline(always)]
    fn load_bytes<C: Cell>(self, bytes: &[C; LANES]) -> Pair {
        let start = bytes.as_ptr().cast::<v128>();
        // SAFETY: a `Cell` is one plain byte, so both halves are readable. They need no alignment.
        unsafe { Pair(v128_load(start), v128_load(start.add(1))) }
    }
}
