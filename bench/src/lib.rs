//! What the benchmarks share: timing, inputs and the `omok` binary.

#[path = "../../crates/omok/tests/rules/generate.rs"]
pub mod generate;
#[path = "../../crates/omok/tests/rules/reference.rs"]
pub mod reference;

use std::{
    env, fs,
    hint::black_box,
    path::{Path, PathBuf},
    process::{self, Command},
    time::Instant,
};

/// Runs the contenders in turn for some rounds, and returns the best time of each in seconds.
///
/// Taking turns spreads a busy moment over all of them, and the best run is the least disturbed.
pub fn race<const N: usize>(rounds: usize, mut contenders: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut best = [f64::INFINITY; N];
    for _ in 0..rounds {
        for (best, contender) in best.iter_mut().zip(&mut contenders) {
            *best = best.min(seconds(contender));
        }
    }
    best
}

/// How long one call takes.
pub fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    black_box(work());
    start.elapsed().as_secs_f64()
}

/// A path from the root of the repository.
pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// A text file from the data that lies beside the repository, if it is there.
pub fn shared(path: &str) -> Option<String> {
    fs::read_to_string(project("../shared").join(path)).ok()
}

/// Builds `omok` as a user would, and returns its path.
pub fn omok_binary() -> PathBuf {
    let mut build = Command::new(env!("CARGO"));
    build
        .args(["build", "--quiet", "--release", "--bin", "omok", "--target-dir", "target"])
        .current_dir(project(""));
    if !build.status().is_ok_and(|status| status.success()) {
        process::exit(2);
    }
    project("target/release/omok").with_extension(env::consts::EXE_EXTENSION)
}

/// The peak memory in MiB of a shell command's largest process, by GNU time.
pub fn peak_memory(script: &str) -> Option<f64> {
    let output = Command::new("time")
        .args(["-f", "%M", "sh", "-c", script])
        .stdout(process::Stdio::null())
        .output()
        .ok()?;
    let kibibytes: f64 = String::from_utf8_lossy(&output.stderr).lines().last()?.parse().ok()?;
    Some(kibibytes / 1024.0)
}
