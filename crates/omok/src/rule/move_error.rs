use std::{error::Error, fmt};

use crate::{Board, Foul, OffBoardError, Outcome, Point, Size};

/// Why a move was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MoveError {
    /// The point is beyond the edge.
    #[non_exhaustive]
    OffBoard {
        /// The point asked for.
        point: Point,
        /// The board's size.
        size: Size,
    },
    /// The point holds a stone.
    #[non_exhaustive]
    Occupied {
        /// The point asked for.
        point: Point,
        /// The board's size.
        size: Size,
    },
    /// The rule forbids the move.
    #[non_exhaustive]
    Forbidden {
        /// The point asked for.
        point: Point,
        /// The board's size.
        size: Size,
        /// What the stone would make.
        foul: Foul,
    },
    /// The game has ended.
    #[non_exhaustive]
    GameOver {
        /// How it ended.
        outcome: Outcome,
    },
    /// It is a pass, in a game [without passes](crate::Game::without_passes).
    NoPasses,
}

impl MoveError {
    #[inline(always)]
    pub(crate) fn check_empty(board: &Board, point: Point) -> Result<(), MoveError> {
        let size = board.size();
        if !size.contains(point) {
            Err(MoveError::OffBoard { point, size })
        } else if board.get(point).is_some() {
            Err(MoveError::Occupied { point, size })
        } else {
            Ok(())
        }
    }
}

impl fmt::Display for MoveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            MoveError::OffBoard { point, size } => OffBoardError { point, size }.fmt(f),
            MoveError::Occupied { point, size } => {
                write!(f, "{} already holds a stone", point.notation(size))
            }
            MoveError::Forbidden { point, size, foul } => {
                write!(f, "{} is forbidden: {foul}", point.notation(size))
            }
            MoveError::GameOver { outcome } => write!(f, "the game is over: {outcome}"),
            MoveError::NoPasses => f.write_str("this game has no passes"),
        }
    }
}

impl Error for MoveError {}
