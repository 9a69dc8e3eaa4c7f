use std::{error::Error, fmt};

use super::{Choice, OpeningRule, Task, Zone};
use crate::{MoveError, Point, Size};

/// Why an [`Opening`](super::Opening) refused a choice, or a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum OpeningError {
    /// The rule's zones need a board of 9x9 or more.
    #[non_exhaustive]
    TooSmall {
        /// The opening rule.
        rule: OpeningRule,
    },
    /// The choice is no answer to the task, or announces a number out of range.
    #[non_exhaustive]
    Unexpected {
        /// What was chosen.
        choice: Choice,
        /// What is asked for.
        task: Task,
        /// The board's size.
        size: Size,
    },
    /// The stone is not where it has to be.
    #[non_exhaustive]
    OutsideZone {
        /// The point asked for.
        point: Point,
        /// Where the stone must go.
        zone: Zone,
        /// The board's size.
        size: Size,
    },
    /// The offer is an earlier one again, or its mirror image.
    #[non_exhaustive]
    Symmetric {
        /// The point asked for.
        point: Point,
        /// The earlier offer, which may be the same point.
        other: Point,
        /// The board's size.
        size: Size,
    },
    /// The point to keep was not offered.
    #[non_exhaustive]
    NotOffered {
        /// The point asked for.
        point: Point,
        /// The board's size.
        size: Size,
    },
    /// A record lists another number of fifth moves than its rule allows. Only an audit finds this.
    #[non_exhaustive]
    OfferCount {
        /// How many it lists, the one that was kept included.
        found: usize,
        /// The number that the rule wants, or the most that it allows.
        wanted: u16,
    },
    /// The game itself refuses the point.
    Move(MoveError),
}

impl OpeningError {
    /// A name in lower case, such as `"outside-zone"`. For a refused move it is `"illegal-move"`.
    pub const fn name(self) -> &'static str {
        match self {
            OpeningError::TooSmall { .. } => "too-small",
            OpeningError::Unexpected { .. } => "unexpected",
            OpeningError::OutsideZone { .. } => "outside-zone",
            OpeningError::Symmetric { .. } => "symmetric",
            OpeningError::NotOffered { .. } => "not-offered",
            OpeningError::OfferCount { .. } => "offer-count",
            OpeningError::Move(_) => "illegal-move",
        }
    }
}

impl From<MoveError> for OpeningError {
    fn from(error: MoveError) -> OpeningError {
        OpeningError::Move(error)
    }
}

impl fmt::Display for OpeningError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            OpeningError::TooSmall { rule } => {
                write!(f, "the {rule} opening needs a board of 9x9 or more")
            }
            OpeningError::Unexpected { choice, task, size } => {
                write!(f, "{} is not possible now; the player must {task}", choice.notation(size))
            }
            OpeningError::OutsideZone { point, zone, size } => {
                write!(f, "the stone must go {zone}, and {} is not", point.notation(size))
            }
            OpeningError::Symmetric { point, other, size } if point == other => {
                write!(f, "{} has been offered already", point.notation(size))
            }
            OpeningError::Symmetric { point, other, size } => {
                write!(
                    f,
                    "the offers {} and {} are symmetric",
                    other.notation(size),
                    point.notation(size)
                )
            }
            OpeningError::NotOffered { point, size } => {
                write!(f, "{} was not offered", point.notation(size))
            }
            OpeningError::OfferCount { found, wanted } => {
                let how = if found > wanted.into() { "allows only" } else { "needs" };
                write!(
                    f,
                    "the record lists {found} for the fifth move, but the rule {how} {wanted}"
                )
            }
            OpeningError::Move(error) => error.fmt(f),
        }
    }
}

impl Error for OpeningError {}
