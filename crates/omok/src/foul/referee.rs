//! Rules on one stone, by the list of RIF 9.1 to 9.3.

use super::memo::{Key, Memo, Spots};
use crate::{
    Color, Direction, Foul, Point, Rule, Ruling,
    pattern::{Lines, Shape, Total, steps},
    rule::Terms,
};

/// Judges one colour's moves. It imagines stones on `lines` and always takes them off again.
pub(crate) struct Referee<'a> {
    lines: &'a mut Lines,
    terms: Terms,
    color: Color,
    imagined: Spots,
    /// How many more double-threes to search before it pays to keep a memo.
    patience: u32,
    memo: Option<Box<Memo>>,
}

/// Positions from real games stay far below this.
const PATIENCE: u32 = 1024;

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
        Referee {
            lines,
            terms: rule.terms(color),
            color,
            imagined: Spots::default(),
            patience: PATIENCE,
            memo: None,
        }
    }

    pub fn lines(&self) -> &Lines {
        self.lines
    }

    /// Puts an imagined stone on an empty point.
    #[inline]
    pub fn imagine(&mut self, point: Point) {
        self.lines.toggle(point, self.color);
        self.imagined.toggle(point);
    }

    /// Takes an imagined stone off again.
    #[inline]
    pub fn forget(&mut self, point: Point) {
        self.lines.toggle(point, self.color);
        self.imagined.toggle(point);
    }

    /// The ruling on a stone at `point`, which must be empty and on the board.
    #[inline]
    pub fn rule_on(&mut self, point: Point) -> Ruling {
        if self.terms.bans_anything() {
            return self.rule_on_suspect(point).unwrap_or(Ruling::Allowed);
        }
        let wins = Direction::ALL.into_iter().any(|direction| {
            let (track, bit) = self.lines.track(point, direction, self.color);
            track.wins(bit, self.terms)
        });
        if wins { Ruling::Wins } else { Ruling::Allowed }
    }

    /// As [`Referee::rule_on`], but `None` if the point's own four lines show an ordinary move. It is
    /// for a colour that can make fouls, which wins with exactly five.
    #[inline]
    pub fn rule_on_suspect(&mut self, point: Point) -> Option<Ruling> {
        let shapes = match self.glance(point) {
            Glance::Settled(Ruling::Allowed) => return None,
            Glance::Settled(ruling) => return Some(ruling),
            Glance::Threes(shapes) => shapes,
        };
        let mut is_foul = self.has_two_live_threes(point, shapes);
        if self.patience == 0 && self.memo.is_none() {
            // That search may have been cut short.
            is_foul = self.search_with_memo(point, shapes);
        }
        Some(if is_foul { Ruling::Forbidden(Foul::DoubleThree) } else { Ruling::Allowed })
    }

    #[inline(always)]
    fn glance(&self, point: Point) -> Glance {
        let mut shapes = [Shape::NOTHING; 4];
        for (shape, direction) in shapes.iter_mut().zip(Direction::ALL) {
            *shape = Shape::of(self.lines.window(point, direction, self.color));
        }
        let total = Total::of(shapes);

        if total.has_long_run() {
            if shapes.into_iter().any(Shape::is_five) {
                return Glance::Settled(Ruling::Wins);
            }
            if self.terms.bans_overline && shapes.into_iter().any(Shape::is_overline) {
                return Glance::Settled(Ruling::Forbidden(Foul::Overline));
            }
        }
        if self.terms.bans_double_four && total.fours() >= 2 {
            Glance::Settled(Ruling::Forbidden(Foul::DoubleFour))
        } else if self.terms.bans_double_three && total.threes() >= 2 {
            Glance::Threes(shapes)
        } else {
            Glance::Settled(Ruling::Allowed)
        }
    }

    fn has_two_live_threes(&mut self, point: Point, shapes: [Shape; 4]) -> bool {
        if self.memo.is_some() {
            return self.search_with_memo(point, shapes);
        }
        self.patience = self.patience.saturating_sub(1);
        self.patience > 0 && self.search_with_stone(point, shapes)
    }

    #[cold]
    fn search_with_memo(&mut self, point: Point, shapes: [Shape; 4]) -> bool {
        let key = Key::new(self.lines, point, self.color);
        let memo = self.memo.get_or_insert_with(|| Box::new(Memo::new()));
        if let Some(is_foul) = memo.recall(key, &self.imagined) {
            return is_foul;
        }
        let outer = memo.start();
        memo.look(self.lines, point, self.color);
        let is_foul = self.search_with_stone(point, shapes);
        if let Some(memo) = &mut self.memo {
            memo.finish(&outer, key, &self.imagined, is_foul);
        }
        is_foul
    }

    fn search_with_stone(&mut self, point: Point, shapes: [Shape; 4]) -> bool {
        self.imagine(point);
        let found = self.search_threes(point, shapes);
        self.forget(point);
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
                if let Some(memo) = &mut self.memo {
                    memo.look(self.lines, extension, self.color);
                }
                match self.glance(extension) {
                    Glance::Settled(Ruling::Allowed) => {
                        live += 1;
                        if live == 2 {
                            return true;
                        }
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
