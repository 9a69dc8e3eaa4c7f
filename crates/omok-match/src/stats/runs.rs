//! Which runs of which matches some saved games come from.

use std::{
    collections::{BTreeMap, BTreeSet, HashSet},
    hash::{BuildHasher, RandomState},
};

use super::Counted;
use crate::{
    Message,
    stamp::{Stamp, differences},
};

/// Ratings mean little if these differ. Engines and openings may, as in a league of several matches.
const CONDITIONS: [&str; 3] = ["rule", "size", "clocks"];
const MOST_SHOWN: usize = 10;

#[derive(Clone, Debug, Default)]
pub struct Runs {
    /// Hashes of each game's number, with its run and with its settings.
    seen: HashSet<u64>,
    hasher: RandomState,
    /// The shards that have been seen, by the other settings and the number of shards.
    matches: BTreeMap<(String, u64), BTreeSet<u64>>,
}

impl Runs {
    pub fn add(&mut self, stamp: &Stamp<'_>) -> Counted {
        if !self.seen.insert(self.hasher.hash_one((stamp.run, stamp.game))) {
            return Counted::Duplicate;
        }
        let (settings, (shard, shards)) = (stamp.common_settings(), stamp.shard());
        let is_new = self.seen.insert(self.hasher.hash_one((&settings, stamp.game)));
        self.matches.entry((settings, shards)).or_default().insert(shard);
        if is_new { Counted::Yes } else { Counted::Replayed }
    }

    pub fn warnings(&self) -> Vec<Message> {
        let gaps = self.matches.iter().filter_map(|((_, shards), seen)| {
            let missing = (1..=*shards).filter(|shard| !seen.contains(shard));
            let mut names = Vec::from_iter(missing.take(MOST_SHOWN + 1).map(|n| n.to_string()));
            names.get_mut(MOST_SHOWN).into_iter().for_each(|name| *name = "...".to_owned());
            (!names.is_empty()).then(|| {
                format!(
                    "a match has {shards} shards, and no game is from shard {}",
                    names.join(", ")
                )
            })
        });
        let all = || self.matches.keys().map(|(settings, _)| settings);
        let mut mixed =
            BTreeSet::from_iter(all().zip(all().skip(1)).flat_map(|(a, b)| differences(a, b)));
        mixed.retain(|name| CONDITIONS.contains(name));
        let mixture = (!mixed.is_empty()).then(|| {
            let names = Vec::from_iter(mixed).join(", ");
            format!("the games come from matches with different settings ({names})")
        });
        gaps.chain(mixture).map(Message::from).collect()
    }
}
