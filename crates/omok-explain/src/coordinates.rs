use std::{error::Error, fmt, str::FromStr};

use omok::{Labels, Point, Size};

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
    type Err = ParseCoordinatesError;

    fn from_str(name: &str) -> Result<Coordinates, ParseCoordinatesError> {
        let found = Coordinates::ALL.iter().find(|kind| kind.name().eq_ignore_ascii_case(name));
        found.copied().ok_or_else(|| ParseCoordinatesError(name.to_owned()))
    }
}

/// A name that no [`Coordinates`] has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseCoordinatesError(String);

impl fmt::Display for ParseCoordinatesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} is not a kind of coordinates; use notation or row-col", self.0)
    }
}

impl Error for ParseCoordinatesError {}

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
