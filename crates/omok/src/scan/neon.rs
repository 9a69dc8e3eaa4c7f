//! The NEON kernel, for 64-bit Arm.
//!
//! Every `unsafe` block here needs NEON, and this module is compiled only for targets that have it.

use std::{arch::aarch64::*, mem::transmute};

use super::kernel::{Kernel, LANES, Vector};
use crate::{Cell, board::BLOCK};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Neon;

#[derive(Clone, Copy)]
pub(crate) struct Pair(uint8x16_t, uint8x16_t);

impl Vector for Pair {
    #[inline(always)]
    fn and(self, other: Pair) -> Pair {
        // SAFETY: the target has NEON.
        unsafe { Pair(vandq_u8(self.0, other.0), vandq_u8(self.1, other.1)) }
    }

    #[inline(always)]
    fn or(self, other: Pair) -> Pair {
        // SAFETY: the target has NEON.
        unsafe { Pair(vorrq_u8(self.0, other.0), vorrq_u8(self.1, other.1)) }
    }

    #[inline(always)]
    fn without(self, other: Pair) -> Pair {
        // SAFETY: the target has NEON.
        unsafe { Pair(vbicq_u8(self.0, other.0), vbicq_u8(self.1, other.1)) }
    }

    #[inline(always)]
    fn shift_left(self, columns: i32) -> Pair {
        // SAFETY: the target has NEON.
        let shift = |half| unsafe {
            vreinterpretq_u8_u32(vshlq_u32(vreinterpretq_u32_u8(half), vdupq_n_s32(-columns)))
        };
        Pair(shift(self.0), shift(self.1))
    }

    #[inline(always)]
    fn full_bytes(self) -> Pair {
        // SAFETY: the target has NEON.
        unsafe { Pair(vceqq_u8(self.0, vdupq_n_u8(!0)), vceqq_u8(self.1, vdupq_n_u8(!0))) }
    }

    #[inline(always)]
    fn occupied_bytes(self) -> u32 {
        // NEON cannot collect one bit from each byte, so each byte gets the value of its bit, and
        // three rounds of adding neighbours bring eight together.
        // SAFETY: the target has NEON.
        unsafe {
            let values = vreinterpretq_u8_u64(vdupq_n_u64(0x8040_2010_0804_0201));
            let twos = vpaddq_u8(
                vandq_u8(vtstq_u8(self.0, self.0), values),
                vandq_u8(vtstq_u8(self.1, self.1), values),
            );
            let fours = vpaddq_u8(twos, twos);
            vgetq_lane_u32::<0>(vreinterpretq_u32_u8(vpaddq_u8(fours, fours)))
        }
    }

    #[inline(always)]
    fn to_rows(self) -> [u32; BLOCK] {
        // SAFETY: both types are 32 bytes for which any bits are valid.
        unsafe { transmute::<[uint8x16_t; 2], [u32; BLOCK]>([self.0, self.1]) }
    }

    #[inline(always)]
    fn to_bytes(self) -> [u8; LANES] {
        // SAFETY: both types are 32 bytes for which any bits are valid.
        unsafe { transmute::<[uint8x16_t; 2], [u8; LANES]>([self.0, self.1]) }
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        // SAFETY: the target has NEON.
        unsafe { vmaxvq_u32(vreinterpretq_u32_u8(vorrq_u8(self.0, self.1))) == 0 }
    }
}

impl Kernel for Neon {
    type Vector = Pair;

    const UNROLLS: bool = true;

    #[inline(always)]
    fn load(self, rows: &[u32; BLOCK]) -> Pair {
        let start = rows.as_ptr().cast::<u8>();
        // SAFETY: the target has NEON, and `rows` is 32 readable bytes.
        unsafe { Pair(vld1q_u8(start), vld1q_u8(start.add(LANES / 2))) }
    }

    #[inline(always)]
    fn load_bytes<C: Cell>(self, bytes: &[C; LANES]) -> Pair {
        let start = bytes.as_ptr().cast::<u8>();
        // SAFETY: the target has NEON, and a `Cell` is one plain byte.
        unsafe { Pair(vld1q_u8(start), vld1q_u8(start.add(LANES / 2))) }
    }
}
