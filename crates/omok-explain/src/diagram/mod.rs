//! A board with numbers and marks, and the ways to draw it.

mod glyphs;
mod svg;
mod text;

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
};

use omok::{Board, Color, Labels, Line, Point, Zone};

use crate::{Coordinates, Language, Mark, coordinates::Names, words};

/// Stones along one line, drawn as a whole in SVG.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Stretch {
    from: Point,
    to: Point,
    /// False for a line that does not win, a false three and a lookalike.
    counts: bool,
}

/// A picture of a board. It displays as plain text.
///
/// ```
/// use omok::{Board, Color, Point, Size};
/// use omok_explain::{Coordinates, Diagram, Mark};
///
/// let mut board = Board::new(Size::MIN);
/// board.set(Point::new(1, 1), Some(Color::Black))?;
/// let diagram = Diagram::new(&board)
///     .with_coordinates(Coordinates::RowCol)
///     .with_mark(Point::new(1, 1), Mark::Focus);
/// assert_eq!(diagram.to_string().lines().nth(2), Some(" 2  . <X> .  .  ."));
/// # Ok::<(), omok::OffBoardError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagram {
    board: Board,
    labels: Labels,
    title: Option<String>,
    numbers: BTreeMap<Point, usize>,
    marks: BTreeSet<(Point, Mark)>,
    lines: Vec<Line>,
    shapes: Vec<Stretch>,
    /// A stone that is not on the board, drawn faintly.
    imagined: Option<(Point, Color)>,
    /// Where the next stone must go, which SVG shades.
    pub(crate) zone: Zone,
}

impl Diagram {
    /// The stones alone, labelled in the players' notation.
    pub fn new(board: &Board) -> Diagram {
        Diagram {
            board: board.clone(),
            labels: Labels::notation(board.size()),
            title: None,
            numbers: BTreeMap::new(),
            marks: BTreeSet::new(),
            lines: Vec::new(),
            shapes: Vec::new(),
            imagined: None,
            zone: Zone::Anywhere,
        }
    }

    /// Labels the rows and columns this way.
    #[must_use]
    pub fn with_coordinates(self, coordinates: Coordinates) -> Diagram {
        Diagram { labels: coordinates.labels(self.board.size()), ..self }
    }

    /// Gives the rows and columns these labels, unless they are those of another size of board.
    #[must_use]
    pub fn with_labels(self, labels: Labels) -> Diagram {
        if labels.size() == self.board.size() { Diagram { labels, ..self } } else { self }
    }

    /// Gives the SVG a title, which screen readers speak.
    #[must_use]
    pub fn with_title(self, title: &str) -> Diagram {
        Diagram { title: Some(title.to_owned()), ..self }
    }

    /// Marks a point. One that is off the board is not drawn.
    #[must_use]
    pub fn with_mark(mut self, point: Point, mark: Mark) -> Diagram {
        self.mark(point, mark);
        self
    }

    /// Marks these lines as winning or not, as in `with_lines(board.judge(rule).lines())`.
    #[must_use]
    pub fn with_lines(mut self, lines: &[Line]) -> Diagram {
        lines.iter().for_each(|&line| self.line(line));
        self
    }

    /// Writes a move number on the stone at a point, if there is one.
    #[must_use]
    pub fn with_number(mut self, point: Point, number: usize) -> Diagram {
        if self.board.get(point).is_some() {
            self.numbers.insert(point, number);
        }
        self
    }

    /// Leaves the move numbers out.
    #[must_use]
    pub fn without_numbers(self) -> Diagram {
        Diagram { numbers: BTreeMap::new(), ..self }
    }

    /// The text with a terminal's colour codes. Without them it is what `to_string` gives, but for
    /// spaces at the ends of lines.
    pub fn colored(&self) -> String {
        text::draw(self, true)
    }

    /// An SVG picture that needs no font, script or other file.
    ///
    /// Its lines are 40 units apart, and the outer ones are 52 units from the edge.
    pub fn svg(&self) -> String {
        svg::draw(self)
    }

    /// What the symbols of the text mean: the stones, then each mark that is in use.
    pub fn legend(&self, language: Language) -> Vec<(&'static str, String)> {
        let shown: BTreeSet<Mark> = self
            .board
            .size()
            .points()
            .flat_map(|point| text::shown(self, point))
            .flatten()
            .collect();
        let stones = Color::ALL.map(|color| (text::stone(color), words::side(color, language)));
        let marks = shown.into_iter().map(|mark| (text::sample(mark), words::mark(mark, language)));
        stones.into_iter().chain(marks).collect()
    }

    pub(crate) fn mark(&mut self, point: Point, mark: Mark) {
        if self.board.size().contains(point) {
            self.marks.insert((point, mark));
        }
    }

    pub(crate) fn mark_empty(&mut self, point: Point, mark: Mark) {
        if self.board.get(point).is_none() {
            self.mark(point, mark);
        }
    }

    pub(crate) fn mark_stone(&mut self, point: Point, mark: Mark) {
        if self.board.get(point).is_some() {
            self.mark(point, mark);
        }
    }

    pub(crate) fn line(&mut self, line: Line) {
        if line.stones().all(|stone| self.board.size().contains(stone))
            && !self.lines.contains(&line)
        {
            self.lines.push(line);
        }
    }

    /// Joins the stones of a three or a four.
    pub(crate) fn shape(&mut self, stones: &[Point], counts: bool) {
        if let [from, .., to] = *stones {
            self.shapes.push(Stretch { from, to, counts });
        }
        stones.iter().for_each(|&stone| self.mark_stone(stone, Mark::Involved));
    }

    pub(crate) fn imagine(&mut self, point: Point, color: Color) {
        self.imagined = self.board.get(point).is_none().then_some((point, color));
    }

    pub(crate) fn names(&self) -> Names<'_> {
        Names(&self.labels)
    }

    /// The star points: the centre, if there is one, and four or eight around it on larger boards.
    fn is_star(&self, point: Point) -> bool {
        let side = self.board.size().get();
        let inset = if side >= 13 { 3 } else { 2 };
        let is_outer = |index: u8| side >= 9 && (index == inset || index == side - 1 - inset);
        let is_middle = |index: u8| 2 * index + 1 == side;
        match [point.row, point.col].map(|index| (is_outer(index), is_middle(index))) {
            [(true, _), (true, _)] | [(_, true), (_, true)] => true,
            [(true, _), (_, true)] | [(_, true), (true, _)] => side >= 17,
            _ => false,
        }
    }
}

impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&text::draw(self, false))
    }
}
