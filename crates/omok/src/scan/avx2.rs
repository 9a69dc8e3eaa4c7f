//! The AVX2 kernel.
//!
//! Every `unsafe` block here needs AVX2. An [`Avx2`] exists only once the processor has been asked,
//! and a [`Vector`] can only be made from one.

use std::arch::x86_64::*;

use super::kernel::{BLOCK_BYTES, Bits, CELLS_AT_ONCE, Job, Kernel, Rows};
use crate::{Cell, Size, board::BLOCK};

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
pub(crate) struct Vector(__m256i);

impl Rows for Vector {
    #[inline(always)]
    fn and(self, other: Vector) -> Vector {
        // SAFETY: `self` proves AVX2.
        Vector(unsafe { _mm256_and_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn or(self, other: Vector) -> Vector {
        // SAFETY: `self` proves AVX2.
        Vector(unsafe { _mm256_or_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn without(self, other: Vector) -> Vector {
        // SAFETY: `self` proves AVX2.
        Vector(unsafe { _mm256_andnot_si256(other.0, self.0) })
    }

    #[inline(always)]
    fn shift_left(self, columns: i32) -> Vector {
        // SAFETY: `self` proves AVX2.
        Vector(unsafe {
            let count = _mm_cvtsi32_si128(columns.abs());
            if columns < 0 {
                _mm256_sll_epi32(self.0, count)
            } else {
                _mm256_srl_epi32(self.0, count)
            }
        })
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_testz_si256(self.0, self.0) != 0 }
    }

    #[inline(always)]
    fn occupied(self) -> u32 {
        // SAFETY: `self` proves AVX2.
        let empty = unsafe {
            _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(
                self.0,
                _mm256_setzero_si256(),
            )))
        };
        empty as u32 ^ 0xff
    }

    #[inline(always)]
    fn to_array(self) -> [u32; BLOCK] {
        // SAFETY: both types are 32 bytes for which any bits are valid.
        unsafe { std::mem::transmute::<__m256i, [u32; BLOCK]>(self.0) }
    }
}

impl Kernel for Avx2 {
    type Rows = Vector;

    const UNROLLS: bool = true;

    #[inline(always)]
    fn load(self, rows: &[u32; BLOCK]) -> Vector {
        // SAFETY: `self` proves AVX2, and `rows` is 32 readable bytes.
        Vector(unsafe { _mm256_loadu_si256(rows.as_ptr().cast()) })
    }

    #[inline(always)]
    fn pack_bits<C: Cell>(self, cells: &[C], area: usize, [low, high]: &mut Bits) -> bool {
        let vectors = area.div_ceil(CELLS_AT_ONCE);
        let cells = &cells[..vectors * CELLS_AT_ONCE];
        let (low, high) =
            (&mut low.as_chunks_mut().0[..vectors], &mut high.as_chunks_mut().0[..vectors]);
        // SAFETY: `self` proves AVX2. A `Cell` is one byte, so each load is within `cells`, and
        // `WINDOW` has 32 bytes from any start up to 32.
        unsafe {
            let on_board = _mm256_loadu_si256(WINDOW.as_ptr().add(cells.len() - area).cast());
            let negatives = _mm256_set1_epi8(C::NEGATIVES as i8);
            let mut highest = _mm256_setzero_si256();
            for index in 0..vectors {
                let start = cells.as_ptr().add(index * CELLS_AT_ONCE);

                let mut vector = _mm256_loadu_si256(start.cast());
                if index + 1 == vectors {
                    vector = _mm256_and_si256(vector, on_board);
                }
                highest = _mm256_max_epu8(highest, _mm256_add_epi8(vector, negatives));
                low[index] = _mm256_movemask_epi8(_mm256_slli_epi16::<7>(vector)).to_le_bytes();
                high[index] = _mm256_movemask_epi8(_mm256_slli_epi16::<6>(vector)).to_le_bytes();
            }
            Vector(_mm256_subs_epu8(highest, _mm256_set1_epi8(2 + C::NEGATIVES as i8))).is_empty()
        }
    }

    #[inline(always)]
    fn prefetch<C: Cell>(self, cells: &[C], start: usize, length: usize) {
        for offset in (0..length).step_by(64) {
            // SAFETY: a prefetch may name any address.
            unsafe {
                _mm_prefetch::<_MM_HINT_T0>(cells.as_ptr().wrapping_add(start + offset).cast())
            }
        }
    }

    #[inline(always)]
    fn unpack_rows(self, bits: &[u8; BLOCK_BYTES], size: Size) -> Vector {
        let side = size.side().min(Size::MAX.side());
        // Each half of the vector takes four rows from the 16 bytes that hold them.
        let second_half = 4 * side / 8;
        // SAFETY: `self` proves AVX2, and both loads end within `bits`, as `second_half` is at most 13.
        unsafe {
            let bytes =
                _mm256_loadu2_m128i(bits.as_ptr().add(second_half).cast(), bits.as_ptr().cast());
            let [width, skew] = [side as i32, (4 * side % 8) as i32];
            let starts = _mm256_setr_epi32(
                0,
                width,
                2 * width,
                3 * width,
                skew,
                skew + width,
                skew + 2 * width,
                skew + 3 * width,
            );
            let first_bytes =
                _mm256_mullo_epi32(_mm256_srli_epi32::<3>(starts), _mm256_set1_epi32(0x0101_0101));
            let words = _mm256_shuffle_epi8(
                bytes,
                _mm256_add_epi32(first_bytes, _mm256_set1_epi32(0x0302_0100)),
            );
            let rows = _mm256_srlv_epi32(words, _mm256_and_si256(starts, _mm256_set1_epi32(7)));
            Vector(_mm256_and_si256(rows, _mm256_set1_epi32(size.row_mask() as i32)))
        }
    }
}

/// Masks for the last vector of a board: 32 bytes of ones, then 32 of zeros.
static WINDOW: [u8; 64] = {
    let mut window = [0; 64];
    let mut index = 0;
    while index < 32 {
        window[index] = u8::MAX;
        index += 1;
    }
    window
};
