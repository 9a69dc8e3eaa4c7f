//! The rows so far, in every [`Shape`] that is still possible.

use super::{
    Broken, Found, Habit, Lattice,
    shape::{Empties, Shape},
};
use crate::boards::{
    error::{BoardError, Fault},
    general::{
        SHORTEST_BOARD_LINE, SHORTEST_ROW,
        labels::Sequence,
        role::{Role, Row},
        symbol::{Symbol, Symbols},
        text::{Setting, Sheet},
    },
};

/// A shape has a bit for each piece.
const MOST_PIECES: usize = u128::BITS as usize;

/// No rule across a screen is longer.
const WIDEST_RULE: usize = 160;

#[derive(Debug)]
pub struct Draft {
    stones: Symbols,
    sheet: Sheet,
    /// The plainest first. None are left between boards.
    shapes: Vec<Shape>,
    seen: Seen,
    /// What `conclude` hands over: a shape, and its fault unless it is complete.
    outcome: Option<(Shape, Option<(Fault, usize)>)>,
}

/// What a draft has learnt besides its shapes.
#[derive(Debug, Default)]
struct Seen {
    sure_rows: usize,
    /// A bit for each piece that a blank line followed.
    gaps: u128,
    is_ruled: bool,
    /// Whether a border with corners showed that a table has outer bars.
    is_framed: bool,
    /// The likeliest of the shapes that failed, with its fault and the piece that has it.
    failure: Option<((bool, usize), Shape, Fault, usize)>,
    /// A complete shape that stands only if the rows end here, since a wider one goes on.
    fallback: Option<Shape>,
    had_fallback: bool,
    /// The shape that `conclude` lends out.
    chosen: Option<Shape>,
}

impl Draft {
    pub fn new(stones: Symbols) -> Draft {
        Draft {
            stones,
            sheet: Sheet::default(),
            shapes: Vec::new(),
            seen: Seen::default(),
            outcome: None,
        }
    }

    pub fn is_open(&self) -> bool {
        !self.shapes.is_empty()
    }

    pub fn has_sure_rows(&self) -> bool {
        self.is_open() && self.seen.sure_rows > 0
    }

    pub fn is_one_blank_row(&self) -> bool {
        self.is_open() && self.sheet.len() == 1 && self.sheet.get(0).written().next().is_none()
    }

    /// The shapes whose rows cannot be layout, in a file with this habit.
    fn sure_shapes(&self, habit: Habit) -> impl DoubleEndedIterator<Item = &Shape> {
        let has_sure_rows = self.seen.sure_rows > 0;
        self.shapes.iter().filter(move |shape| {
            shape.cells > 0
                && (has_sure_rows || habit.layout == Some((shape.empties, shape.side())))
        })
    }

    #[inline]
    pub fn rows_under_way(&self, habit: Habit) -> Option<(usize, usize)> {
        let is_usual = |shape: &&Shape| habit.layout.is_some_and(|(_, side)| side == shape.side());
        let shape = self.sure_shapes(habit).find(is_usual).or(self.sure_shapes(habit).next())?;
        Some((shape.rows(), shape.side()))
    }

    pub fn ends_at_gap(&self) -> bool {
        self.is_open() && self.seen.fallback.is_some_and(|shape| !self.is_spaced(&shape))
    }

    pub fn note_gap(&mut self) {
        if self.is_open() && self.sheet.len() > 0 {
            self.seen.gaps |= 1 << (self.sheet.len() - 1);
        }
    }

    pub fn note_border(&mut self, row: &Row<'_>) {
        if !self.is_open() {
            return;
        }
        let text = row.piece.text.trim_start();
        self.seen.is_framed |= !text.starts_with(['-', '=', ':', '─', '━', '═']);
        // What stands above `|---|` is a Markdown table's heading, unless every row has such a line.
        if text.contains('|') {
            let is_heading =
                self.seen.sure_rows == 0 && self.sheet.len() == 1 && !self.seen.is_ruled;
            for shape in self.shapes.iter_mut().filter(|shape| shape.rows() <= 2) {
                shape.has_blank_heading =
                    is_heading && shape.rows() == 1 && shape.empties.are_blank();
            }
        }
    }

    /// Drops the line of tens above labels that are last digits alone.
    pub fn drop_tens(&mut self, labels: Sequence) {
        let is_tens = || {
            let tens = self.sheet.get(0);
            let digits = || tens.written().map(|token| tens.spelling(token));
            labels.len() >= 10 && digits().is_sorted() && digits().next_back() > Some("0")
        };
        if self.is_open() && self.sheet.len() == 1 && is_tens() {
            self.shapes.clear();
        }
    }

    fn open(&mut self, row: &Row<'_>) {
        self.sheet.clear();
        self.seen = Seen::default();
        // Most boards show in their first row that they write their empty points out.
        let is_plain =
            row.inner.meets(Symbols::PLAIN_EMPTY - self.stones) && !row.inner.meets(Symbol::Blank);
        let empties = &Empties::ALL[..if is_plain { 1 } else { Empties::ALL.len() }];
        for (left, right) in [(false, false), (true, false), (false, true), (true, true)] {
            self.shapes.extend(empties.iter().map(|&empties| Shape::new(empties, left, right)));
        }
    }

    /// Adds a row, and returns whether there is now something to `conclude`.
    #[inline]
    pub fn push(
        &mut self,
        row: &Row<'_>,
        role: Role,
        habit: Habit,
        heading: Option<Sequence>,
    ) -> bool {
        if self.is_open() && self.sheet.len() == MOST_PIECES && self.end(habit, heading) {
            return true;
        }
        if !self.is_open() {
            self.open(row);
        }
        if role != Role::Row || self.seen.sure_rows == 0 {
            self.weigh_layout(row, role, habit);
        }
        let (index, seen) = (self.sheet.len(), &mut self.seen);
        let mut is_taken = false;
        self.shapes.retain_mut(|shape| {
            if !shape.takes(role) || role == Role::Uniform && !is_empty_row(shape, row, &self.sheet)
            {
                return true;
            }
            is_taken = true;
            let before = *shape;
            let Err(fault) = shape.push(row, index, self.stones) else { return true };
            if role == Role::Uniform && before.cells == 0 {
                *shape = before;
                return true;
            }
            seen.note_failure(shape, fault, index, heading, row);
            false
        });
        if !is_taken {
            return false;
        }
        self.sheet.push(&row.piece);
        self.seen.sure_rows += usize::from(role == Role::Row);
        self.seen.had_fallback |= self.seen.fallback.take_if(|_| role != Role::Ruled).is_some();
        if self.shapes.len() > 1 {
            self.prune();
        }
        self.choose(habit, heading)
    }

    /// Rules out shapes by the lines that are rows to some and layout to others.
    fn weigh_layout(&mut self, row: &Row<'_>, role: Role, habit: Habit) {
        match role {
            Role::Ruled => {
                self.seen.is_ruled = true;
                self.note_border(row);
            }
            // A drawing starts with a line of points, and a table need not.
            Role::Separators if self.sheet.len() == 0 && row.inner.meets(Symbol::Margin) => {
                self.shapes.retain(|shape| shape.empties != Empties::Drawn);
            }
            Role::Uniform => self.note_border(row),
            _ => {}
        }
        if self.seen.sure_rows > 0 || !matches!(role, Role::Row | Role::Uniform) {
            return;
        }
        // Until a sure row comes, lines of one mark are rows only if the next is like them.
        for shape in self
            .shapes
            .iter_mut()
            .filter(|shape| shape.empties == Empties::Dashed && shape.cells > 0)
        {
            let first = Row::new(self.sheet.get(shape.taken.trailing_zeros() as usize));
            let marks = row.symbols() - Symbols::UNWRITTEN;
            let has_mark = marks.meets(shape.symbols)
                || (marks - Symbols::STONES).is_within(Symbols::GIVEN | Symbols::STRANGERS);
            let is_as_long = row.written + row.count(Symbol::Link.into()) == shape.side();
            let is_alike = (is_as_long || shape.rows() > 1 && role == Role::Row) && has_mark;
            if !is_alike || first.is_packed() != row.is_packed() {
                shape.restart();
            }
        }
        // A long rule is no board on one line, unless such boards came before.
        let is_usual =
            habit.layout == Some((Empties::Dashed, row.written.isqrt())) && habit.was_one_line;
        let is_rule = (SHORTEST_BOARD_LINE..=WIDEST_RULE).contains(&row.written)
            && row.piece.setting == Setting::Line;
        if role == Role::Uniform && is_rule && !is_usual {
            self.shapes.retain(|shape| shape.empties != Empties::Dashed);
        }
    }

    /// Drops the shapes that another has proved wrong.
    #[inline]
    fn prune(&mut self) {
        let (mut left, mut right, mut dashed) = (false, false, false);
        for shape in &self.shapes {
            let is_sure = shape.has_sure_labels() && shape.labels().count() == 1;
            left |= is_sure && shape.left.is_some();
            right |= is_sure && shape.right.is_some();
            dashed |= shape.empties == Empties::Dashed
                && self.seen.sure_rows > 0
                && shape.rows() > self.seen.sure_rows;
        }
        self.shapes.retain(|shape| {
            !(left && shape.left.is_none() || right && shape.right.is_none())
                && !(dashed
                    && shape.empties == Empties::Written
                    && shape.symbols.meets(Symbols::FILLERS))
        });
    }

    #[inline]
    fn choose(&mut self, habit: Habit, heading: Option<Sequence>) -> bool {
        while let Some(index) = self.shapes.iter().position(Shape::is_complete) {
            let shape = self.shapes.remove(index);
            let is_expected = heading.is_some_and(|labels| labels.len() == shape.side())
                || habit.layout == Some((shape.empties, shape.side()));
            if is_expected || !self.shapes.iter().any(|other| self.outlasts(other, &shape, habit)) {
                self.outcome = Some((shape, None));
                return true;
            }
            self.seen.fallback.get_or_insert(shape);
        }
        if self.shapes.is_empty() {
            self.outcome = self
                .seen
                .failure
                .take()
                .map(|(_, shape, fault, index)| (shape, Some((fault, index))));
        }
        self.outcome.is_some()
    }

    /// Whether `other`, which needs more rows, is as likely as the complete `shape`.
    fn outlasts(&self, other: &Shape, shape: &Shape, habit: Habit) -> bool {
        let is_full = shape.symbols.is_within(Symbols::STONES | self.stones);
        if other.is_complete()
            || other.cells == 0
            || other.labels().count() != shape.labels().count()
        {
            return false;
        }
        match other.empties {
            Empties::Written => false,
            Empties::Open => (is_full || shape.empties.are_blank()) && self.may_be_open(other),
            Empties::Dashed => is_full && habit.layout == Some((other.empties, other.side())),
            // A block of stones amid blank cells is no small board of its own.
            Empties::Blank | Empties::Terminated => {
                (is_full || shape.empties == Empties::Terminated) && other.side() > shape.side()
            }
            Empties::Drawn => false,
        }
    }

    /// Whether bars part all the cells, and there is room for one outside them.
    fn may_be_open(&self, shape: &Shape) -> bool {
        let row = self.sheet.get(shape.taken.trailing_zeros() as usize);
        let margin = row.tokens.iter().find(|token| token.symbol == Symbol::Margin);
        let bars = row.text.matches(['|', '│', '┃', '║']).count();
        !self.seen.is_framed
            && bars + 1 >= shape.side()
            && margin.is_none_or(|margin| margin.length > 0)
    }

    /// Ends the rows, and returns whether there is something to `conclude`: they may be layout.
    pub fn end(&mut self, habit: Habit, heading: Option<Sequence>) -> bool {
        if !self.is_open() {
            return false;
        }
        // A row too many starts with a label that would make no sense at the top of a board.
        let is_usual = |shape: &Shape| {
            shape.rows() == 1 && habit.layout.is_some_and(|(_, side)| side == shape.side())
        };
        let likeliest = self
            .sure_shapes(habit)
            .rev()
            .max_by_key(|shape| (is_usual(shape), shape.merit(heading)))
            .copied();
        self.outcome = match (self.seen.fallback.take(), likeliest, self.seen.failure.take()) {
            (Some(shape), ..) => Some((shape, None)),
            (_, Some(shape), Some((merit, failed, fault, index)))
                if merit > shape.merit(heading) =>
            {
                Some((failed, Some((fault, index))))
            }
            (_, Some(shape), _) => Some((shape, missing_rows(&shape, shape.taken))),
            (_, None, Some((_, failed, fault, index))) if self.seen.sure_rows > 0 => {
                Some((failed, Some((fault, index))))
            }
            (_, None, _) => None,
        };
        self.shapes.clear();
        self.outcome.is_some()
    }

    /// The gaps between the rows of a shape.
    fn gaps_in(&self, shape: &Shape) -> u128 {
        let (first, last) = (shape.taken.trailing_zeros(), shape.taken.ilog2());
        self.seen.gaps & ((1 << last) - (1 << first))
    }

    fn is_spaced(&self, shape: &Shape) -> bool {
        self.gaps_in(shape).count_ones() + 1 >= shape.taken.count_ones().max(2)
    }

    fn error(&self, (fault, index): (Fault, usize)) -> BoardError {
        let piece = self.sheet.get(index);
        fault.at(piece.line, piece.text)
    }

    pub fn conclude(
        &mut self,
        habit: &mut Habit,
        heading: Option<Sequence>,
    ) -> Result<Found<'_>, Broken<'_>> {
        self.shapes.clear();
        let fault = self.outcome.as_mut().and_then(|(_, fault)| fault.take());
        self.seen.chosen = self.outcome.take().map(|(shape, _)| shape);
        let shape =
            self.seen.chosen.as_ref().expect("`push` or `end` said that there is an outcome");
        let lattice = Lattice { sheet: &self.sheet, shape, heading };
        let gaps = if fault.is_none() { self.gaps_in(shape) } else { 0 };
        let is_spaced = fault.is_none() && self.is_spaced(shape);
        // The rows up to the first blank line.
        let above_gap = shape.taken & (gaps ^ gaps.wrapping_sub(1));
        let half = above_gap.count_ones() as usize;
        let is_two_over_two =
            gaps.count_ones() == 1 && half > SHORTEST_ROW && 2 * half == shape.side();
        let is_side_by_side = match fault {
            None => is_two_over_two || lattice.has_gutters(),
            Some(_) => lattice.is_side_by_side(),
        };
        if is_side_by_side {
            let first = shape.taken.trailing_zeros() as usize;
            return Err(Broken { error: self.error((Fault::SideBySide, first)), part: None });
        }
        if let Some(fault) = fault {
            return Err(Broken { error: self.error(fault), part: Some(lattice) });
        }
        // A full board does not tell how empty points are shown.
        if !shape.symbols.is_within(Symbols::STONES | self.stones) {
            habit.layout = Some((shape.empties, shape.side()));
        }
        habit.was_one_line = shape.taken.count_ones() == 1;
        habit.border_is_due = self.seen.is_ruled && shape.empties != Empties::Drawn;
        let odd_gap = (gaps != 0 && !is_spaced).then(|| missing_rows(shape, above_gap)).flatten();
        let odd_gap = odd_gap.map(|fault| self.error(fault));
        Ok(Found { lattice, is_spaced, is_ambiguous: self.seen.had_fallback, odd_gap })
    }
}

impl Seen {
    #[cold]
    fn note_failure(
        &mut self,
        shape: &Shape,
        fault: Fault,
        index: usize,
        heading: Option<Sequence>,
        row: &Row<'_>,
    ) {
        let merit = match fault {
            // With its blanks counted, a short row has too many kinds of cell rather than too few cells.
            Fault::MixedEmpties
                if shape.empties == Empties::Blank
                    && shape.labels().count() == 0
                    && 2 * row.written < row.piece.tokens.len() =>
            {
                (false, 2 * shape.rows() + 2)
            }
            Fault::MixedEmpties if shape.rows() < 2 => (false, 0),
            _ => shape.merit(heading),
        };
        if self.failure.as_ref().is_none_or(|(best, ..)| merit > *best) {
            self.failure = Some((merit, *shape, fault, index));
        }
    }
}

/// Whether a line of one mark is an empty row of this shape, rather than a border within it.
fn is_empty_row(shape: &Shape, row: &Row<'_>, sheet: &Sheet) -> bool {
    if shape.labels().count() > 0 || shape.cells == 0 {
        return shape.labels().count() == 0;
    }
    let first = Row::new(sheet.get(shape.taken.trailing_zeros() as usize));
    let empties = shape.symbols - Symbols::STONES - Symbols::GIVEN - Symbol::Link;
    (empties.is_empty() || empties.meets(row.symbols())) && first.is_packed() == row.is_packed()
}

/// The fault of a board that stops after these pieces, and the last of them.
fn missing_rows(shape: &Shape, taken: u128) -> Option<(Fault, usize)> {
    let (size, first_line) = shape.start?;
    let found = taken.count_ones() as usize - usize::from(shape.has_blank_heading);
    Some((Fault::MissingRows { found, size, first_line }, taken.checked_ilog2()? as usize))
}
