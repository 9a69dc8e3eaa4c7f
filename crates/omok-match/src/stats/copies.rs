//! Telling a copy of a game from the same game played again.
//!
//! A copy comes from another file than its original, has the same players, moves and result, and may
//! have lost other facts on the way, but has changed none.

use std::{
    collections::HashMap,
    hash::{DefaultHasher, Hash, Hasher},
    num::NonZero,
    path::Path,
};

use omok::{Color, Record};

/// Digests of a game's date, round, name, id and times, where it states them.
type Facts = [Option<NonZero<u64>>; 5];

/// Digests of what a copy keeps.
#[derive(Clone, Copy, Debug, Default)]
pub struct Likeness {
    /// The players and the result.
    heading: u64,
    moves: Option<u64>,
    facts: Facts,
}

impl Likeness {
    pub fn of(record: &Record, moves: Option<u64>) -> Likeness {
        // A format that needs a time for every move has 0 for none.
        let times =
            record.main_line().filter_map(|node| node.property("MS")).filter(|&ms| ms != "0");
        let times = Some(Vec::from_iter(times)).filter(|times| !times.is_empty()).map(hash);
        let [date, round, name, id] =
            ["DT", "RO", "GN", "ID"].map(|key| record.root().property(key).map(hash));
        Likeness {
            heading: hash((Color::ALL.map(|color| record.player(color)), record.recorded())),
            moves,
            facts: [date, round, name, id, times].map(|fact| fact.and_then(NonZero::new)),
        }
    }
}

/// The games with the same players, moves and result.
#[derive(Clone, Debug, Default)]
struct Alike {
    games: Vec<Facts>,
    /// So many of the first have neither come from this `file`, nor been found in it again.
    unmatched: usize,
    file: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Copies {
    /// Games that `omok match` marked are kept apart, as their marks tell them from each other.
    seen: HashMap<(u64, bool), Alike>,
    file: usize,
    stem: u64,
    games_in_file: u64,
}

pub fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl Copies {
    pub fn begin_file(&mut self, name: &str) {
        (self.file, self.games_in_file) = (self.file + 1, 0);
        self.stem = hash(Path::new(name).file_stem());
    }

    /// Returns whether it is new.
    pub fn add(&mut self, Likeness { heading, moves, facts }: Likeness, is_marked: bool) -> bool {
        self.games_in_file += 1;
        // Bare results are alike by chance, so only their place can show a copy.
        let key = hash((heading, moves.ok_or((self.stem, self.games_in_file))));
        let agrees = |other: &Facts| {
            facts.iter().zip(other).all(|(a, b)| a.zip(*b).is_none_or(|(a, b)| a == b))
        };
        for among_marked in [false, true].into_iter().take(2 - usize::from(is_marked)) {
            let Some(alike) = self.seen.get_mut(&(key, among_marked)) else { continue };
            alike.enter(self.file);
            if let Some(place) = alike.games[..alike.unmatched].iter().rposition(agrees) {
                alike.unmatched -= 1;
                alike.games.swap(place, alike.unmatched);
                return false;
            }
        }
        let alike = self.seen.entry((key, is_marked)).or_default();
        alike.enter(self.file);
        alike.games.push(facts);
        true
    }
}

impl Alike {
    const fn enter(&mut self, file: usize) {
        if self.file != file {
            (self.file, self.unmatched) = (file, self.games.len());
        }
    }
}
