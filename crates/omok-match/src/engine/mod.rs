//! An engine from game to game.

mod process;
mod request;
mod swap2;
mod talk;

pub use process::{EXIT_TIME, Failure, Room, STDERR_ENDS_WITH};
pub use swap2::{answers_to, needs_owners};
pub use talk::{Engine, Greeting};
