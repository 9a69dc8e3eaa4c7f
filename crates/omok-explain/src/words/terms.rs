//! The names of things, for use inside sentences.

use omok::{Color, Foul, Language, Point, Rule, say};

use super::particles;
use crate::{Mark, coordinates::Names};

/// 흑 and 백 both end in a consonant, so sentences write their particles out.
pub fn side(color: Color, language: Language) -> String {
    match color {
        Color::Black => say!(language, "Black", "흑"),
        Color::White => say!(language, "White", "백"),
    }
}

pub fn mark(mark: Mark, language: Language) -> String {
    match mark {
        Mark::Focus => say!(language, "this point", "살펴보는 자리"),
        Mark::Winning => say!(language, "winning line", "이긴 줄"),
        Mark::NotWinning => say!(language, "line that does not win", "승리가 아닌 줄"),
        Mark::Involved => say!(language, "stones involved", "관련된 돌"),
        Mark::Forbidden => say!(language, "forbidden", "금수"),
        Mark::ApparentFoul => say!(language, "only looks forbidden", "거짓 금수"),
        Mark::Extension => say!(language, "extension", "이어 둘 자리"),
        Mark::Offered => say!(language, "offered", "5수 후보"),
        Mark::RuledOut => say!(language, "extension ruled out", "3을 늘릴 수 없는 자리"),
        Mark::WinningPoint => say!(language, "winning point", "이기는 자리"),
        Mark::Defence => say!(language, "stops the threat", "막는 수"),
        Mark::Delay => say!(language, "four that delays it", "위협을 미루는 4"),
    }
}

pub fn rule(rule: Rule, language: Language) -> String {
    match rule {
        Rule::Standard => say!(language, "{rule}", "표준"),
        Rule::Freestyle => say!(language, "{rule}", "자유"),
        Rule::Renju => say!(language, "{rule}", "렌주"),
        Rule::Caro => say!(language, "{rule}", "카로"),
        Rule::CaroOverline => say!(language, "{rule}", "카로(장목 인정)"),
        Rule::Korean => say!(language, "{rule}", "한국식"),
        Rule::CaroBlocked => say!(language, "{rule}", "카로(막히면 장목도 무효)"),
        Rule::FourInARow => say!(language, "{rule}", "사목"),
        Rule::SixInARow => say!(language, "{rule}", "육목"),
    }
}

/// In English with its article.
pub fn a_foul(foul: Foul, language: Language) -> String {
    match foul {
        Foul::Overline => say!(language, "an {foul}", "장목"),
        Foul::DoubleFour => say!(language, "a {foul}", "사사"),
        Foul::DoubleThree => say!(language, "a {foul}", "삼삼"),
    }
}

/// A count as a word where it is small. Its Korean counter follows without a space.
pub fn spelled(count: usize, language: Language) -> String {
    match count {
        2 => say!(language, "two", "두 "),
        3 => say!(language, "three", "세 "),
        4 => say!(language, "four", "네 "),
        5 => say!(language, "five", "다섯 "),
        6 => say!(language, "six", "여섯 "),
        7 => say!(language, "seven", "일곱 "),
        8 => say!(language, "eight", "여덟 "),
        9 => say!(language, "nine", "아홉 "),
        _ => count.to_string(),
    }
}

pub fn either(points: &[Point], language: Language, names: Names) -> String {
    let [first, second] = *points else {
        return names.join(points, &say!(language, " or ", ", "));
    };
    let (first, second) = (names.point(first), names.point(second));
    let or = particles::or(&first);
    say!(language, "{first} or {second}", "{first}{or} {second}")
}
