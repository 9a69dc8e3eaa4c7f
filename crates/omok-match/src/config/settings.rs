//! The settings of a whole match.

use std::{io::Write, path::PathBuf, sync::Arc};

use clap::Args;
use omok::{OpeningRule, Rule, Size};
use omok_formats::records::Origin;
use serde::Deserialize;

use super::{
    engine::{EngineSettings, Listed},
    values::{self, only, overlay},
};
use crate::{Error, Hint, Shard, Sprt, log::Log};

/// The settings of a match, which `docs/matches.md` explains. What is `None` has its default.
#[derive(Clone, Debug, Default, Args, Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub struct Config {
    /// The rule, by its name or by Gomocup's number (default: standard)
    #[arg(long, value_parser = values::rule::parse)]
    #[serde(with = "values::rule")]
    pub rule: Option<Rule>,
    /// The board's size (default: 15)
    #[arg(long, value_name = "N", value_parser = values::size::parse)]
    #[serde(with = "values::size")]
    pub size: Option<Size>,
    /// Games for each two engines (default: 2; in an SPRT, no limit)
    #[arg(long, value_name = "N", value_parser = values::games::parse)]
    #[serde(with = "values::games")]
    pub games: Option<u32>,
    /// Let the first engine play each of the others, who do not meet
    #[arg(long, num_args = 0, default_missing_value = "true")]
    #[serde(with = "values::flag")]
    pub gauntlet: Option<bool>,
    /// Games to play at once (default: 1)
    #[arg(long, value_name = "N", value_parser = values::concurrency::parse)]
    #[serde(with = "values::concurrency")]
    pub concurrency: Option<usize>,
    /// Play only share I of N, counted from 1
    #[arg(long, value_name = "I/N")]
    #[serde(with = "values::shard")]
    pub shard: Option<Shard>,
    /// Call a game drawn after this many stones; Gomocup's Renju uses 200
    #[arg(long, value_name = "N", value_parser = values::some_stones::parse)]
    #[serde(with = "values::some_stones")]
    pub draw_after: Option<usize>,
    /// Start from these: Gomocup offsets, c-gomoku-cli's move strings or any records
    #[arg(long, value_name = "FILE", help_heading = "Openings")]
    #[serde(with = "values::path")]
    pub openings: Option<PathBuf>,
    /// Let the engines play this opening rule. The protocol has only swap2
    #[arg(long, value_name = "NAME", help_heading = "Openings", value_parser = values::opening::parse)]
    #[serde(with = "values::opening")]
    pub opening: Option<OpeningRule>,
    /// Make random openings from this number, or shuffle those of the file
    #[arg(long, value_name = "N", help_heading = "Openings", value_parser = values::seed::parse)]
    #[serde(with = "values::seed")]
    pub seed: Option<u64>,
    /// Stones in an opening (default: all that the file has; from a seed, 4)
    #[arg(long, value_name = "N", help_heading = "Openings", value_parser = values::stones::parse)]
    #[serde(with = "values::stones")]
    pub opening_moves: Option<usize>,
    /// The edge at which the file's move strings have row 1 (default: top)
    #[arg(long, value_name = "EDGE", help_heading = "Openings", value_parser = values::origin::parse)]
    #[serde(with = "values::origin")]
    pub origin: Option<Origin>,
    /// What holds for every engine that does not say otherwise.
    #[command(flatten)]
    #[serde(flatten)]
    pub each: EngineSettings,
    /// The test that ends the match.
    #[command(flatten)]
    #[serde(flatten)]
    pub test: SprtSettings,
    #[arg(skip)]
    #[serde(skip)]
    pub(super) engines: Vec<Listed>,
    #[arg(skip)]
    #[serde(skip)]
    pub(crate) log: Option<Arc<Log>>,
}

/// The settings that make an [`Sprt`].
#[derive(Clone, Copy, Debug, Default, Args, Deserialize)]
#[command(next_help_heading = "Statistics")]
#[serde(default)]
pub struct SprtSettings {
    /// Test whether the first player is E0 or E1 Elo stronger than the second, such as 0,10
    #[arg(long, value_name = "E0,E1", allow_hyphen_values = true)]
    #[serde(with = "values::bounds")]
    pub sprt: Option<Sprt>,
    /// The kind of Elo that E0 and E1 are in: logistic, which is the default, or normalized
    #[arg(long = "sprt-model", value_name = "MODEL", value_parser = values::normalized::parse)]
    #[serde(rename = "sprt-model", with = "values::normalized")]
    pub is_normalized: Option<bool>,
    /// The chance of accepting E1 when E0 is true (default: 0.05)
    #[arg(long, value_name = "P", value_parser = values::chance::parse)]
    #[serde(with = "values::chance")]
    pub alpha: Option<f64>,
    /// The chance of accepting E0 when E1 is true (default: 0.05)
    #[arg(long, value_name = "P", value_parser = values::chance::parse)]
    #[serde(with = "values::chance")]
    pub beta: Option<f64>,
}

impl SprtSettings {
    /// The test, if there is to be one.
    ///
    /// # Errors
    ///
    /// If they describe none that can be run.
    pub fn sprt(&self) -> Result<Option<Sprt>, Error> {
        let Some(sprt) = self.sprt else {
            let is_begun = self.alpha.or(self.beta).is_some() || self.is_normalized.is_some();
            let refusal = "alpha, beta and sprt-model need sprt";
            return if is_begun { Err(Error::hinted(refusal, Hint::Sprt)) } else { Ok(None) };
        };
        let sprt = if self.is_normalized == Some(true) { sprt.normalized()? } else { sprt };
        let [alpha, beta] = [self.alpha, self.beta].map(|rate| rate.unwrap_or(Sprt::USUAL_RATE));
        sprt.with_error_rates(alpha, beta).map(Some)
    }
}

impl Config {
    /// Takes on whatever `other` sets, and adds its engines after these.
    pub fn overlay(&mut self, other: Config) {
        overlay!(self, other; rule size games gauntlet concurrency shard draw_after log);
        overlay!(self, other; openings opening seed opening_moves origin);
        overlay!(self.test, other.test; sprt is_normalized alpha beta);
        self.each.overlay(other.each);
        self.engines.extend(other.engines);
    }

    /// Adds an engine. The command is split into words as a shell would, and no shell runs it.
    ///
    /// # Errors
    ///
    /// If it is empty, or has an open quote.
    pub fn add_engine(&mut self, command: &str) -> Result<(), Error> {
        self.engines.push(Listed::new(command)?);
        Ok(())
    }

    /// Sets something by its name in a file, for the match or for every engine.
    ///
    /// # Errors
    ///
    /// If there is no such key, or the value does not suit it.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), Error> {
        match key.split_once('.') {
            Some(("env" | "info", _)) => self.each.set(key, value),
            None if key == "name" => Err(Error::new("a name is for one engine, not for all")),
            _ => only(key, value).map(|other| self.overlay(other)),
        }
    }

    /// Sets something for one engine, by the order in which they were added, from 0.
    ///
    /// # Errors
    ///
    /// As for [`Config::set`], or if there is no such engine.
    pub fn set_for(&mut self, engine: usize, key: &str, value: &str) -> Result<(), Error> {
        let engine = self.engines.get_mut(engine);
        engine.ok_or_else(|| Error::new("there is no such engine"))?.set(key, value)
    }

    /// Has every line that is sent or heard written to `out`.
    pub fn log_to(&mut self, out: impl Write + Send + 'static) {
        self.log = Some(Arc::new(Log::new(Box::new(out))));
    }

    pub(crate) fn rule(&self) -> Rule {
        self.rule.unwrap_or_default()
    }

    pub(crate) fn size(&self) -> Size {
        self.size.unwrap_or(Size::FIFTEEN)
    }
}
