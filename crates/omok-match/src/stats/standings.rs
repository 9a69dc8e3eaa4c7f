//! Who has scored what against whom.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    hash::{BuildHasher, RandomState},
};

use omok::{Color, Record, Recorded};

use super::{Rating, Score, ratings};
use crate::{Reason, stamp::Stamp};

/// One player's totals.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Player {
    /// As the records give it.
    pub name: String,
    /// Games won.
    pub wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games lost, forfeits included.
    pub losses: u64,
    /// Games of a match that it lost off the board.
    pub forfeits: u64,
}

impl Player {
    /// All its games.
    pub const fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// One point for a win, and half a point for a draw.
    pub fn score(&self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }
}

/// What became of a record that was offered to [`Standings::add`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Counted {
    /// It counts.
    Yes,
    /// It does not name two different players.
    NoPlayers,
    /// It has no result.
    NoResult,
    /// It is a copy of a game of a match that has been counted.
    Copy,
    /// It counts, though another run played the same game of the same match, as shards that overlap do.
    Again,
}

/// The first game of a pair, while the other is missing.
#[derive(Clone, Copy, Debug)]
struct Half {
    opener: usize,
    /// Half points of the first player.
    result: usize,
}

/// The results of any games.
#[derive(Clone, Debug)]
pub struct Standings {
    players: Vec<Player>,
    indices: HashMap<String, usize>,
    /// The losses, draws and wins of the player with the lower index.
    meetings: BTreeMap<[usize; 2], [u64; 3]>,
    games: u64,
    /// These three are kept only while there are two players.
    pairs: [u64; 5],
    halves: HashMap<(u64, u64), Vec<Half>>,
    has_loose_games: bool,
    pairs_neighbors: bool,
    /// Hashes of the match games so far. A match itself needs none, as it never plays a game twice.
    seen: Option<HashSet<u64>>,
    hasher: RandomState,
}

impl Standings {
    /// No games yet. Games that a [`Match`](crate::Match) saved know their pairs. With `pairs_neighbors`,
    /// the first two of the other games are a pair too, and so on.
    pub fn new(pairs_neighbors: bool) -> Standings {
        Standings {
            players: Vec::new(),
            indices: HashMap::new(),
            meetings: BTreeMap::new(),
            games: 0,
            pairs: [0; 5],
            halves: HashMap::new(),
            has_loose_games: false,
            pairs_neighbors,
            seen: Some(HashSet::new()),
            hasher: RandomState::new(),
        }
    }

    pub(crate) fn of_match(names: &[String]) -> Standings {
        let mut standings = Standings { seen: None, ..Standings::new(false) };
        names.iter().for_each(|name| _ = standings.index(name));
        standings
    }

    /// Counts a game by its recorded result.
    pub fn add(&mut self, record: &Record) -> Counted {
        let (black, white) = match Color::ALL.map(|color| record.player(color)) {
            [Some(black), Some(white)] if black != white => (black, white),
            _ => return Counted::NoPlayers,
        };
        let Some(recorded) = record.recorded() else { return Counted::NoResult };
        let stamp = Stamp::read(record).ok();
        if let (Some(stamp), Some(seen)) = (stamp, &mut self.seen)
            && !seen.insert(self.hasher.hash_one((stamp.run, stamp.game)))
        {
            return Counted::Copy;
        }
        let is_swapped = record.swapped() == Some(true);
        // The first engine of a match stays first, whichever game happened to finish first.
        if self.games == 0 && stamp.is_some_and(|stamp| stamp.game.is_multiple_of(2) != is_swapped)
        {
            self.index(white);
        }
        let [black, white] = [black, white].map(|name| self.index(name));
        let winner =
            recorded.winner().map(|color| if color == Color::Black { black } else { white });
        for index in [black, white] {
            let player = &mut self.players[index];
            match recorded {
                Recorded::Draw => player.draws += 1,
                Recorded::Win(_) if winner == Some(index) => player.wins += 1,
                Recorded::Win(_) => {
                    player.losses += 1;
                    player.forfeits += u64::from(Reason::is_forfeit_in(record));
                }
            }
        }
        let (first, second) = (black.min(white), black.max(white));
        let result = winner.map_or(1, |winner| if winner == first { 2 } else { 0 });
        self.meetings.entry([first, second]).or_default()[result] += 1;
        let opener = if is_swapped { white } else { black };
        match stamp {
            _ if self.players.len() > 2 => {}
            Some(stamp) => self.pair_up(
                (self.hasher.hash_one(stamp.settings), stamp.pair),
                Half { opener, result },
            ),
            None if self.pairs_neighbors => {
                self.pair_up((0, self.games / 2), Half { opener, result })
            }
            None => self.has_loose_games = true,
        }
        self.games += 1;
        let place = stamp.map(|stamp| self.hasher.hash_one((stamp.common_settings(), stamp.game)));
        let is_again =
            place.zip(self.seen.as_mut()).is_some_and(|(place, seen)| !seen.insert(place));
        if is_again { Counted::Again } else { Counted::Yes }
    }

    /// In the order of their first games, Black first. A match's first engine comes first.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// How many games count.
    pub const fn games(&self) -> u64 {
        self.games
    }

    /// One player's losses, draws and wins against another, by their places in [`Standings::players`].
    pub fn between(&self, player: usize, opponent: usize) -> [u64; 3] {
        let key = [player.min(opponent), player.max(opponent)];
        let [losses, draws, wins] = self.meetings.get(&key).copied().unwrap_or_default();
        if player < opponent { [losses, draws, wins] } else { [wins, draws, losses] }
    }

    /// The first player's score, if there are just two who have played. It counts whole pairs if there
    /// are any and all games belong to pairs, and games otherwise.
    pub fn score(&self) -> Option<Score> {
        (self.players.len() == 2 && self.games > 0).then(|| match self.pairs() {
            1.. if !self.has_loose_games => Score::of_pairs(self.pairs),
            _ => Score::of_games(self.between(0, 1)),
        })
    }

    /// A rating for each of the players.
    pub fn ratings(&self) -> Vec<Rating> {
        ratings::of(
            self.players.len(),
            self.meetings.iter().map(|(&players, &counts)| (players, counts)),
        )
    }

    pub(crate) fn pairs(&self) -> u64 {
        self.pairs.iter().sum()
    }

    fn index(&mut self, name: &str) -> usize {
        self.indices.get(name).copied().unwrap_or_else(|| {
            self.indices.insert(name.to_owned(), self.players.len());
            self.players.push(Player { name: name.to_owned(), ..Player::default() });
            self.players.len() - 1
        })
    }

    fn pair_up(&mut self, key: (u64, u64), half: Half) {
        // Several wait only if the same match was played several times.
        let mut waiting = self.halves.remove(&key).unwrap_or_default();
        match waiting.iter().position(|other| other.opener != half.opener) {
            Some(place) => self.pairs[waiting.remove(place).result + half.result] += 1,
            None => waiting.push(half),
        }
        if !waiting.is_empty() {
            self.halves.insert(key, waiting);
        }
    }
}
