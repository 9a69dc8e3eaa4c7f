//! Many games in step, for training.
//!
//! A policy pushes the games out of the cache between two steps, so a step is as fast as the memory that
//! it touches is small.

mod error;
mod fouls;
mod show;
mod stones;

use std::{fmt, hint::select_unpredictable};

pub use error::VectorError;
use fouls::Fouls;
pub use show::{Shown, VectorArrays};
use stones::Stones;

use crate::{Color, Game, Outcome, Point, Reason, Rule, Size};

/// Games [without passes](Game::without_passes) that all make one move in a call, and start again when
/// they end. An *action* is a point's [index](crate::Point::index).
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
    rule: Rule,
    size: Size,
    /// The point of each action.
    points: Vec<Point>,
    starts: Vec<Start>,
    rounds: Vec<Round>,
    stones: Stones,
    /// For each game if the rule has fouls, and else empty.
    fouls: Vec<Fouls>,
    /// Each game's actions, [`Round::RECENT`] in a word, but for those that are still in its round.
    /// The last word takes what need not be kept.
    log: Vec<u64>,
    /// The games that the last step ended, in order. Their actions stay in the log until the next.
    ended: Vec<(usize, Round, Outcome)>,
    /// Room for the games whose last move may have ended them, with the directions to look in.
    suspects: Vec<(u32, u8)>,
}

/// A start position, in each form that a restart copies.
#[derive(Clone)]
struct Start {
    game: Game,
    stones: Stones,
    fouls: Option<Fouls>,
    last: Option<usize>,
    empty_points: u16,
}

/// How far a game has come.
#[derive(Clone, Copy)]
struct Round {
    /// The latest actions, from the lowest 16 bits up.
    recent: u64,
    start: u32,
    /// Changes whenever more changes than a stone: at a restart, and with the forbidden points.
    revision: u32,
    moves: u16,
    /// The moves that would fill the board.
    room: u16,
    turn: Color,
    /// Whether any point is forbidden.
    has_forbidden: bool,
}

impl Round {
    const RECENT: u16 = 4;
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
        let (rule, size) = (first.rule(), first.size());
        let prepare = |(start, game): (usize, &Game)| {
            let game = game.clone().without_passes();
            if (game.rule(), game.size()) != (rule, size) {
                return Err(VectorError::MixedStarts { start });
            } else if game.outcome().is_some() {
                return Err(VectorError::Ended { start });
            }
            Ok(Start {
                stones: Stones::of(game.board()),
                fouls: rule.has_fouls().then(|| Fouls::of(&game)),
                last: game.moves().last().and_then(|last| last.point()?.index(size)),
                empty_points: game.board().empty_points().len() as u16,
                game,
            })
        };
        let starts = starts.iter().enumerate().map(prepare).collect::<Result<Vec<_>, _>>()?;
        let round = Round {
            recent: 0,
            start: 0,
            revision: 0,
            moves: 0,
            room: 0,
            turn: Color::Black,
            has_forbidden: false,
        };
        let mut env = VectorEnv {
            rule,
            size,
            points: size.points().collect(),
            rounds: vec![round; count],
            stones: Stones::new(count, size),
            fouls: starts[0].fouls.iter().cycle().take(count).cloned().collect(),
            log: vec![0; count * (size.area() / usize::from(Round::RECENT)) + 1],
            ended: Vec::new(),
            suspects: vec![(0, 0); count + 1],
            starts,
        };
        env.reset(|_| true);
        Ok(env)
    }

    /// The number of games.
    pub fn count(&self) -> usize {
        self.rounds.len()
    }

    /// The start positions.
    pub fn starts(&self) -> impl ExactSizeIterator<Item = &Game> {
        self.starts.iter().map(|start| &start.game)
    }

    /// The side to move in each game.
    pub fn turns(&self) -> impl ExactSizeIterator<Item = Color> {
        self.rounds.iter().map(|round| round.turn)
    }

    /// For each game, how it ended in the last step, if it did.
    pub fn outcomes(&self) -> impl ExactSizeIterator<Item = Option<Outcome>> {
        let mut ended = self.ended().peekable();
        (0..self.count()).map(move |index| Some(ended.next_if(|&(game, _)| game == index)?.1))
    }

    /// The same for only the games that did, with their indices.
    pub fn ended(&self) -> impl ExactSizeIterator<Item = (usize, Outcome)> {
        self.ended.iter().map(|&(game, _, outcome)| (game, outcome))
    }

    /// One game as it stands, with its moves.
    ///
    /// # Panics
    ///
    /// If there is no such game.
    pub fn game(&self, index: usize) -> Game {
        self.replay(index, self.rounds[index])
    }

    /// The game that the last step ended at this index, if it ended one.
    pub fn finished(&self, index: usize) -> Option<Game> {
        Some(self.replay(index, self.ended_round(index)?))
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
        let mut shown = self.shown();
        self.play(actions, |_| true)?;
        self.show_boards(arrays.boards, &mut shown.clone());
        self.show_legal(arrays.legal, &mut shown);
        Ok(())
    }

    /// As [`VectorEnv::step`], but only in the games whose index is chosen, and without arrays.
    /// [`VectorEnv::show_legal`] and [`VectorEnv::show_boards`] bring those up to date when they are needed.
    ///
    /// # Errors
    ///
    /// As for that. The actions of other games are not looked at.
    pub fn play(
        &mut self,
        actions: &[i64],
        is_chosen: impl Fn(usize) -> bool,
    ) -> Result<(), VectorError> {
        if actions.len() != self.count() {
            return Err(VectorError::Count { actions: actions.len(), games: self.count() });
        }
        let is_refused =
            |&(game, &action): &(usize, &i64)| is_chosen(game) && !self.is_legal(game, action);
        if let Some((game, &action)) = actions.iter().enumerate().find(is_refused) {
            return Err(self.refusal(game, action));
        }
        let (count, has_fouls) = (self.count(), self.rule.has_fouls());
        let (mut stones, log, listed) = (self.stones.placer(), &mut *self.log, &mut *self.suspects);
        // Nothing here branches on a game's state, which nobody could predict.
        let (mut suspects, spare) = (0, log.len() - 1);
        for (game, (round, &action)) in self.rounds.iter_mut().zip(actions).enumerate() {
            if !is_chosen(game) {
                continue;
            }
            let directions = stones(game, round.turn, action as usize);
            let (recent, moves) = (round.recent << 16 | action as u64, round.moves + 1);
            let word = usize::from((moves - 1) / Round::RECENT) * count + game;
            log[select_unpredictable(moves.is_multiple_of(Round::RECENT), word, spare)] = recent;
            listed[suspects] = (game as u32, directions);
            suspects += usize::from((directions != 0) | (moves == round.room) | has_fouls);
            (round.recent, round.moves, round.turn) = (recent, moves, !round.turn);
        }
        drop(stones);
        self.ended.clear();
        for index in 0..suspects {
            let (game, directions) = self.suspects[index];
            if let Some(outcome) = self.judge(game as usize, directions) {
                let (game, round) = (game as usize, self.rounds[game as usize]);
                self.ended.push((game, round, outcome));
                self.restart(game, round.start as usize + count);
            }
        }
        Ok(())
    }

    /// Takes each game whose index is chosen back to its first start position.
    pub fn reset(&mut self, is_chosen: impl Fn(usize) -> bool) {
        self.ended.retain(|&(game, ..)| !is_chosen(game));
        (0..self.count()).filter(|&game| is_chosen(game)).for_each(|game| self.restart(game, game));
    }

    /// What it takes to [`resume`](VectorEnv::resume) a game: the index of its start, and its actions.
    /// Where the last step ended a game, they are that game's.
    ///
    /// # Panics
    ///
    /// If there is no such game.
    pub fn history(&self, index: usize) -> (usize, Vec<i64>) {
        let round = self.ended_round(index).unwrap_or(self.rounds[index]);
        (round.start as usize, self.actions(index, round).map(i64::from).collect())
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
        histories.iter().enumerate().for_each(|(game, &(start, _))| env.restart(game, start));
        let longest = histories.iter().map(|(_, actions)| actions.len()).max().unwrap_or_default();
        // All end with the same step, so that it is the last for those that it ends.
        for left in (1..=longest).rev() {
            let action =
                |(_, actions): &(_, Vec<i64>)| Some(actions[actions.len().checked_sub(left)?]);
            let actions =
                Vec::from_iter(histories.iter().map(|one| action(one).unwrap_or_default()));
            env.play(&actions, |game| action(&histories[game]).is_some())?;
        }
        Ok(env)
    }

    #[inline(always)]
    fn is_legal(&self, game: usize, action: i64) -> bool {
        let (action, is_allowed) = (usize::try_from(action).unwrap_or(usize::MAX), |point| {
            !self.fouls[game].points.contains(point)
        });
        action < self.points.len()
            && !self.stones.is_taken(game, action)
            && (!self.rounds[game].has_forbidden || is_allowed(self.points[action]))
    }

    #[cold]
    fn refusal(&self, game: usize, action: i64) -> VectorError {
        let point = usize::try_from(action).ok().and_then(|index| self.points.get(index));
        match point.and_then(|&point| self.game(game).play(point).err()) {
            Some(cause) => VectorError::Illegal { game, action, cause },
            None => VectorError::OffBoard { game, action, size: self.size },
        }
    }

    /// What the last move of a game has done.
    #[inline]
    fn judge(&mut self, game: usize, directions: u8) -> Option<Outcome> {
        let round = &mut self.rounds[game];
        let point = self.points[usize::from(round.recent as u16)];
        if let Some(fouls) = self.fouls.get_mut(game) {
            let outcome = fouls.play(point);
            let had_forbidden = std::mem::replace(&mut round.has_forbidden, fouls.count > 0);
            round.revision =
                round.revision.wrapping_add((had_forbidden | round.has_forbidden).into());
            outcome
        } else if self.stones.wins(game, self.rule, (!round.turn, point), directions) {
            Some(Outcome::by_line(!round.turn, self.rule))
        } else {
            (round.moves == round.room).then_some(Outcome::drawn(Reason::FullBoard))
        }
    }

    fn restart(&mut self, game: usize, start: usize) {
        let index = start % self.starts.len();
        let (start, round) = (&self.starts[index], &mut self.rounds[game]);
        self.stones.copy_from(game, &start.stones);
        start.fouls.iter().for_each(|fouls| self.fouls[game].clone_from(fouls));
        (round.start, round.revision, round.moves) =
            (index as u32, round.revision.wrapping_add(1), 0);
        (round.room, round.turn) = (start.empty_points, start.game.turn());
        round.has_forbidden = start.fouls.as_ref().is_some_and(|fouls| fouls.count > 0);
    }

    fn ended_round(&self, index: usize) -> Option<Round> {
        Some(self.ended[self.ended.binary_search_by_key(&index, |&(game, ..)| game).ok()?].1)
    }

    fn actions(&self, game: usize, round: Round) -> impl Iterator<Item = u16> {
        (0..round.moves).map(move |number| {
            let (word, later) = match round.moves - 1 - number {
                later @ ..Round::RECENT => (round.recent, later),
                _ => {
                    let row = usize::from(number / Round::RECENT);
                    (
                        self.log[row * self.count() + game],
                        Round::RECENT - 1 - number % Round::RECENT,
                    )
                }
            };
            (word >> (16 * later)) as u16
        })
    }

    fn replay(&self, index: usize, round: Round) -> Game {
        let mut game = self.starts[round.start as usize].game.clone();
        for action in self.actions(index, round) {
            game.play(self.points[usize::from(action)]).expect("the action was legal");
        }
        game
    }
}

impl fmt::Debug for VectorEnv {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("VectorEnv")
            .field("count", &self.count())
            .field("starts", &self.starts.len())
            .finish_non_exhaustive()
    }
}
