use std::fmt;

use crate::{Point, Size};

/// The names of a board's rows and columns, as they are printed around it.
///
/// ```
/// use omok::{Labels, Point, Size};
///
/// // Rows from the top, and the players' letters.
/// let labels = Labels::notation(Size::MIN).with_rows(["1", "2", "3", "4", "5"]).unwrap();
/// assert_eq!(labels.name(Point::new(0, 2)), "c1");
/// assert_eq!(labels.find("C1"), Some(Point::new(0, 2)));
/// assert_eq!(Labels::row_col(Size::MIN).name(Point::new(0, 2)), "1,3");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Labels {
    size: Size,
    rows: Axis,
    cols: Axis,
}

/// One or two ASCII characters a label, padded with zeros.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Axis([[u8; 2]; Size::MAX.side()]);

impl Axis {
    fn new(size: Size, labels: impl IntoIterator<Item: AsRef<str>>) -> Option<Axis> {
        let (mut axis, mut count) = (Axis([[0; 2]; Size::MAX.side()]), 0);
        for label in labels {
            let label = Axis::spell(label.as_ref()).filter(|label| !axis.0.contains(label))?;
            *axis.0.get_mut(count)? = label;
            count += 1;
        }
        (count == size.side()).then_some(axis)
    }

    fn spell(label: &str) -> Option<[u8; 2]> {
        match *label.as_bytes() {
            [only] if only.is_ascii_alphanumeric() => Some([only.to_ascii_lowercase(), 0]),
            [b'0', ones @ b'0'..=b'9'] => Some([ones, 0]),
            [tens @ b'1'..=b'9', ones @ b'0'..=b'9'] => Some([tens, ones]),
            _ => None,
        }
    }

    fn of(size: Size, label: impl Fn(u8) -> [u8; 2]) -> Axis {
        Axis(std::array::from_fn(
            |index| if index < size.side() { label(index as u8) } else { [0; 2] },
        ))
    }

    fn get(&self, index: u8) -> &str {
        let label = self.0.get(usize::from(index)).and_then(|label| str::from_utf8(label).ok());
        label.unwrap_or_default().trim_end_matches('\0')
    }

    fn find(&self, label: &str) -> Option<u8> {
        let label = Axis::spell(label.trim())?;
        self.0.iter().position(|&other| other == label).map(|index| index as u8)
    }

    fn has(&self, kind: fn(&u8) -> bool) -> bool {
        self.0.iter().all(|[first, _]| *first == 0 || kind(first))
    }
}

fn lettered(letters: &Axis, numbers: &Axis) -> bool {
    letters.has(u8::is_ascii_alphabetic) && numbers.has(u8::is_ascii_digit)
}

const fn number(value: u8) -> [u8; 2] {
    if value < 10 { [b'0' + value, 0] } else { [b'0' + value / 10, b'0' + value % 10] }
}

impl Labels {
    /// The players' notation: letters from the left, and numbers from 1 at the bottom.
    pub fn notation(size: Size) -> Labels {
        let rows = Axis::of(size, |row| number(size.get() - row));
        Labels { size, rows, cols: Axis::of(size, |col| [b'a' + col, 0]) }
    }

    /// Numbers from 1 at the top left, as in Baekjoon problem 2615.
    pub fn row_col(size: Size) -> Labels {
        let numbers = Axis::of(size, |index| number(index + 1));
        Labels { size, rows: numbers, cols: numbers }
    }

    /// Other names for the rows, from the top. `None` unless there is one for each row, each is an
    /// ASCII letter or a number below 100, and no two are alike.
    pub fn with_rows(self, labels: impl IntoIterator<Item: AsRef<str>>) -> Option<Labels> {
        Some(Labels { rows: Axis::new(self.size, labels)?, ..self })
    }

    /// As [`Labels::with_rows`], for the columns from the left.
    pub fn with_cols(self, labels: impl IntoIterator<Item: AsRef<str>>) -> Option<Labels> {
        Some(Labels { cols: Axis::new(self.size, labels)?, ..self })
    }

    /// The size of the board that they label.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// A row's name in lower case; empty if it is off the board.
    pub fn row(&self, row: u8) -> &str {
        self.rows.get(row)
    }

    /// A column's name in lower case; empty if it is off the board.
    pub fn col(&self, col: u8) -> &str {
        self.cols.get(col)
    }

    /// Whether one side has letters and the other numbers, so that a point is named like `h8`.
    pub fn is_lettered(&self) -> bool {
        lettered(&self.cols, &self.rows) || lettered(&self.rows, &self.cols)
    }

    /// A point's name: its letter and its number as in `h8`, or else row and column as in `7,9`.
    pub fn name(&self, point: Point) -> String {
        let (row, col) = (self.row(point.row), self.col(point.col));
        if lettered(&self.cols, &self.rows) {
            format!("{col}{row}")
        } else if self.is_lettered() {
            format!("{row}{col}")
        } else {
            format!("{row},{col}")
        }
    }

    /// The point that has this [`name`](Labels::name), in either case. A row and a column may also
    /// be written `(7, 9)` or `7 9`.
    pub fn find(&self, name: &str) -> Option<Point> {
        let name = name.trim().trim_start_matches('(').trim_end_matches(')').trim();
        let (row, col) = if self.is_lettered() {
            let (letter, number) = name.split_at_checked(1)?;
            if lettered(&self.cols, &self.rows) { (number, letter) } else { (letter, number) }
        } else {
            name.split_once(',').or_else(|| name.split_once(' '))?
        };
        Some(Point::new(self.rows.find(row)?, self.cols.find(col)?))
    }
}

impl fmt::Debug for Labels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [rows, cols] = [&self.rows, &self.cols]
            .map(|axis| Vec::from_iter((0..self.size.get()).map(|index| axis.get(index))));
        f.debug_struct("Labels").field("rows", &rows).field("cols", &cols).finish()
    }
}
