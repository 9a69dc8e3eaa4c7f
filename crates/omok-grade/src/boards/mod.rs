//! The boards that a solution is tried on. Each is 19x19 and has at most one five.

mod cover;
mod dice;
mod figure;
mod random;
mod relations;
pub mod specimens;

pub use cover::{every_placement, test_set};
pub use random::random_boards;
