//! Whether games say anything about strength. Forfeits do not, and a repeated game says nothing new.

use std::collections::HashSet;

use super::Player;
use crate::{Error, Hint};

/// Fewer forfeits or repeats than this may be bad luck, and stop no match before its verdict.
pub const MANY: u64 = 10;
/// A verdict needs so many games for each forfeit, and for each repeat.
const GAMES_FOR_EACH: u64 = 10;
/// A game that ends sooner was not played out, and is like others by chance.
pub const FEWEST_MOVES: usize = 9;

#[derive(Clone, Debug, Default)]
pub struct Trust {
    seen: HashSet<u64>,
    repeats: u64,
    /// The player who forfeited the latest game, and how many before it without a break.
    streak: (usize, u64),
    last_forfeit: String,
}

impl Trust {
    /// `game` is a digest of its moves and colours, and `forfeit` has the loser and what it did.
    pub fn add(&mut self, game: Option<u64>, forfeit: Option<(usize, &str)>) {
        self.repeats += u64::from(game.is_some_and(|game| !self.seen.insert(game)));
        match forfeit {
            Some((loser, what)) => {
                self.streak = (loser, if self.streak.0 == loser { self.streak.1 + 1 } else { 1 });
                what.clone_into(&mut self.last_forfeit);
            }
            None => self.streak.1 = 0,
        }
    }

    pub fn check_all_play(&self, players: &[Player]) -> Result<(), Error> {
        let is_broken = |player: &&Player| player.forfeits >= MANY.max(player.results.games());
        players.iter().find(is_broken).map_or(Ok(()), |Player { name, forfeits, .. }| {
            Err(self.blame(format!("{name} has forfeited all of its {forfeits} games")))
        })
    }

    /// Refuses if a test cannot rest on these games, which at least `fewest` of them must show.
    pub fn check_test(&self, players: &[Player], games: u64, fewest: u64) -> Result<(), Error> {
        let is_too_many = |count: u64| count >= fewest && count * GAMES_FOR_EACH > games;
        let (forfeits, (loser, streak)) =
            (players.iter().map(|player| player.forfeits).sum(), self.streak);
        let refusal = if streak >= MANY {
            self.blame(format!("{} has forfeited {streak} games in a row", players[loser].name))
        } else if is_too_many(forfeits) {
            self.blame(format!("{forfeits} of the {games} games were forfeits"))
        } else if is_too_many(self.repeats) {
            let cause = format!("only {} of the {games} games differ", games - self.repeats);
            Error::hinted(cause + ", and the others repeat them", Hint::MoreOpenings)
        } else {
            return Ok(());
        };
        Err(refusal.at("the test has no verdict"))
    }

    fn blame(&self, cause: String) -> Error {
        Error::new(format!("{cause}; in the last forfeit, {}", self.last_forfeit))
    }
}
