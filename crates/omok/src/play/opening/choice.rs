//! Who acts in an opening, what they are asked, and what they may answer.

use std::{fmt, ops::Not};

use super::Zone;
use crate::{Color, Move, NotationError, Point, Size};

/// A player, whichever colour they hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Seat {
    /// The opener, who starts with Black.
    First,
    /// The other player.
    Second,
}

impl Seat {
    /// `"first"` or `"second"`.
    pub const fn name(self) -> &'static str {
        match self {
            Seat::First => "first",
            Seat::Second => "second",
        }
    }
}

impl Not for Seat {
    type Output = Seat;

    fn not(self) -> Seat {
        match self {
            Seat::First => Seat::Second,
            Seat::Second => Seat::First,
        }
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What the seat that acts has to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Task {
    /// Place a stone of this colour, which need not be the seat's own.
    Place(Color, Zone),
    /// Swap or stay.
    Swap,
    /// Swap, stay, or add two stones and leave that choice to the opener.
    SwapOrAddTwo,
    /// Swap, stay, or begin an offer of this many fifth moves.
    SwapOrOffer(u16),
    /// Announce the number of offers, from 1 to this.
    Announce(u16),
    /// Offer this many more fifth moves, one at a time.
    Offer(u16),
    /// Keep one of the offers.
    Keep,
    /// The opening is over: play on.
    Play,
}

impl Task {
    /// A name in lower case, such as `"swap-or-offer"`.
    pub const fn name(self) -> &'static str {
        match self {
            Task::Place(..) => "place",
            Task::Swap => "swap",
            Task::SwapOrAddTwo => "swap-or-add-two",
            Task::SwapOrOffer(_) => "swap-or-offer",
            Task::Announce(_) => "announce",
            Task::Offer(_) => "offer",
            Task::Keep => "keep",
            Task::Play => "play",
        }
    }

    /// The number that it speaks of: the most that may be announced, or the offers still to make.
    pub const fn count(self) -> Option<u16> {
        match self {
            Task::SwapOrOffer(count) | Task::Announce(count) | Task::Offer(count) => Some(count),
            Task::Place(..) | Task::Swap | Task::SwapOrAddTwo | Task::Keep | Task::Play => None,
        }
    }
}

/// As an order, such as `offer 2 more fifth moves`.
impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Task::Place(color, zone) => write!(f, "place a {color} stone {zone}"),
            Task::Swap => f.write_str("swap or stay"),
            Task::SwapOrAddTwo => f.write_str("swap, stay or add two stones"),
            Task::SwapOrOffer(count) => write!(f, "swap, stay or offer {count} fifth moves"),
            Task::Announce(most) => write!(f, "announce a number of offers from 1 to {most}"),
            Task::Offer(1) => f.write_str("offer one more fifth move"),
            Task::Offer(left) => write!(f, "offer {left} more fifth moves"),
            Task::Keep => f.write_str("keep one of the offered moves"),
            Task::Play => f.write_str("play a move"),
        }
    }
}

/// As a place, such as `inside the central 5x5`.
impl fmt::Display for Zone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Zone::Anywhere => f.write_str("anywhere"),
            Zone::Inside(1) => f.write_str("on the centre"),
            Zone::Inside(side) => write!(f, "inside the central {side}x{side}"),
            Zone::Outside(side) => write!(f, "outside the central {side}x{side}"),
        }
    }
}

/// One thing that a seat does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Choice {
    /// `h8` or `pass`: the next stone. A pass is legal only after the opening.
    Move(Move),
    /// `swap`: exchange colours.
    Swap,
    /// `stay`: keep the colours.
    Stay,
    /// `add-two`: in Swap2, place stones 4 and 5 and let the opener choose.
    AddTwo,
    /// `announce:3`: how many fifth moves will be offered.
    Announce(u16),
    /// `offer:h9`: one of them.
    Offer(Point),
    /// `keep:h9`: the one that becomes stone 5.
    Keep(Point),
}

const WORDS: [(&str, Choice); 4] = [
    ("pass", Choice::Move(Move::Pass)),
    ("swap", Choice::Swap),
    ("stay", Choice::Stay),
    ("add-two", Choice::AddTwo),
];

impl Choice {
    /// Reads the spelling that each variant gives.
    ///
    /// # Errors
    ///
    /// If the text is none of them, or names a point off the board.
    pub fn from_notation(text: &str, size: Size) -> Result<Choice, NotationError> {
        let point = |name| Point::from_notation(name, size);
        let unknown = || NotationError::no_choice(text);
        let lower = text.trim().to_ascii_lowercase();
        let read = match lower.split_once([':', ' ']) {
            Some(("announce", count)) => {
                return count.trim().parse().map(Choice::Announce).map_err(|_| unknown());
            }
            Some(("offer", name)) => point(name.trim()).map(Choice::Offer),
            Some(("keep", name)) => point(name.trim()).map(Choice::Keep),
            _ => WORDS
                .iter()
                .find(|(word, _)| *word == lower)
                .map_or_else(|| point(&lower).map(Choice::from), |&(_, choice)| Ok(choice)),
        };
        read.map_err(|error| if error.is_off_board() { error } else { unknown() })
    }

    /// The spelling that [`Choice::from_notation`] reads.
    pub fn notation(self, size: Size) -> String {
        match self {
            Choice::Move(Move::Place(point)) => point.notation(size).to_string(),
            Choice::Announce(count) => format!("announce:{count}"),
            Choice::Offer(point) => format!("offer:{}", point.notation(size)),
            Choice::Keep(point) => format!("keep:{}", point.notation(size)),
            Choice::Move(Move::Pass) | Choice::Swap | Choice::Stay | Choice::AddTwo => {
                WORDS.iter().filter(|(_, choice)| *choice == self).map(|&(word, _)| word).collect()
            }
        }
    }

    /// The point that it names, if any.
    pub const fn point(self) -> Option<Point> {
        match self {
            Choice::Move(Move::Place(point)) | Choice::Offer(point) | Choice::Keep(point) => {
                Some(point)
            }
            Choice::Move(Move::Pass)
            | Choice::Swap
            | Choice::Stay
            | Choice::AddTwo
            | Choice::Announce(_) => None,
        }
    }
}

impl From<Point> for Choice {
    fn from(point: Point) -> Choice {
        Choice::Move(Move::Place(point))
    }
}
