use std::{error::Error, fmt, str::FromStr};

use omok::{Point, Size};

/// How diagrams and words name rows, columns and points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Coordinates {
    /// The players' `h8`: letters from the left, numbers from the bottom.
    #[default]
    Notation,
    /// `(3, 2)`: row, then column, from 1 at the top left, as in Baekjoon problem 2615.
    RowCol,
}

impl Coordinates {
    /// Every kind. Later versions may add more.
    pub const ALL: &[Coordinates] = &[Coordinates::Notation, Coordinates::RowCol];

    /// `"notation"` or `"row-col"`, which [`FromStr`] accepts.
    pub const fn name(self) -> &'static str {
        match self {
            Coordinates::Notation => "notation",
            Coordinates::RowCol => "row-col",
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

/// The names of one board's rows, columns and points.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Names {
    pub coordinates: Coordinates,
    pub size: Size,
}

impl Names {
    pub fn row(self, row: u8) -> String {
        match self.coordinates {
            Coordinates::Notation => self.size.get() - row,
            Coordinates::RowCol => row + 1,
        }
        .to_string()
    }

    pub fn col(self, col: u8) -> String {
        match self.coordinates {
            Coordinates::Notation => char::from(b'a' + col).to_string(),
            Coordinates::RowCol => (col + 1).to_string(),
        }
    }

    pub fn point(self, point: Point) -> String {
        match self.coordinates {
            Coordinates::Notation => point.notation(self.size).to_string(),
            Coordinates::RowCol => format!("({}, {})", self.row(point.row), self.col(point.col)),
        }
    }

    pub fn join(self, points: &[Point], separator: &str) -> String {
        points.iter().map(|&point| self.point(point)).collect::<Vec<_>>().join(separator)
    }
}
