//! Where stones can stand, and where they do. This layer knows no rule.

mod color;
mod direction;
mod labels;
mod point;
mod point_set;
mod size;
mod symmetry;

use std::{error::Error, fmt};

pub use color::Color;
pub use direction::Direction;
pub use labels::Labels;
pub use point::{Notation, NotationError, Point};
pub(crate) use point_set::{BLOCK, flags};
pub use point_set::{PointSet, Points};
pub use size::{Size, SizeError};
pub use symmetry::Symmetry;

/// Stones on a square board. Any arrangement is allowed, whether or not a game could reach it.
///
/// It displays in the format of Baekjoon problem 2615: rows of `0`, `1` and `2`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    stones: [PointSet; 2],
    size: Size,
}

impl Board {
    /// An empty board.
    pub const fn new(size: Size) -> Board {
        Board { stones: [PointSet::EMPTY; 2], size }
    }

    /// The cells in reading order: 0 for empty, 1 for Black and 2 for White.
    pub fn to_cells(&self) -> Vec<u8> {
        let mut cells = vec![0; self.size.area()];
        for color in Color::ALL {
            for point in self.stones(color) {
                cells[point.index_unchecked(self.size)] = color.number();
            }
        }
        cells
    }

    /// The board's size.
    #[inline]
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The stone on a point; `None` if it is empty or off the board.
    #[inline]
    pub fn get(&self, point: Point) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| self.stones(color).contains(point))
    }

    /// Puts a stone on a point or, with `None`, clears it. Whatever was there is replaced.
    ///
    /// # Errors
    ///
    /// If the point is off the board.
    pub fn set(&mut self, point: Point, stone: Option<Color>) -> Result<(), OffBoardError> {
        if !self.size.contains(point) {
            return Err(OffBoardError { point, size: self.size });
        }
        self.clear(point);
        if let Some(color) = stone {
            self.place(point, color);
        }
        Ok(())
    }

    /// The points that hold this colour's stones.
    #[inline]
    pub const fn stones(&self, color: Color) -> &PointSet {
        &self.stones[color.index()]
    }

    /// The points that hold a stone.
    pub fn occupied(&self) -> PointSet {
        self.stones[0] | self.stones[1]
    }

    /// The points that hold no stone.
    pub fn empty_points(&self) -> PointSet {
        PointSet::full(self.size) - self.occupied()
    }

    /// Whose turn it is if the colours took turns: White's if Black has more stones, else Black's.
    pub fn turn_by_count(&self) -> Color {
        let [black, white] = &self.stones;
        if black.len() > white.len() { Color::White } else { Color::Black }
    }

    /// Black's stones and White's, for a caller who keeps them apart and on the board.
    #[inline]
    pub(crate) const fn stones_mut(&mut self) -> &mut [PointSet; 2] {
        &mut self.stones
    }

    /// Puts a stone on a point that is known to be empty and on the board.
    #[inline]
    pub(crate) fn place(&mut self, point: Point, color: Color) {
        self.stones[color.index()].insert_unchecked(point);
    }

    pub(crate) fn clear(&mut self, point: Point) {
        for stones in &mut self.stones {
            stones.remove_unchecked(point);
        }
    }

    fn cell(&self, point: Point) -> u8 {
        self.get(point).map_or(0, Color::number)
    }

    /// The line that a diagram of `X` and `O` needs beneath it, if the numbers of stones would make a
    /// reader doubt that `X` is Black.
    pub fn legend(&self) -> Option<&'static str> {
        let [black, white] = Color::ALL.map(|color| self.stones(color).len());
        (white == black + 1 || 2 * black.max(white) > self.size.area() + 1)
            .then_some("X Black   O White")
    }

    /// The symbols are those for empty, Black and White.
    fn write_rows(&self, f: &mut fmt::Formatter<'_>, symbols: [char; 3]) -> fmt::Result {
        let mut text = String::with_capacity(2 * self.size.area());
        for point in self.size.points() {
            text.push(symbols[usize::from(self.cell(point))]);
            text.push(if point.col + 1 == self.size.get() { '\n' } else { ' ' });
        }
        f.write_str(&text)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_rows(f, ['0', '1', '2'])
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Board {0}x{0}", self.size)?;
        self.write_rows(f, ['.', 'x', 'o'])
    }
}

/// A point beyond the edge of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OffBoardError {
    pub(crate) point: Point,
    pub(crate) size: Size,
}

impl fmt::Display for OffBoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} is off the {size}x{size} board",
            self.point.notation(self.size),
            size = self.size
        )
    }
}

impl Error for OffBoardError {}
