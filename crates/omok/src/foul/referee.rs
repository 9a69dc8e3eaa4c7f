//! Rules on one stone, by the list of RIF 9.1 to 9.3.

use super::{
    Foul, Ruling,
    shape::{Shape, run_through_centre, steps},
};
use crate::{
    Color, Direction, LineStatus, Point, Rule,
    lines::{CENTRE, Lines},
    rule::Terms,
};

/// Judges one colour's moves. It imagines stones on `lines` and always takes them off again.
pub(crate) struct Referee<'a> {
    lines: &'a mut Lines,
    terms: Terms,
    color: Color,
}

/// What the four lines through a point say by themselves.
#[derive(Clone, Copy)]
enum Glance {
    Settled(Ruling),
    /// Two or more threes, which are a foul if two are live.
    Threes([Shape; 4]),
}

impl<'a> Referee<'a> {
    #[inline]
    pub fn new(lines: &'a mut Lines, rule: Rule, color: Color) -> Referee<'a> {
        Referee { lines, terms: rule.terms(color), color }
    }

    /// The ruling on a stone at `point`, which must be empty and on the board.
    #[inline]
    pub fn rule_on(&mut self, point: Point) -> Ruling {
        match self.glance(point) {
            Glance::Settled(ruling) => ruling,
            Glance::Threes(shapes) if self.has_two_live_threes(point, shapes) => {
                Ruling::Forbidden(Foul::DoubleThree)
            }
            Glance::Threes(_) => Ruling::Allowed,
        }
    }

    fn glance(&self, point: Point) -> Glance {
        let shape = |direction| Shape::of(self.lines.window(point, direction, self.color));
        let shapes = [
            shape(Direction::Horizontal),
            shape(Direction::Vertical),
            shape(Direction::Diagonal),
            shape(Direction::AntiDiagonal),
        ];
        let count = |measure: fn(Shape) -> u16| shapes.into_iter().map(measure).sum::<u16>();

        if count(|shape| u16::from(shape.is_five() | shape.is_overline())) > 0 {
            if Direction::ALL.into_iter().any(|direction| self.wins_along(point, direction)) {
                return Glance::Settled(Ruling::Wins);
            }
            if self.terms.bans_overline && shapes.into_iter().any(Shape::is_overline) {
                return Glance::Settled(Ruling::Forbidden(Foul::Overline));
            }
        }
        if self.terms.bans_double_four && count(Shape::fours) >= 2 {
            Glance::Settled(Ruling::Forbidden(Foul::DoubleFour))
        } else if self.terms.bans_double_three
            && count(|shape| u16::from(shape.extensions() != 0)) >= 2
        {
            Glance::Threes(shapes)
        } else {
            Glance::Settled(Ruling::Allowed)
        }
    }

    fn wins_along(&self, point: Point, direction: Direction) -> bool {
        let run =
            run_through_centre(self.lines.stones_around(point, direction, self.color) | CENTRE);
        let ends = (run << 1 | run >> 1) & !run;
        let enclosed = self.lines.stones_around(point, direction, !self.color) & ends == ends;
        let length = run.count_ones() as u8;
        length >= 5 && self.terms.status(length, enclosed) == LineStatus::Wins
    }

    fn has_two_live_threes(&mut self, point: Point, shapes: [Shape; 4]) -> bool {
        self.lines.toggle(point, self.color);
        let found = self.search_threes(point, shapes);
        self.lines.toggle(point, self.color);
        found
    }

    /// Settles what it can at a glance first, and recurses only while the answer is still open.
    fn search_threes(&mut self, point: Point, shapes: [Shape; 4]) -> bool {
        let mut live = 0;
        // For each three that is still open, the extensions that make two threes themselves.
        let mut open = [[None; 2]; 4];
        let mut open_count = 0;
        'threes: for (direction, shape) in Direction::ALL.into_iter().zip(shapes) {
            let mut doubtful = [None; 2];
            for (slot, steps) in doubtful.iter_mut().zip(steps(shape.extensions())) {
                let extension = point.step_unchecked(direction, steps);
                match self.glance(extension) {
                    Glance::Settled(Ruling::Allowed) => {
                        live += 1;
                        continue 'threes;
                    }
                    Glance::Settled(_) => {}
                    Glance::Threes(shapes) => *slot = Some((extension, shapes)),
                }
            }
            if doubtful.iter().any(Option::is_some) {
                open[open_count] = doubtful;
                open_count += 1;
            }
        }
        while live < 2 && live + open_count >= 2 {
            open_count -= 1;
            let mut extensions = open[open_count].into_iter().flatten();
            live += usize::from(
                extensions.any(|(extension, shapes)| !self.has_two_live_threes(extension, shapes)),
            );
        }
        live >= 2
    }
}

/// Whether too few own stones are near for a move to win or be forbidden, as is true of most moves.
#[inline(always)]
pub(crate) fn is_quiet(lines: &Lines, point: Point, color: Color, restricted: bool) -> bool {
    let mut danger = 0;
    for direction in Direction::ALL {
        danger += DANGER[(lines.stones_around(point, direction, color) >> 1 & 0x1ff) as usize];
    }
    danger < if restricted { 2 * MAY_BE_THREE } else { MAKES_FIVE }
}

const MAY_BE_THREE: u8 = 1;
/// More than four lines can add up to without a five.
const MAKES_FIVE: u8 = 16;

/// Scores the own stones within four steps of a move, whatever the opponent has there.
static DANGER: [u8; 512] = {
    let mut scores = [0; 512];
    let mut index = 0;
    while index < 512 {
        let own = (index as u32) << 1 | CENTRE;
        // A four has four stones within five points, and a three has three within four.
        let mut dense = false;
        let mut start = 1;
        while start <= 5 {
            dense |= (own >> start & 0b11111).count_ones() >= 4
                || start > 1 && (own >> start & 0b1111).count_ones() >= 3;
            start += 1;
        }
        scores[index] = if run_through_centre(own).count_ones() >= 5 {
            MAKES_FIVE
        } else if own.count_ones() >= 5 {
            // Enough for two fours on this one line.
            2 * MAY_BE_THREE
        } else if dense {
            MAY_BE_THREE
        } else {
            0
        };
        index += 1;
    }
    scores
};
