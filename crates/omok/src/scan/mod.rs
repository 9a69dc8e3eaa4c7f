//! Whole-board judging: each algorithm is written once, and there is a kernel for each processor.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
mod batch;
mod cell;
mod decision;
mod doubt;
mod kernel;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
#[allow(unsafe_code)]
mod neon;
mod pack;
mod portable;
mod runs;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
#[allow(unsafe_code)]
mod simd128;
mod stack;
mod text;
mod verdict;

pub use batch::{judge_batch, judge_batch_portable};
pub use cell::{Cell, CellsError};
pub use decision::{Answer, Conflict, ConflictPolicy, Decision, Win};
pub use doubt::CellsDoubt;
pub(crate) use kernel::{Job, Kernel, Vector, tops};
pub(crate) use portable::Portable;
pub use text::judge_text;
pub use verdict::{Line, Verdict};

/// Runs a job on the best kernel that this processor has. No other code makes that choice.
#[inline]
#[allow(unreachable_code)]
pub(crate) fn dispatch<J: Job>(job: J) -> J::Output {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = avx2::Avx2::detect() {
        return avx2.run(job);
    }
    #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
    return job.run(neon::Neon);
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    return job.run(simd128::Simd128);
    job.run(Portable)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn avx2_or_neon_is_chosen_where_the_processor_has_it() {
        struct Name;
        impl Job for Name {
            type Output = &'static str;

            fn run<K: Kernel>(self, _: K) -> &'static str {
                std::any::type_name::<K>()
            }
        }
        #[cfg(target_arch = "x86_64")]
        let expected = if is_x86_feature_detected!("avx2") { "Avx2" } else { "Portable" };
        #[cfg(not(target_arch = "x86_64"))]
        let expected = if cfg!(target_arch = "aarch64") { "Neon" } else { "Portable" };
        assert!(dispatch(Name).ends_with(expected), "{}", dispatch(Name));
    }
}
