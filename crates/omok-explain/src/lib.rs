//! Five-in-a-row verdicts as English or Korean words, text diagrams and SVG.
//!
//! A [`Position`] is a board or a game under a rule. Its [`Explanation`] displays as words, and
//! holds a [`Diagram`] with the marks that go with them.
//!
//! ```
//! use omok::{Game, Point, Rule, Size};
//! use omok_explain::{Language, Position};
//!
//! let at = |name| Point::from_notation(name, Size::FIFTEEN).unwrap();
//! let mut game = Game::new(Rule::Renju, Size::FIFTEEN);
//! for name in ["g8", "a1", "i8", "a3", "h7", "a5", "h9", "a7"] {
//!     game.play(at(name))?;
//! }
//!
//! let h8 = Position::from_game(&game).explain_at(at("h8"), None, Language::English)?;
//! assert_eq!(h8.summary(), "h8 is forbidden to Black: it makes a double-three.");
//! assert!(h8.diagram().svg().starts_with("<svg"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// A new variant of the core must never slip into an arm that was written for the old ones.
#![deny(clippy::wildcard_enum_match_arm)]

mod audit;
mod coordinates;
mod diagram;
mod explanation;
mod mark;
mod position;
mod reasons;
mod report;
mod solution;
mod words;

pub use audit::{describe_audit, describe_refusal};
pub use coordinates::Coordinates;
pub use diagram::Diagram;
pub use explanation::{Explanation, Note};
pub use mark::Mark;
pub use omok::Language;
pub use position::Position;
pub use report::{AuditReport, Field};
pub use solution::{SolveReport, describe_defences, describe_solution};
