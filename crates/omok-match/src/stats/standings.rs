//! Who has scored what against whom.

use std::collections::{BTreeMap, HashMap};

use omok::{Color, Record};

use super::{
    Counted, Hypothesis, Player, Rating, Results, Score, Sprt,
    copies::{Copies, hash},
    ratings,
    roster::{Known, Roster},
    runs::Runs,
    scored::{OwnedStamp, Scored},
    trust::{MANY, Trust},
};
use crate::{Error, Message, identity::Identity};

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
    roster: Roster,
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
    /// Nor, without a test, need it know whether they repeat.
    ignores_repeats: bool,
    rules: BTreeMap<&'static str, u64>,
    runs: Runs,
    copies: Copies,
    trust: Trust,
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

    pub(crate) fn of_match(names: &[String], identities: &[Identity], is_test: bool) -> Standings {
        let mut roster = Roster::default();
        for (name, identity) in names.iter().zip(identities) {
            let place = roster.place(Known::Named(name.clone()), name);
            roster.players[place].identity = Some(identity.to_string());
        }
        Standings { roster, is_own_match: true, ignores_repeats: !is_test, ..Standings::new() }
    }

    /// Says that the next games come from another file, and so may be copies of earlier ones.
    pub fn begin_file(&mut self, name: &str) {
        self.copies.begin_file(name);
    }

    /// Counts a game by its recorded result.
    pub fn add(&mut self, record: &Record) -> Counted {
        Scored::read(record, self.is_own_match).map_or_else(|why| why, |game| self.count(game))
    }

    /// The same for a game that has been read already.
    pub fn count(&mut self, game: Scored) -> Counted {
        let Scored { players, recorded, is_swapped, .. } = game;
        let stamp = game.mark.as_ref().map(OwnedStamp::stamp);
        if !self.is_own_match {
            let counted = stamp.map_or(Counted::Yes, |stamp| self.runs.add(&stamp, &players));
            if counted == Counted::Duplicate || !self.copies.add(game.likeness, stamp.is_some()) {
                return Counted::Duplicate;
            } else if counted != Counted::Yes {
                return counted;
            }
        }
        // The first engine of a match stays first, whichever game happened to finish first.
        if self.games == 0 && stamp.is_some_and(|stamp| stamp.game.is_multiple_of(2) != is_swapped)
        {
            self.roster.place(players[1].0.clone(), &players[1].1);
        }
        let seats @ [black, white] = players.map(|(known, name)| self.roster.place(known, &name));
        let halves = |color| recorded.winner().map_or(1, |winner| 2 * usize::from(winner == color));
        for (color, seat) in Color::ALL.into_iter().zip(seats) {
            let player = &mut self.roster.players[seat];
            player.results.add(halves(color));
            player.by_color[color as usize].add(halves(color));
            player.timing.add(game.timing[color as usize]);
        }
        let loser = recorded.winner().map(|winner| seats[!winner as usize]);
        let forfeit = loser.zip(game.forfeit.as_deref());
        forfeit.into_iter().for_each(|(seat, _)| self.roster.players[seat].forfeits += 1);
        let moves = game.moves.filter(|_| !self.ignores_repeats);
        self.trust.add(moves.map(|moves| hash((moves, black))), forfeit);
        game.rule.into_iter().for_each(|rule| *self.rules.entry(rule.name()).or_default() += 1);

        let result = halves(if black < white { Color::Black } else { Color::White });
        self.meetings.entry([black.min(white), black.max(white)]).or_default()[result] += 1;
        let half = Half { opener: if is_swapped { white } else { black }, result };
        match stamp {
            _ if self.players().len() > 2 => {}
            Some(stamp) => self.pair_up((hash(stamp.common_settings()), stamp.pair), half),
            None if self.pairs_neighbors => self.pair_up((0, self.games / 2), half),
            None => self.has_loose_games = true,
        }
        self.games += 1;
        Counted::Yes
    }

    /// In the order of their first games, Black first. A match's first engine comes first.
    pub fn players(&self) -> &[Player] {
        &self.roster.players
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
        (self.players().len() == 2 && self.games > 0).then(|| match self.pairs() {
            1.. if !self.has_loose_games => Score::of_pairs(self.pairs),
            _ => Score::of_games(self.between(0, 1)),
        })
    }

    /// The hypothesis that the games support, if they do so far.
    ///
    /// # Errors
    ///
    /// If more than a tenth of them are forfeits or repeat others, or if the last ten are one player's
    /// forfeits. Such games say little about strength.
    pub fn verdict(&self, sprt: &Sprt) -> Result<Option<Hypothesis>, Error> {
        let verdict = self.score().and_then(|score| sprt.verdict(&score));
        self.trust.check_test(
            self.players(),
            self.games,
            if verdict.is_some() { 1 } else { MANY },
        )?;
        Ok(verdict)
    }

    pub(crate) fn check_engines_play(&self) -> Result<(), Error> {
        self.trust.check_all_play(self.players())
    }

    /// A rating for each of the players.
    ///
    /// # Errors
    ///
    /// If the fit does not settle.
    pub fn ratings(&self) -> Result<Vec<Rating>, Error> {
        let meetings = self.meetings.iter().map(|(&players, &counts)| (players, counts));
        ratings::of(self.players().len(), meetings)
            .ok_or_else(|| Error::new("no ratings can be given, as their fit does not settle"))
    }

    /// The name of each rule that games state, and how many do. Strength under one says little about
    /// strength under another.
    pub fn rules(&self) -> impl ExactSizeIterator<Item = (&'static str, u64)> {
        self.rules.iter().map(|(&rule, &games)| (rule, games))
    }

    /// What is doubtful about the games of matches among these, such as a missing shard.
    pub fn warnings(&self) -> Vec<Message> {
        self.runs.warnings()
    }

    pub(crate) fn pairs(&self) -> u64 {
        self.pairs.iter().sum()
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
