//! The opening rules, each as a script for one machine.

use std::{fmt, str::FromStr};

use crate::{
    Color::{self, Black, White},
    ParseNameError, Point, Rule, Size, one_of,
};

/// A rule for the first stones of a game, and for who gets which colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum OpeningRule {
    /// Stone 1 on the centre, and stone 3 outside the central 5x5.
    Pro,
    /// Stone 1 on the centre, and stone 3 outside the central 7x7.
    LongPro,
    /// The opener places three stones. The other seat picks a colour, or adds two stones and lets
    /// the opener pick.
    Swap2,
    /// Three central stones, a swap, stone 4, and an offer of two fifth moves.
    Rif,
    /// As [`OpeningRule::Rif`], but the opener announces the number of offers before the swap.
    Yamaguchi,
    /// As [`OpeningRule::Rif`], but White announces up to 8 offers with stone 4, and Black may swap.
    Soosyrv8,
    /// A swap after each of five ever less central stones, or else an offer of ten fifth moves.
    Taraguchi10,
}

/// Where a stone may go. A square has this many points on a side, and lies around the centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Zone {
    /// On any point.
    Anywhere,
    /// Within the square. That of side 1 is the centre.
    Inside(u8),
    /// Beyond the square.
    Outside(u8),
}

impl Zone {
    /// Whether it holds this point of a board. On an even board, the centre is the lower right one
    /// of the four middle points.
    pub fn contains(self, point: Point, size: Size) -> bool {
        let centre = size.get() / 2;
        let ring = point.row.abs_diff(centre).max(point.col.abs_diff(centre));
        size.contains(point)
            && match self {
                Zone::Anywhere => true,
                Zone::Inside(side) => ring <= side / 2,
                Zone::Outside(side) => ring > side / 2,
            }
    }
}

/// One thing that must happen. Each colour stands for the seat that holds it at the time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    /// This seat places the next stone, whatever that stone's colour.
    Place(Color, Zone),
    /// This seat swaps or stays. It may do neither if there is another script to go on with.
    Swap(Color, &'static [Stage]),
    /// This seat says how many offers there will be, up to a limit.
    Announce(Color, u16),
    /// Black offers this many fifth moves, or as many as were announced.
    Offer(Option<u16>),
    /// White keeps one of them.
    Keep,
}

use Stage::{Announce, Keep, Offer, Place, Swap};
use Zone::{Anywhere, Inside, Outside};

const OR_NOTHING: &[Stage] = &[];

#[rustfmt::skip]
const SCRIPTS: [&[Stage]; 7] = [
    &[Place(Black, Inside(1)), Place(White, Anywhere), Place(Black, Outside(5))],
    &[Place(Black, Inside(1)), Place(White, Anywhere), Place(Black, Outside(7))],
    &[
        Place(Black, Anywhere), Place(Black, Anywhere), Place(Black, Anywhere),
        Swap(White, &[Place(White, Anywhere), Place(White, Anywhere), Swap(Black, OR_NOTHING)]),
    ],
    &[
        Place(Black, Inside(1)), Place(Black, Inside(3)), Place(Black, Inside(5)),
        Swap(White, OR_NOTHING),
        Place(White, Anywhere), Offer(Some(2)), Keep,
    ],
    &[
        Place(Black, Inside(1)), Place(Black, Inside(3)), Place(Black, Inside(5)),
        Announce(Black, u16::MAX), Swap(White, OR_NOTHING),
        Place(White, Anywhere), Offer(None), Keep,
    ],
    &[
        Place(Black, Inside(1)), Place(Black, Inside(3)), Place(Black, Inside(5)),
        Swap(White, OR_NOTHING),
        Place(White, Anywhere), Announce(White, 8), Swap(Black, OR_NOTHING), Offer(None), Keep,
    ],
    &[
        Place(Black, Inside(1)), Swap(White, OR_NOTHING),
        Place(White, Inside(3)), Swap(Black, OR_NOTHING),
        Place(Black, Inside(5)), Swap(White, OR_NOTHING),
        Place(White, Inside(7)), Swap(Black, &[Offer(Some(10)), Keep]),
        Place(Black, Inside(9)), Swap(White, OR_NOTHING),
    ],
];

impl OpeningRule {
    /// Every opening rule.
    pub const ALL: &[OpeningRule] = &[
        OpeningRule::Pro,
        OpeningRule::LongPro,
        OpeningRule::Swap2,
        OpeningRule::Rif,
        OpeningRule::Yamaguchi,
        OpeningRule::Soosyrv8,
        OpeningRule::Taraguchi10,
    ];

    /// The name that [`FromStr`] and the command line accept, such as `"taraguchi-10"`.
    pub const fn name(self) -> &'static str {
        match self {
            OpeningRule::Pro => "pro",
            OpeningRule::LongPro => "long-pro",
            OpeningRule::Swap2 => "swap2",
            OpeningRule::Rif => "rif",
            OpeningRule::Yamaguchi => "yamaguchi",
            OpeningRule::Soosyrv8 => "soosyrv-8",
            OpeningRule::Taraguchi10 => "taraguchi-10",
        }
    }

    /// The rule of the games that it was made for.
    pub const fn usual_rule(self) -> Rule {
        match self {
            OpeningRule::Pro | OpeningRule::LongPro | OpeningRule::Swap2 => Rule::Standard,
            OpeningRule::Rif
            | OpeningRule::Yamaguchi
            | OpeningRule::Soosyrv8
            | OpeningRule::Taraguchi10 => Rule::Renju,
        }
    }

    pub(super) const fn script(self) -> &'static [Stage] {
        SCRIPTS[self as usize]
    }

    /// Whether every zone has room on a board of this size.
    pub(super) fn fits(self, size: Size) -> bool {
        size.get() >= 9
            || self.script().iter().all(|stage| matches!(stage, Place(_, Anywhere) | Swap(..)))
    }
}

impl fmt::Display for OpeningRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for OpeningRule {
    type Err = ParseNameError;

    fn from_str(name: &str) -> Result<OpeningRule, ParseNameError> {
        one_of(name, "an opening rule", OpeningRule::ALL, OpeningRule::name)
    }
}
