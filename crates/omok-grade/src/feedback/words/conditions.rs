//! "Only White, only rising diagonals, only touching row 19."

use omok::{Color, Direction, Language};

use super::pick;
use crate::{
    Mistake,
    diagnosis::{Company, Condition, Lines, Relation},
    shape::Axis,
};

pub fn conditions(mistake: &Mistake, language: Language) -> Vec<String> {
    let sentence = |condition| {
        let when = phrase(condition, language);
        pick(language, format!("Only {when}."), format!("{when}만 틀립니다."))
    };
    mistake.conditions.iter().map(sentence).collect()
}

/// The Korean ends in 때, or in a place.
fn phrase(condition: &Condition, language: Language) -> String {
    let fixed = |english: &str, korean: &str| pick(language, english, korean).to_owned();
    match condition {
        Condition::Color(Color::Black) => fixed("for Black", "흑일 때"),
        Condition::Color(Color::White) => fixed("for White", "백일 때"),
        Condition::Directions(directions) => {
            let names = Vec::from_iter(directions.iter().map(|direction| match direction {
                Direction::Horizontal => pick(language, "horizontal lines", "가로"),
                Direction::Vertical => pick(language, "vertical lines", "세로"),
                Direction::Diagonal => {
                    pick(language, "falling diagonals (\\)", "우하향 대각선(\\)")
                }
                Direction::AntiDiagonal => {
                    pick(language, "rising diagonals (/)", "우상향 대각선(/)")
                }
            }));
            pick(
                language,
                format!("on {}", names.join(" or ")),
                format!("{} 방향일 때", names.join(", ")),
            )
        }
        Condition::Places(places) => {
            let place = |lines: &Vec<Lines>| {
                let part = |(index, part)| place(part, index + 1 == lines.len(), language);
                let parts = Vec::from_iter(lines.iter().enumerate().map(part));
                parts.join(pick(language, " and ", " "))
            };
            Vec::from_iter(places.iter().map(place)).join(pick(language, ", or ", "나 "))
        }
        Condition::Somewhere => fixed("in some places on the board", "바둑판의 일부 위치에서"),
        Condition::With(company) => with(*company, language),
        Condition::Lengths { lengths, or_more } => {
            let (mut english, mut korean) = (ranges(lengths, " to "), ranges(lengths, "~"));
            if *or_more {
                let from =
                    lengths.iter().rev().find(|&&n| !lengths.contains(&(n - 1))).unwrap_or(&6);
                english.pop();
                korean.pop();
                english.push(format!("{from} or more"));
                korean.push(from.to_string());
            }
            let more = if *or_more { " 이상" } else { "" };
            pick(
                language,
                format!("when the long run has {} stones", english.join(" or ")),
                format!("길게 이어진 돌이 {}알{more}일 때", korean.join(", ")),
            )
        }
        Condition::NoWinner => fixed("when nobody has won", "승부가 나지 않았을 때"),
    }
}

/// Korean joins the verbs of several parts, and says 때 only after the last.
fn place(lines: &Lines, is_last: bool, language: Language) -> String {
    let (Lines::Touching(axis, numbers) | Lines::Starting(axis, numbers)) = lines;
    let (line, korean_line) = match axis {
        Axis::Row => ("row", "행"),
        Axis::Column => ("column", "열"),
    };
    let english = ranges(numbers, " to ");
    let plural = if english.len() < numbers.len() { "s" } else { "" };
    let english = format!("{line}{plural} {}", english.join(" or "));
    let korean = ranges(numbers, "~").join(", ") + korean_line;
    match lines {
        Lines::Touching(..) => {
            let verb = if is_last { "닿을 때" } else { "닿고" };
            pick(language, format!("touching {english}"), format!("{korean}에 {verb}"))
        }
        Lines::Starting(..) => {
            let verb = if is_last { "시작할 때" } else { "시작하고" };
            pick(language, format!("starting in {english}"), format!("{korean}에서 {verb}"))
        }
    }
}

/// Rising numbers, with each stretch of neighbours as its two ends.
fn ranges(numbers: &[i32], to: &str) -> Vec<String> {
    let range = |stretch: &[i32]| match stretch {
        [first, .., last] => format!("{first}{to}{last}"),
        _ => stretch[0].to_string(),
    };
    numbers.chunk_by(|a, b| a + 1 == *b).map(range).collect()
}

fn with(Company { count, is_own, relation }: Company, language: Language) -> String {
    let stones = if count == 1 { "another stone" } else { "other stones" };
    let (color, korean_color) = match is_own {
        Some(true) => (" of its own colour", "같은 색 "),
        Some(false) => (" of the other colour", "상대 "),
        None => ("", "다른 "),
    };
    let line = |direction| match direction {
        Direction::Horizontal => ("row", "가로줄"),
        Direction::Vertical => ("column", "세로줄"),
        Direction::Diagonal | Direction::AntiDiagonal => ("diagonal", "대각선"),
    };
    let (place, korean_place) = match relation {
        Relation::AtStart => {
            ("right before its first stone".into(), "오목의 첫 돌 바로 앞에".into())
        }
        Relation::AtEnd => ("right after its last stone".into(), "오목의 끝 돌 바로 뒤에".into()),
        Relation::AtBothEnds => ("at both its ends".into(), "오목의 양 끝에".into()),
        Relation::Earlier(d) => {
            (format!("earlier in its {}", line(d).0), format!("오목과 같은 {}의 앞쪽에", line(d).1))
        }
        Relation::Later(d) => {
            (format!("later in its {}", line(d).0), format!("오목과 같은 {}의 뒤쪽에", line(d).1))
        }
        Relation::Beside => ("touching it from the side".into(), "오목 바로 옆에".into()),
        Relation::Elsewhere => (String::from("on the board with it"), String::from("오목 말고도")),
    };
    pick(
        language,
        format!("when the five has {stones}{color} {place}"),
        format!("{korean_place} {korean_color}돌이 있을 때"),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_parts_of_a_place_make_one_clause() {
        let corner =
            vec![Lines::Touching(Axis::Row, vec![19]), Lines::Starting(Axis::Column, vec![1, 2])];
        let condition = Condition::Places(vec![corner]);
        assert_eq!(
            phrase(&condition, Language::English),
            "touching row 19 and starting in columns 1 to 2"
        );
        assert_eq!(phrase(&condition, Language::Korean), "19행에 닿고 1~2열에서 시작할 때");
    }
}
