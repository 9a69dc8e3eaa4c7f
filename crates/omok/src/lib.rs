//! The referee for five-in-a-row (Omok, Gomoku, Renju, Caro): who won, where, and why.
//!
//! # Play a game
//!
//! ```
//! use omok::{Color, Foul, Game, MoveError, Point, Rule, Size};
//!
//! let size = Size::FIFTEEN;
//! let mut game = Game::new(Rule::Renju, size);
//! for name in ["g8", "a1", "i8", "a3", "h7", "a5", "h9", "a7"] {
//!     game.play(Point::from_notation(name, size)?)?;
//! }
//!
//! // h8 would make two threes. A game server refuses it...
//! let h8 = Point::from_notation("h8", size)?;
//! assert!(game.forbidden().contains(h8));
//! assert!(matches!(game.play(h8), Err(MoveError::Forbidden { foul: Foul::DoubleThree, .. })));
//!
//! // ...and a tournament lets it lose.
//! let outcome = game.play_allowing_foul(h8)?.expect("a foul ends the game");
//! assert_eq!(outcome.winner(), Some(Color::White));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Judge a board
//!
//! ```
//! use omok::{Board, Color, Point, Rule, Size};
//!
//! let mut board = Board::new(Size::NINETEEN);
//! for col in 1..6 {
//!     board.set(Point::new(2, col), Some(Color::Black))?;
//! }
//! let win = board.judge(Rule::Standard).winner().expect("five in a row");
//! assert_eq!((win.color, win.anchor), (Color::Black, Point::new(2, 1)));
//!
//! // Six wins under freestyle only.
//! board.set(Point::new(2, 6), Some(Color::Black))?;
//! assert!(board.judge(Rule::Standard).winner().is_none());
//! assert!(board.judge(Rule::Freestyle).winner().is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`judge_batch`] judges millions of boards from one slice, and [`Board::analyze`] gives the
//! reasons why a move is, or only seems, forbidden.
//!
//! # Coordinates
//!
//! A [`Point`] counts rows and columns from 0 at the top left. The players' notation (`h8`) counts
//! rows from 1 at the bottom, so it needs the board's [`Size`]. A line's *anchor* is its left-most
//! stone, or its top one if it is vertical. *Reading order* is by row, then by column.
//!
//! # Features
//!
//! - `serde`: `Serialize` and `Deserialize` for points, boards, rules and games, which are
//!   validated when read, and `Serialize` for verdicts and analyses.

mod audit;
mod batch;
mod board;
mod cell;
mod color;
mod decision;
mod direction;
mod foul;
mod game;
mod language;
mod lines;
mod move_error;
mod outcome;
mod point;
mod point_set;
mod record;
mod rule;
mod scan;
#[cfg(feature = "serde")]
mod serialize;
mod size;
mod symmetry;
mod verdict;

pub use audit::{Audit, AuditStatus, Ending};
pub use batch::{judge_batch, judge_batch_portable};
pub use board::{Board, OffBoardError};
pub use cell::{Cell, CellsError};
pub use color::{Color, ParseColorError};
pub use decision::{Answer, Conflict, ConflictPolicy, Decision, Win};
pub use direction::Direction;
pub use foul::{Analysis, Flaw, Foul, Four, Lookalike, Ruling, Three};
pub use game::{Game, Move};
pub use language::{Language, ParseLanguageError};
pub use move_error::MoveError;
pub use outcome::{Outcome, Reason};
pub use point::{Notation, NotationError, Point};
pub use point_set::{PointSet, Points};
pub use record::{Illegal, Node, Record, Recorded, Setup, Step};
pub use rule::{ParseRuleError, Rule};
pub use size::{Size, SizeError};
pub use symmetry::Symmetry;
pub use verdict::{Line, LineStatus, Verdict};

/// Runs the README's example. Its path differs in a package, so Cargo supplies it.
#[cfg(doctest)]
#[doc = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", env!("CARGO_PKG_README")))]
struct Readme;
