//! Which runs of which matches some saved games come from.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::{Counted, copies::hash, roster::Known};
use crate::{
    Message,
    stamp::{Stamp, differences},
};

/// Ratings mean little if these differ. Engines and openings may, as in a league of several matches.
const CONDITIONS: [&str; 2] = ["size", "clocks"];
const MOST_SHOWN: usize = 10;

#[derive(Clone, Debug, Default)]
pub struct Runs {
    /// Hashes of each game's number with its run.
    seen: HashSet<u64>,
    /// Hashes of each game's number with its match, and whether only a shard has played it.
    scheduled: HashMap<u64, bool>,
    /// The engines of the matches that tell namesakes apart only by their order.
    namesakes: BTreeSet<String>,
    /// The shards that have been seen, by the other settings and the number of shards.
    matches: BTreeMap<(String, u64), BTreeSet<u64>>,
}

impl Runs {
    pub fn add(&mut self, stamp: &Stamp<'_>, players: &[(Known, String); 2]) -> Counted {
        if !self.seen.insert(hash((stamp.run, stamp.game))) {
            return Counted::Duplicate;
        }
        let (settings, (shard, shards)) = (stamp.common_settings(), stamp.shard());
        let engines = players.each_ref().map(|(known, _)| match known {
            Known::As(identity) => Some(identity),
            Known::Named(_) => None,
        });
        if engines[0].is_none() && players.iter().any(|(_, name)| name.contains(" #")) {
            self.namesakes.extend(
                settings.split(' ').find(|word| word.starts_with("engines=")).map(String::from),
            );
        }
        let mut builds = engines;
        builds.sort();
        let key = hash((settings, builds, stamp.game));
        self.matches.entry((settings.to_owned(), shards)).or_default().insert(shard);
        // Two whole runs are two matches, and a shard is a part of the one.
        let (before, is_shard) = (self.scheduled.get(&key).copied(), shards > 1);
        self.scheduled.insert(key, is_shard && before != Some(false));
        if before.is_some_and(|was_shard| was_shard || is_shard) {
            Counted::Overlap
        } else {
            Counted::Yes
        }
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
        let namesakes = (self.namesakes.len() > 1).then(|| {
            "some of these matches do not say which build played, so engines of one name may be mixed up".to_owned()
        });
        gaps.chain(mixture).chain(namesakes).map(Message::from).collect()
    }
}
