//! The rule sets, and the words for what they decide. The layers above do the deciding.

mod move_error;
mod outcome;
mod ruling;

use std::{error::Error, fmt, str::FromStr};

pub use move_error::MoveError;
pub use outcome::{Outcome, Reason};
pub use ruling::{Foul, LineStatus, Ruling};

use crate::Color;

/// A rule set: which runs win, and which moves are forbidden.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
pub enum Rule {
    /// Exactly five wins. The rule of Baekjoon problem 2615.
    #[default]
    Standard,
    /// Five or more wins.
    Freestyle,
    /// Black wins with exactly five and may not make an overline, a double-four or a double-three.
    /// White wins with five or more.
    Renju,
    /// Exactly five wins, unless the opponent's stones enclose it. Gomocup's rule 9.
    Caro,
    /// As [`Rule::Caro`], but six or more always wins. Gomocup's rule 8.
    CaroOverline,
    /// Exactly five wins, and neither colour may make a double-three.
    Korean,
}

/// What a rule says about one colour. Everything else in the crate reads this, never the rule's name.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Terms {
    pub overline_wins: bool,
    pub enclosed_five_wins: bool,
    pub bans_overline: bool,
    pub bans_double_four: bool,
    pub bans_double_three: bool,
}

impl Terms {
    const EXACT: Terms = Terms {
        overline_wins: false,
        enclosed_five_wins: true,
        bans_overline: false,
        bans_double_four: false,
        bans_double_three: false,
    };
    const FREE: Terms = Terms { overline_wins: true, ..Terms::EXACT };
    const CARO: Terms = Terms { enclosed_five_wins: false, ..Terms::EXACT };
    const CARO_OVERLINE: Terms = Terms { overline_wins: true, ..Terms::CARO };
    const KOREAN: Terms = Terms { bans_double_three: true, ..Terms::EXACT };
    const RENJU_BLACK: Terms =
        Terms { bans_overline: true, bans_double_four: true, ..Terms::KOREAN };

    #[inline]
    pub const fn bans_anything(self) -> bool {
        self.bans_overline || self.bans_double_four || self.bans_double_three
    }

    /// Judges a run of five or more.
    pub const fn status(self, length: u8, enclosed: bool) -> LineStatus {
        match length {
            5 if enclosed && !self.enclosed_five_wins => LineStatus::Enclosed,
            6.. if !self.overline_wins => LineStatus::TooLong,
            _ => LineStatus::Wins,
        }
    }
}

impl Rule {
    /// Every rule.
    pub const ALL: &[Rule] = &[
        Rule::Standard,
        Rule::Freestyle,
        Rule::Renju,
        Rule::Caro,
        Rule::CaroOverline,
        Rule::Korean,
    ];

    /// The name that [`FromStr`] and the command line accept, such as `"caro-overline"`.
    pub const fn name(self) -> &'static str {
        match self {
            Rule::Standard => "standard",
            Rule::Freestyle => "freestyle",
            Rule::Renju => "renju",
            Rule::Caro => "caro",
            Rule::CaroOverline => "caro-overline",
            Rule::Korean => "korean",
        }
    }

    /// Whether this foul is one for this colour.
    pub const fn forbids(self, color: Color, foul: Foul) -> bool {
        let terms = self.terms(color);
        match foul {
            Foul::Overline => terms.bans_overline,
            Foul::DoubleFour => terms.bans_double_four,
            Foul::DoubleThree => terms.bans_double_three,
        }
    }

    /// Whether any move can be forbidden to this colour.
    pub const fn restricts(self, color: Color) -> bool {
        self.terms(color).bans_anything()
    }

    /// Whether any move can be forbidden to either colour.
    pub const fn has_fouls(self) -> bool {
        self.restricts(Color::Black) || self.restricts(Color::White)
    }

    #[inline]
    pub(crate) const fn terms(self, color: Color) -> Terms {
        let by_color = match self {
            Rule::Standard => [Terms::EXACT; 2],
            Rule::Freestyle => [Terms::FREE; 2],
            Rule::Renju => [Terms::RENJU_BLACK, Terms::FREE],
            Rule::Caro => [Terms::CARO; 2],
            Rule::CaroOverline => [Terms::CARO_OVERLINE; 2],
            Rule::Korean => [Terms::KOREAN; 2],
        };
        by_color[color.index()]
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Rule {
    type Err = ParseRuleError;

    fn from_str(name: &str) -> Result<Rule, ParseRuleError> {
        let mut rules = Rule::ALL.iter().copied();
        rules
            .find(|rule| rule.name().eq_ignore_ascii_case(name))
            .ok_or_else(|| ParseRuleError(name.to_owned()))
    }
}

/// A name that no [`Rule`] has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseRuleError(String);

impl fmt::Display for ParseRuleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<&str> = Rule::ALL.iter().map(|rule| rule.name()).collect();
        write!(f, "{:?} is not a rule; use one of {}", self.0, names.join(", "))
    }
}

impl Error for ParseRuleError {}
