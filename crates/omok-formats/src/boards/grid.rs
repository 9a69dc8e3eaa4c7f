//! Makes boards of lines: N rows of N cells, with titles, labels and borders around them.

use std::{collections::VecDeque, mem};

use omok::{Labels, Size};

use super::{
    alphabet::Alphabet,
    draft::{Draft, fault},
    labels::{self, Axis},
    row::{Role, Row, SHORTEST, Style},
    shape::{Anchor, Shape},
    symbol::{Kind, Lexicon, Symbol},
};
use crate::{
    cause::{BoardCause, SourceCause, excerpt},
    error::ReadError,
    lines,
    options::{Form, Options},
};

/// The gap after a title. No board goes on across it.
const HARD_GAP: u8 = u8::MAX;
/// More faint lines than one board and its borders have.
const MOST_FAINT: usize = 2 * Size::MAX.get() as usize + 2;

#[derive(Debug)]
pub struct Ready {
    pub size: Size,
    pub labels: Option<Labels>,
    pub cells: Vec<u8>,
}

/// Boards with nothing between them. If their rows do not come out even, any of them may be at fault.
#[derive(Debug)]
struct Run {
    first_line: u64,
    boards_before: u64,
    /// How many of those are beyond doubt. One that it touches may have more rows than it seemed to.
    sound: u64,
    shape: Shape,
}

#[derive(Debug)]
pub struct Grid {
    pub lexicon: Lexicon,
    pub alphabet: Alphabet,
    size: Option<Size>,
    /// Lines that wait until enough rows have come to show their shape.
    held: Vec<Row>,
    open: Option<Draft>,
    /// A complete board. What follows it may still label it, explain it or spoil it.
    pub pending: Option<Draft>,
    /// Column labels, with their line unless they stand under a board.
    header: Option<(Axis, Option<u64>)>,
    gap: u8,
    run: Option<Run>,
    count: Option<(u64, Row)>,
    /// The labels of the last board, and whether they came after it.
    last_labels: (Option<[Option<Axis>; 2]>, Option<Labels>),
    expects_footer: bool,
    spare: Vec<Row>,
    pub ready: VecDeque<Ready>,
    /// How many boards have been complete, the pending one included.
    pub boards: u64,
    /// After an error, how many of them are beyond doubt.
    pub sound: u64,
}

impl Grid {
    pub fn new(options: &Options) -> Grid {
        Grid {
            lexicon: Lexicon::new(options.stones),
            alphabet: Alphabet::default(),
            size: options.size,
            held: Vec::new(),
            open: None,
            pending: None,
            header: None,
            gap: HARD_GAP,
            run: None,
            count: None,
            last_labels: (None, None),
            expects_footer: false,
            spare: Vec::new(),
            ready: VecDeque::new(),
            boards: 0,
            sound: u64::MAX,
        }
    }

    pub fn cut(&mut self, line: u64, offset: u64, text: &str) -> Row {
        let mut row = self.spare.pop().unwrap_or_default();
        (row.line, row.offset) = (line, offset);
        row.cut(text, &self.lexicon);
        row
    }

    pub fn recycle(&mut self, row: Row) {
        self.spare.push(row);
    }

    pub fn push(&mut self, mut row: Row) -> Result<(), ReadError> {
        if row.role == Role::Short {
            // An answer such as `0` or `3 2` may follow a board, but `0 0` is none.
            let is_inside = (self.open.is_some() || self.has_held_row()) && self.gap == 0;
            let is_listed = self.boards > 0 && row.text.trim_end().ends_with(',');
            if is_inside
                || is_listed
                || row.cells.len() == 2 && row.cells[0].symbol == Symbol::of('0')
            {
                row.role = Role::Row;
            }
        }
        match &row.role {
            Role::Row | Role::Faint => {
                row.gap = mem::take(&mut self.gap);
                return self.push_row(row);
            }
            Role::Board => return self.push_board(row),
            Role::Blank => {
                self.gap =
                    if self.gap == HARD_GAP { HARD_GAP } else { (self.gap + 1).min(HARD_GAP - 1) }
            }
            Role::Legend(legend) => {
                self.alphabet.take_legend(legend);
                self.end_rows()?;
            }
            Role::ColumnLabels(axis) => {
                let is_close = self.gap < HARD_GAP
                    && self.gap <= 1 + self.run.as_ref().map_or(0, |run| run.shape.spacing);
                self.end_rows()?;
                let above = self
                    .pending
                    .as_mut()
                    .filter(|draft| is_close && axis.len() == usize::from(draft.size.get()));
                self.header = Some((axis.clone(), above.is_none().then_some(row.line)));
                if let Some(draft) = above.filter(|draft| draft.column_labels.is_none()) {
                    (draft.column_labels, self.expects_footer) = (Some(axis.clone()), true);
                }
            }
            Role::Short
                if self.boards == 0
                    && self.count.is_none()
                    && row.text.trim().parse::<u64>().is_ok() =>
            {
                self.end_rows()?;
                self.count = row.text.trim().parse().ok().zip(Some(row.clone()));
            }
            Role::Title | Role::Short => {
                self.end_rows()?;
                if lines::starts_games(row.text.trim_start()) {
                    let text = excerpt(&row.text);
                    return Err(ReadError::at(
                        row.line,
                        SourceCause::Stray { form: Form::Grid, text },
                    ));
                }
            }
        }
        self.recycle(row);
        Ok(())
    }

    fn has_held_row(&self) -> bool {
        self.held.iter().any(|row| row.role == Role::Row)
    }

    fn push_board(&mut self, mut row: Row) -> Result<(), ReadError> {
        self.end_rows()?;
        self.release()?;
        if row
            .cells
            .iter()
            .filter(|cell| self.lexicon.kind(cell.symbol) == Kind::Empty)
            .nth(2)
            .is_some()
        {
            row.cells.retain(|cell| cell.symbol != Symbol::BLANK);
        }
        let mut draft = Draft::new(row.cells.len().isqrt(), None, &row)?;
        draft.push(row)?;
        (self.pending, self.run, self.boards) = (Some(draft), None, self.boards + 1);
        Ok(())
    }

    fn push_row(&mut self, mut row: Row) -> Result<(), ReadError> {
        if let Some(draft) = &mut self.open {
            if !draft.shape.as_ref().is_some_and(|shape| shape.anchor.admits(&row)) {
                self.gap = row.gap.saturating_add(1).min(HARD_GAP - 1);
                self.recycle(row);
                return Ok(());
            }
            // A break ends a board of a run, and any board if the next row does not fit it.
            let (rows, pushed) = (draft.rows.len(), draft.push(row));
            let is_in_run = self.run.as_ref().is_some_and(|run| run.sound < self.boards);
            if draft.first_break == Some(rows) && (is_in_run || pushed.is_err()) {
                return self.end_board();
            }
            pushed?;
            if draft.is_complete() {
                (self.pending, self.boards) = (self.open.take(), self.boards + 1);
            }
            return Ok(());
        }
        let above = self.run.as_ref().map(|run| &run.shape.anchor);
        if above.is_some_and(|anchor| anchor.admits(&row) && !anchor.may_be_ruler(&row)) {
            row.role = Role::Row;
        }
        self.held.push(row);
        if self.held.len() >= SHORTEST {
            self.start_board(self.held.len() > MOST_FAINT)
        } else {
            Ok(())
        }
    }

    /// The held line by which the others are told from borders. Faint lines alone must make a board.
    fn anchor(&self, is_all: bool) -> Option<&Row> {
        let alike = |row: &Row| {
            let is_alike = |other: &&Row| {
                (other.style, other.cells.len(), other.cells[1].symbol)
                    == (row.style, row.cells.len(), row.cells[1].symbol)
            };
            self.held.iter().filter(is_alike).count()
        };
        let faint = self
            .held
            .iter()
            .filter(|row| is_all && alike(row) >= SHORTEST.max(row.cells.len().saturating_sub(3)));
        let mut rows = self.held.iter().filter(|row| row.role == Role::Row);
        let clear = rows.clone().find(|row| Anchor::of(row, &self.lexicon).is_clear());
        clear
            .or(rows.next())
            .or_else(|| faint.min_by_key(|row| row.cells[1].symbol != Symbol::BLANK))
    }

    /// Starts a board with the held lines, if they show its shape or are all that it has.
    fn start_board(&mut self, is_all: bool) -> Result<(), ReadError> {
        self.drop_heading();
        let Some(anchor) = self.anchor(is_all).map(|row| Anchor::of(row, &self.lexicon)) else {
            if is_all {
                self.gap =
                    self.gap.max(self.held.iter().map(|row| row.gap.max(1)).max().unwrap_or(0));
                self.held.clear();
            }
            return Ok(());
        };
        if !is_all && self.held.iter().filter(|row| anchor.admits(row)).count() < SHORTEST {
            return Ok(());
        }
        let top = self.held.iter().take_while(|row| row.role == Role::Faint);
        let has_ruler = top.filter(|row| anchor.may_be_ruler(row)).count() == 1;
        // A border counts as a gap above the next row.
        let (mut rows, mut gap) = (Vec::with_capacity(self.held.len()), 0_u8);
        for mut row in self.held.drain(..) {
            gap = gap.saturating_add(row.gap);
            if anchor.admits(&row) && !(has_ruler && rows.is_empty() && anchor.may_be_ruler(&row)) {
                (row.gap, row.role) = (mem::take(&mut gap), Role::Row);
                rows.push(row);
            } else {
                gap = gap.saturating_add(1);
            }
        }
        self.gap = self.gap.saturating_add(gap);
        let header = self.header.take();
        let size =
            header.as_ref().map(|(axis, _)| axis.len()).or(self.size.map(|size| size.get().into()));
        let first = Vec::from_iter(rows.iter().take(SHORTEST));
        let shape = Shape::of(anchor, &first, size, &self.lexicon);

        let touched = self.run.take_if(|run| rows[0].gap <= run.shape.spacing);
        let sound = self.boards - u64::from(touched.is_some());
        self.run = touched.filter(|run| shape.width == run.shape.width);
        if let Some(broken) =
            self.pending.take_if(|above| self.run.is_some() && above.first_break.is_some())
        {
            self.boards -= 1;
            return Err(self.uneven(&broken));
        }
        self.release()?;
        let (first_line, boards_before) = (rows[0].line, self.boards);
        self.run
            .get_or_insert(Run { first_line, boards_before, sound, shape: shape.clone() })
            .shape = shape.clone();

        if first.iter().all(|row| row.style == Style::Spaced && row.has_middle_gap()) {
            return Err(fault(&rows[0], BoardCause::SideBySide));
        }
        let mut draft = Draft::new(shape.width, Some(shape), &rows[0])?;
        match header {
            Some((axis, _)) if axis.len() == usize::from(draft.size.get()) => {
                draft.column_labels = Some(axis)
            }
            Some((axis, Some(line))) if rows.len() >= SHORTEST => {
                return Err(ReadError::at(
                    line,
                    BoardCause::ColumnLabels { found: axis.len(), size: draft.size },
                ));
            }
            _ => {}
        }
        self.open = Some(draft);
        rows.into_iter().try_for_each(|row| self.push_row(row))
    }

    /// Takes off the held lines a first one that only looks like a row: a count of many boards, or the
    /// empty header of a Markdown table.
    fn drop_heading(&mut self) {
        let [first, second, rest @ ..] = &self.held[..] else { return };
        let is_blank = |row: &Row| row.cells.iter().all(|cell| cell.symbol == Symbol::BLANK);
        let is_ruler = |row: &Row| {
            row.role == Role::Faint && row.style == Style::Table(b'|') && !is_blank(row)
        };
        let is_count = self.boards == 0
            && self.count.is_none()
            && (first.style, first.cells.len()) != (second.style, second.cells.len());
        if let Some(count) = first.text.trim().parse().ok().filter(|_| {
            is_count && first.text.trim().len() < 10 && !first.text.trim().starts_with('0')
        }) {
            self.count = Some((count, self.held.remove(0)));
        } else if is_blank(first)
            && is_ruler(second)
            && rest.get(1).is_some_and(|row| !is_ruler(row))
        {
            let gap = self.held.remove(0).gap;
            self.held[0].gap = gap;
        }
    }

    /// Something has come that no board goes on across.
    pub fn end_rows(&mut self) -> Result<(), ReadError> {
        while !self.held.is_empty() {
            self.start_board(true)?;
        }
        self.gap = HARD_GAP;
        self.end_board()
    }

    fn end_board(&mut self) -> Result<(), ReadError> {
        self.open.take().map_or(Ok(()), |draft| Err(self.uneven(&draft)))
    }

    /// The error of a board that ends too early: at its first break, if it has one.
    fn uneven(&mut self, draft: &Draft) -> ReadError {
        let rows = draft.first_break.unwrap_or(draft.rows.len());
        self.sound = self.run.as_ref().map_or(self.boards, |run| run.sound);
        let Some(run) = self.run.as_ref().filter(|run| run.boards_before < self.boards) else {
            return draft.too_few_rows(rows);
        };
        let found = (self.boards - run.boards_before) * u64::from(draft.size.get()) + rows as u64;
        fault(
            &draft.rows[rows - 1],
            BoardCause::Rows { found, size: draft.size, first_line: run.first_line },
        )
    }

    /// Takes the pending board for what it is now.
    pub fn release(&mut self) -> Result<(), ReadError> {
        let Some(mut draft) = self.pending.take() else { return Ok(()) };
        let mut cells = Vec::with_capacity(draft.size.area());
        draft.read(&mut self.alphabet, &self.lexicon, &mut cells)?;
        let axes = Some([draft.row_labels().cloned(), draft.column_labels.take()]);
        if let Some([rows, cols]) = axes.as_ref().filter(|_| axes != self.last_labels.0) {
            self.last_labels =
                (axes.clone(), labels::labels(draft.size, rows.as_ref(), cols.as_ref()));
        }
        self.ready.push_back(Ready { size: draft.size, labels: self.last_labels.1, cells });
        self.spare.append(&mut draft.rows);
        Ok(())
    }

    /// As [`Grid::release`], if the same follows the pending board as followed the one before it.
    pub fn release_like_the_last(&mut self) -> Result<Option<Labels>, ReadError> {
        if let (Some(draft), Some([_, cols])) = (&mut self.pending, &self.last_labels.0) {
            draft.column_labels = draft.column_labels.take().or_else(|| cols.clone());
        }
        self.release().map(|()| self.last_labels.1)
    }

    /// Whether the pending board can be answered though more may come. A diagram may still get its
    /// column labels, or the legend that settles its symbols.
    pub fn can_release(&self) -> bool {
        self.pending.as_ref().is_some_and(|draft| {
            let is_read =
                || draft.read(&mut self.alphabet.clone(), &self.lexicon, &mut Vec::new()).is_ok();
            !self.has_held_row()
                && (draft.column_labels.is_some() || !self.expects_footer)
                && (draft.row_labels().is_none() || is_read())
        })
    }

    pub fn finish(&mut self) -> Result<(), ReadError> {
        self.end_rows()?;
        self.release()?;
        match self.count.take() {
            Some((promised, row)) if promised != self.boards => {
                Err(fault(&row, BoardCause::Count { promised, found: self.boards }))
            }
            None if self.boards == 0 => Err(ReadError::anywhere(BoardCause::NoBoard)),
            _ => Ok(()),
        }
    }
}
