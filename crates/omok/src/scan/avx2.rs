//! The AVX2 kernel.
//!
//! Every `unsafe` block here needs AVX2. An [`Avx2`] exists only once the processor has been asked,
//! and a [`Vector`] can only be made from one.

use std::arch::x86_64::*;

use super::kernel::{Kernel, ROW_READ, Rows};
use crate::{Cell, CellsError, Decision, PointSet, Rule, Size, point_set::BLOCK};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx2(());

impl Avx2 {
    #[inline]
    pub fn detect() -> Option<Avx2> {
        (is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt")).then_some(Avx2(()))
    }

    pub fn judge_all<C: Cell>(
        self,
        cells: &[C],
        size: Size,
        rule: Rule,
        decisions: &mut Vec<Decision>,
    ) -> Result<(), CellsError> {
        #[target_feature(enable = "avx2,popcnt")]
        fn run<C: Cell>(
            kernel: Avx2,
            cells: &[C],
            size: Size,
            rule: Rule,
            decisions: &mut Vec<Decision>,
        ) -> Result<(), CellsError> {
            super::judge_all(kernel, cells, size, rule, decisions)
        }
        // SAFETY: `self` proves that both features are there.
        unsafe { run(self, cells, size, rule, decisions) }
    }

    pub fn pack_one<C: Cell>(self, cells: &[C], size: Size, stones: &mut [PointSet; 2]) -> bool {
        #[target_feature(enable = "avx2")]
        fn run<C: Cell>(kernel: Avx2, cells: &[C], size: Size, stones: &mut [PointSet; 2]) -> bool {
            kernel.pack(cells, size, stones)
        }
        // SAFETY: `self` proves AVX2.
        unsafe { run(self, cells, size, stones) }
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

    #[inline(always)]
    fn load(self, rows: &[u32; BLOCK]) -> Vector {
        // SAFETY: `self` proves AVX2, and `rows` is 32 readable bytes.
        Vector(unsafe { _mm256_loadu_si256(rows.as_ptr().cast()) })
    }

    #[inline(always)]
    fn pack_padded<C: Cell>(
        self,
        cells: &[C],
        size: Size,
        [black, white]: &mut [PointSet; 2],
    ) -> bool {
        let side = size.side().min(Size::MAX.side());
        assert!(cells.len() >= side * side + ROW_READ);
        // SAFETY: `self` proves AVX2. A `Cell` is one byte, and each load starts within the board,
        // so it ends within the length asserted above. A prefetch may name any address.
        unsafe {
            let columns = _mm256_setr_epi64x(
                0x0706_0504_0302_0100,
                0x0f0e_0d0c_0b0a_0908,
                0x1716_1514_1312_1110,
                0x1f1e_1d1c_1b1a_1918,
            );
            let on_board = _mm256_cmpgt_epi8(_mm256_set1_epi8(side as i8), columns);
            let negatives = _mm256_set1_epi8(C::NEGATIVES as i8);
            let mut highest = _mm256_setzero_si256();
            for row in 0..side {
                let start = cells.as_ptr().add(row * side);
                _mm_prefetch::<_MM_HINT_T0>(start.wrapping_add(PREFETCH_DISTANCE).cast());
                let row_cells = _mm256_and_si256(_mm256_loadu_si256(start.cast()), on_board);
                highest = _mm256_max_epu8(highest, _mm256_add_epi8(row_cells, negatives));
                let low = _mm256_movemask_epi8(_mm256_slli_epi16::<7>(row_cells)) as u32;
                let high = _mm256_movemask_epi8(_mm256_slli_epi16::<6>(row_cells)) as u32;
                // Only -1 has both bits set.
                black.rows_mut()[row] = if C::NEGATIVES == 0 { low } else { low & !high };
                white.rows_mut()[row] = high;
            }
            Vector(_mm256_subs_epu8(highest, _mm256_set1_epi8(2 + C::NEGATIVES as i8))).is_empty()
        }
    }
}

/// Packing and scanning take turns, so the next group's cells are fetched while this one is scanned.
const PREFETCH_DISTANCE: usize = 4096;
