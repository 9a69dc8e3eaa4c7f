//! Stage 5: takes the count of the boards off the front of the input, and checks it at the end.

use super::{
    SHORTEST_ROW,
    role::{Role, Row},
    symbol::Symbols,
    text::{Setting, Sheet},
};
use crate::boards::error::{BoardError, Fault};

/// The most digits of a count. A longer number can only be a packed row or a heading.
const MOST_DIGITS: usize = 10;

#[derive(Debug, Default)]
pub struct Count {
    /// Whether a count can no longer come.
    is_closed: bool,
    /// The number, and its line's number and text.
    promised: Option<(u64, u64, String)>,
    /// `10000` is a packed row too, which only the next row can tell. Blank lines wait with it.
    undecided: Sheet,
}

impl Count {
    /// For input whose start has been read already.
    pub fn closed() -> Count {
        Count { is_closed: true, ..Count::default() }
    }

    /// Hands on every row that is not the count.
    #[inline]
    pub fn push(
        &mut self,
        row: &Row<'_>,
        take: &mut impl FnMut(&Row<'_>) -> Result<(), BoardError>,
    ) -> Result<(), BoardError> {
        if !self.is_closed && self.keeps(row) {
            return Ok(());
        }
        if self.undecided.len() > 0 {
            let waiting = std::mem::take(&mut self.undecided);
            let width = waiting.get(0).tokens.len();
            if row.piece.words().any(|word| word.len() == width) {
                self.promised = None;
                waiting.iter().try_for_each(|piece| take(&Row::new(piece)))?;
            }
        }
        take(row)
    }

    fn keeps(&mut self, row: &Row<'_>) -> bool {
        if self.promised.is_none()
            && let Some(number) = number_in(row)
        {
            self.promised = Some((number, row.piece.line, row.piece.text.to_owned()));
            if row.role == Role::Row && row.is_packed() {
                self.undecided.push(&row.piece);
            }
            return true;
        }
        if row.role == Role::Gap && self.undecided.len() > 0 {
            if self.undecided.len() == 1 {
                self.undecided.push(&row.piece);
            }
            return true;
        }
        self.is_closed = matches!(row.role, Role::Row | Role::Separators | Role::Ruled);
        false
    }

    /// Says that a board has been read.
    pub fn close(&mut self) {
        self.is_closed = true;
    }

    pub fn check(&self, found: u64) -> Result<(), BoardError> {
        match self.promised {
            Some((promised, line, ref text)) if promised != found => {
                Err(Fault::Count { promised, found }.at(line, text))
            }
            _ if found == 0 => Err(Fault::NoBoard.anywhere()),
            _ => Ok(()),
        }
    }
}

fn number_in(row: &Row<'_>) -> Option<u64> {
    let mut text = row.piece.text.trim_matches([' ', '"']);
    // A spreadsheet pads the line with separators, but `1,,,,` may be a row.
    if row.role != Role::Row || row.symbols().meets(Symbols::STRANGERS) {
        text = text.trim_matches([' ', '"', ',', ';', '\t']);
    }
    let is_number = text.len() <= MOST_DIGITS && text.bytes().all(|byte| byte.is_ascii_digit());
    let is_row = text.len() >= SHORTEST_ROW && text.starts_with('0');
    let is_heading = matches!(row.role, Role::Heading(_));
    text.parse()
        .ok()
        .filter(|_| row.piece.setting == Setting::Line && is_number && !is_row && !is_heading)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::boards::general::testing::pieces;

    #[test]
    fn a_count_is_told_from_a_first_row() {
        for (text, promised, lines) in [
            ("Title\n3\n0 0 0 0 0\n4", Some(3), &[1, 3, 4][..]),
            ("7,,,,\n0,0,0,0,0", Some(7), &[2]),
            ("10000\n0 0 0 0 0", Some(10000), &[2]),
            ("10000\n\n01000", None, &[1, 2, 3]),
            ("1,,,,", None, &[1]),
        ] {
            let (mut count, mut taken) = (Count::default(), Vec::new());
            let mut take = |row: &Row<'_>| {
                taken.push(row.piece.line);
                Ok(())
            };
            pieces(text, |piece| count.push(&Row::new(piece), &mut take).unwrap());
            assert_eq!((count.promised.map(|count| count.0), &taken[..]), (promised, lines));
        }
    }
}
