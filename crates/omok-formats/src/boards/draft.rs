//! The rows of one board, checked as they come.

use omok::Size;

use super::{
    alphabet::{Alphabet, Refusal, Seen},
    labels::Axis,
    row::{Row, Style},
    shape::Shape,
    symbol::{Lexicon, Symbol},
};
use crate::{
    cause::{BoardCause, excerpt},
    error::ReadError,
};

#[derive(Debug)]
pub struct Draft {
    pub size: Size,
    /// `None` for a board on one line.
    pub shape: Option<Shape>,
    pub rows: Vec<Row>,
    pub row_labels: [Axis; 2],
    pub column_labels: Option<Axis>,
    /// How many rows come before the first break among them.
    pub first_break: Option<usize>,
}

pub fn fault(row: &Row, cause: BoardCause) -> ReadError {
    ReadError::at(row.line, cause).quoting(&row.text)
}

impl Draft {
    pub fn new(side: usize, shape: Option<Shape>, first: &Row) -> Result<Draft, ReadError> {
        let cells = if shape.is_some() { side } else { first.cells.len() };
        let size = Size::new(side).ok().filter(|_| shape.is_some() || first.is_square());
        let size = size.ok_or_else(|| fault(first, BoardCause::Width(cells)))?;
        let (row_labels, column_labels) = Default::default();
        Ok(Draft {
            size,
            shape,
            rows: Vec::with_capacity(side),
            row_labels,
            column_labels,
            first_break: None,
        })
    }

    pub fn is_complete(&self) -> bool {
        self.shape.is_none() || self.rows.len() == usize::from(self.size.get())
    }

    pub fn push(&mut self, mut row: Row) -> Result<(), ReadError> {
        if row.cells.iter().any(|cell| cell.symbol == Symbol::of('…')) {
            return Err(fault(&row, BoardCause::Shortened));
        }
        if let Some(shape) = &self.shape {
            let follows_break = !self.rows.is_empty() && row.gap > shape.spacing;
            self.first_break = self.first_break.or(follows_break.then_some(self.rows.len()));
            let labels = shape.trim(&mut row);
            let mut sides = self.row_labels.iter_mut().zip(labels);
            let stray =
                sides.find_map(|(axis, label)| label.filter(|label| !axis.push(label.symbol)));
            let (found, wanted) = (row.cells.len(), shape.width);
            let cause = match (row.word.filter(|_| found < wanted), stray) {
                (Some(word), _) => {
                    Some(BoardCause::Cell { position: found + 1, cell: excerpt(row.word_at(word)) })
                }
                _ if found != wanted => Some(BoardCause::RowLength { found, wanted }),
                (_, label) => label.map(|label| BoardCause::Label(excerpt(row.word_at(label.at)))),
            };
            cause.map_or(Ok(()), |cause| Err(fault(&row, cause)))?;
        }
        self.rows.push(row);
        Ok(())
    }

    /// The error of a board that ends after so many of its rows.
    pub fn too_few_rows(&self, rows: usize) -> ReadError {
        let ends_blank =
            |row: &Row| row.cells.last().is_some_and(|last| last.symbol == Symbol::BLANK);
        let cause = if rows + 1 == usize::from(self.size.get())
            && self.rows[..rows].iter().all(ends_blank)
        {
            BoardCause::LastColumnBlank { rows }
        } else {
            BoardCause::Rows { found: rows as u64, size: self.size, first_line: self.rows[0].line }
        };
        fault(&self.rows[rows - 1], cause)
    }

    pub fn row_labels(&self) -> Option<&Axis> {
        self.row_labels.iter().find(|axis| axis.len() > 0)
    }

    /// Appends the value of each cell.
    pub fn read(
        &self,
        alphabet: &mut Alphabet,
        lexicon: &Lexicon,
        cells: &mut Vec<u8>,
    ) -> Result<Vec<Seen>, ReadError> {
        if self.row_labels().is_some_and(|labels| !labels.is_whole()) {
            return Err(fault(&self.rows[0], BoardCause::PartOfBoard));
        }
        let mut symbols = Vec::with_capacity(self.size.area());
        self.rows.iter().for_each(|row| symbols.extend(row.cells.iter().map(|cell| cell.symbol)));
        // omok's own diagrams have labels on two sides, and room for brackets between the points.
        let is_own = self.row_labels().is_some()
            && self.column_labels.is_some()
            && self.rows.iter().all(|row| {
                row.text.len() >= 3 * row.cells.len()
                    && !matches!(row.style, Style::Table(b'\t' | b','))
            });
        alphabet.read((&symbols, self.size), is_own, lexicon, cells).map_err(
            |refusal| match refusal {
                Refusal::Doubt(cause) => ReadError::at(self.rows[0].line, cause),
                Refusal::Cell(index) => {
                    let width = self.rows[0].cells.len();
                    let (row, position) = (&self.rows[index / width], index % width);
                    let cell = row.cells[position];
                    let text = if row.style == Style::Packed {
                        &cell.symbol.to_string()
                    } else {
                        row.word_at(cell.at)
                    };
                    fault(row, BoardCause::Cell { position: position + 1, cell: excerpt(text) })
                }
            },
        )
    }
}
