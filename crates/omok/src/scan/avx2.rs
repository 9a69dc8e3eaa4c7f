//! The AVX2 kernel.
//!
//! Every `unsafe` block here needs AVX2. An [`Avx2`] exists only once the processor has been asked,
//! and a [`Wide`] can only be made from one.

use std::{arch::x86_64::*, mem::transmute};

use super::kernel::{Job, Kernel, LANES, Vector};
use crate::{Cell, board::BLOCK};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx2(());

impl Avx2 {
    #[inline]
    pub fn detect() -> Option<Avx2> {
        (is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt")).then_some(Avx2(()))
    }

    /// Runs a job with the instructions enabled.
    #[inline]
    pub fn run<J: Job>(self, job: J) -> J::Output {
        #[target_feature(enable = "avx2,popcnt")]
        fn enabled<J: Job>(job: J, kernel: Avx2) -> J::Output {
            job.run(kernel)
        }
        // SAFETY: `self` proves that both features are there.
        unsafe { enabled(job, self) }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Wide(__m256i);

impl Vector for Wide {
    #[inline(always)]
    fn and(self, other: Wide) -> Wide {
        // SAFETY: `self` proves AVX2.
        Wide(unsafe { _mm256_and_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn or(self, other: Wide) -> Wide {
        // SAFETY: `self` proves AVX2.
        Wide(unsafe { _mm256_or_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn without(self, other: Wide) -> Wide {
        // SAFETY: `self` proves AVX2.
        Wide(unsafe { _mm256_andnot_si256(other.0, self.0) })
    }

    #[inline(always)]
    fn shift_left(self, columns: i32) -> Wide {
        // SAFETY: `self` proves AVX2.
        Wide(unsafe {
            let count = _mm_cvtsi32_si128(columns.abs());
            if columns < 0 {
                _mm256_sll_epi32(self.0, count)
            } else {
                _mm256_srl_epi32(self.0, count)
            }
        })
    }

    #[inline(always)]
    fn full_bytes(self) -> Wide {
        // SAFETY: `self` proves AVX2.
        Wide(unsafe { _mm256_cmpeq_epi8(self.0, _mm256_set1_epi8(-1)) })
    }

    #[inline(always)]
    fn occupied_bytes(self) -> u32 {
        // SAFETY: `self` proves AVX2.
        !unsafe { _mm256_movemask_epi8(_mm256_cmpeq_epi8(self.0, _mm256_setzero_si256())) } as u32
    }

    #[inline(always)]
    fn to_rows(self) -> [u32; BLOCK] {
        // SAFETY: both types are 32 bytes for which any bits are valid.
        unsafe { transmute::<__m256i, [u32; BLOCK]>(self.0) }
    }

    #[inline(always)]
    fn to_bytes(self) -> [u8; LANES] {
        // SAFETY: both types are 32 bytes for which any bits are valid.
        unsafe { transmute::<__m256i, [u8; LANES]>(self.0) }
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_testz_si256(self.0, self.0) != 0 }
    }
}

impl Kernel for Avx2 {
    type Vector = Wide;

    const UNROLLS: bool = true;

    #[inline(always)]
    fn load(self, rows: &[u32; BLOCK]) -> Wide {
        // SAFETY: `self` proves AVX2, and `rows` is 32 readable bytes.
        Wide(unsafe { _mm256_loadu_si256(rows.as_ptr().cast()) })
    }

    #[inline(always)]
    fn load_bytes<C: Cell>(self, bytes: &[C; LANES]) -> Wide {
        // SAFETY: `self` proves AVX2, and a `Cell` is one plain byte.
        Wide(unsafe { _mm256_loadu_si256(bytes.as_ptr().cast()) })
    }

    #[inline(always)]
    fn even_bytes(self, [low, high]: [Wide; 2]) -> Wide {
        // SAFETY: `self` proves AVX2.
        Wide(unsafe {
            _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packus_epi16(low.0, high.0))
        })
    }

    #[inline(always)]
    fn prefetch<C: Cell>(self, cells: &[C], index: usize) {
        // SAFETY: a prefetch may name any address.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(cells.as_ptr().wrapping_add(index).cast()) }
    }
}
