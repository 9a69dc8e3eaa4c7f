//! The flags that these commands share, and the processes that they start.

use std::{fs::File, path::Path, thread, time::Duration};

use anyhow::{Context, Result};
use omok_match::Config;
use omok_process::Orphans;

use crate::{output::terminal, status::INTERRUPTED, words};

/// How long an orderly end may take after Ctrl-C.
const WINDING_UP: Duration = Duration::from_secs(4);

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Words and tables
    Plain,
    /// One object a line
    Json,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Statistics")]
pub struct Test {
    /// Test whether the first player is E0 or E1 Elo stronger than the second, such as 0,10
    #[arg(long, value_name = "E0,E1", allow_hyphen_values = true)]
    sprt: Option<String>,
    /// The kind of Elo that E0 and E1 are in [default: logistic]
    #[arg(long, value_name = "MODEL", value_parser = ["logistic", "normalized"])]
    sprt_model: Option<String>,
    /// The chance of accepting E1 when E0 is true [default: 0.05]
    #[arg(long, value_name = "P")]
    alpha: Option<String>,
    /// The chance of accepting E0 when E1 is true [default: 0.05]
    #[arg(long, value_name = "P")]
    beta: Option<String>,
}

impl Test {
    pub fn apply(&self, config: &mut Config) -> Result<()> {
        let Test { sprt, sprt_model, alpha, beta } = self;
        apply(
            config,
            &[("sprt", sprt), ("sprt-model", sprt_model), ("alpha", alpha), ("beta", beta)],
        )
    }
}

/// Flags are kept as text, since the library reads them as it reads a file of settings.
pub fn apply(config: &mut Config, flags: &[(&str, &Option<String>)]) -> Result<()> {
    for (key, value) in flags {
        value
            .iter()
            .try_for_each(|value| config.set(key, value))
            .map_err(|error| anyhow::anyhow!("--{}", error.with_hint(words::engines::flags)))?;
    }
    Ok(())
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
    omok_match::catch_signals()?;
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
