//! The kernel, compiled again with AVX2.

use super::{Grid, kernel};

/// A value of this type proves that the processor has AVX2.
#[derive(Clone, Copy, Debug)]
pub(super) struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Avx2> {
        is_x86_feature_detected!("avx2").then_some(Avx2(()))
    }

    pub fn decode(self, grid: &Grid, text: &[u8], cells: &mut [u8]) -> usize {
        #[target_feature(enable = "avx2")]
        fn run(grid: &Grid, text: &[u8], cells: &mut [u8]) -> usize {
            kernel::decode(grid, text, cells)
        }
        // SAFETY: `self` proves AVX2.
        unsafe { run(grid, text, cells) }
    }
}
