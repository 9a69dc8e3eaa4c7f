use std::{error::Error, fmt};

use crate::{MoveError, Size};

/// Why a [`VectorEnv`](super::VectorEnv) refused its start positions or its actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VectorError {
    /// There is no start position.
    NoStarts,
    /// A start position has another rule or size than the first.
    #[non_exhaustive]
    MixedStarts {
        /// Its index.
        start: usize,
    },
    /// A start position has no legal move.
    #[non_exhaustive]
    Ended {
        /// Its index.
        start: usize,
    },
    /// There is not one action for each game.
    #[non_exhaustive]
    Count {
        /// How many actions there are.
        actions: usize,
        /// How many games.
        games: usize,
    },
    /// An action is no [index](crate::Point::index) of the board.
    #[non_exhaustive]
    OffBoard {
        /// The game's index.
        game: usize,
        /// The action.
        action: i64,
        /// The board's size.
        size: Size,
    },
    /// An action names a point that is taken or forbidden.
    #[non_exhaustive]
    Illegal {
        /// The game's index.
        game: usize,
        /// The action.
        action: i64,
        /// What is wrong with it.
        cause: MoveError,
    },
}

impl fmt::Display for VectorError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            VectorError::NoStarts => f.write_str("there is no start position"),
            VectorError::MixedStarts { start } => {
                write!(f, "start {start} has another rule or size than the first")
            }
            VectorError::Ended { start } => write!(f, "start {start} has no legal move"),
            VectorError::Count { actions, games } => {
                write!(f, "there are {games} games, but {actions} actions")
            }
            VectorError::OffBoard { game, action, size } => {
                let last = size.area() - 1;
                write!(
                    f,
                    "game {game}: action {action} is off the {size}x{size} board; use 0 to {last}"
                )
            }
            VectorError::Illegal { game, action, cause } => {
                write!(f, "game {game}: action {action}: {cause}")
            }
        }
    }
}

impl Error for VectorError {}
