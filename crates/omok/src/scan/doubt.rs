use std::{error::Error, fmt};

/// Why the -1 in one board's [cells](crate::Cell) may not be White.
///
/// ```
/// use omok::CellsDoubt;
///
/// let mut cells = [-1; 25];
/// (cells[0], cells[1]) = (0, 1);
/// assert_eq!(CellsDoubt::of(&cells).and_then(CellsDoubt::stones), Some("0,1,-1"));
/// assert_eq!(CellsDoubt::of(&[0, 1, -1, 0]), None);
/// assert_eq!(CellsDoubt::of(&[0, 0, -1, 0]).and_then(CellsDoubt::stones), Some("-1,1"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellsDoubt {
    reason: &'static str,
    stones: Option<&'static str>,
}

impl CellsDoubt {
    /// The doubt that one board's cells raise, if any.
    pub fn of(cells: &[i8]) -> Option<CellsDoubt> {
        let count = |value| cells.iter().filter(|&&cell| cell == value).count();
        let minus = Some(count(-1)).filter(|&minus| minus > 0)?;
        let [zeros, ones, twos] = [0, 1, 2].map(count);
        let as_empty = match (zeros, twos) {
            (1.., 0) => Some("0,1,-1"),
            (0, 1..) => Some("1,2,-1"),
            _ => None,
        };
        let (reason, stones) = if 2 * minus > cells.len() + 1 {
            ("fills more than half the board, so it could be a stone or an empty point", as_empty)
        } else if zeros == 0 && twos > 0 {
            ("stands beside 2 and no 0, so it could be a stone or an empty point", as_empty)
        } else if minus == ones + 1 && twos == 0 {
            let reason =
                "has one stone more than 1, as if it had moved first, so either could be Black";
            (reason, Some("-1,1"))
        } else {
            return None;
        };
        Some(CellsDoubt { reason, stones })
    }

    /// The values of Black, White and perhaps an empty point that the board suggests, such as `0,1,-1`.
    pub const fn stones(self) -> Option<&'static str> {
        self.stones
    }
}

impl fmt::Display for CellsDoubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "-1 {}", self.reason)
    }
}

impl Error for CellsDoubt {}
