//! The flags that these commands share, and the processes that they start.

use std::{fs::File, path::Path, thread, time::Duration};

use anyhow::{Context, Result};
use omok_match::Config;
use omok_process::Orphans;

use crate::{output::terminal, status::INTERRUPTED};

/// How long an orderly end may take after Ctrl-C.
const WINDING_UP: Duration = Duration::from_secs(4);

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Words and tables
    Plain,
    /// One object a line
    Json,
}

/// Applies each `--set [N:]KEY=VALUE`.
pub fn apply_sets(config: &mut Config, sets: &[String]) -> Result<()> {
    for set in sets {
        let context = || format!("--set {set}");
        let (key, value) = set
            .split_once('=')
            .context("write KEY=VALUE, or 1:KEY=VALUE for the first engine")
            .with_context(context)?;
        match key
            .split_once(':')
            .and_then(|(engine, key)| Some((engine.parse::<usize>().ok()?, key)))
        {
            Some((engine, key)) => config.set_for(engine.wrapping_sub(1), key, value),
            None => config.set(key, value),
        }
        .with_context(context)?;
    }
    Ok(())
}

/// It is only ever added to, so a slip of the name destroys nothing.
pub fn open_log(config: &mut Config, path: Option<&Path>) -> Result<()> {
    if let Some(path) = path {
        let file = File::options().append(true).create(true).open(path);
        config.log_to(file.with_context(|| format!("cannot write {}", path.display()))?);
    }
    Ok(())
}

/// Runs `work`, and sees that no process outlives it. After Ctrl-C it does not return.
pub fn with_children<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    omok_process::catch_signals()?;
    // We may be stuck in a write that nobody reads. Engines end with us in any case.
    thread::Builder::new().spawn(|| {
        while !omok_process::is_interrupted() {
            thread::sleep(Duration::from_millis(200));
        }
        thread::sleep(WINDING_UP);
        std::process::exit(INTERRUPTED);
    })?;
    // Where the system refuses, engines still end with their groups.
    let orphans = Orphans::adopt();
    let result = work();
    drop(orphans);
    if omok_process::is_interrupted() {
        terminal::note("interrupted");
        std::process::exit(INTERRUPTED);
    }
    result
}
