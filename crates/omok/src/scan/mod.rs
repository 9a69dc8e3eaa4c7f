//! Whole-board judging: one algorithm over blocks of eight rows, and a kernel for each processor.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
mod batch;
mod cell;
mod decision;
mod judge;
mod kernel;
mod pack;
mod portable;
mod verdict;

pub use batch::{judge_batch, judge_batch_portable};
pub use cell::{Cell, CellsError};
pub use decision::{Answer, Conflict, ConflictPolicy, Decision, ParseConflictPolicyError, Win};
pub(crate) use kernel::{Job, Kernel, Rows, tops};
pub(crate) use portable::Portable;
pub use verdict::{Line, Verdict};

/// Runs a job on the best kernel that this processor has. No other code makes that choice.
#[inline]
pub(crate) fn dispatch<J: Job>(job: J) -> J::Output {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = avx2::Avx2::detect() {
        return avx2.run(job);
    }
    job.run(Portable)
}
