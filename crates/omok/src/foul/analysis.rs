//! The reasons behind a ruling, as data.

use super::{Lookalike, Referee};
use crate::{
    Board, Color, Direction, Foul, Line, MoveError, Point, PointSet, Rule, Ruling,
    pattern::{CENTRE, Lines, REACH, Shape, Window, points, run_through_centre, steps},
};

/// Four stones that one more turns into exactly five.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Four {
    direction: Direction,
    stones: Vec<Point>,
    completions: Vec<Point>,
}

impl Four {
    /// Which way the stones lie.
    pub const fn direction(&self) -> Direction {
        self.direction
    }

    /// The four stones, the new one among them, in order along the line.
    pub fn stones(&self) -> &[Point] {
        &self.stones
    }

    /// The points that make it five: two for a straight four, otherwise one.
    pub fn completions(&self) -> &[Point] {
        &self.completions
    }
}

/// Three stones that one more turns into a straight four.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Three {
    direction: Direction,
    stones: Vec<Point>,
    extensions: Vec<Analysis>,
}

impl Three {
    /// Which way the stones lie.
    pub const fn direction(&self) -> Direction {
        self.direction
    }

    /// The three stones, the new one among them, in order along the line.
    pub fn stones(&self) -> &[Point] {
        &self.stones
    }

    /// The one or two moves that would make the straight four, each analysed with the new stone
    /// on the board.
    pub fn extensions(&self) -> &[Analysis] {
        &self.extensions
    }

    /// Whether an extension is an ordinary move. Only live threes count towards a double-three.
    pub fn is_live(&self) -> bool {
        self.extensions.iter().any(|extension| extension.ruling == Ruling::Allowed)
    }
}

/// What one stone would make, and the ruling that follows. See [`Board::analyze`].
///
/// The [extensions](Three::extensions) of its threes are analyses too, so this is a tree. An
/// extension lists threes of its own only where they decide its ruling, and only down to
/// [`Analysis::MAX_DEPTH`]. Every ruling is exact at any depth.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Analysis {
    point: Point,
    color: Color,
    rule: Rule,
    ruling: Ruling,
    lines: Vec<Line>,
    fours: Vec<Four>,
    threes: Vec<Three>,
    lookalikes: Vec<Lookalike>,
}

impl Analysis {
    /// How many levels of extensions the tree holds at most.
    pub const MAX_DEPTH: usize = 6;

    /// Where the stone goes.
    pub const fn point(&self) -> Point {
        self.point
    }

    /// Whose stone it is.
    pub const fn color(&self) -> Color {
        self.color
    }

    /// The rule that it was judged by.
    pub const fn rule(&self) -> Rule {
        self.rule
    }

    /// Whether it wins, is forbidden or is allowed.
    pub const fn ruling(&self) -> Ruling {
        self.ruling
    }

    /// The runs of five or more that it makes.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// The fours that it makes. Empty if nothing is forbidden to this colour.
    pub fn fours(&self) -> &[Four] {
        &self.fours
    }

    /// The threes that it makes, live or not. Empty if nothing is forbidden to this colour.
    pub fn threes(&self) -> &[Three] {
        &self.threes
    }

    /// What it makes that only looks like a three or a four.
    pub fn lookalikes(&self) -> &[Lookalike] {
        &self.lookalikes
    }

    /// The foul that this move seems to be, if it is none: a five overrides the foul, or one of its
    /// threes or fours does not count.
    pub fn apparent_foul(&self) -> Option<Foul> {
        if let Ruling::Forbidden(_) = self.ruling {
            return None;
        }
        let false_fours = self.lookalikes.iter().filter(|shape| shape.is_four()).count();
        let false_threes = self.lookalikes.len() - false_fours;
        let seeming = [
            (Foul::Overline, self.lines.iter().any(|line| line.length() > 5)),
            (Foul::DoubleFour, self.fours.len() + false_fours >= 2),
            (Foul::DoubleThree, self.threes.len() + false_threes >= 2),
        ];
        seeming
            .into_iter()
            .find(|&(foul, seems)| seems && self.rule.forbids(self.color, foul))
            .map(|(foul, _)| foul)
    }
}

impl Board {
    /// Explains what a stone of `color` on `point` would make.
    ///
    /// ```
    /// use omok::{Board, Color, Foul, Point, Rule, Ruling, Size};
    ///
    /// let at = |name| Point::from_notation(name, Size::FIFTEEN).unwrap();
    /// let mut board = Board::new(Size::FIFTEEN);
    /// for name in ["l2", "n2", "l3", "m4", "n4", "n1"] {
    ///     board.set(at(name), Some(Color::Black))?;
    /// }
    ///
    /// // k2 makes two threes, but one is false: its only extension is a double-four.
    /// let k2 = board.analyze(Rule::Renju, Color::Black, at("k2"))?;
    /// assert_eq!(k2.ruling(), Ruling::Allowed);
    /// let dead = k2.threes().iter().find(|three| !three.is_live()).unwrap();
    /// assert_eq!(dead.extensions()[0].point(), at("n5"));
    /// assert_eq!(dead.extensions()[0].ruling(), Ruling::Forbidden(Foul::DoubleFour));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the point is off the board or holds a stone.
    pub fn analyze(&self, rule: Rule, color: Color, point: Point) -> Result<Analysis, MoveError> {
        MoveError::check_empty(self, point)?;
        Ok(Analyst::new(self, &mut Lines::of(self), rule, color).analyze(point, 0))
    }

    /// The points that look forbidden to `color` and are not. See [`Analysis::apparent_foul`].
    pub fn apparent_fouls(&self, rule: Rule, color: Color) -> PointSet {
        let mut found = PointSet::EMPTY;
        if rule.restricts(color) {
            let mut lines = Lines::of(self);
            let mut analyst =
                Analyst { max_depth: 1, ..Analyst::new(self, &mut lines, rule, color) };
            for point in super::candidates::find(self, color) {
                if analyst.analyze(point, 0).apparent_foul().is_some() {
                    found.insert_unchecked(point);
                }
            }
        }
        found
    }
}

struct Analyst<'a> {
    board: Board,
    referee: Referee<'a>,
    rule: Rule,
    color: Color,
    max_depth: usize,
}

impl<'a> Analyst<'a> {
    fn new(board: &Board, lines: &'a mut Lines, rule: Rule, color: Color) -> Analyst<'a> {
        Analyst {
            board: board.clone(),
            referee: Referee::new(lines, rule, color),
            rule,
            color,
            max_depth: Analysis::MAX_DEPTH,
        }
    }

    fn analyze(&mut self, point: Point, depth: usize) -> Analysis {
        let Analyst { rule, color, .. } = *self;
        let ruling = self.referee.rule_on(point);
        self.board.place(point, color);
        self.referee.imagine(point);

        let lines = Direction::ALL
            .into_iter()
            .filter_map(|direction| Line::through(&self.board, rule, point, direction))
            .collect();
        let mut analysis = Analysis {
            point,
            color,
            rule,
            ruling,
            lines,
            fours: Vec::new(),
            threes: Vec::new(),
            lookalikes: Vec::new(),
        };
        if rule.restricts(color) {
            let windows = Direction::ALL
                .map(|direction| (direction, self.referee.lines().window(point, direction, color)));
            let threes =
                windows.iter().filter(|(_, window)| Shape::of(*window).extensions() != 0).count();
            let threes_decide = threes >= 2
                && matches!(ruling, Ruling::Allowed | Ruling::Forbidden(Foul::DoubleThree));
            for (direction, window) in windows {
                analysis.fours.extend(fours(point, direction, window));
                analysis.lookalikes.extend(Lookalike::find(point, direction, window));
                if depth == 0 || threes_decide && depth < self.max_depth {
                    analysis.threes.extend(self.three(point, direction, window, depth));
                }
            }
        }

        self.referee.forget(point);
        self.board.clear(point);
        analysis
    }

    fn three(
        &mut self,
        point: Point,
        direction: Direction,
        window: Window,
        depth: usize,
    ) -> Option<Three> {
        let extensions = Shape::of(window).extensions();
        let first = steps(extensions).next()?;
        let stones = run_through_centre(window.own | 1 << (REACH + first)) & window.own;
        Some(Three {
            direction,
            stones: points(point, direction, stones),
            extensions: points(point, direction, extensions)
                .into_iter()
                .map(|extension| self.analyze(extension, depth + 1))
                .collect(),
        })
    }
}

fn fours(point: Point, direction: Direction, window: Window) -> Vec<Four> {
    let mut fours: Vec<Four> = Vec::new();
    let own = window.own | CENTRE;
    let (run, empty) = (run_through_centre(own), !(own | window.blocked));
    for end in [run >> 1 & empty, run << 1 & empty] {
        let longer = run_through_centre(own | end);
        if end == 0 || longer.count_ones() != 5 {
            continue;
        }
        let [completions, stones] = [end, longer & own].map(|bits| points(point, direction, bits));
        match fours.last_mut() {
            Some(four) if four.stones == stones => four.completions.extend(completions),
            _ => fours.push(Four { direction, stones, completions }),
        }
    }
    fours
}
