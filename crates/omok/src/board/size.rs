use std::{error::Error, fmt, str::FromStr};

use crate::Point;

/// The side of a square board, from 5 to 26.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "usize")
)]
pub struct Size(u8);

impl Size {
    /// 5x5, the smallest board that can hold a five.
    pub const MIN: Size = Size(5);
    /// 26x26, the largest board whose columns have letters.
    pub const MAX: Size = Size(26);
    /// 15x15, the board of Renju and of most tournaments.
    pub const FIFTEEN: Size = Size(15);
    /// 19x19, the board of Baekjoon problem 2615.
    pub const NINETEEN: Size = Size(19);

    /// The size with this many points on a side.
    ///
    /// # Errors
    ///
    /// If `side` is not from 5 to 26.
    pub fn new(side: usize) -> Result<Size, SizeError> {
        match u8::try_from(side) {
            Ok(side) if (Size::MIN.0..=Size::MAX.0).contains(&side) => Ok(Size(side)),
            _ => Err(SizeError(side.to_string())),
        }
    }

    /// Every size, from the smallest.
    pub fn all() -> impl Iterator<Item = Size> {
        (Size::MIN.0..=Size::MAX.0).map(Size)
    }

    /// The number of points on a side.
    #[inline]
    pub const fn get(self) -> u8 {
        self.0
    }

    /// The number of points on the board.
    #[inline]
    pub const fn area(self) -> usize {
        self.0 as usize * self.0 as usize
    }

    /// Whether the point is on the board.
    #[inline]
    pub const fn contains(self, point: Point) -> bool {
        point.row < self.0 && point.col < self.0
    }

    /// Every point, in reading order.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.0).flat_map(move |row| (0..self.0).map(move |col| Point::new(row, col)))
    }

    #[inline]
    pub(crate) const fn side(self) -> usize {
        self.0 as usize
    }

    /// One bit for each column.
    #[inline]
    pub(crate) const fn row_mask(self) -> u32 {
        (1 << self.0) - 1
    }
}

impl TryFrom<usize> for Size {
    type Error = SizeError;

    fn try_from(side: usize) -> Result<Size, SizeError> {
        Size::new(side)
    }
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Size, SizeError> {
        Size::new(text.parse().map_err(|_| SizeError(format!("{text:?}")))?)
    }
}

/// Shows the side alone, as in `15`.
impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A board size that is not from 5 to 26.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SizeError(String);

impl fmt::Display for SizeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a board has {} to {} points on a side, not {}", Size::MIN, Size::MAX, self.0)
    }
}

impl Error for SizeError {}
