//! What the first rows of a board show of all its rows: which lines are rows, and which of their cells
//! are margins and labels.

use super::{
    labels::step,
    row::{Cell, Role, Row, Style},
    symbol::{Kind, Lexicon, Symbol},
};

/// A row that is not faint, by which the faint lines near it are told from borders.
#[derive(Clone, Debug)]
pub struct Anchor {
    style: Style,
    length: usize,
    fillers: Vec<Symbol>,
    /// How many of its cells are empty points that are written out.
    empties: usize,
    blanks: usize,
}

/// Labels, margins and a stray sign can look like so many empty points.
const FALSE_EMPTIES: usize = 2;

impl Anchor {
    pub fn of(row: &Row, lexicon: &Lexicon) -> Anchor {
        let (style, length) = (row.style, row.cells.len());
        let mut anchor = Anchor { style, length, fillers: Vec::new(), empties: 0, blanks: 0 };
        for &Cell { symbol, .. } in &row.cells {
            let kind = lexicon.kind(symbol);
            if matches!(kind, Kind::Filler | Kind::Mark) && !anchor.fillers.contains(&symbol) {
                anchor.fillers.push(symbol);
            }
            anchor.empties += usize::from(matches!(kind, Kind::Empty | Kind::Filler | Kind::Mark));
            anchor.blanks += usize::from(kind == Kind::Blank);
        }
        anchor
    }

    /// Whether it shows what an empty point looks like.
    pub fn is_clear(&self) -> bool {
        self.empties > FALSE_EMPTIES || self.empties == 0 && self.blanks > FALSE_EMPTIES
    }

    /// Whether a line such as `|-|-|` may be Markdown's ruler, since no empty point is known to look so.
    pub fn may_be_ruler(&self, row: &Row) -> bool {
        let dash = Symbol::of('-');
        (&row.role, row.style) == (&Role::Faint, Style::Table(b'|'))
            && row.cells.iter().any(|cell| cell.symbol == dash)
            && !self.fillers.contains(&dash)
    }

    /// Whether a line is a row of the same board.
    pub fn admits(&self, row: &Row) -> bool {
        if row.role != Role::Faint {
            return true;
        }
        let is_as_long = row.cells.len() == self.length;
        let looks_alike = match row.cells.iter().rfind(|cell| cell.symbol != Symbol::BLANK) {
            None => self.empties <= FALSE_EMPTIES,
            Some(cell) if self.fillers.contains(&cell.symbol) => {
                is_as_long || row.style != Style::Packed
            }
            Some(cell) => {
                is_as_long && self.empties == 0 && !self.is_clear() && cell.symbol != Symbol::BORDER
            }
        };
        row.style == self.style && looks_alike
    }
}

#[derive(Clone, Debug)]
pub struct Shape {
    pub anchor: Anchor,
    /// Whether a blank cell is an empty point, and not padding.
    pub has_blank_points: bool,
    is_open: bool,
    has_comment_mark: bool,
    /// Whether there are labels on the left, and on the right.
    pub labels: [bool; 2],
    pub width: usize,
    /// The gap between two rows. A wider one is a break.
    pub spacing: u8,
}

impl Shape {
    /// `size` is what the column labels or the caller say.
    pub fn of(anchor: Anchor, rows: &[&Row], size: Option<usize>, lexicon: &Lexicon) -> Shape {
        let count = |wanted: &[Kind]| {
            let cells = rows.iter().flat_map(|row| &row.cells);
            cells
                .filter(|cell| wanted.contains(&lexicon.kind(cell.symbol)))
                .take(FALSE_EMPTIES + 1)
                .count()
        };
        let is_written = count(&[Kind::Empty, Kind::Filler]) > FALSE_EMPTIES;
        let mut shape = Shape {
            has_blank_points: matches!(anchor.style, Style::Table(_)) && !is_written,
            anchor,
            is_open: rows.iter().any(|row| row.is_open),
            has_comment_mark: false,
            labels: [false; 2],
            width: 0,
            spacing: rows.iter().skip(1).map(|row| row.gap).min().unwrap_or(0),
        };
        let cut = |shape: &Shape| {
            Vec::from_iter(rows.iter().map(|row| {
                let mut cells = row.cells.clone();
                shape.keep_points(&mut cells, row.style);
                cells
            }))
        };
        let mut cut_rows = cut(&shape);
        let is_mark = |mark: Symbol| {
            cut_rows.iter().all(|row| row.first().is_some_and(|first| first.symbol == mark))
                && cut_rows.iter().flatten().filter(|cell| cell.symbol == mark).count()
                    < cut_rows.iter().flatten().count() / 3
        };
        if is_mark(Symbol::of('#')) || is_mark(Symbol::of('*')) {
            shape.has_comment_mark = true;
            cut_rows = cut(&shape);
        }
        let are_labels = |end: fn(&[Cell]) -> Option<&Cell>| {
            let column = Vec::from_iter(cut_rows.iter().filter_map(|row| Some(end(row)?.symbol)));
            let steps =
                |way| column.windows(2).filter(|pair| step(pair[0], pair[1]) == Some(way)).count();
            column.iter().any(|&label| lexicon.kind(label) == Kind::Strange)
                && steps(1).max(steps(-1)) >= 2
        };
        shape.labels = [are_labels(<[Cell]>::first), are_labels(<[Cell]>::last)];
        let votes = |length: usize| cut_rows.iter().filter(|row| row.len() == length).count();
        let length = cut_rows.iter().map(Vec::len).max_by_key(|&length| (votes(length), length));
        shape.width =
            length.unwrap_or(0).saturating_sub(shape.labels.iter().filter(|&&has| has).count());
        if let Some(size) = size.filter(|&size| shape.has_blank_points && size + 1 == shape.width) {
            shape.width = size;
        }
        shape
    }

    fn keep_points(&self, cells: &mut Vec<Cell>, style: Style) {
        if !self.has_blank_points && matches!(style, Style::Table(_)) {
            cells.retain(|cell| cell.symbol != Symbol::BLANK);
        }
        let has_bars = self.has_blank_points && style == Style::Table(b'|') && !self.is_open;
        let is_margin = |cell: &Cell| has_bars && cell.symbol == Symbol::BLANK;
        cells.pop_if(|last| is_margin(last));
        let left =
            usize::from(cells.first().is_some_and(is_margin)) + usize::from(self.has_comment_mark);
        if left > 0 {
            cells.drain(..left.min(cells.len()));
        }
    }

    /// Leaves a row only its points, and returns its labels.
    pub fn trim(&self, row: &mut Row) -> [Option<Cell>; 2] {
        self.keep_points(&mut row.cells, row.style);
        let left = (self.labels[0] && !row.cells.is_empty()).then(|| row.cells.remove(0));
        let right = row.cells.pop_if(|_| self.labels[1]);
        // A separator after the last cell.
        if row.cells.len() == self.width + 1
            && self.anchor.length > self.width + usize::from(self.labels[0])
        {
            row.cells
                .pop_if(|last| last.symbol == Symbol::BLANK && row.style != Style::Table(b'|'));
        }
        [left, right]
    }
}
