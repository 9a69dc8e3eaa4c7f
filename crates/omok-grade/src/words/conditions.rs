//! "Only White, only rising diagonals, only touching row 19."

use omok::{Color, Direction, Language, say};

use crate::{
    Mistake,
    diagnosis::{Company, Condition, Lines, Relation},
    shape::Axis,
};

pub fn conditions(mistake: &Mistake, language: Language) -> Vec<String> {
    let sentence = |condition| {
        let when = phrase(condition, language);
        say!(language, "Only {when}.", "{when}만 틀립니다.")
    };
    mistake.conditions.iter().map(sentence).collect()
}

/// The Korean ends in 때, or in a place.
fn phrase(condition: &Condition, language: Language) -> String {
    match condition {
        Condition::Color(Color::Black) => say!(language, "for Black", "흑일 때"),
        Condition::Color(Color::White) => say!(language, "for White", "백일 때"),
        Condition::Directions(directions) => {
            let names = Vec::from_iter(directions.iter().map(|direction| match direction {
                Direction::Horizontal => say!(language, "horizontal lines", "가로"),
                Direction::Vertical => say!(language, "vertical lines", "세로"),
                Direction::Diagonal => {
                    say!(language, "falling diagonals (\\)", "우하향 대각선(\\)")
                }
                Direction::AntiDiagonal => {
                    say!(language, "rising diagonals (/)", "우상향 대각선(/)")
                }
            }));
            let names = names.join(&say!(language, " or ", ", "));
            say!(language, "on {names}", "{names} 방향일 때")
        }
        Condition::Places(places) => {
            let place = |lines: &Vec<Lines>| {
                let part = |(index, part)| place(part, index + 1 == lines.len(), language);
                let parts = Vec::from_iter(lines.iter().enumerate().map(part));
                parts.join(&say!(language, " and ", " "))
            };
            Vec::from_iter(places.iter().map(place)).join(&say!(language, ", or ", "나 "))
        }
        Condition::Somewhere => {
            say!(language, "in some places on the board", "바둑판의 일부 위치에서")
        }
        Condition::With(company) => with(*company, language),
        Condition::Lengths { lengths, or_more } => {
            let mut parts = ranges(lengths, language);
            if *or_more {
                let from =
                    lengths.iter().rev().find(|&&n| !lengths.contains(&(n - 1))).unwrap_or(&6);
                parts.pop();
                parts.push(say!(language, "{from} or more", "{from}"));
            }
            let lengths = parts.join(&say!(language, " or ", ", "));
            let more = if *or_more { " 이상" } else { "" };
            say!(
                language,
                "when the long run has {lengths} stones",
                "길게 이어진 돌이 {lengths}알{more}일 때"
            )
        }
        Condition::MoreStonesThan(count) => {
            say!(language, "with more than {count} stones", "돌이 {count}알보다 많을 때")
        }
        Condition::Full => say!(language, "when the board is full", "바둑판이 가득 찼을 때"),
        Condition::NoWinner => say!(language, "when nobody has won", "승부가 나지 않았을 때"),
    }
}

/// Korean joins the verbs of several parts, and says 때 only after the last.
fn place(lines: &Lines, is_last: bool, language: Language) -> String {
    let (Lines::Touching(axis, numbers) | Lines::Starting(axis, numbers)) = lines;
    let line = match axis {
        Axis::Row => say!(language, "row", "행"),
        Axis::Column => say!(language, "column", "열"),
    };
    let parts = ranges(numbers, language);
    let plural = if parts.len() < numbers.len() { "s" } else { "" };
    let parts = parts.join(&say!(language, " or ", ", "));
    let named = say!(language, "{line}{plural} {parts}", "{parts}{line}");
    match lines {
        Lines::Touching(..) => {
            let verb = if is_last { "닿을 때" } else { "닿고" };
            say!(language, "touching {named}", "{named}에 {verb}")
        }
        Lines::Starting(..) => {
            let verb = if is_last { "시작할 때" } else { "시작하고" };
            say!(language, "starting in {named}", "{named}에서 {verb}")
        }
    }
}

/// Rising numbers, with each stretch of neighbours as its two ends.
fn ranges(numbers: &[i32], language: Language) -> Vec<String> {
    let range = |stretch: &[i32]| match stretch {
        [first, .., last] => say!(language, "{first} to {last}", "{first}~{last}"),
        _ => stretch[0].to_string(),
    };
    numbers.chunk_by(|a, b| a + 1 == *b).map(range).collect()
}

fn with(Company { count, is_own, relation }: Company, language: Language) -> String {
    let stones = if count == 1 { "another stone" } else { "other stones" };
    let color = match is_own {
        Some(true) => say!(language, " of its own colour", "같은 색 "),
        Some(false) => say!(language, " of the other colour", "상대 "),
        None => say!(language, "", "다른 "),
    };
    let line = |direction| match direction {
        Direction::Horizontal => say!(language, "row", "가로줄"),
        Direction::Vertical => say!(language, "column", "세로줄"),
        Direction::Diagonal | Direction::AntiDiagonal => say!(language, "diagonal", "대각선"),
    };
    let place = match relation {
        Relation::AtStart => {
            say!(language, "right before its first stone", "오목의 첫 돌 바로 앞에")
        }
        Relation::AtEnd => say!(language, "right after its last stone", "오목의 끝 돌 바로 뒤에"),
        Relation::AtBothEnds => say!(language, "at both its ends", "오목의 양 끝에"),
        Relation::Earlier(direction) => {
            let line = line(direction);
            say!(language, "earlier in its {line}", "오목과 같은 {line}의 앞쪽에")
        }
        Relation::Later(direction) => {
            let line = line(direction);
            say!(language, "later in its {line}", "오목과 같은 {line}의 뒤쪽에")
        }
        Relation::Beside => say!(language, "touching it from the side", "오목 바로 옆에"),
        Relation::Elsewhere => say!(language, "on the board with it", "오목 말고도"),
    };
    say!(language, "when the five has {stones}{color} {place}", "{place} {color}돌이 있을 때")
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
