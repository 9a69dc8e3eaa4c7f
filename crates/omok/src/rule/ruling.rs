use std::fmt;

/// A kind of forbidden move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
pub enum Foul {
    /// Six or more in a row.
    Overline,
    /// Two or more fours, which may lie on one line.
    DoubleFour,
    /// Two or more live threes.
    DoubleThree,
}

impl Foul {
    /// `"overline"`, `"double-four"` or `"double-three"`.
    pub const fn name(self) -> &'static str {
        match self {
            Foul::Overline => "overline",
            Foul::DoubleFour => "double-four",
            Foul::DoubleThree => "double-three",
        }
    }
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What a rule makes of one stone on an empty point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
pub enum Ruling {
    /// It makes a winning line, which overrides any foul.
    Wins,
    /// It is forbidden.
    Forbidden(Foul),
    /// It is an ordinary move.
    Allowed,
}

/// Whether a run that is long enough wins, and if not, why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
pub enum LineStatus {
    /// It wins.
    Wins,
    /// It is an overline, and the rule wants exactly five.
    TooLong,
    /// It has the opponent's stones at both ends, which Caro does not count.
    Enclosed,
}
