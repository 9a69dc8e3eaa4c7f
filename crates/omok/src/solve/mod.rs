//! Forced wins, each with a proof.
//!
//! The [`Solver`] proves a win or says that it has no proof. It never guesses a move.
//!
//! ```
//! use omok::solve::{Finish, Solver};
//! use omok::{Color, Foul, Game, Point, Rule, Size};
//!
//! let at = |name| Point::from_notation(name, Size::FIFTEEN).unwrap();
//! let mut game = Game::new(Rule::Renju, Size::FIFTEEN);
//! for name in ["f8", "j6", "g8", "k5", "h9", "l4", "h10", "a1", "m3"] {
//!     game.play(at(name))?;
//! }
//!
//! // White makes a four at i7, and Black may not block it.
//! let solution = Solver::new().solve(&game);
//! let win = solution.win().expect("White has a forced win");
//! assert_eq!((solution.attacker(), win.length()), (Color::White, 1));
//! assert_eq!(*win.finish(), Finish::ForbiddenBlock(at("h8"), Foul::DoubleThree));
//! win.proof().check()?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Terms
//!
//! - A *winning point* is an empty point where a stone would win at once.
//! - A *four* is a legal move that leaves the attacker a winning point, and the defender none. A
//!   *block* is a legal reply that leaves the attacker none.
//! - The attacker has a *VCF* (victory by continuous fours) if there is a winning point, or a four
//!   whose every block leaves a VCF.
//! - A *threat* is a legal move after which there would be a VCF if the defender passed.
//! - The attacker has a *VCT* (victory by continuous threats) if there is a VCF, or a four or a
//!   threat after which every legal reply leaves a VCT.

mod check;
mod error;
mod mode;
mod proof;
mod search;
mod solution;
mod solver;
mod tree;

pub use error::{ProofError, ProofFault, UnsolvedRule};
pub use mode::Mode;
pub use proof::Proof;
pub use solution::{Conclusion, Defences, Finish, Miss, Ply, Role, Solution, Win};
pub use solver::Solver;
