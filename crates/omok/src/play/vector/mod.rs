//! Many games in step, for training.

mod error;
mod slot;

use std::fmt;

pub use error::VectorError;
use slot::{Common, Fouls, Round, Slot, Start};

use super::position::Position;
use crate::{Color, Game, Outcome, Rule, Size};

/// Games that all make one move in a call, and start again when they end.
///
/// An *action* is a point's [index](crate::Point::index). Nobody passes, so a side that has only forbidden
/// points left plays the first of them and loses, in the same step as the move that cornered it.
///
/// The boards and the masks of legal actions lie in the caller's [`VectorArrays`], where a step changes
/// only the few elements that differ.
///
/// ```
/// use omok::{VectorArrays, Rule, Size, VectorEnv};
///
/// let mut env = VectorEnv::new(64, Rule::Renju, Size::FIFTEEN);
/// let (mut boards, mut legal) = (vec![0; 64 * 225], vec![false; 64 * 225]);
/// env.write(VectorArrays { boards: &mut boards, legal: &mut legal });
///
/// let first_legal = |mask: &[bool]| mask.iter().position(|&is_legal| is_legal).unwrap() as i64;
/// while env.finished(0).is_none() {
///     let actions = Vec::from_iter(legal.chunks(225).map(first_legal));
///     env.step(&actions, VectorArrays { boards: &mut boards, legal: &mut legal })?;
/// }
/// assert_eq!(env.outcomes().next(), Some(env.finished(0).unwrap().outcome()));
/// assert!(env.game(0).moves().is_empty());
/// # Ok::<(), omok::VectorError>(())
/// ```
#[derive(Clone)]
pub struct VectorEnv {
    common: Common,
    positions: Vec<Position>,
    fouls: Vec<Fouls>,
    /// Each game's mask as bits. They are few enough to stay in the cache while actions are checked.
    legal: Vec<u64>,
    rounds: Vec<Round>,
    /// The actions of the last `area` steps, which no game outlasts, as a ring of rows.
    log: Vec<u16>,
    /// The row of the log that the next step writes.
    next_row: usize,
}

/// Where a [`VectorEnv`] shows its games: one board after another, each in reading order.
#[derive(Debug)]
pub struct VectorArrays<'a> {
    /// 0 for empty, 1 for Black and 2 for White.
    pub boards: &'a mut [u8],
    /// Whether the side to move may play on the point.
    pub legal: &'a mut [bool],
}

impl VectorEnv {
    /// So many games, each from the empty board.
    pub fn new(count: usize, rule: Rule, size: Size) -> VectorEnv {
        VectorEnv::from_starts(count, &[Game::new(rule, size)]).expect("an empty board has moves")
    }

    /// So many games from these start positions. Game `i` takes start `i`, then `i + count` and so
    /// on, counted round the list.
    ///
    /// # Errors
    ///
    /// If there is no start, they differ in rule or size, or one has no legal move.
    pub fn from_starts(count: usize, starts: &[Game]) -> Result<VectorEnv, VectorError> {
        let first = starts.first().ok_or(VectorError::NoStarts)?;
        for (start, game) in starts.iter().enumerate() {
            if (game.rule(), game.size()) != (first.rule(), first.size()) {
                return Err(VectorError::MixedStarts { start });
            } else if game.legal_moves().is_empty() {
                return Err(VectorError::Ended { start });
            }
        }
        let starts = Vec::from_iter(starts.iter().map(Start::new));
        let taken = || starts.iter().enumerate().cycle().take(count);
        Ok(VectorEnv {
            positions: taken().map(|(_, start)| start.game.position().clone()).collect(),
            fouls: taken().map(|(_, start)| start.fouls.clone()).collect(),
            legal: taken().flat_map(|(_, start)| &start.bits).copied().collect(),
            rounds: taken()
                .map(|(index, start)| Round {
                    start: index as u32,
                    actions: 0,
                    outcome: None,
                    turn: start.game.turn(),
                })
                .collect(),
            log: vec![0; count * first.size().area()],
            next_row: 0,
            common: Common {
                points: first.size().points().collect(),
                games: count,
                size: first.size(),
                has_fouls: first.rule().has_fouls(),
                starts,
            },
        })
    }

    /// The number of games.
    pub fn count(&self) -> usize {
        self.common.games
    }

    /// The start positions.
    pub fn starts(&self) -> impl ExactSizeIterator<Item = &Game> {
        self.common.starts.iter().map(|start| &start.game)
    }

    /// The side to move in each game.
    pub fn turns(&self) -> impl ExactSizeIterator<Item = Color> {
        self.rounds.iter().map(|round| round.turn)
    }

    /// For each game, how it ended in the last step, if it did.
    pub fn outcomes(&self) -> impl ExactSizeIterator<Item = Option<Outcome>> {
        self.rounds.iter().map(|round| round.outcome)
    }

    /// One game as it stands, with its moves.
    ///
    /// # Panics
    ///
    /// If there is no such game.
    pub fn game(&self, index: usize) -> Game {
        match self.rounds[index].outcome {
            Some(_) => self.current_start(index).clone(),
            None => self.replay(index),
        }
    }

    /// The game that the last step ended at this index, if it ended one.
    pub fn finished(&self, index: usize) -> Option<Game> {
        self.rounds.get(index)?.outcome.map(|_| self.replay(index))
    }

    /// Fills the arrays afresh.
    ///
    /// # Panics
    ///
    /// If an array does not have one element for each point of each game.
    pub fn write(&self, arrays: VectorArrays<'_>) {
        let games = self.positions.iter().zip(&self.fouls);
        for ((position, fouls), (cells, mask)) in games.zip(self.split(arrays)) {
            cells.copy_from_slice(&position.board().to_cells());
            (position.board().empty_points() - fouls.points).write_mask(self.common.size, mask);
        }
    }

    /// [`Game::write_planes`] for one game after another.
    ///
    /// # Panics
    ///
    /// If `planes` does not have four elements for each point of each game.
    pub fn write_planes<T: From<bool>>(&self, planes: &mut [T]) {
        assert_eq!(planes.len(), 4 * self.log.len(), "each game has four planes");
        for (index, planes) in planes.chunks_mut(4 * self.area()).enumerate() {
            let last =
                self.actions(index).next_back().filter(|_| self.rounds[index].outcome.is_none());
            let last = last
                .map(|action| self.common.points[action])
                .or_else(|| self.current_start(index).moves().last()?.point());
            self.positions[index].write_planes(last, planes);
        }
    }

    /// Plays one action in each game, and brings the arrays up to date. They must be as
    /// [`write`](VectorEnv::write) or the last step left them.
    ///
    /// # Errors
    ///
    /// If any action is illegal. The error names the first such game, and nothing has changed.
    ///
    /// # Panics
    ///
    /// As [`VectorEnv::write`].
    pub fn step(&mut self, actions: &[i64], arrays: VectorArrays<'_>) -> Result<(), VectorError> {
        let views = self.split(arrays);
        if actions.len() != self.count() {
            return Err(VectorError::Count { actions: actions.len(), games: self.count() });
        }
        actions.iter().enumerate().try_for_each(|(game, &action)| self.check(game, action))?;
        let row = self.log[self.next_row * actions.len()..].iter_mut();
        row.zip(actions).for_each(|(logged, &action)| *logged = action as u16);
        self.next_row = (self.next_row + 1) % self.area();

        let words = self.area().div_ceil(64);
        let VectorEnv { common, positions, fouls, rounds, legal, .. } = self;
        let states = positions.iter_mut().zip(fouls).zip(rounds).zip(actions);
        let shares = legal.chunks_exact_mut(words).zip(views);
        for ((((position, fouls), round), &action), (bits, (cells, mask))) in states.zip(shares) {
            Slot { position, fouls, round, bits, cells, mask }.play(action as usize, common);
        }
        Ok(())
    }

    /// What it takes to [`resume`](VectorEnv::resume) a game: the index of its start, and its actions.
    /// Where the last step ended a game, they are that game's.
    ///
    /// # Panics
    ///
    /// If there is no such game.
    pub fn history(&self, index: usize) -> (usize, Vec<i64>) {
        (
            self.rounds[index].start as usize,
            self.actions(index).map(|action| action as i64).collect(),
        )
    }

    /// The environment whose games have these [histories](VectorEnv::history).
    ///
    /// # Errors
    ///
    /// As [`VectorEnv::from_starts`], or if a history has an action that is illegal.
    pub fn resume(
        starts: &[Game],
        histories: &[(usize, Vec<i64>)],
    ) -> Result<VectorEnv, VectorError> {
        let mut env = VectorEnv::from_starts(histories.len(), starts)?;
        let (area, words) = (env.area(), env.area().div_ceil(64));
        let (mut cells, mut mask) = (vec![0; area], vec![false; area]);
        for (game, (start, actions)) in histories.iter().enumerate() {
            env.rounds[game].start = (start % starts.len()) as u32;
            let mut with_slot = |env: &mut VectorEnv, work: &dyn Fn(Slot<'_>, &Common)| {
                let (position, fouls, round) =
                    (&mut env.positions[game], &mut env.fouls[game], &mut env.rounds[game]);
                let bits = &mut env.legal[game * words..][..words];
                work(
                    Slot { position, fouls, round, bits, cells: &mut cells, mask: &mut mask },
                    &env.common,
                );
            };
            with_slot(&mut env, &|mut slot, common| slot.restart(common));
            for (back, &action) in (1..=actions.len()).rev().zip(actions) {
                env.check(game, action)?;
                env.log[(area - back % area) % area * histories.len() + game] = action as u16;
                with_slot(&mut env, &|mut slot, common| slot.play(action as usize, common));
            }
        }
        Ok(env)
    }

    fn area(&self) -> usize {
        self.common.points.len()
    }

    fn split<'a>(
        &self,
        arrays: VectorArrays<'a>,
    ) -> impl Iterator<Item = (&'a mut [u8], &'a mut [bool])> + use<'a> {
        let (VectorArrays { boards, legal }, area) = (arrays, self.area());
        assert_eq!(
            [boards.len(), legal.len()],
            [self.log.len(); 2],
            "an array has an element for each point of each game"
        );
        boards.chunks_exact_mut(area).zip(legal.chunks_exact_mut(area))
    }

    #[inline(always)]
    fn check(&self, game: usize, action: i64) -> Result<(), VectorError> {
        let (area, index) = (self.area(), action as u64);
        let is_legal = index < area as u64
            && self.legal[game * area.div_ceil(64) + index as usize / 64] >> (index % 64) & 1 != 0;
        if is_legal { Ok(()) } else { Err(self.refusal(game, action)) }
    }

    #[cold]
    fn refusal(&self, game: usize, action: i64) -> VectorError {
        let point = usize::try_from(action).ok().and_then(|index| self.common.points.get(index));
        match point.and_then(|&point| self.positions[game].clone().play(point).err()) {
            Some(cause) => VectorError::Illegal { game, action, cause },
            None => VectorError::OffBoard { game, action, size: self.common.size },
        }
    }

    fn current_start(&self, game: usize) -> &Game {
        let Common { starts, games, .. } = &self.common;
        &starts[self.rounds[game].current_start(*games, starts.len())].game
    }

    fn actions(&self, game: usize) -> impl DoubleEndedIterator<Item = usize> {
        let area = self.area();
        let rows = (1..=usize::from(self.rounds[game].actions))
            .rev()
            .map(move |back| (self.next_row + area - back) % area);
        rows.map(move |row| self.log[row * self.count() + game].into())
    }

    fn replay(&self, index: usize) -> Game {
        let mut game = self.common.starts[self.rounds[index].start as usize].game.clone();
        for action in self.actions(index) {
            game.play(self.common.points[action]).expect("the action was legal");
        }
        game.foul_if_cornered();
        game
    }
}

impl fmt::Debug for VectorEnv {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (count, starts) = (self.count(), self.common.starts.len());
        f.debug_struct("VectorEnv")
            .field("count", &count)
            .field("starts", &starts)
            .finish_non_exhaustive()
    }
}
