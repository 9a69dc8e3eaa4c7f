//! Who has scored what against whom.

use std::{
    collections::{BTreeMap, HashMap},
    hash::{BuildHasher, RandomState},
};

use omok::{Color, Record, Recorded};

use super::{Rating, Results, Score, ratings, runs::Runs};
use crate::{Message, Reason, stamp::Stamp};

/// One player's totals.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Player {
    /// As the records give it.
    pub name: String,
    /// Its games, forfeits included.
    pub results: Results,
    /// Games of a match that it lost off the board.
    pub forfeits: u64,
}

/// What became of a record that was offered to [`Standings::add`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Counted {
    /// It counts.
    Yes,
    /// It does not name two different players.
    NoPlayers,
    /// It has no result.
    NoResult,
    /// It is a copy of a game of a match that has been counted.
    Duplicate,
    /// It counts, though another run played the same game of the same match, as shards that overlap do.
    Replayed,
}

/// The first game of a pair, while the other is missing.
#[derive(Clone, Copy, Debug)]
struct Half {
    opener: usize,
    /// Half points of the first player.
    result: usize,
}

/// The results of any games.
#[derive(Clone, Debug, Default)]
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
    /// A match need not remember its own games, as it never plays one twice.
    is_own_match: bool,
    runs: Runs,
    hasher: RandomState,
}

impl Standings {
    /// No games yet.
    pub fn new() -> Standings {
        Standings::default()
    }

    /// Takes the first two games as a pair, and so on. Games that a [`Match`](crate::Match) saved know
    /// their pairs without this.
    #[must_use]
    pub fn with_neighbor_pairs(self) -> Standings {
        Standings { pairs_neighbors: true, ..self }
    }

    pub(crate) fn of_match(names: &[String]) -> Standings {
        let mut standings = Standings { is_own_match: true, ..Standings::new() };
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
        let counted = match stamp {
            Some(stamp) if !self.is_own_match => self.runs.add(&stamp),
            _ => Counted::Yes,
        };
        if counted == Counted::Duplicate {
            return counted;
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
                Recorded::Draw => player.results.draws += 1,
                Recorded::Win(_) if winner == Some(index) => player.results.wins += 1,
                Recorded::Win(_) => {
                    player.results.losses += 1;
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
        counted
    }

    /// In the order of their first games, Black first. A match's first engine comes first.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// How many games count.
    pub const fn games(&self) -> u64 {
        self.games
    }

    /// One player's results against another, by their places in [`Standings::players`].
    pub fn between(&self, player: usize, opponent: usize) -> Results {
        let key = [player.min(opponent), player.max(opponent)];
        let [losses, draws, wins] = self.meetings.get(&key).copied().unwrap_or_default();
        let (wins, losses) = if player < opponent { (wins, losses) } else { (losses, wins) };
        Results { wins, draws, losses }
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

    /// What is doubtful about the games of matches among these, such as a missing shard.
    pub fn warnings(&self) -> Vec<Message> {
        self.runs.warnings()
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
