use std::str::FromStr;

use omok::{Labels, ParseNameError, Point, Size, one_of};

/// The [`Labels`] that a user can ask for by name, for a board of any size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Coordinates {
    /// The players' `h8`: letters from the left, numbers from the bottom.
    #[default]
    Notation,
    /// `(3, 2)`: row, then column, from 1 at the top left, as in Baekjoon problem 2615.
    RowCol,
}

impl Coordinates {
    /// Every kind.
    pub const ALL: &[Coordinates] = &[Coordinates::Notation, Coordinates::RowCol];

    /// `"notation"` or `"row-col"`, which [`FromStr`] accepts.
    pub const fn name(self) -> &'static str {
        match self {
            Coordinates::Notation => "notation",
            Coordinates::RowCol => "row-col",
        }
    }

    /// The names that they give to a board's rows and columns.
    pub fn labels(self, size: Size) -> Labels {
        match self {
            Coordinates::Notation => Labels::notation(size),
            Coordinates::RowCol => Labels::row_col(size),
        }
    }
}

impl FromStr for Coordinates {
    type Err = ParseNameError;

    fn from_str(name: &str) -> Result<Coordinates, ParseNameError> {
        one_of(name, "a kind of coordinates", Coordinates::ALL, Coordinates::name)
    }
}

/// A board's labels as they stand in a sentence.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Names<'a>(pub &'a Labels);

impl<'a> Names<'a> {
    pub fn row(self, row: u8) -> &'a str {
        self.0.row(row)
    }

    pub fn col(self, col: u8) -> &'a str {
        self.0.col(col)
    }

    pub fn point(self, point: Point) -> String {
        if self.0.is_lettered() {
            self.0.name(point)
        } else {
            format!("({}, {})", self.row(point.row), self.col(point.col))
        }
    }

    pub fn join(self, points: &[Point], separator: &str) -> String {
        points.iter().map(|&point| self.point(point)).collect::<Vec<_>>().join(separator)
    }
}
