//! The line scan: one algorithm over blocks of eight rows, and a kernel for each kind of processor.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
mod judge;
mod kernel;
mod portable;

#[cfg(target_arch = "x86_64")]
pub(crate) use avx2::Avx2;
pub(crate) use judge::{for_each_run, judge_all};
pub(crate) use kernel::{Kernel, Rows, tops};
pub(crate) use portable::Portable;

use crate::{Cell, PointSet, Size};

/// Turns one board's cells into stones with the best kernel. False if a cell is invalid.
pub(crate) fn pack<C: Cell>(cells: &[C], size: Size, stones: &mut [PointSet; 2]) -> bool {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = Avx2::detect() {
        return avx2.run(
            #[inline(always)]
            || avx2.pack_one(cells, size, stones),
        );
    }
    Portable.pack_one(cells, size, stones)
}
