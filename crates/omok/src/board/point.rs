use std::{error::Error, fmt};

use crate::{Direction, Size};

/// An intersection, counted from 0 at the top left. Points sort in reading order.
///
/// A point does not know its board; whatever takes one checks that it fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Point {
    /// Rows from the top.
    pub row: u8,
    /// Columns from the left.
    pub col: u8,
}

impl Point {
    /// The point in this row and column.
    #[inline]
    pub const fn new(row: u8, col: u8) -> Point {
        Point { row, col }
    }

    /// Reads the players' notation: a letter from the left (`i` included, in either case), then a
    /// number from the bottom.
    ///
    /// ```
    /// use omok::{Point, Size};
    ///
    /// assert_eq!(Point::from_notation("a15", Size::FIFTEEN), Ok(Point::new(0, 0)));
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is not a letter and a number, or names a point off the board.
    pub fn from_notation(text: &str, size: Size) -> Result<Point, NotationError> {
        let error = |off_board| NotationError {
            text: text.to_owned(),
            off_board,
            wanted: "a point; write a letter and a number, as in h8",
        };
        let [letter, digits @ ..] = text.as_bytes() else {
            return Err(error(None));
        };
        if !letter.is_ascii_alphabetic()
            || digits.is_empty()
            || !digits.iter().all(u8::is_ascii_digit)
        {
            return Err(error(None));
        }
        let col = letter.to_ascii_lowercase() - b'a';
        let row = text[1..].parse().ok().and_then(|number| size.get().checked_sub(number));
        row.map(|row| Point::new(row, col))
            .filter(|&point| size.contains(point))
            .ok_or_else(|| error(Some(size)))
    }

    /// The point's place in reading order, `row * size + col`, which bots call an *action*. `None`
    /// if it is off the board.
    #[inline]
    pub const fn index(self, size: Size) -> Option<usize> {
        if size.contains(self) { Some(self.index_unchecked(size)) } else { None }
    }

    /// The point that has this [`index`](Point::index), if the board has one.
    #[inline]
    pub const fn from_index(index: usize, size: Size) -> Option<Point> {
        if index >= size.area() {
            return None;
        }
        // Dividing 16 bits is several times as quick as dividing 64.
        let (index, side) = (index as u16, size.get() as u16);
        Some(Point::new((index / side) as u8, (index % side) as u8))
    }

    #[inline]
    pub(crate) const fn index_unchecked(self, size: Size) -> usize {
        self.row as usize * size.side() + self.col as usize
    }

    /// The point in the players' notation, such as `h8`, for display.
    pub const fn notation(self, size: Size) -> Notation {
        Notation { point: self, size }
    }

    /// The point `steps` further along a line (back, if negative), if it is on the board.
    #[inline]
    pub fn step(self, direction: Direction, steps: i32, size: Size) -> Option<Point> {
        let (down, right) = direction.delta();
        let moved = |from: u8, delta: i32| {
            u8::try_from(i64::from(from) + i64::from(delta) * i64::from(steps)).ok()
        };
        Some(Point::new(moved(self.row, down)?, moved(self.col, right)?))
            .filter(|&point| size.contains(point))
    }

    /// [`Point::step`] for callers who know that the result is on the board.
    #[inline]
    pub(crate) const fn step_unchecked(self, direction: Direction, steps: i32) -> Point {
        let (down, right) = direction.delta();
        Point::new((self.row as i32 + down * steps) as u8, (self.col as i32 + right * steps) as u8)
    }
}

/// Displays a point as `h8`, or as `(row, col)` if it is off the board. See [`Point::notation`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Notation {
    point: Point,
    size: Size,
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Point { row, col } = self.point;
        if self.size.contains(self.point) {
            write!(f, "{}{}", char::from(b'a' + col), self.size.get() - row)
        } else {
            write!(f, "({row}, {col})")
        }
    }
}

/// Text that names no point of the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NotationError {
    text: String,
    off_board: Option<Size>,
    wanted: &'static str,
}

impl NotationError {
    pub(crate) fn no_choice(text: &str) -> NotationError {
        let wanted =
            "a choice; write h8, pass, swap, stay, add-two, announce:3, offer:h8 or keep:h8";
        NotationError { text: text.to_owned(), off_board: None, wanted }
    }

    /// Whether the text is well formed, and the point only lies beyond the edge.
    pub const fn is_off_board(&self) -> bool {
        self.off_board.is_some()
    }
}

impl fmt::Display for NotationError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.off_board {
            Some(size) => write!(f, "{} is off the {size}x{size} board", self.text),
            None => {
                write!(f, "{:?} is not {}", self.text, self.wanted)
            }
        }
    }
}

impl Error for NotationError {}
