//! Starts programs that cannot be trusted, confines them, talks to them, limits them and ends them.
//!
//! A child is ended with everything that it started, whether it exits, passes a limit or is dropped.
//!
//! This crate serves the other omok crates. Its items may change in any release.
//!
//! ```
//! use std::{process::Stdio, time::Duration};
//!
//! use omok_process::{End, Launch};
//!
//! let cargo = Launch::new(env!("CARGO")).args(["--version"]);
//! let output = cargo.run(Stdio::null(), Duration::from_secs(60))?;
//! assert!(matches!(output.end, End::Exited(status) if status.success()));
//! assert!(output.stdout.starts_with(b"cargo"));
//! # Ok::<(), std::io::Error>(())
//! ```

mod child;
mod dialogue;
mod family;
mod launch;
mod orphans;
mod pipes;
mod sandbox;
mod signals;

pub use child::{Child, End, Output};
pub use dialogue::{Dialogue, Heard};
pub use launch::Launch;
pub use orphans::Orphans;
pub use signals::{Stopwatch, catch_signals, is_interrupted, on_termination};
