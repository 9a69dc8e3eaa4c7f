//! The boards that a solution is tried on. Each is 19x19 and has at most one five.

mod cover;
mod crowds;
mod dice;
mod figure;
mod mutants;
mod random;
mod relations;
pub mod specimens;
mod survey;
mod telling;

pub use cover::test_set;
pub use random::{many_random_boards, random_boards};
pub use survey::Survey;
pub use telling::most_telling;
