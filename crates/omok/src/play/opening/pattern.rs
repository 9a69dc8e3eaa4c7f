//! The 26 named shapes of a Renju game's first three stones.

use std::fmt;

use crate::{Language, Point, Size, Symmetry};

/// One of the 26 ways to place the first three stones of Renju. It displays as its code, such as `D4`.
///
/// ```
/// use omok::{Language, OpeningPattern, Point, Size};
///
/// let stones = ["h8", "g8", "g9"].map(|name| Point::from_notation(name, Size::FIFTEEN).unwrap());
/// let pattern = OpeningPattern::of(stones, Size::FIFTEEN).unwrap();
/// assert_eq!((pattern.code(), pattern.name(Language::English)), ("D4", "Kagetsu"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct OpeningPattern(u8);

/// The code, stone 3 in steps up and to the right of the centre, and the names. Stone 2 is h9 in
/// the direct patterns, and i9 in the indirect ones.
#[rustfmt::skip]
const PATTERNS: [(&str, (i8, i8), [&str; 3]); 26] = [
    ("D1", (2, 0), ["Kansei", "한성", "寒星"]), ("D2", (2, 1), ["Keigetsu", "계월", "溪月"]),
    ("D3", (2, 2), ["Sosei", "소성", "疎星"]), ("D4", (1, 1), ["Kagetsu", "화월", "花月"]),
    ("D5", (1, 2), ["Zangetsu", "잔월", "残月"]), ("D6", (0, 1), ["Ugetsu", "우월", "雨月"]),
    ("D7", (0, 2), ["Kinsei", "금성", "金星"]), ("D8", (-1, 0), ["Shōgetsu", "송월", "松月"]),
    ("D9", (-1, 1), ["Kyūgetsu", "구월", "丘月"]), ("D10", (-1, 2), ["Shingetsu", "신월", "新月"]),
    ("D11", (-2, 0), ["Zuisei", "서성", "瑞星"]), ("D12", (-2, 1), ["Sangetsu", "산월", "山月"]),
    ("D13", (-2, 2), ["Yūsei", "유성", "遊星"]),
    ("I1", (2, 2), ["Chōsei", "장성", "長星"]), ("I2", (1, 2), ["Kyōgetsu", "협월", "峡月"]),
    ("I3", (0, 2), ["Kōsei", "항성", "恒星"]), ("I4", (-1, 2), ["Suigetsu", "수월", "水月"]),
    ("I5", (-2, 2), ["Ryūsei", "유성", "流星"]), ("I6", (0, 1), ["Ungetsu", "운월", "雲月"]),
    ("I7", (-1, 1), ["Hogetsu", "포월", "浦月"]), ("I8", (-2, 1), ["Rangetsu", "남월", "嵐月"]),
    ("I9", (-1, 0), ["Gingetsu", "은월", "銀月"]), ("I10", (-2, 0), ["Myōjō", "명성", "明星"]),
    ("I11", (-1, -1), ["Shagetsu", "사월", "斜月"]), ("I12", (-2, -1), ["Meigetsu", "명월", "名月"]),
    ("I13", (-2, -2), ["Suisei", "혜성", "彗星"]),
];

impl OpeningPattern {
    /// The pattern of these first three stones, in any orientation. Only 15x15 has patterns.
    pub fn of(stones: [Point; 3], size: Size) -> Option<OpeningPattern> {
        if size != Size::FIFTEEN
            || stones[0] != Point::new(7, 7)
            || !stones.iter().all(|&stone| size.contains(stone))
        {
            return None;
        }
        Symmetry::ALL.into_iter().find_map(|symmetry| {
            let [_, second, third] = stones
                .map(|stone| symmetry.apply(stone, size))
                .map(|at| (7 - at.row as i8, at.col as i8 - 7));
            let first = 13 * [(1, 0), (1, 1)].iter().position(|&step| step == second)?;
            (first..first + 13)
                .find(|&index| PATTERNS[index].1 == third)
                .map(|index| OpeningPattern(index as u8))
        })
    }

    /// `D1` to `D13` where stone 2 is beside stone 1, and `I1` to `I13` where it is diagonal to it.
    pub const fn code(self) -> &'static str {
        PATTERNS[self.0 as usize].0
    }

    /// The traditional name as that language reads it, such as `Kagetsu` or `화월`.
    pub const fn name(self, language: Language) -> &'static str {
        let [japanese, korean, _] = PATTERNS[self.0 as usize].2;
        match language {
            Language::English => japanese,
            Language::Korean => korean,
        }
    }

    /// The name in Chinese characters, such as `花月`.
    pub const fn characters(self) -> &'static str {
        PATTERNS[self.0 as usize].2[2]
    }
}

impl fmt::Display for OpeningPattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.code())
    }
}
