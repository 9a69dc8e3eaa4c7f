//! Who plays whom, and when. A game's number alone settles it, so shards and resumed runs agree.

use std::str::FromStr;

use crate::{
    Error,
    error::{number, quoted},
};

/// One of so many equal shares of the pairs. It is read from text such as `1/4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// From 0.
    pub(crate) index: u64,
    pub(crate) count: u64,
}

impl Default for Shard {
    fn default() -> Shard {
        Shard { index: 0, count: 1 }
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Shard, Error> {
        let refusal = || Error::new(format!("{} is not like 1/4 or 4/4", quoted(text)));
        let (index, count) = text.split_once('/').ok_or_else(refusal)?;
        let count = number(count, 1..=1_000_000)?;
        Ok(Shard { index: number(index, 1..=count)? - 1, count })
    }
}

/// One game to be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixture {
    /// From 1.
    pub number: u64,
    /// From 1. The two games of a pair have one opening, and reversed colours.
    pub pair: u64,
    /// From 0. It picks the opening.
    pub round: u64,
    /// The engine that is Black, or opens under Swap2, and the other one.
    pub seats: [usize; 2],
}

/// In each round, every two engines that meet play one pair.
#[derive(Debug)]
pub struct Schedule {
    pairings: Vec<[usize; 2]>,
    /// For each pairing. If it is odd, the last round has only first games.
    games: u64,
    shard: Shard,
}

impl Schedule {
    pub fn new(engines: usize, is_gauntlet: bool, games: u64, shard: Shard) -> Schedule {
        let firsts = 0..if is_gauntlet { 1 } else { engines };
        let pairings =
            firsts.flat_map(|first| (first + 1..engines).map(move |second| [first, second]));
        Schedule { pairings: pairings.collect(), games, shard }
    }

    /// How many games this shard has.
    pub fn len(&self) -> u64 {
        let own = |pairs: u64| pairs.saturating_sub(self.shard.index).div_ceil(self.shard.count);
        own(self.whole_pairs()) + own(self.games.div_ceil(2) * self.pairings.len() as u64)
    }

    /// The game at this place in the shard, from 0.
    pub fn get(&self, place: u64) -> Fixture {
        let whole = self.whole_pairs().saturating_sub(self.shard.index).div_ceil(self.shard.count);
        let (own_pair, half) =
            if place < 2 * whole { (place / 2, place % 2) } else { (place - whole, 0) };
        let pair = own_pair * self.shard.count + self.shard.index;
        let width = self.pairings.len() as u64;
        let mut seats = self.pairings[(pair % width) as usize];
        seats.rotate_left(half as usize);
        let number = pair + pair.min(self.whole_pairs()) + half + 1;
        Fixture { number, pair: pair + 1, round: pair / width, seats }
    }

    /// The place of the game with this number, if it is in the shard.
    pub fn place_of(&self, number: u64) -> Option<u64> {
        let (mut low, mut high) = (0, self.len());
        while low < high {
            let middle = low.midpoint(high);
            if self.get(middle).number < number { low = middle + 1 } else { high = middle }
        }
        (low < self.len() && self.get(low).number == number).then_some(low)
    }

    fn whole_pairs(&self) -> u64 {
        self.games / 2 * self.pairings.len() as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn all(engines: usize, is_gauntlet: bool, games: u64, shard: Shard) -> Vec<Fixture> {
        let schedule = Schedule::new(engines, is_gauntlet, games, shard);
        let fixtures = Vec::from_iter((0..schedule.len()).map(|place| schedule.get(place)));
        for number in 0..100 {
            let place = fixtures.iter().position(|fixture| fixture.number == number);
            assert_eq!(schedule.place_of(number), place.map(|place| place as u64));
        }
        fixtures
    }

    #[test]
    fn each_opening_is_played_with_both_colours() {
        let games = all(3, true, 3, Shard::default());
        let games = Vec::from_iter(games.iter().map(|game| (game.number, game.round, game.seats)));
        let first_round = [(1, 0, [0, 1]), (2, 0, [1, 0]), (3, 0, [0, 2]), (4, 0, [2, 0])];
        assert_eq!(games, [&first_round[..], &[(5, 1, [0, 1]), (6, 1, [0, 2])]].concat());
    }

    #[test]
    fn shards_share_out_every_game_and_split_no_pair() {
        for (engines, games, count) in
            (0..120).map(|case| (2 + case % 3, 1 + case as u64 % 8, 1 + case as u64 % 5))
        {
            let whole = all(engines, false, games, Shard::default());
            assert_eq!(whole.len(), games as usize * engines * (engines - 1) / 2);
            for index in 0..count {
                let share = whole.iter().copied().filter(|game| (game.pair - 1) % count == index);
                assert_eq!(
                    all(engines, false, games, Shard { index, count }),
                    Vec::from_iter(share)
                );
            }
        }
    }
}
