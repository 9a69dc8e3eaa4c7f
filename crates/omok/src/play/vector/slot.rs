//! One game of many: its state, its share of the arrays, and a move in it.

use crate::{Color, Game, Outcome, Point, PointSet, Size, foul::Watch, play::position::Position};

/// The points that are forbidden in a position, and what it takes to keep up with them.
#[derive(Clone)]
pub(super) struct Fouls {
    watches: [Watch; 2],
    pub points: PointSet,
    count: usize,
}

/// A start position, in each form that a restart copies.
#[derive(Clone)]
pub(super) struct Start {
    pub game: Game,
    pub fouls: Fouls,
    pub bits: Vec<u64>,
    cells: Vec<u8>,
    mask: Vec<bool>,
}

impl Start {
    pub fn new(game: &Game) -> Start {
        let (points, mut mask) = (game.forbidden(), vec![false; game.size().area()]);
        let watches = Color::ALL.map(|color| Watch::new(game.board(), color));
        game.legal_moves().write_mask(game.size(), &mut mask);
        let word =
            |flags: &[bool]| flags.iter().rfold(0, |bits, &flag| bits << 1 | u64::from(flag));
        Start {
            game: game.clone(),
            fouls: Fouls { watches, points, count: points.len() },
            bits: mask.chunks(64).map(word).collect(),
            cells: game.board().to_cells(),
            mask,
        }
    }
}

/// Which start a game has, and how many actions it has had. Once the game ends, these go on
/// describing it until the next step, though its position has started again.
#[derive(Clone, Copy)]
pub(super) struct Round {
    pub start: u32,
    pub actions: u16,
    pub outcome: Option<Outcome>,
    /// The side to move in the position.
    pub turn: Color,
}

impl Round {
    /// The start of the position as it stands, among so many `games` and `starts`.
    pub fn current_start(self, games: usize, starts: usize) -> usize {
        match self.outcome {
            Some(_) => (self.start as usize + games) % starts,
            None => self.start as usize,
        }
    }
}

/// The parts of one game. Each lies in an array of its own, so that a step reads no more memory
/// than it must.
pub(super) struct Slot<'a> {
    pub position: &'a mut Position,
    pub fouls: &'a mut Fouls,
    pub round: &'a mut Round,
    /// The mask again, as bits.
    pub bits: &'a mut [u64],
    pub cells: &'a mut [u8],
    pub mask: &'a mut [bool],
}

/// What all the games have in common.
#[derive(Clone)]
pub(super) struct Common {
    pub starts: Vec<Start>,
    /// The point of each action.
    pub points: Vec<Point>,
    pub games: usize,
    pub size: Size,
    pub has_fouls: bool,
}

impl Slot<'_> {
    /// Plays a legal action, and starts again if that ends the game.
    #[inline(always)]
    pub fn play(&mut self, action: usize, common: &Common) {
        let (point, mut round) = (common.points[action], *self.round);
        if round.outcome.is_some() {
            (round.start, round.actions) =
                (round.current_start(common.games, common.starts.len()) as u32, 0);
        }
        self.position.play_unchecked(point);
        self.cells[action] = round.turn.number();
        mark(self.mask, self.bits, action, false);
        if common.has_fouls && self.position.outcome().is_none() {
            self.follow_fouls(point, common.size);
        }
        *self.round = Round {
            actions: round.actions + 1,
            outcome: self.position.outcome(),
            turn: !round.turn,
            ..round
        };
        if self.round.outcome.is_some() {
            self.restart(common);
        }
    }

    #[inline(always)]
    pub fn restart(&mut self, common: &Common) {
        let start = &common.starts[self.round.current_start(common.games, common.starts.len())];
        self.position.clone_from(start.game.position());
        if common.has_fouls {
            self.fouls.clone_from(&start.fouls);
        }
        self.round.turn = start.game.turn();
        self.bits.copy_from_slice(&start.bits);
        self.cells.copy_from_slice(&start.cells);
        self.mask.copy_from_slice(&start.mask);
    }

    #[inline(always)]
    fn follow_fouls(&mut self, stone: Point, size: Size) {
        let Slot { position, fouls: Fouls { watches, points, count }, bits, mask, .. } = self;
        let (rule, turn) = (position.rule(), position.turn());
        if rule.restricts(!turn) {
            position.notice(stone, &mut watches[(!turn).index()]);
        }
        if std::mem::take(count) > 0 {
            std::mem::take(points)
                .iter()
                .for_each(|point| mark(mask, bits, point.index_unchecked(size), true));
        }
        if rule.restricts(turn) {
            position.watched_forbidden(&mut watches[turn.index()], |point| {
                points.insert_unchecked(point);
                *count += 1;
                mark(mask, bits, point.index_unchecked(size), false);
            });
        }
        if *count == position.empty_points() {
            position.play_unchecked(points.iter().next().expect("a game on a full board is over"));
        }
    }
}

/// Notes that an action has stopped or started being legal.
#[inline(always)]
fn mark(mask: &mut [bool], bits: &mut [u64], action: usize, is_legal: bool) {
    mask[action] = is_legal;
    bits[action / 64] ^= 1 << (action % 64);
}
