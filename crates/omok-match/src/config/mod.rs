//! Settings as users give them. Each has one name, as a flag and in a file.

mod file;
mod player;
mod values;

use std::{
    io::Write,
    path::{Path, PathBuf},
    sync::Arc,
};

use omok::{OpeningRule, Rule, Size};
use omok_formats::records::Origin;

use crate::{Error, Hint, Sprt, error::quoted, log::Log, schedule::Shard};
pub(crate) use player::{Entrant, PlayerConfig};
use values::{named, number};

/// The keys of a match. It also takes those of an engine, for all of them.
const KEYS: &str = "rule, size, games, gauntlet, concurrency, openings, opening, opening-moves, origin, \
    seed, draw-after, sprt, sprt-model, alpha, beta, shard";

/// The settings of a match. `docs/matches.md` lists the keys, which are the flags of `omok match`.
#[derive(Clone, Debug, Default)]
pub struct Config {
    pub(crate) rule: Rule,
    pub(crate) size: Option<Size>,
    pub(crate) games: Option<u32>,
    pub(crate) is_gauntlet: bool,
    pub(crate) concurrency: Option<usize>,
    pub(crate) openings: Option<PathBuf>,
    pub(crate) is_swap2: bool,
    pub(crate) opening_moves: Option<usize>,
    pub(crate) origin: Option<Origin>,
    pub(crate) seed: Option<u64>,
    pub(crate) draw_after: Option<usize>,
    pub(crate) shard: Shard,
    pub(crate) log: Option<Arc<Log>>,
    bounds: Option<Sprt>,
    is_normalized: Option<bool>,
    alpha: Option<f64>,
    beta: Option<f64>,
    /// What holds for every engine that does not say otherwise.
    shared: PlayerConfig,
    players: Vec<PlayerConfig>,
}

impl Config {
    /// Reads a TOML file's bytes. Paths in it start from the folder of `path`.
    ///
    /// # Errors
    ///
    /// If it is not TOML, or has a key or a value that [`Config::set`] would refuse.
    pub fn from_toml(bytes: &[u8], path: &Path) -> Result<Config, Error> {
        file::read(bytes, path.parent().unwrap_or(Path::new("")))
            .map_err(|error| error.at(path.display()))
    }

    /// Adds an engine. The command is split into words as a shell would, and no shell runs it.
    ///
    /// # Errors
    ///
    /// If it is empty, or has an open quote.
    pub fn add_engine(&mut self, command: &str) -> Result<(), Error> {
        self.players.push(PlayerConfig::of(command)?);
        Ok(())
    }

    /// Sets something for the match, or for every engine.
    ///
    /// # Errors
    ///
    /// If there is no such key, or the value does not suit it.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), Error> {
        match self.set_own(key, value).map_err(|error| error.at(key))? {
            true => Ok(()),
            false if key == "name" => Err(Error::new("a name is for one engine, not for all")),
            false => self.shared.set(key, value, KEYS),
        }
    }

    /// Sets something for one engine, by the order in which they were added, from 0.
    ///
    /// # Errors
    ///
    /// As for [`Config::set`], or if there is no such engine.
    pub fn set_for(&mut self, engine: usize, key: &str, value: &str) -> Result<(), Error> {
        let player = self.players.get_mut(engine);
        player.ok_or_else(|| Error::new("there is no such engine"))?.set(key, value, "")
    }

    /// The file that the key `openings` names.
    pub fn openings_file(&self) -> Option<&Path> {
        self.openings.as_deref()
    }

    /// Has every line that is sent or heard written to `out`.
    pub fn log_to(&mut self, out: impl Write + Send + 'static) {
        self.log = Some(Arc::new(Log::new(Box::new(out))));
    }

    /// The test that the keys `sprt`, `sprt-model`, `alpha` and `beta` describe.
    ///
    /// # Errors
    ///
    /// If they describe none that can be run.
    pub fn sprt(&self) -> Result<Option<Sprt>, Error> {
        let Some(sprt) = self.bounds else {
            let is_begun = self.alpha.or(self.beta).is_some() || self.is_normalized.is_some();
            let refusal = "alpha, beta and sprt-model need sprt";
            return if is_begun { Err(Error::hinted(refusal, Hint::Sprt)) } else { Ok(None) };
        };
        let sprt = if self.is_normalized == Some(true) { sprt.normalized()? } else { sprt };
        let [alpha, beta] = [self.alpha, self.beta].map(|rate| rate.unwrap_or(Sprt::USUAL_RATE));
        sprt.with_error_rates(alpha, beta).map(Some)
    }

    pub(crate) fn size(&self) -> Size {
        self.size.unwrap_or(Size::FIFTEEN)
    }

    pub(crate) fn entrants(&self) -> Result<Vec<Entrant>, Error> {
        let entrant =
            |player: &PlayerConfig| Entrant::new(player, &self.shared, self.rule, self.size());
        self.players.iter().map(entrant).collect()
    }

    /// Returns whether the key is one of the match itself.
    fn set_own(&mut self, key: &str, value: &str) -> Result<bool, Error> {
        let word = value.trim();
        match key {
            "rule" => self.rule = named(word)?,
            "size" => self.size = Some(named(word)?),
            "games" => self.games = Some(number(word, 1..=1_000_000_000)?),
            "gauntlet" => self.is_gauntlet = values::either(word, ["false", "true"])?,
            "concurrency" => self.concurrency = Some(number(word, 1..=1024)?),
            "openings" => self.openings = Some(value.into()),
            "opening" => match named(word)? {
                OpeningRule::Swap2 => self.is_swap2 = true,
                other => {
                    let why = format!("the protocol has no commands for {other}, only for swap2");
                    return Err(Error::hinted(why, Hint::OpeningsFile));
                }
            },
            "opening-moves" => self.opening_moves = Some(number(word, 0..=Size::MAX.area())?),
            "origin" => self.origin = Some(named(word)?),
            "seed" => self.seed = Some(number(word, 0..=u64::MAX)?),
            "draw-after" => self.draw_after = Some(number(word, 1..=Size::MAX.area())?),
            "sprt" => self.bounds = Some(word.parse()?),
            "sprt-model" => {
                let word = word.replace("normalised", "normalized");
                self.is_normalized = Some(values::either(&word, ["logistic", "normalized"])?);
            }
            "alpha" => self.alpha = Some(number(word, 1e-9..=0.49)?),
            "beta" => self.beta = Some(number(word, 1e-9..=0.49)?),
            "shard" => {
                let refusal = || Error::new(format!("{} is not like 1/4 or 4/4", quoted(word)));
                let (index, count) = word.split_once('/').ok_or_else(refusal)?;
                let count = number(count, 1..=1_000_000)?;
                self.shard = Shard { index: number(index, 1..=count)? - 1, count };
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}
