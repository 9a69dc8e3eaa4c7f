//! Fives and fours as each rule counts them.

use super::{CENTRE, Lines, run_through_centre};
use crate::{Color, Direction, LineStatus, Point, rule::Terms};

/// One line around a stone, with bits as in a [`Window`](super::Window). Unlike a window it tells
/// the opponent's stones from the edge, since only stones enclose a five.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stretch {
    own: u32,
    opponent: u32,
    empty: u32,
    terms: Terms,
}

impl Stretch {
    /// The line through `point`, as if a stone of `color` stood there.
    #[inline(always)]
    pub fn new(
        lines: &Lines,
        point: Point,
        direction: Direction,
        color: Color,
        terms: Terms,
    ) -> Stretch {
        let window = lines.window(point, direction, color);
        let own = window.own | CENTRE;
        let opponent = lines.stones_around(point, direction, !color);
        Stretch { own, opponent, empty: !(own | window.blocked), terms }
    }

    /// Whether the stone is part of a winning line.
    #[inline]
    pub fn wins(self) -> bool {
        self.is_winning(run_through_centre(self.own))
    }

    /// For each point where one more stone would give this one a winning line: the bit of that
    /// point, and the bits of the stones that it would join.
    pub fn fours(self) -> impl Iterator<Item = (u32, u32)> {
        let run = run_through_centre(self.own);
        let ends = [run >> 1, run << 1].map(|shifted| shifted & self.empty);
        ends.into_iter().filter_map(move |end| {
            let longer = run_through_centre(self.own | end);
            (run.count_ones() < 5 && self.is_winning(longer)).then_some((end, longer & self.own))
        })
    }

    #[inline]
    fn is_winning(self, run: u32) -> bool {
        let (length, ends) = (run.count_ones() as u8, (run << 1 | run >> 1) & !run);
        length >= 5 && self.terms.status(length, self.opponent & ends == ends) == LineStatus::Wins
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Board, Rule, Size, pattern::points};

    /// The length of the run through a stone, and whether it wins, from the rules' text.
    fn run(board: &Board, rule: Rule, point: Point, direction: Direction) -> (i32, bool) {
        let at = |steps| point.step(direction, steps, board.size()).and_then(|at| board.get(at));
        let color = at(0).unwrap();
        let [before, after] =
            [-1, 1].map(|sign| (1..).map(|n| sign * n).find(|&n| at(n) != Some(color)).unwrap());
        let (length, is_enclosed) = (after - before - 1, at(before).and(at(after)).is_some());
        let wins = match (rule, color) {
            (Rule::Standard | Rule::Korean, _) | (Rule::Renju, Color::Black) => length == 5,
            (Rule::Freestyle, _) | (Rule::Renju, Color::White) => length >= 5,
            (Rule::Caro, _) => length == 5 && !is_enclosed,
            (Rule::CaroOverline, _) => length > 5 || length == 5 && !is_enclosed,
        };
        (length, wins)
    }

    #[test]
    fn fives_and_fours_are_those_of_the_rule() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut fours = 0;
        for (size, &rule) in
            Size::all().flat_map(|size| Rule::ALL.iter().map(move |rule| (size, rule)))
        {
            for color in Color::ALL {
                let mix = [
                    0,
                    0,
                    (!color).number(),
                    color.number(),
                    color.number(),
                    color.number(),
                    color.number(),
                ];
                let cells = Vec::from_iter((0..size.area()).map(|_| mix[rng.usize(..mix.len())]));
                let board = Board::from_cells(&cells, size).unwrap();
                let lines = Lines::of(&board);
                for (point, direction) in board
                    .stones(color)
                    .iter()
                    .flat_map(|point| Direction::ALL.map(|direction| (point, direction)))
                {
                    let stretch = Stretch::new(&lines, point, direction, color, rule.terms(color));
                    let (length, wins) = run(&board, rule, point, direction);
                    assert_eq!(stretch.wins(), wins, "{rule} {point:?} {direction} {board:?}");

                    let completes = |&other: &Point| {
                        let mut next = board.clone();
                        next.place(other, color);
                        length < 5
                            && board.get(other).is_none()
                            && run(&next, rule, point, direction).1
                    };
                    let near = (-4..=4).filter_map(|steps| point.step(direction, steps, size));
                    let found = stretch.fours().fold(0, |bits, (end, _)| bits | end);
                    let expected = Vec::from_iter(near.filter(completes));
                    assert_eq!(
                        points(point, direction, found),
                        expected,
                        "{rule} {point:?} {board:?}"
                    );
                    fours += expected.len();
                }
            }
        }
        assert!(fours > 10_000, "only {fours} fours were tried");
    }
}
