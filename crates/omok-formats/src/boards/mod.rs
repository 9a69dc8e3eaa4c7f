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
//!     1 o . . . x
//!       a b c d e
//! ")?;
//! assert_eq!(board.judge(Rule::Standard).winner().unwrap().color, Color::White);
//! # Ok::<(), omok_formats::boards::BoardError>(())
//! ```
//!
//! Digit grids, CSV, array literals and labelled diagrams are read in any encoding, and prose between
//! boards is skipped. The symbols are worked out from the board, or given as [`Stones`]. What has
//! two readings is refused with its line and cause, or read the likelier way with a
//! [`BoardWarning`], which only a [`BoardReader`] hands over.

// Two readers have one meaning. `general` reads anything, and `grid` is the vector path for boards
// that repeat a layout which `general` has read.
mod batch;
mod error;
mod general;
mod grid;
mod lines;
mod reader;
mod stones;
mod warning;
mod words;

use omok::Board;

pub use batch::Batch;
pub use error::BoardError;
pub use grid::Grid;
pub use lines::MAX_LINE_BYTES;
pub use reader::BoardReader;
pub use stones::{Stones, StonesError};
pub use warning::BoardWarning;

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
