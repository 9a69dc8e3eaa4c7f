//! The properties that tie a saved game to its match. They are a stored form.

use std::collections::BTreeSet;

use omok::Record;

use crate::{Error, error::quoted};

/// A file with another number is refused. It rises only if an old reader would misread.
const VERSION: &str = "1";

/// Where a game stands in which match.
#[derive(Clone, Copy, Debug)]
pub struct Stamp<'a> {
    /// Words such as `rule=renju`. Two runs with the same words play the same schedule.
    pub settings: &'a str,
    /// Differs for each run, which tells a copy of a game from the same game played again.
    pub run: &'a str,
    pub game: u64,
    pub pair: u64,
}

impl<'a> Stamp<'a> {
    pub fn write(&self, record: &mut Record) {
        record.add_property("MATCH", VERSION);
        record.add_property("GAME", &self.game.to_string());
        record.add_property("PAIR", &self.pair.to_string());
        record.add_property("RUN", self.run);
        record.add_property("SETTINGS", self.settings);
    }

    pub fn read(record: &'a Record) -> Result<Stamp<'a>, Error> {
        let text = |key| {
            record
                .root()
                .property(key)
                .ok_or_else(|| Error::new("omok match did not save this game"))
        };
        let number =
            |key| text(key)?.parse().map_err(|_| Error::new(format!("its {key} is no number")));
        match text("MATCH")? {
            VERSION => Ok(Stamp {
                settings: text("SETTINGS")?,
                run: text("RUN")?,
                game: number("GAME")?,
                pair: number("PAIR")?,
            }),
            other => Err(Error::new(format!(
                "it is a match of version {}, and this omok knows version {VERSION}",
                quoted(other)
            ))),
        }
    }

    /// The settings that all shards of a match have in common. The shard's own word comes last.
    pub fn common_settings(&self) -> &'a str {
        self.settings.split(" shard=").next().unwrap_or_default()
    }

    /// The number of its shard, from 1, and how many there are.
    pub fn shard(&self) -> (u64, u64) {
        let word = self.settings.split(' ').find_map(|word| word.strip_prefix("shard="));
        let numbers = word.and_then(|word| word.split_once('/'));
        numbers.and_then(|(own, all)| own.parse().ok().zip(all.parse().ok())).unwrap_or((1, 1))
    }
}

/// The names of the settings in which two runs differ.
pub fn differences<'a>(first: &'a str, second: &'a str) -> BTreeSet<&'a str> {
    let [first, second] = [first, second].map(|settings| BTreeSet::from_iter(settings.split(' ')));
    first.symmetric_difference(&second).filter_map(|word| word.split('=').next()).collect()
}

/// FNV-1a, which is the same in every version and on every system. It stands for settings that are
/// long or, like the environment, private.
pub fn digest(bytes: impl IntoIterator<Item = u8>) -> String {
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:012x}", bytes.into_iter().fold(0xcbf2_9ce4_8422_2325, mix) % 0xffff_ffff_ffc5)
}
