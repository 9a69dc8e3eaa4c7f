//! Boards as people type, paste and save them.
//!
//! ```
//! use omok::{Color, Rule};
//! use omok_formats::boards::read_board;
//!
//! let board = read_board("
//!     5 . . . . o
//!     4 x x x o .
//!     3 . . o . .
//!     2 . o . x .
//!     1 o . . x x
//!       a b c d e
//! ")?;
//! assert_eq!(board.judge(Rule::Standard).winner().unwrap().color, Color::White);
//! # Ok::<(), omok_formats::boards::BoardError>(())
//! ```
//!
//! Digit grids, tables, array literals and labelled diagrams are read, and titles between boards are
//! skipped. Symbols have their familiar meanings, or those given as [`Stones`]. A board whose stones
//! contradict those meanings is refused.

// A line is cut into cells (`row`), the first rows give the board its shape (`shape`), N rows of N
// make a board (`grid`), and its symbols get their meanings (`alphabet`). `array` finds the rows in
// brackets. `fast` takes over while boards repeat the layout of one that was read that way.
mod alphabet;
mod array;
mod batch;
mod clean;
mod draft;
mod fast;
mod grid;
mod labels;
mod pieces;
mod reader;
mod row;
mod shape;
mod start;
mod stripes;
mod symbol;

use omok::Board;

pub use self::{batch::Batch, reader::BoardReader, stripes::Stripes};
pub(crate) use self::{pieces::board_in_json, start::Start};
pub use crate::options::Stones;

/// Why text does not hold boards.
pub type BoardError = crate::error::ReadError;

/// Reads text that holds exactly one board.
///
/// # Errors
///
/// If the text holds no board, a faulty one or more than one.
pub fn read_board(text: impl AsRef<[u8]>) -> Result<Board, BoardError> {
    BoardReader::new(text.as_ref()).single()
}

/// Reads every board of a text. Use a [`BoardReader`] to stream them instead.
///
/// # Errors
///
/// If the text holds no board, or a faulty one.
pub fn read_boards(text: impl AsRef<[u8]>) -> Result<Vec<Board>, BoardError> {
    BoardReader::new(text.as_ref()).collect()
}
