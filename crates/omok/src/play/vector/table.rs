//! One game of many, and the upkeep of its mask.

use crate::{Color, Game, Outcome, Point, PointSet, foul::Watch, play::position::Position};

/// A position with the points that are forbidden in it.
#[derive(Clone)]
pub(super) struct Table {
    pub position: Position,
    watches: [Watch; 2],
    forbidden: PointSet,
    forbidden_count: usize,
}

impl Table {
    pub fn new(game: &Game) -> Table {
        let forbidden = game.forbidden();
        Table {
            position: game.position().clone(),
            watches: Color::ALL.map(|color| Watch::new(game.board(), color)),
            forbidden,
            forbidden_count: forbidden.len(),
        }
    }

    pub fn legal_moves(&self) -> PointSet {
        self.position.board().empty_points() - self.forbidden
    }

    /// Plays a legal stone, and tells `mark` of each point that stops or starts being legal.
    #[inline(always)]
    pub fn play(
        &mut self,
        point: Point,
        has_fouls: bool,
        mut mark: impl FnMut(Point, bool),
    ) -> Option<Outcome> {
        self.position.play_allowing_foul(point).expect("the action has been checked");
        mark(point, false);
        if has_fouls && self.position.outcome().is_none() {
            self.follow_fouls(point, mark);
        }
        self.position.outcome()
    }

    fn follow_fouls(&mut self, stone: Point, mut mark: impl FnMut(Point, bool)) {
        let Table { position, watches, forbidden, forbidden_count } = self;
        let (rule, turn) = (position.rule(), position.turn());
        if rule.restricts(!turn) {
            position.notice(stone, &mut watches[(!turn).index()]);
        }
        if std::mem::take(forbidden_count) > 0 {
            std::mem::take(forbidden).iter().for_each(|point| mark(point, true));
        }
        if rule.restricts(turn) {
            position.watched_forbidden(&mut watches[turn.index()], |point| {
                forbidden.insert_unchecked(point);
                *forbidden_count += 1;
                mark(point, false);
            });
        }
        if *forbidden_count == position.empty_points() {
            let first = forbidden.iter().next().expect("a game on a full board is over");
            position.play_allowing_foul(first).expect("a forbidden point is empty");
        }
    }
}
