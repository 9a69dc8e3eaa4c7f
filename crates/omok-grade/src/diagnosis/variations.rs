//! Varies a minimal board, to find the conditions of its mistake.

use omok::Board;

use super::{
    conditions::{Company, Condition, Relation},
    examiner::{Examiner, MOST_FIGURE_STONES, Sign},
};
use crate::shape::{self, Stone};

impl Examiner {
    pub(super) async fn conditions(&mut self, board: &Board, sign: Sign) -> Vec<Condition> {
        if board.occupied().is_empty() {
            let mut fives = self.lab.boards().iter().filter(|other| shape::five(other).is_some());
            let needs_no_five = fives.all(|other| self.lab.solved(other));
            return Vec::from_iter(needs_no_five.then_some(Condition::NoWinner));
        }
        if board.occupied().len() > MOST_FIGURE_STONES {
            return Vec::from_iter(self.crowding(sign));
        }
        let mut conditions = self.place_conditions(board, sign).await;
        conditions.extend(self.company(board, sign).await.map(Condition::With));
        conditions.extend(self.lengths(board, sign).await);
        conditions
    }

    /// How many stones every failing board has, if that is more than a figure's.
    fn crowding(&self, sign: Sign) -> Option<Condition> {
        let failing = self.lab.boards().iter().filter(|board| self.counts_against(sign, board));
        match failing.map(|board| board.occupied().len()).min()? {
            ..=MOST_FIGURE_STONES => None,
            fewest if fewest == shape::SIZE.points().count() => Some(Condition::Full),
            // Rounded down, since a five in another direction may fail with a few stones less.
            fewest => Some(Condition::MoreStonesThan((fewest - 1) / 10 * 10)),
        }
    }

    async fn fails(&mut self, sign: Sign, shapes: &[Vec<Stone>]) -> bool {
        !self.failing(sign, shapes).await.is_empty()
    }

    async fn company(&mut self, board: &Board, sign: Sign) -> Option<Company> {
        let (line, five) = (shape::five(board)?, shape::five_stones(board));
        let (stones, direction) = (shape::stones_of(board), line.direction());
        let extras = shape::without(&stones, &five);
        if extras.is_empty() || self.fails(sign, std::slice::from_ref(&five)).await {
            return None;
        }
        let with = |others: &[Stone]| [others, &five].concat();
        let is_own = Some(extras[0].color == line.color())
            .filter(|_| extras.iter().all(|stone| stone.color == extras[0].color));
        let minds_color = !self.fails(sign, &[with(&shape::recolored(&extras))]).await;

        let is_at = |steps| extras.iter().any(|s| s.distance(five[0].step(direction, steps)) == 0);
        let is_earlier = |stone: &Stone| stone.distance(five[0]) < stone.distance(five[4]);
        let is_next_to_five = |stone: &Stone| five.iter().any(|own| own.distance(*stone) == 1);
        let is_on_line = shape::common_line(&stones).is_some();
        let (relation, distance) = match (is_on_line, is_at(-1), is_at(5)) {
            (true, true, true) => (Relation::AtBothEnds, 1),
            (true, true, false) => (Relation::AtStart, 1),
            (true, false, true) => (Relation::AtEnd, 1),
            (true, ..) if extras.iter().all(is_earlier) => (Relation::Earlier(direction), 1),
            (true, ..) if !extras.iter().any(is_earlier) => (Relation::Later(direction), 1),
            (false, ..) if extras.iter().any(is_next_to_five) => (Relation::Beside, 3),
            _ => (Relation::Elsewhere, 0),
        };
        let mut moved = shape::aside(&extras, direction, distance);
        moved.retain(|moved| is_on_line || !moved.iter().any(is_next_to_five));
        let moved = Vec::from_iter(moved.iter().map(|moved| with(moved)));
        let relation = if self.fails(sign, &moved).await { Relation::Elsewhere } else { relation };
        Some(Company { count: extras.len(), is_own: is_own.filter(|_| minds_color), relation })
    }

    async fn lengths(&mut self, board: &Board, sign: Sign) -> Option<Condition> {
        let [overline] = shape::overlines(board)[..] else { return None };
        let (run, five) = (shape::line_stones(overline), shape::five_stones(board));
        let others = shape::without(&shape::stones_of(board), &shape::without(&run, &five));
        // The end that is nearer to the five, or else to the border, stays where it is.
        let nearness =
            |end: Stone| five.iter().map(|own| own.distance(end)).min().unwrap_or(end.margin());
        let (first, last) = (run[0], run[run.len() - 1]);
        let of_length = |length: i32| {
            let keeps_first = nearness(first) <= nearness(last);
            let start =
                if keeps_first { first } else { last.step(overline.direction(), 1 - length) };
            let stones = [start.run(overline.direction(), length), others.clone()].concat();
            shape::pushed_in(&stones, 0)
        };
        if self.fails(sign, &[of_length(4)]).await {
            return None;
        }
        let (mut lengths, mut longest) = (Vec::new(), 0);
        let most = if self.lab.known(board).was_stopped() { run.len() as i32 + 2 } else { 19 };
        for length in (6..=most).take_while(|&n| shape::valid_board(&of_length(n)).is_some()) {
            longest = length;
            lengths.extend(self.fails(sign, &[of_length(length)]).await.then_some(length));
        }
        let or_more =
            lengths.ends_with(&[longest - 1, longest]) || lengths == [longest] && longest < 19;
        (!lengths.is_empty()).then_some(Condition::Lengths { lengths, or_more })
    }
}
