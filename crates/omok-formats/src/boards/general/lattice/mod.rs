//! Stage 6: finds the square that rows make, and sets their labels and frames aside.
//!
//! A first row does not show whether its first `1` is a stone or a label, or whether `,,,,` is a row.
//! So every [`Shape`] is tried side by side, and later rows rule out all but one.

mod draft;
mod shape;
mod square;

use self::draft::Draft;
pub use self::{
    shape::Empties,
    square::{Cell, Lattice},
};
use super::{
    labels::Sequence,
    role::{Role, Row},
    symbol::Symbols,
};
use crate::boards::BoardError;

/// What the last board says about the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Habit {
    /// How it showed its empty points, and its side.
    layout: Option<(Empties, usize)>,
    was_one_line: bool,
    /// Whether it was a ruled table whose bottom border is yet to come.
    border_is_due: bool,
}

/// A complete lattice, and what the lines after it must confirm.
#[derive(Debug)]
pub struct Found<'a> {
    pub lattice: Lattice<'a>,
    /// Whether a blank line stood between every two rows.
    pub is_spaced: bool,
    /// Whether its first rows also made a smaller board.
    pub is_ambiguous: bool,
    /// If a blank line stood in an odd place, the error for a board that ended there.
    pub odd_gap: Option<BoardError>,
}

/// Rows that make no lattice, and the likeliest reading of them.
#[derive(Debug)]
pub struct Broken<'a> {
    pub error: BoardError,
    /// Its cells may hold the real fault.
    pub part: Option<Lattice<'a>>,
}

#[derive(Debug)]
pub struct Finder {
    pub habit: Habit,
    draft: Draft,
    /// The labels above the next board.
    heading: Option<Sequence>,
}

impl Finder {
    /// `stones` are the symbols that the caller gave for them.
    pub fn new(stones: Symbols, habit: Habit) -> Finder {
        Finder { habit, draft: Draft::new(stones), heading: None }
    }

    pub fn is_idle(&self) -> bool {
        !self.draft.is_open() && self.heading.is_none()
    }

    /// The number and the length of the rows so far, unless they may all be layout.
    #[inline]
    pub fn rows_under_way(&self) -> Option<(usize, usize)> {
        self.draft.rows_under_way(self.habit)
    }

    /// Forgets labels that belonged to the board above them.
    pub fn drop_heading(&mut self) {
        self.heading = None;
    }

    /// The role that a row has where it stands.
    #[inline]
    pub fn role_of(&self, row: &Row<'_>) -> Role {
        let are_written = matches!(self.habit.layout, Some((Empties::Written, _)));
        match row.role {
            Role::Ruled if self.habit.border_is_due => Role::Border,
            Role::Separators if are_written && !self.draft.is_open() => Role::Gap,
            Role::Uniform if self.draft.is_one_blank_row() && row.piece.text.contains("-|") => {
                Role::Border
            }
            Role::Doubtful if self.draft.has_sure_rows() => Role::Row,
            Role::Doubtful => Role::Prose,
            role => role,
        }
    }

    #[inline]
    pub fn push(&mut self, row: &Row<'_>, role: Role) -> Result<Option<Found<'_>>, Broken<'_>> {
        self.habit.border_is_due &= role == Role::Code;
        match role {
            Role::Code => Ok(None),
            Role::Gap if self.draft.ends_at_gap() => self.end(None),
            Role::Gap => {
                self.draft.note_gap();
                Ok(None)
            }
            Role::Border => {
                self.draft.note_border(row);
                Ok(None)
            }
            Role::Heading(labels) => {
                self.draft.drop_tens(labels);
                self.end(Some(labels))
            }
            Role::Prose | Role::Doubtful => self.end(None),
            Role::Row | Role::Separators | Role::Ruled | Role::Uniform => {
                if !self.draft.push(row, role, self.habit, self.heading) {
                    return Ok(None);
                }
                let heading = self.heading.take();
                self.draft.conclude(&mut self.habit, heading).map(Some)
            }
        }
    }

    /// Ends the rows so far. `next` are the labels that end them.
    pub fn end(&mut self, next: Option<Sequence>) -> Result<Option<Found<'_>>, Broken<'_>> {
        let heading = std::mem::replace(&mut self.heading, next);
        if self.draft.end(self.habit, heading) {
            self.draft.conclude(&mut self.habit, heading).map(Some)
        } else {
            Ok(None)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::boards::general::testing::lattice;

    /// The first row's cells with `~` for a blank, and whether rows and columns have labels.
    fn first_row(text: &str) -> Result<(String, bool, bool), String> {
        lattice(text, &Default::default(), |lattice| {
            let cells = lattice.cells().take(lattice.side());
            let spell = |cell: Cell<'_>| {
                if cell.token.is_written() { cell.spelling().to_owned() } else { "~".into() }
            };
            Ok((
                cells.map(spell).collect(),
                lattice.margins().rows.is_some(),
                lattice.margins().cols.is_some(),
            ))
        })
    }

    #[test]
    fn labels_and_frames_are_set_aside() {
        let rows = String::from_iter((0..5).map(|row| format!("{row} | 0 1 0 0 2 |\n")));
        let text = format!("    a b c d e\n  +-----------+\n{rows}");
        assert_eq!(first_row(&text), Ok(("01002".into(), true, true)));
    }

    #[test]
    fn later_rows_tell_what_the_first_was() {
        for (first, other, cells) in [
            ("-----", "--x--", "-----"),
            ("-----------\n-x---", "-----", "~x~~~"),
            (",,,,", "x,,,,", "~~~~~"),
            (",x,,,,", ",,,,,", "~x~~~"),
            ("   | x |   |   |", "   |   |   |   | o", "~x~~~"),
            ("+-+-+-+-+", "+-x-+-+-+", "+++++"),
        ] {
            let text = format!("{first}\n{}", format!("{other}\n").repeat(4));
            let found = first_row(&text).map(|found| found.0.replace('-', "~"));
            assert_eq!(found, Ok(cells.replace('-', "~")), "{text}");
        }
    }

    #[test]
    fn boards_side_by_side_make_no_lattice() {
        for (row, rows) in [("0 0 0 0 0   0 0 0 0 0\n", 10), ("0 0 0 0 0 0 0 0 0 0\n", 5)] {
            assert!(first_row(&row.repeat(rows)).unwrap_err().contains("side by side"));
        }
        assert!(first_row(&"00000 00000 00000\n".repeat(15)).is_ok());
    }
}
