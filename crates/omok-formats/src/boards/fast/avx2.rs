//! The vector path, compiled again with AVX2.

use std::{arch::x86_64::*, mem::transmute};

use super::template::{LANES, Unpair};

/// A value of this type proves that the processor has AVX2.
#[derive(Clone, Copy, Debug)]
pub(super) struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Avx2> {
        is_x86_feature_detected!("avx2").then_some(Avx2(()))
    }

    /// Runs `job`, which must be inlined here to gain from it.
    pub fn run<T>(self, job: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2")]
        fn run<T>(job: impl FnOnce() -> T) -> T {
            job()
        }
        // SAFETY: `self` proves AVX2.
        unsafe { run(job) }
    }

    #[inline(always)]
    pub fn unpair(self) -> impl Unpair {
        // SAFETY: `self` proves AVX2.
        |text: &[u8], empty: &[u8], cells: &mut [u8]| unsafe { unpair(text, empty, cells) }
    }
}

/// As [`template::unpair`](super::template::unpair).
#[inline]
#[target_feature(enable = "avx2")]
fn unpair(text: &[u8], empty: &[u8], cells: &mut [u8]) -> bool {
    let mut highest = _mm256_setzero_si256();
    let mut run = |text: &[u8; 2 * LANES], empty: &[u8; 2 * LANES], cells: &mut [u8; LANES]| {
        // SAFETY: the types have the same size, and any bits are valid for both.
        let [[a, b], [c, d]] =
            unsafe { transmute::<[[u8; 2 * LANES]; 2], [[__m256i; 2]; 2]>([*text, *empty]) };
        // A wrong second byte puts its pair out of a byte's range, and packing saturates.
        let packed = _mm256_packs_epi16(_mm256_xor_si256(a, c), _mm256_xor_si256(b, d));
        highest = _mm256_max_epu8(highest, packed);
        let in_order = _mm256_permute4x64_epi64::<0b11_01_10_00>(packed);
        // SAFETY: as above.
        *cells = unsafe { transmute::<__m256i, [u8; LANES]>(in_order) };
    };
    let runs = text.as_chunks().0.iter().zip(empty.as_chunks().0).zip(cells.as_chunks_mut().0);
    for ((text, empty), cells) in runs {
        run(text, empty, cells);
    }
    // The last run overlaps the one before it.
    match (text.last_chunk(), empty.last_chunk(), cells.last_chunk_mut()) {
        (Some(text), Some(empty), Some(cells)) => run(text, empty, cells),
        _ => return false,
    }
    let excess = _mm256_subs_epu8(highest, _mm256_set1_epi8(2));
    _mm256_testz_si256(excess, excess) != 0
}
