//! Many games in step, for training.

mod error;
mod table;

use std::fmt;

pub use error::VectorError;
use table::Table;

use crate::{Color, Game, Outcome, Point, Rule, Size};

/// Games that all make one move in a call, and start again when they end.
///
/// An *action* is a point's [index](Point::index). Nobody passes, so a side that has only forbidden
/// points left plays the first of them and loses, in the same step as the move that cornered it.
///
/// The boards and the masks of legal actions lie in the caller's [`Arrays`], where a step changes
/// only the few elements that differ.
///
/// ```
/// use omok::{Arrays, Rule, Size, VectorEnv};
///
/// let mut env = VectorEnv::new(64, Rule::Renju, Size::FIFTEEN);
/// let (mut boards, mut legal) = (vec![0; 64 * 225], vec![false; 64 * 225]);
/// env.write(Arrays { boards: &mut boards, legal: &mut legal });
///
/// let first_legal = |mask: &[bool]| mask.iter().position(|&is_legal| is_legal).unwrap() as i64;
/// while env.outcomes()[0].is_none() {
///     let actions = Vec::from_iter(legal.chunks(225).map(first_legal));
///     env.step(&actions, Arrays { boards: &mut boards, legal: &mut legal })?;
/// }
/// assert_eq!(env.finished(0).unwrap().outcome(), env.outcomes()[0]);
/// assert!(env.game(0).moves().is_empty());
/// # Ok::<(), omok::VectorError>(())
/// ```
#[derive(Clone)]
pub struct VectorEnv {
    starts: Vec<Start>,
    tables: Vec<Table>,
    /// Each game's mask as bits. They are few enough to stay in the cache while actions are checked.
    legal: Vec<u64>,
    rounds: Vec<Round>,
    /// The actions of the last `area` steps, which no game outlasts, as a ring of rows.
    log: Vec<u16>,
    /// The row of the log that the next step writes.
    next_row: usize,
    outcomes: Vec<Option<Outcome>>,
    points: Vec<Point>,
}

/// Where a [`VectorEnv`] shows its games: one board after another, each in reading order.
#[derive(Debug)]
pub struct Arrays<'a> {
    /// 0 for empty, 1 for Black and 2 for White.
    pub boards: &'a mut [u8],
    /// Whether the side to move may play on the point.
    pub legal: &'a mut [bool],
}

/// A start position, in each form that a restart copies.
#[derive(Clone)]
struct Start {
    game: Game,
    table: Table,
    cells: Vec<u8>,
    mask: Vec<bool>,
    bits: Vec<u64>,
}

/// Which start a game has, and how many actions it has had. Once it ends, this goes on describing
/// it until the next step, though its table has started again.
#[derive(Clone, Copy)]
struct Round {
    start: u32,
    actions: u16,
    turn: Color,
}

impl Start {
    fn new(game: &Game) -> Start {
        let (table, size) = (Table::new(game), game.size());
        let mut mask = vec![false; size.area()];
        table.legal_moves().write_mask(size, &mut mask);
        let word =
            |flags: &[bool]| flags.iter().rfold(0, |bits, &flag| bits << 1 | u64::from(flag));
        let bits = mask.chunks(64).map(word).collect();
        Start { game: game.clone(), table, cells: game.board().to_cells(), mask, bits }
    }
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
                return Err(VectorError::Unlike { start });
            } else if game.legal_moves().is_empty() {
                return Err(VectorError::Ended { start });
            }
        }
        let starts = Vec::from_iter(starts.iter().map(Start::new));
        let taken = || starts.iter().enumerate().cycle().take(count);
        Ok(VectorEnv {
            tables: taken().map(|(_, start)| start.table.clone()).collect(),
            legal: taken().flat_map(|(_, start)| &start.bits).copied().collect(),
            rounds: taken()
                .map(|(index, start)| Round {
                    start: index as u32,
                    actions: 0,
                    turn: start.game.turn(),
                })
                .collect(),
            log: vec![0; count * first.size().area()],
            next_row: 0,
            outcomes: vec![None; count],
            points: first.size().points().collect(),
            starts,
        })
    }

    /// The number of games.
    pub fn count(&self) -> usize {
        self.tables.len()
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
    pub fn outcomes(&self) -> &[Option<Outcome>] {
        &self.outcomes
    }

    /// One game as it stands, with its moves.
    ///
    /// # Panics
    ///
    /// If there is no such game.
    pub fn game(&self, index: usize) -> Game {
        match self.outcomes[index] {
            Some(_) => self.next_start(index).game.clone(),
            None => self.replay(index),
        }
    }

    /// The game that the last step ended at this index, if it ended one.
    pub fn finished(&self, index: usize) -> Option<Game> {
        self.outcomes.get(index)?.map(|_| self.replay(index))
    }

    /// Fills the arrays afresh.
    ///
    /// # Panics
    ///
    /// If an array does not have one element for each point of each game.
    pub fn write(&self, arrays: Arrays<'_>) {
        let size = self.size();
        for (table, (cells, mask)) in self.tables.iter().zip(self.split(arrays)) {
            cells.copy_from_slice(&table.position.board().to_cells());
            table.legal_moves().write_mask(size, mask);
        }
    }

    /// [`Game::write_planes`] for one game after another.
    ///
    /// # Panics
    ///
    /// If `planes` does not have four elements for each point of each game.
    pub fn write_planes<T: From<bool>>(&self, planes: &mut [T]) {
        assert_eq!(planes.len(), 4 * self.log.len(), "each game has four planes");
        for (index, planes) in planes.chunks_mut(4 * self.points.len()).enumerate() {
            let (start, last) = match self.outcomes[index] {
                Some(_) => (self.next_start(index), None),
                None => (
                    &self.starts[self.rounds[index].start as usize],
                    self.actions(index).next_back(),
                ),
            };
            let last = last
                .map(|action| self.points[action])
                .or_else(|| start.game.moves().last()?.point());
            self.tables[index].position.write_planes(last, planes);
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
    pub fn step(&mut self, actions: &[i64], arrays: Arrays<'_>) -> Result<(), VectorError> {
        let views = self.split(arrays);
        if actions.len() != self.count() {
            return Err(VectorError::Count { actions: actions.len(), games: self.count() });
        }
        actions.iter().enumerate().try_for_each(|(game, &action)| self.check(game, action))?;
        let has_fouls = self.has_fouls();
        for (game, (&action, (cells, mask))) in actions.iter().zip(views).enumerate() {
            self.play(game, action as usize, self.next_row, has_fouls, cells, mask);
        }
        self.next_row = (self.next_row + 1) % self.points.len();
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
        let (area, has_fouls) = (env.points.len(), env.has_fouls());
        let (mut cells, mut mask) = (vec![0; area], vec![false; area]);
        for (game, (start, actions)) in histories.iter().enumerate() {
            env.rounds[game].start = (start % starts.len()) as u32;
            env.restart(game, start % starts.len(), &mut cells, &mut mask);
            for (back, &action) in (1..=actions.len()).rev().zip(actions) {
                env.check(game, action)?;
                env.play(
                    game,
                    action as usize,
                    (area - back % area) % area,
                    has_fouls,
                    &mut cells,
                    &mut mask,
                );
            }
        }
        Ok(env)
    }

    fn size(&self) -> Size {
        self.starts[0].game.size()
    }

    fn has_fouls(&self) -> bool {
        Color::ALL.into_iter().any(|color| self.starts[0].game.rule().restricts(color))
    }

    fn split<'a>(
        &self,
        arrays: Arrays<'a>,
    ) -> impl Iterator<Item = (&'a mut [u8], &'a mut [bool])> + use<'a> {
        let (Arrays { boards, legal }, area) = (arrays, self.points.len());
        assert_eq!(
            [boards.len(), legal.len()],
            [self.log.len(); 2],
            "an array has an element for each point of each game"
        );
        boards.chunks_exact_mut(area).zip(legal.chunks_exact_mut(area))
    }

    #[inline(always)]
    fn check(&self, game: usize, action: i64) -> Result<(), VectorError> {
        let (area, index) = (self.points.len(), action as u64);
        let is_legal = index < area as u64
            && self.legal[game * area.div_ceil(64) + index as usize / 64] >> (index % 64) & 1 != 0;
        if is_legal { Ok(()) } else { Err(self.refusal(game, action)) }
    }

    #[cold]
    fn refusal(&self, game: usize, action: i64) -> VectorError {
        let point = usize::try_from(action).ok().and_then(|index| self.points.get(index));
        match point.and_then(|&point| self.tables[game].position.clone().play(point).err()) {
            Some(cause) => VectorError::Illegal { game, action, cause },
            None => VectorError::OffBoard { game, action, size: self.size() },
        }
    }

    /// Plays a legal action, and writes it in this `row` of the log.
    #[inline(always)]
    fn play(
        &mut self,
        game: usize,
        action: usize,
        row: usize,
        has_fouls: bool,
        cells: &mut [u8],
        mask: &mut [bool],
    ) {
        let (count, size) = (self.count(), self.size());
        if self.outcomes[game].is_some() {
            self.rounds[game] = Round {
                start: self.next_start_index(game) as u32,
                actions: 0,
                ..self.rounds[game]
            };
        }
        let (round, words) = (&mut self.rounds[game], size.area().div_ceil(64));
        let bits = &mut self.legal[game * words..][..words];
        cells[action] = round.turn.number();
        (round.actions, round.turn) = (round.actions + 1, !round.turn);
        self.log[row * count + game] = action as u16;
        let outcome = self.tables[game].play(self.points[action], has_fouls, |point, is_legal| {
            let index = point.index_unchecked(size);
            mask[index] = is_legal;
            bits[index / 64] ^= 1 << (index % 64);
        });
        self.outcomes[game] = outcome;
        if outcome.is_some() {
            self.restart(game, self.next_start_index(game), cells, mask);
        }
    }

    #[cold]
    fn restart(&mut self, game: usize, start: usize, cells: &mut [u8], mask: &mut [bool]) {
        let start = &self.starts[start];
        self.tables[game].clone_from(&start.table);
        self.legal[game * start.bits.len()..][..start.bits.len()].copy_from_slice(&start.bits);
        self.rounds[game].turn = start.game.turn();
        cells.copy_from_slice(&start.cells);
        mask.copy_from_slice(&start.mask);
    }

    fn next_start_index(&self, game: usize) -> usize {
        (self.rounds[game].start as usize + self.count()) % self.starts.len()
    }

    fn next_start(&self, game: usize) -> &Start {
        &self.starts[self.next_start_index(game)]
    }

    fn actions(&self, game: usize) -> impl DoubleEndedIterator<Item = usize> {
        let area = self.points.len();
        let rows = (1..=usize::from(self.rounds[game].actions))
            .rev()
            .map(move |back| (self.next_row + area - back) % area);
        rows.map(move |row| self.log[row * self.count() + game].into())
    }

    fn replay(&self, index: usize) -> Game {
        let mut game = self.starts[self.rounds[index].start as usize].game.clone();
        for action in self.actions(index) {
            game.play(self.points[action]).expect("the action was legal");
        }
        game.foul_if_cornered();
        game
    }
}

impl fmt::Debug for VectorEnv {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (count, starts) = (self.count(), self.starts.len());
        f.debug_struct("VectorEnv")
            .field("count", &count)
            .field("starts", &starts)
            .finish_non_exhaustive()
    }
}
