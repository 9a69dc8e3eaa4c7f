//! The vector path, compiled again with AVX2.

use super::{Batch, Grid, Run};

/// A value of this type proves that the processor has AVX2.
#[derive(Clone, Copy, Debug)]
pub(super) struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Avx2> {
        is_x86_feature_detected!("avx2").then_some(Avx2(()))
    }

    pub fn append(self, grid: &Grid, text: &[u8], limit: usize, batch: &mut Batch) -> Run {
        #[target_feature(enable = "avx2")]
        fn run(grid: &Grid, text: &[u8], limit: usize, batch: &mut Batch) -> Run {
            grid.append_portable(text, limit, batch)
        }
        // SAFETY: `self` proves AVX2.
        unsafe { run(grid, text, limit, batch) }
    }
}
