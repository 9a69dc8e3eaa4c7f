//! A board kept as rows, columns and diagonals, so that a move looks only at its own four lines.

use std::ops::Range;

use crate::{Board, Color, Direction, LineStatus, Point, Size, rule::Terms};

/// How far a [`Window`] sees on each side of its centre.
pub(crate) const REACH: i32 = 5;
/// The bit of a [`Window`]'s centre.
pub(crate) const CENTRE: u32 = 1 << REACH;
const WINDOW_MASK: u32 = (1 << (2 * REACH + 1)) - 1;

const SIDE: usize = Size::MAX.side();
const DIAGONALS: usize = 2 * SIDE - 1;
const LINES: usize = 2 * SIDE + 2 * DIAGONALS;

/// Eleven points of a line. Bit `REACH + n` is the point `n` steps from the centre.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Window {
    pub own: u32,
    /// The opponent's stones, and whatever is off the board.
    pub blocked: u32,
}

/// A whole row, column or diagonal, as one colour sees it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Track {
    pub own: u32,
    pub opponent: u32,
    pub on_board: u32,
}

impl Track {
    /// Whether an own stone on this bit is part of a winning line.
    #[inline(always)]
    pub fn wins(self, bit: u8, terms: Terms) -> bool {
        // One up, so that there is a bit before the first point.
        let (own, opponent, bit) =
            ((self.own | 1 << bit) << 1, self.opponent << 1, u32::from(bit) + 1);
        let (before, after) =
            (bit - (own << (31 - bit)).leading_ones(), bit + (own >> bit).trailing_ones());
        let enclosed = opponent >> before & opponent >> after & 1 != 0;
        terms.status((after - before - 1) as u8, enclosed) == Some(LineStatus::Wins)
    }
}

/// The unbroken run of `own` bits that holds the centre.
pub(crate) const fn run_through_centre(own: u32) -> u32 {
    let mut run = CENTRE;
    loop {
        let grown = run | (run << 1 | run >> 1) & own;
        if grown == run {
            return run;
        }
        run = grown;
    }
}

/// How many steps from the centre each bit of a window lies.
#[inline(always)]
pub(crate) fn steps(mut bits: u32) -> impl Iterator<Item = i32> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as i32 - REACH);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// The points that the bits of a window around `centre` stand for.
pub(crate) fn points(centre: Point, direction: Direction, bits: u32) -> Vec<Point> {
    steps(bits).map(|steps| centre.step_unchecked(direction, steps)).collect()
}

#[derive(Clone, Debug)]
pub(crate) struct Lines {
    stones: [[u32; LINES]; 2],
    on_board: &'static [u32; LINES],
}

/// The index of a point's line, and its bit there.
#[inline(always)]
const fn locate(point: Point, direction: Direction) -> (usize, u8) {
    let (row, col) = (point.row as usize, point.col as usize);
    match direction {
        Direction::Horizontal => (row, point.col),
        Direction::Vertical => (SIDE + col, point.row),
        Direction::Diagonal => (3 * SIDE - 1 + row - col, point.col),
        Direction::AntiDiagonal => (2 * SIDE + DIAGONALS + row + col, point.col),
    }
}

impl Lines {
    #[inline]
    pub fn new(size: Size) -> Lines {
        Lines { stones: [[0; LINES]; 2], on_board: &ON_BOARD[size.side() - Size::MIN.side()] }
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

    /// The whole line through `point`, and the point's bit in it. A step along the line is one bit up.
    #[inline(always)]
    pub fn track(&self, point: Point, direction: Direction, color: Color) -> (Track, u8) {
        let (line, bit) = locate(point, direction);
        (self.track_at(line, color), bit)
    }

    #[inline(always)]
    pub fn track_at(&self, line: usize, color: Color) -> Track {
        let [own, opponent] = [color, !color].map(|color| self.stones[color.index()][line]);
        Track { own, opponent, on_board: self.on_board[line] }
    }

    /// The lines of one direction that are long enough for a five, for [`Lines::track_at`].
    #[inline(always)]
    pub fn long_lines(size: Size, direction: Direction) -> Range<usize> {
        let (last, fifth) = (size.get() - 1, size.get() - 5);
        let (first, last) = match direction {
            Direction::Horizontal | Direction::Vertical => ((0, 0), (last, last)),
            Direction::Diagonal => ((0, fifth), (fifth, 0)),
            Direction::AntiDiagonal => ((4, 0), (last, fifth)),
        };
        let line = |(row, col)| locate(Point::new(row, col), direction).0;
        line(first)..line(last) + 1
    }

    /// The point that a bit of a line stands for.
    #[inline(always)]
    pub const fn point_at(line: usize, direction: Direction, bit: u8) -> Point {
        match direction {
            Direction::Horizontal => Point::new(line as u8, bit),
            Direction::Vertical => Point::new(bit, (line - SIDE) as u8),
            Direction::Diagonal => Point::new((line + bit as usize + 1 - 3 * SIDE) as u8, bit),
            Direction::AntiDiagonal => Point::new((line - 2 * SIDE - DIAGONALS) as u8 - bit, bit),
        }
    }

    #[inline(always)]
    pub fn window(&self, point: Point, direction: Direction, color: Color) -> Window {
        let (line, bit) = locate(point, direction);
        let open = self.on_board[line] & !self.stones[(!color).index()][line];
        Window {
            own: self.stones_around(point, direction, color),
            blocked: !(open << REACH >> bit) & WINDOW_MASK,
        }
    }
}

/// For each size from the smallest, the bits of each line that are on the board.
static ON_BOARD: [[u32; LINES]; SIDE + 1 - Size::MIN.side()] = {
    let mut masks = [[0; LINES]; SIDE + 1 - Size::MIN.side()];
    let mut index = 0;
    while index < masks.len() {
        let side = Size::MIN.side() + index;
        let mut at = 0;
        while at < 4 * side * side {
            let point = Point::new((at / 4 / side) as u8, (at / 4 % side) as u8);
            let (line, bit) = locate(point, Direction::ALL[at % 4]);
            masks[index][line] |= 1 << bit;
            at += 1;
        }
        index += 1;
    }
    masks
};
