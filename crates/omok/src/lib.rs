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
//! An [`Opening`] leads two players through an opening rule such as Swap2, and on to the end.
//!
//! # Write a bot
//!
//! [`Game::is_legal`], [`Game::play_move`] and [`Game::undo`] drive a search, and [`Game::key`] indexes
//! its table. [`Point::index`] gives flat actions, [`Game::write_planes`] a network's input, and
//! [`Game::playouts`] random games. A [`VectorEnv`] steps thousands of games in one call.
//!
//! # Prove a win
//!
//! A [`solve::Solver`] finds forced wins, each with a proof that a separate checker verifies.
//!
//! # Coordinates
//!
//! A [`Point`] counts rows and columns from 0 at the top left. The players' notation (`h8`) counts
//! rows from 1 at the bottom, so it needs the board's [`Size`]. A line's *anchor* is its left-most
//! stone, or its top one if it is vertical. *Reading order* is by row, then by column.
//!
//! # Features
//!
//! - `serde`: `Serialize` and `Deserialize` for points, boards, rules, games and openings, which
//!   are validated when read, and `Serialize` for verdicts and analyses.

// A new variant must never slip into an arm that was written for the old ones.
#![deny(clippy::wildcard_enum_match_arm)]

// The layers, from the bottom. Each uses only those listed before it; `tests/layers.rs` checks that.
mod name;

mod language;

mod board;

mod rule;

mod scan;

mod pattern;

mod foul;

mod play;

mod record;

pub mod solve;

mod words;

#[cfg(feature = "serde")]
mod serialize;

pub use board::{
    Board, Color, Direction, Labels, Notation, NotationError, OffBoardError, Point, PointSet,
    Points, Size, SizeError, Symmetry,
};
pub use foul::{Analysis, Flaw, Four, Lookalike, Three};
pub use language::Language;
pub use name::{ParseNameError, one_of};
pub use play::{
    Choice, Game, Move, Opening, OpeningError, OpeningPattern, OpeningRule, Seat, Shown, SplitMix,
    Task, VectorArrays, VectorEnv, VectorError, Zone,
};
pub use record::{
    Audit, AuditStatus, Clue, Ending, Illegal, Node, OpeningCheck, Record, Recorded, Setup, Step,
};
pub use rule::{Foul, LineStatus, MoveError, Outcome, Reason, Rule, Ruling};
pub use scan::{
    Answer, Cell, CellsDoubt, CellsError, Conflict, ConflictPolicy, Decision, Line, Verdict, Win,
    judge_batch, judge_batch_portable, judge_text,
};

/// Runs the README's example. Its path differs in a package, so Cargo supplies it.
#[cfg(doctest)]
#[doc = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", env!("CARGO_PKG_README")))]
struct Readme;
