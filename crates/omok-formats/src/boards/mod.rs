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
//! Black is `1`, `x` or `●`; White is `2`, `-1`, `o` or `○`; empty is `0`, `.`, `+` or a box-drawing
//! mark. Digit grids, CSV, array literals and labelled diagrams are read in any Unicode encoding,
//! and prose between boards is skipped. Whatever is ambiguous is refused with its line and cause.

// Two readers have one meaning. `grid` is the vector path for regular digit grids. The general
// reader is a pipeline: `lines`, `clean`, `pieces`, `tokens`, `role`, then `assemble` with its
// `reading`s.
mod assemble;
mod batch;
mod clean;
mod draft;
mod error;
mod grid;
mod labels;
mod lines;
mod pieces;
mod reader;
mod reading;
mod role;
mod symbols;
mod tokens;

use omok::Board;

pub use batch::Batch;
pub use error::BoardError;
pub use grid::Grid;
pub use lines::MAX_LINE_BYTES;
pub use reader::BoardReader;

/// Reads text that holds exactly one board.
///
/// # Errors
///
/// If the text holds no board, a faulty one or more than one.
pub fn read_board(text: impl AsRef<[u8]>) -> Result<Board, BoardError> {
    let mut boards = BoardReader::new(text.as_ref());
    let first = boards.next().unwrap_or_else(|| Err(error::Fault::NoBoard.anywhere()))?;
    match boards.try_fold(1, |count, board| board.map(|_| count + 1))? {
        1 => Ok(first),
        count => Err(error::Fault::SeveralBoards(count).anywhere()),
    }
}

/// Reads every board of a text. Use a [`BoardReader`] to stream them instead.
///
/// # Errors
///
/// If the text holds no board, or a faulty one.
pub fn read_boards(text: impl AsRef<[u8]>) -> Result<Vec<Board>, BoardError> {
    BoardReader::new(text.as_ref()).collect()
}
