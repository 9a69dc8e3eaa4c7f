//! Stage 9: holds a board back while the lines after it could show that it was misread.

use std::collections::VecDeque;

use omok::Size;

use super::{
    labels::{Margins, Sequence},
    role::Role,
};
use crate::boards::{
    BoardWarning,
    error::{BoardError, Fault},
};

/// A board, with all that was found out about it.
#[derive(Debug)]
pub struct Finished {
    pub size: Size,
    pub cells: Vec<u8>,
    pub margins: Margins,
    pub warnings: Vec<BoardWarning>,
}

/// A board whose next lines have not been seen.
#[derive(Debug)]
pub struct Held {
    pub board: Finished,
    pub first_line: u64,
    pub is_spaced: bool,
    pub is_ambiguous: bool,
    /// The error if a row follows at once: a blank line then ended a short board, and the rest was
    /// the start of the next.
    pub odd_gap: Option<BoardError>,
}

#[derive(Debug, Default)]
pub struct Gate {
    held: Option<Held>,
    /// How many rows of the held board's width follow it at once, and the last one's line and text.
    extra: (usize, u64, String),
    pub ready: VecDeque<Finished>,
}

impl Gate {
    pub fn hold(&mut self, held: Held) {
        self.release();
        self.held = Some(held);
    }

    pub fn release(&mut self) {
        self.extra.0 = 0;
        self.ready.extend(self.held.take().map(|held| held.board));
    }

    pub fn is_holding(&self) -> bool {
        self.held.is_some()
    }

    /// Whether nothing that has been seen speaks against the held board.
    pub fn is_content(&self) -> bool {
        self.extra.0 == 0 && self.held.as_ref().is_none_or(|held| held.odd_gap.is_none())
    }

    /// Gives the held board these labels from beneath it, and returns whether they are its own.
    pub fn label(&mut self, labels: Sequence) -> bool {
        let board = self.held.as_mut().map(|held| &mut held.board);
        let board = board.filter(|board| usize::from(board.size.get()) == labels.len());
        board.is_some_and(|board| board.margins.cols.get_or_insert(labels) == &labels)
    }

    /// Sees the role of the next piece, before the lattice stage does.
    #[inline]
    pub fn before(&mut self, role: Role) -> Result<(), BoardError> {
        let Some(held) = self.held.as_mut().filter(|_| role != Role::Code) else { return Ok(()) };
        let is_spaced = held.is_spaced;
        match (held.odd_gap.take(), role) {
            (Some(error), Role::Row) => {
                self.held = None;
                Err(error)
            }
            (_, Role::Gap) if is_spaced => Ok(()),
            (_, Role::Gap | Role::Prose | Role::Heading(_)) if self.extra.0 > 0 => {
                Err(self.refuse())
            }
            _ => Ok(()),
        }
    }

    /// Sees how many rows are under way after a piece, and how long they are.
    #[inline]
    pub fn after(&mut self, role: Role, rows: Option<(usize, usize)>, line: u64, text: &str) {
        let Some(held) = &self.held else { return };
        let side = usize::from(held.board.size.get());
        match rows {
            // From half a board on, they are likelier the next board than a surplus.
            Some((rows, width)) if width == side && (2 * rows < side || held.is_ambiguous) => {
                if rows == self.extra.0 {
                    return;
                }
                (self.extra.0, self.extra.1) = (rows, line);
                text.clone_into(&mut self.extra.2);
            }
            Some(_) => self.release(),
            None if role == Role::Prose || role == Role::Gap && !held.is_spaced => self.release(),
            None if matches!(role, Role::Heading(_)) => self.release(),
            None => {}
        }
    }

    /// The error to report when the rows after the held board stop short, if they are its surplus.
    pub fn surplus(&mut self) -> Option<BoardError> {
        (self.extra.0 > 0).then(|| self.refuse())
    }

    fn refuse(&mut self) -> BoardError {
        let (extra, line, text) = std::mem::take(&mut self.extra);
        let (size, first_line) =
            self.held.take().map_or((Size::MIN, 0), |held| (held.board.size, held.first_line));
        Fault::ExtraRows { found: usize::from(size.get()) + extra, size, first_line }
            .at(line, &text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after_rows(rows: usize) -> Gate {
        let board = Finished {
            size: Size::NINETEEN,
            cells: Vec::new(),
            margins: Margins::default(),
            warnings: Vec::new(),
        };
        let mut gate = Gate::default();
        gate.hold(Held {
            board,
            first_line: 1,
            is_spaced: false,
            is_ambiguous: false,
            odd_gap: None,
        });
        (1..=rows).for_each(|row| gate.after(Role::Row, Some((row, 19)), 19 + row as u64, "0"));
        gate
    }

    #[test]
    fn a_few_more_rows_are_a_surplus_and_many_are_the_next_board() {
        assert!(after_rows(0).is_content());
        let mut gate = after_rows(2);
        let error = gate.before(Role::Gap).unwrap_err().to_string();
        assert!(
            error.starts_with("line 21: the board from line 1 has 21 rows")
                && gate.ready.is_empty()
        );
        let mut gate = after_rows(10);
        assert!(gate.surplus().is_none() && gate.ready.len() == 1);
    }
}
