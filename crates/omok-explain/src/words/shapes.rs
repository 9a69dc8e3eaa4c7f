//! Lines, fours and threes, and the ruling that they lead to.

use omok::{
    Analysis, Direction, Flaw, Four, Language, Line, LineStatus, Lookalike, Point, Ruling, Three,
    say,
};

use super::{
    particles,
    terms::{a_foul, either, side, spelled},
};
use crate::coordinates::Names;

fn along(point: Point, direction: Direction, language: Language, names: Names) -> String {
    let (row, col) = (names.row(point.row), names.col(point.col));
    match direction {
        Direction::Horizontal => say!(language, "in row {row}", "{row}행"),
        Direction::Vertical => say!(language, "in column {col}", "{col}열"),
        Direction::Diagonal => say!(language, "on a falling diagonal", "대각선"),
        Direction::AntiDiagonal => say!(language, "on a rising diagonal", "대각선"),
    }
}

/// The stones, in Korean as the topic of a sentence.
fn shape(stones: &[Point], direction: Direction, language: Language, names: Names) -> String {
    let (along, stones) = (along(stones[0], direction, language, names), names.join(stones, "-"));
    let topic = particles::topic(&stones);
    say!(language, "{stones} {along}", "{along}의 {stones}{topic}")
}

/// A line that stands on the board, or else one that the move in question makes.
pub fn run(line: Line, is_new: bool, language: Language, names: Names) -> String {
    let (side, length) = (side(line.color(), language), spelled(line.length().into(), language));
    let (who, tense) = match is_new {
        true => (say!(language, "It makes", "이 수로"), "잇"),
        false => (say!(language, "{side} has", "{side}이"), "이었"),
    };
    let rest = match line.status() {
        LineStatus::Wins if line.is_overline() => say!(
            language,
            ", and {length} wins under this rule",
            "습니다. 이 규칙에서는 장목도 승리입니다"
        ),
        LineStatus::Wins => say!(language, "", "습니다"),
        LineStatus::Enclosed => say!(
            language,
            ", but it is enclosed at both ends and does not win",
            "지만, 양 끝이 모두 막혀 있어 승리가 아닙니다"
        ),
        LineStatus::TooLong => say!(
            language,
            ", and {length} does not win under this rule",
            "지만, 이 규칙에서 장목은 승리가 아닙니다"
        ),
    };
    let along = along(line.anchor(), line.direction(), language, names);
    let (from, to) = (names.point(line.anchor()), names.point(line.end()));
    say!(
        language,
        "{who} {length} {along}, from {from} to {to}{rest}.",
        "{who} {along}에서 {from}부터 {to}까지 {length}알을 {tense}{rest}."
    )
}

pub fn ruling(analysis: &Analysis, language: Language, names: Names) -> String {
    let (point, side) = (names.point(analysis.point()), side(analysis.color(), language));
    let topic = particles::topic(&point);
    match (analysis.ruling(), analysis.apparent_foul().map(|foul| a_foul(foul, language))) {
        (Ruling::Wins, _) => say!(
            language,
            "{point} wins for {side}.",
            "{point}{topic} {side}이 두면 이기는 자리입니다."
        ),
        (Ruling::Forbidden(foul), _) => {
            let foul = a_foul(foul, language);
            say!(
                language,
                "{point} is forbidden to {side}: it makes {foul}.",
                "{point}{topic} {side}의 {foul} 금수입니다."
            )
        }
        (Ruling::Allowed, Some(foul)) => say!(
            language,
            "{point} looks like {foul}, but {side} may play there.",
            "{point}{topic} {foul}처럼 보이지만 {side}이 둘 수 있습니다."
        ),
        (Ruling::Allowed, None) => say!(
            language,
            "{point} is an ordinary move for {side}.",
            "{point}{topic} {side}이 둘 수 있는 자리입니다."
        ),
    }
}

pub fn four(four: &Four, language: Language, names: Names) -> String {
    let stones = shape(four.stones(), four.direction(), language, names);
    let points = either(four.completions(), language, names);
    say!(
        language,
        "The four {stones} becomes five at {points}.",
        "{stones} 4입니다. {points}에 두면 오목이 됩니다."
    )
}

pub fn three(three: &Three, language: Language, names: Names) -> String {
    let stones = shape(three.stones(), three.direction(), language, names);
    if three.is_live() {
        let allowed = three.extensions().iter().filter(|next| next.ruling() == Ruling::Allowed);
        let points = either(&Vec::from_iter(allowed.map(Analysis::point)), language, names);
        return say!(
            language,
            "The three {stones} is live: {points} makes it a straight four.",
            "{stones} 열린 3입니다. {points}에 두면 열린 4가 됩니다."
        );
    }
    let fate = |next: &Analysis| match next.ruling() {
        Ruling::Forbidden(foul) => {
            let foul = a_foul(foul, language);
            say!(language, "would be {foul}", "{foul} 금수")
        }
        Ruling::Wins | Ruling::Allowed => {
            say!(language, "would make five on another line", "다른 줄에서 오목이 되는 자리")
        }
    };
    let why = if let [only] = three.extensions() {
        let (point, fate) = (names.point(only.point()), fate(only));
        let subject = particles::subject(&point);
        say!(
            language,
            "its only extension, {point}, {fate}",
            "열린 4를 만들 유일한 자리인 {point}{subject} {fate}"
        )
    } else {
        let each = three.extensions().iter().map(|next| {
            let (point, fate) = (names.point(next.point()), fate(next));
            let topic = particles::topic(&point);
            say!(language, "at {point} {fate}", "{point}{topic} {fate}")
        });
        let each = Vec::from_iter(each).join(&say!(language, ", and ", "이고, "));
        say!(language, "extending it {each}", "열린 4를 만들 두 자리 중 {each}")
    };
    say!(
        language,
        "The three {stones} is false: {why}.",
        "{stones} 거짓 3입니다. {why}이기 때문입니다."
    )
}

pub fn lookalike(like: &Lookalike, language: Language, names: Names) -> String {
    let stones = shape(like.stones(), like.direction(), language, names);
    match like.flaw() {
        Flaw::FourMakesOverline => say!(
            language,
            "{stones} is no four: completing it would make six or more.",
            "{stones} 4가 아닙니다. 빈자리를 채우면 장목이 됩니다."
        ),
        Flaw::ThreeMakesOverline => say!(
            language,
            "{stones} is no three: its four would make six or more at one end.",
            "{stones} 열린 3이 아닙니다. 4로 늘려도 한쪽 끝은 장목이 됩니다."
        ),
        Flaw::ThreeLacksRoom => say!(
            language,
            "{stones} is no three: it has no room for a straight four.",
            "{stones} 열린 3이 아닙니다. 열린 4를 만들 공간이 없습니다."
        ),
    }
}
