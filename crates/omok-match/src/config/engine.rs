//! The settings of one engine, as they were given.

use std::{path::PathBuf, time::Duration};

use serde::Deserialize;

use super::values::{self, only, overlay};
use crate::{Error, error::quoted};

/// An engine's limits and surroundings. What is `None` has its default.
#[derive(Clone, Debug, Default, clap::Args, Deserialize)]
#[command(next_help_heading = "Limits")]
#[serde(default, rename_all = "kebab-case")]
pub struct EngineSettings {
    /// Seconds for one move (default: 1, unless the game has a limit)
    #[arg(long, value_name = "S", value_parser = values::limit::parse)]
    #[serde(with = "values::limit")]
    pub move_time: Option<Duration>,
    /// Seconds for all of one engine's moves in a game, and its launch
    #[arg(long, value_name = "S", value_parser = values::time::parse)]
    #[serde(with = "values::time")]
    pub game_time: Option<Duration>,
    /// Seconds added to the game's time after each move
    #[arg(long, value_name = "S", value_parser = values::time::parse)]
    #[serde(with = "values::time")]
    pub increment: Option<Duration>,
    /// Seconds by which an engine may be late, in all, in one game (default: 1)
    #[arg(long, value_name = "S", value_parser = values::time::parse)]
    #[serde(with = "values::time")]
    pub tolerance: Option<Duration>,
    /// Seconds that an engine may take to start and to take in its settings (default: 15)
    #[arg(long, value_name = "S", value_parser = values::limit::parse)]
    #[serde(with = "values::limit")]
    pub start_time: Option<Duration>,
    /// The mebibytes of memory that an engine may hold; Gomocup allows 350
    #[arg(long, value_name = "MIB", value_parser = values::mebibytes::parse)]
    #[serde(with = "values::mebibytes")]
    pub memory: Option<u32>,
    /// The folder that it runs in.
    #[arg(skip)]
    #[serde(with = "values::path")]
    pub folder: Option<PathBuf>,
    /// Where that path starts.
    #[arg(skip)]
    #[serde(skip)]
    pub(super) base: PathBuf,
    #[arg(skip)]
    #[serde(skip)]
    pub(super) env: Pairs,
    #[arg(skip)]
    #[serde(skip)]
    pub(super) info: Pairs,
}

/// Each key once, in its first place and with its last value.
#[derive(Clone, Debug, Default)]
pub struct Pairs(pub Vec<(String, String)>);

impl Pairs {
    pub fn set(&mut self, key: &str, value: &str) {
        match self.0.iter_mut().find(|(other, _)| other == key) {
            Some((_, old)) => value.clone_into(old),
            None => self.0.push((key.to_owned(), value.to_owned())),
        }
    }

    pub fn overlay(&mut self, other: &Pairs) {
        other.0.iter().for_each(|(key, value)| self.set(key, value));
    }
}

impl EngineSettings {
    pub(super) fn overlay(&mut self, other: EngineSettings) {
        if other.folder.is_some() {
            (self.folder, self.base) = (other.folder, other.base);
        }
        overlay!(self, other; move_time game_time increment tolerance start_time memory);
        self.env.overlay(&other.env);
        self.info.overlay(&other.info);
    }

    pub(super) fn set(&mut self, key: &str, value: &str) -> Result<(), Error> {
        let refuse = |why: &str| Err(Error::new(why).at(key.escape_debug()));
        match key.split_once('.').filter(|(_, name)| !name.is_empty()) {
            Some(("env", name)) if name.contains(['=', '\0']) || value.contains('\0') => {
                return refuse("the system cannot hold this variable");
            }
            Some(("env", name)) => self.env.set(name, value),
            // A line end would let an option pass for a command.
            Some(("info", name))
                if name.contains(|c: char| c <= ' ') || value.contains(char::is_control) =>
            {
                return refuse("an option is one word, and a value on one line");
            }
            Some(("info", name)) => self.info.set(name, value),
            _ => self.overlay(only(key, value)?),
        }
        Ok(())
    }
}

/// An engine of a match.
#[derive(Clone, Debug, Default)]
pub struct Listed {
    pub words: Vec<String>,
    pub name: Option<String>,
    /// The folder of the file that names this engine. It runs there, unless it has a folder.
    pub home: PathBuf,
    pub own: EngineSettings,
}

impl Listed {
    pub fn new(command: &str) -> Result<Listed, Error> {
        let refuse = |why: &str| Error::new(format!("the command {} {why}", quoted(command)));
        // On Windows a backslash is part of a path, and escapes nothing.
        let stand_in = if cfg!(windows) { "\0" } else { "\\" };
        let words = shell_words::split(&command.replace('\\', stand_in));
        let words = words.map_err(|_| refuse("has a quote that is not closed"))?;
        let words = Vec::from_iter(words.iter().map(|word| word.replace(stand_in, "\\")));
        if words.first().is_none_or(String::is_empty) {
            return Err(refuse("names no program"));
        }
        Ok(Listed { words, ..Listed::default() })
    }

    pub fn set(&mut self, key: &str, value: &str) -> Result<(), Error> {
        if key != "name" {
            return self.own.set(key, value);
        } else if value.trim().is_empty() || value.contains(char::is_control) {
            return Err(Error::new("a name is one line of text").at(key));
        }
        self.name = Some(value.trim().to_owned());
        Ok(())
    }
}
