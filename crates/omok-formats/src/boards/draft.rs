//! The board being read, in every [`Reading`] that is still possible.

use super::{
    error::{BoardError, Fault},
    reading::{Empties, Failure, Reading},
    role::Role,
    tokens::Tokens,
};

#[derive(Debug)]
pub(super) struct Draft {
    readings: Vec<Reading>,
    best_failure: Option<Failure>,
    last: (u64, String),
    pub rows: usize,
    pub is_ruled: bool,
    /// For each blank line between two rows, how many rows came before, and the last of them.
    gaps: Vec<(usize, u64, String)>,
}

impl Draft {
    pub fn new() -> Draft {
        Draft {
            readings: Reading::all().collect(),
            best_failure: None,
            last: (0, String::new()),
            rows: 0,
            is_ruled: false,
            gaps: Vec::new(),
        }
    }

    /// Whether all so far is layout, such as a table's border, in a file that shows its empty
    /// points this way.
    pub fn is_layout(&self, empties: Option<Empties>) -> bool {
        let empties = empties.unwrap_or(Empties::Written);
        self.readings.iter().any(|reading| reading.empties == empties && reading.rows() == 0)
    }

    pub fn push(
        &mut self,
        line: u64,
        tokens: &Tokens,
        role: Role,
    ) -> Result<Option<Reading>, BoardError> {
        self.readings.retain_mut(|reading| match reading.push(line, tokens, role) {
            Ok(()) => true,
            Err(failure) => {
                if self.best_failure.as_ref().is_none_or(|best| failure.merit > best.merit) {
                    self.best_failure = Some(failure);
                }
                false
            }
        });
        self.rows += usize::from(role == Role::Row);
        self.is_ruled |= role == Role::Ruled;
        self.last.0 = line;
        tokens.text().clone_into(&mut self.last.1);

        // A block of stones amid blank cells is no small board of its own.
        let unfinished =
            |reading: &Reading| reading.empties != Empties::Written && !reading.is_complete();
        if self.readings.iter().any(unfinished) {
            self.readings.retain(|reading| {
                !reading.is_complete()
                    || reading.has_written_empty()
                    || reading.empties != Empties::Written
            });
        }
        match self.readings.iter().position(Reading::is_complete) {
            Some(index) => Ok(Some(self.readings.swap_remove(index))),
            None if self.readings.is_empty() => {
                Err(self.best_failure.take().expect("every reading failed").into_error())
            }
            None => Ok(None),
        }
    }

    pub fn note_gap(&mut self) {
        if self.rows > 0 && self.gaps.last().is_none_or(|gap| gap.0 < self.rows) {
            self.gaps.push((self.rows, self.last.0, self.last.1.clone()));
        }
    }

    /// The error for `reading` if the first blank line among its rows ended the board. Blank lines
    /// between all its rows are only spacing.
    pub fn error_at_odd_gap(&self, reading: &Reading) -> Option<BoardError> {
        let (rows, line, text) = self.gaps.first().filter(|_| self.gaps.len() + 1 < self.rows)?;
        Some(reading.missing_rows(*rows)?.at(*line, text))
    }

    /// The error for a board that stops here.
    pub fn cut_short(self) -> BoardError {
        let likeliest = self.readings.iter().rev().max_by_key(|reading| reading.merit());
        let missing = likeliest
            .and_then(|reading| Some((reading.merit(), reading.missing_rows(reading.rows())?)));
        match (missing, self.best_failure) {
            (Some((merit, _)), Some(failure)) if failure.merit > merit => failure.into_error(),
            (Some((_, fault)), _) => fault.at(self.last.0, &self.last.1),
            (None, failure) => failure.map_or(Fault::NoBoard.anywhere(), Failure::into_error),
        }
    }
}
