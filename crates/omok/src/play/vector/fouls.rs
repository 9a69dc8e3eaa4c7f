//! One game under a rule with fouls, whose forbidden points are followed from move to move.

use crate::{Color, Game, Outcome, Point, PointSet, Reason, foul::Watch, play::position::Position};

#[derive(Clone)]
pub(super) struct Fouls {
    position: Position,
    watches: [Watch; 2],
    /// Those forbidden to the side to move.
    pub points: PointSet,
    pub count: usize,
}

impl Fouls {
    pub fn of(game: &Game) -> Fouls {
        let (mut position, points) = (game.position().clone(), game.forbidden());
        // The count of forbidden points tells more cheaply that a side has no move.
        position.set_passes(true);
        let watches = Color::ALL.map(|color| Watch::new(game.board(), color));
        Fouls { position, watches, points, count: points.len() }
    }

    /// Plays a legal move, and returns the outcome if that ends the game.
    #[inline(always)]
    pub fn play(&mut self, stone: Point) -> Option<Outcome> {
        let Fouls { position, watches, points, count } = self;
        position.play_unchecked(stone);
        let (rule, turn) = (position.rule(), position.turn());
        if position.outcome().is_some() {
            return position.outcome();
        }
        if rule.restricts(!turn) {
            position.notice(stone, &mut watches[(!turn).index()]);
        }
        if std::mem::take(count) > 0 {
            *points = PointSet::EMPTY;
        }
        if rule.restricts(turn) {
            position.watched_forbidden(&mut watches[turn.index()], |point| {
                points.insert_unchecked(point);
                *count += 1;
            });
        }
        (*count == position.empty_points()).then_some(Outcome::won(!turn, Reason::NoMove))
    }
}
