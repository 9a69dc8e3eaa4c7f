//! A board kept as rows, columns and diagonals, so that a move looks only at its own four lines.

use crate::{Board, Color, Direction, Point, Size};

/// How far a [`Window`] sees on each side of its centre.
pub(crate) const REACH: i32 = 5;
/// The bit of a [`Window`]'s centre.
pub(crate) const CENTRE: u32 = 1 << REACH;
const WINDOW_MASK: u32 = (1 << (2 * REACH + 1)) - 1;

const SIDE: usize = Size::MAX.side();
const DIAGONALS: usize = 2 * SIDE - 1;

/// Eleven points of a line. Bit `REACH + n` is the point `n` steps from the centre.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Window {
    pub own: u32,
    /// The opponent's stones, and whatever is off the board.
    pub blocked: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Lines {
    stones: [[u32; 2 * SIDE + 2 * DIAGONALS]; 2],
    size: Size,
}

/// The index of a point's line, and its bit there.
#[inline(always)]
fn locate(point: Point, direction: Direction) -> (usize, u8) {
    let (row, col) = (usize::from(point.row), usize::from(point.col));
    match direction {
        Direction::Horizontal => (row, point.col),
        Direction::Vertical => (SIDE + col, point.row),
        Direction::Diagonal => (3 * SIDE - 1 + row - col, point.col),
        Direction::AntiDiagonal => (2 * SIDE + DIAGONALS + row + col, point.col),
    }
}

impl Lines {
    #[inline]
    pub const fn new(size: Size) -> Lines {
        Lines { stones: [[0; 2 * SIDE + 2 * DIAGONALS]; 2], size }
    }

    #[inline]
    pub fn of(board: &Board) -> Lines {
        let mut lines = Lines::new(board.size());
        for color in Color::ALL {
            for point in board.stones(color) {
                lines.toggle(point, color);
            }
        }
        lines
    }

    /// Adds a stone, or takes it away again.
    #[inline(always)]
    pub fn toggle(&mut self, point: Point, color: Color) {
        for direction in Direction::ALL {
            let (line, bit) = locate(point, direction);
            self.stones[color.index()][line] ^= 1 << bit;
        }
    }

    /// One colour's stones around `point`, laid out as in a [`Window`].
    #[inline(always)]
    pub fn stones_around(&self, point: Point, direction: Direction, color: Color) -> u32 {
        let (line, bit) = locate(point, direction);
        self.stones[color.index()][line] << REACH >> bit & WINDOW_MASK
    }

    #[inline(always)]
    pub fn window(&self, point: Point, direction: Direction, color: Color) -> Window {
        let last = self.size.get() - 1;
        let (above, below, left, right) =
            (point.row, last - point.row, point.col, last - point.col);
        let (before, after) = match direction {
            Direction::Horizontal => (left, right),
            Direction::Vertical => (above, below),
            Direction::Diagonal => (left.min(above), right.min(below)),
            Direction::AntiDiagonal => (left.min(below), right.min(above)),
        };
        let off_board = (CENTRE - 1) >> before | u32::MAX << (REACH + 1) << after;
        Window {
            own: self.stones_around(point, direction, color),
            blocked: (self.stones_around(point, direction, !color) | off_board) & WINDOW_MASK,
        }
    }
}
