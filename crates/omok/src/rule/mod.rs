//! The rule sets, and the words for what they decide. The layers above do the deciding.

mod move_error;
mod outcome;
mod ruling;

use std::{fmt, str::FromStr};

pub use move_error::MoveError;
pub use outcome::{Outcome, Reason};
pub use ruling::{Foul, LineStatus, Ruling};

use crate::{Color, ParseNameError, one_of};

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
    /// Five or more wins, unless the opponent's stones enclose it.
    CaroBlocked,
    /// Four or more wins.
    FourInARow,
    /// Six or more wins.
    SixInARow,
}

/// What a rule says about one colour. Everything else in the crate reads this, never the rule's name.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Terms {
    /// Of the shortest run that can win. A *five* is a run of this length, and an *overline* a longer one.
    pub length: u8,
    pub overline_wins: bool,
    pub enclosed_five_wins: bool,
    pub enclosed_overline_wins: bool,
    pub bans_overline: bool,
    pub bans_double_four: bool,
    pub bans_double_three: bool,
}

impl Terms {
    const EXACT: Terms = Terms {
        length: 5,
        overline_wins: false,
        enclosed_five_wins: true,
        enclosed_overline_wins: true,
        bans_overline: false,
        bans_double_four: false,
        bans_double_three: false,
    };
    const FREE: Terms = Terms { overline_wins: true, ..Terms::EXACT };
    const CARO: Terms = Terms { enclosed_five_wins: false, ..Terms::EXACT };
    const CARO_OVERLINE: Terms = Terms { overline_wins: true, ..Terms::CARO };
    const CARO_BLOCKED: Terms = Terms { enclosed_overline_wins: false, ..Terms::CARO_OVERLINE };
    const KOREAN: Terms = Terms { bans_double_three: true, ..Terms::EXACT };
    const RENJU_BLACK: Terms =
        Terms { bans_overline: true, bans_double_four: true, ..Terms::KOREAN };

    #[inline]
    pub const fn bans_anything(self) -> bool {
        self.bans_overline || self.bans_double_four || self.bans_double_three
    }

    /// Whether five stones and the point beyond each end tell if they win. The vector scan and the
    /// solver see no further.
    pub const fn is_local_five(self) -> bool {
        self.length == 5 && self.enclosed_overline_wins
    }

    /// Judges a run, unless it is too short to count.
    #[inline]
    pub const fn status(self, length: u8, enclosed: bool) -> Option<LineStatus> {
        let is_overline = length > self.length;
        let wins_enclosed =
            if is_overline { self.enclosed_overline_wins } else { self.enclosed_five_wins };
        if length < self.length {
            None
        } else if is_overline && !self.overline_wins {
            Some(LineStatus::TooLong)
        } else if enclosed && !wins_enclosed {
            Some(LineStatus::Enclosed)
        } else {
            Some(LineStatus::Wins)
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
        Rule::CaroBlocked,
        Rule::FourInARow,
        Rule::SixInARow,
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
            Rule::CaroBlocked => "caro-blocked",
            Rule::FourInARow => "four-in-a-row",
            Rule::SixInARow => "six-in-a-row",
        }
    }

    /// How many stones in a row win.
    #[inline]
    pub const fn length(self) -> u8 {
        self.terms(Color::Black).length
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
        const BY_RULE: [[Terms; 2]; Rule::ALL.len()] = {
            let (mut table, mut index) = ([[Terms::EXACT; 2]; Rule::ALL.len()], 0);
            while index < table.len() {
                table[Rule::ALL[index] as usize] = Rule::ALL[index].terms_by_color();
                index += 1;
            }
            table
        };
        let table: &'static _ = &BY_RULE;
        table[self as usize][color.index()]
    }

    const fn terms_by_color(self) -> [Terms; 2] {
        match self {
            Rule::Standard => [Terms::EXACT; 2],
            Rule::Freestyle => [Terms::FREE; 2],
            Rule::Renju => [Terms::RENJU_BLACK, Terms::FREE],
            Rule::Caro => [Terms::CARO; 2],
            Rule::CaroOverline => [Terms::CARO_OVERLINE; 2],
            Rule::Korean => [Terms::KOREAN; 2],
            Rule::CaroBlocked => [Terms::CARO_BLOCKED; 2],
            Rule::FourInARow => [Terms { length: 4, ..Terms::FREE }; 2],
            Rule::SixInARow => [Terms { length: 6, ..Terms::FREE }; 2],
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Rule {
    type Err = ParseNameError;

    fn from_str(name: &str) -> Result<Rule, ParseNameError> {
        one_of(name, "a rule", Rule::ALL, Rule::name)
    }
}
