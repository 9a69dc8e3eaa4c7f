use omok::{
    Analysis, Clue, Color, Direction, Flaw, Foul, Illegal, Line, LineStatus, OpeningError, Point,
    Recorded, Rule, Ruling, Three,
};

use super::{Phrase, live_extensions, quoted};
use crate::{Mark, coordinates::Names};

pub(super) fn side(color: Color) -> &'static str {
    match color {
        Color::Black => "흑",
        Color::White => "백",
    }
}

pub(super) fn mark(mark: Mark) -> &'static str {
    match mark {
        Mark::Focus => "살펴보는 자리",
        Mark::Winning => "이긴 줄",
        Mark::NotWinning => "승리가 아닌 줄",
        Mark::Involved => "관련된 돌",
        Mark::Forbidden => "금수",
        Mark::ApparentFoul => "거짓 금수",
        Mark::Extension => "이어 둘 자리",
        Mark::Offered => "5수 후보",
        Mark::RuledOut => "3을 늘릴 수 없는 자리",
        Mark::WinningPoint => "이기는 자리",
        Mark::Defence => "막는 수",
        Mark::Delay => "위협을 미루는 4",
    }
}

/// 흑 and 백 both end in a consonant, so their particles are written out.
pub(super) fn say(phrase: Phrase<'_>, names: Names) -> String {
    match phrase {
        Phrase::Wins(color, rule) => {
            format!("{}에서 {}이 이겼습니다.", rule_name(rule), side(color))
        }
        Phrase::NoWinner(rule) => format!("{}에서 이긴 쪽이 없습니다.", rule_name(rule)),
        Phrase::ToMove(color, rule) => {
            format!(
                "{}에서 아직 승부가 나지 않았습니다. {}이 둘 차례입니다.",
                rule_name(rule),
                side(color)
            )
        }
        Phrase::BothWin(rule) => format!(
            "{}에서 흑과 백 모두 이긴 줄이 있습니다. 실제 대국에서는 나올 수 없는 판입니다.",
            rule_name(rule)
        ),
        Phrase::Settled(conflict) => match conflict.settle(Default::default()) {
            Some(win) => format!(
                "이긴 줄이 {}개 대 {}개로 더 많은 {}을 승자로 봅니다.",
                conflict.count(win.color),
                conflict.count(!win.color),
                side(win.color)
            ),
            None => "이긴 줄의 수가 같아서 승자가 없는 것으로 봅니다.".into(),
        },
        Phrase::WinsByMove { color, rule, number, point } => {
            let with = instrument(&names.point(point));
            format!("{}에서 {}이 {number}수째 {with} 이겼습니다.", rule_name(rule), side(color))
        }
        Phrase::LosesByFoul { color, foul, number, point } => format!(
            "{}이 이겼습니다. {}이 {number}수째에 둔 {} {} 금수입니다.",
            side(!color),
            side(color),
            subject(&names.point(point)),
            foul_name(foul)
        ),
        Phrase::FullBoard => "판이 가득 차서 비겼습니다.".into(),
        Phrase::TwoPasses => "두 사람이 잇달아 차례를 넘겨서 비겼습니다.".into(),
        Phrase::Over(Some(winner)) => format!("{}이 이겼습니다.", side(winner)),
        Phrase::Over(None) => "비겼습니다.".into(),
        Phrase::Opening(phrase) => phrase.korean(names),
        Phrase::NoLines => "흑과 백 모두 다섯 알을 잇지 못했습니다.".into(),
        Phrase::NoneForbidden(color) => format!("{}의 금수 자리는 없습니다.", side(color)),
        Phrase::Line(line) => {
            format!("{}이 {}", side(line.color()), run(line, ["이었습니다", "이었지만"], names))
        }
        Phrase::Anchor(line) => format!(
            "이긴 줄에서 가장 {} 돌은 {}행 {}열에 있습니다.",
            if line.direction() == Direction::Vertical { "위쪽" } else { "왼쪽" },
            names.row(line.anchor().row),
            names.col(line.anchor().col)
        ),
        Phrase::Ruling(analysis) => ruling(analysis, names),
        Phrase::Supposing(stones, analysis) => {
            format!("{}에 둔 뒤라면 {}", names.join(stones, ", "), ruling(analysis, names))
        }
        Phrase::Holds(point, color, number) => match (names.point(point), side(color), number) {
            (point, side, Some(number)) => {
                format!(
                    "{} {side}이 {number}수째에 둔 돌입니다. 둘 당시의 판정은 다음과 같습니다.",
                    topic(&point)
                )
            }
            (point, side, None) => {
                format!(
                    "{point}에는 {side}돌이 있습니다. 이 돌을 마지막에 두었다면 판정은 다음과 같습니다."
                )
            }
        },
        Phrase::Makes(line) => format!("이 수로 {}", run(line, ["잇습니다", "잇지만"], names)),
        Phrase::FiveOverrides(foul) => {
            format!("{}처럼 보이기도 하지만, 오목이 완성되면 금수가 아닙니다.", foul_name(foul))
        }
        Phrase::Four(four) => format!(
            "{} 4입니다. {}에 두면 오목이 됩니다.",
            shape(four.stones(), four.direction(), names),
            either(four.completions(), names)
        ),
        Phrase::Three(found) => three(found, names),
        Phrase::Lookalike(like) => {
            let why = match like.flaw() {
                Flaw::FourMakesOverline => "4가 아닙니다. 빈자리를 채우면 장목이 됩니다",
                Flaw::ThreeMakesOverline => "열린 3이 아닙니다. 4로 늘려도 한쪽 끝은 장목이 됩니다",
                Flaw::ThreeLacksRoom => "열린 3이 아닙니다. 열린 4를 만들 공간이 없습니다",
            };
            format!("{} {why}.", shape(like.stones(), like.direction(), names))
        }
        Phrase::FourThree => "4 하나와 3 하나를 함께 만드는 사삼은 금수가 아닙니다.".into(),
        Phrase::DoubleFourAllowed => "이 규칙에서 사사는 금수가 아닙니다.".into(),
        Phrase::Unrestricted(color, rule) => {
            format!("{}에서 {}에게는 금수가 없습니다.", rule_name(rule), side(color))
        }
        Phrase::MakesNothing => "3이나 4, 오목을 만들지 않는 수입니다.".into(),
        Phrase::TooDeep => "이보다 깊은 단계의 이유는 생략합니다.".into(),
        Phrase::Illegal(number, illegal) => {
            let why = match illegal {
                Illegal::Malformed(text) => format!("판에 없는 자리입니다({})", quoted(text)),
                Illegal::Occupied(point) => {
                    format!("{}에는 이미 돌이 있습니다", names.point(*point))
                }
                Illegal::OutOfTurn(color) => format!("{}의 차례가 아닙니다", side(*color)),
                Illegal::Opening(error) => {
                    let why = super::refusal(*error, omok::Language::Korean);
                    if matches!(error, OpeningError::TooSmall { .. }) {
                        return format!("기보의 판이 너무 작습니다. {why}.");
                    }
                    return format!("기보의 {number}수째는 오프닝 규칙에 어긋납니다. {why}.");
                }
                Illegal::Conflict => {
                    return "기보에 미리 놓인 돌만으로 흑과 백 모두 이긴 줄이 생깁니다.".into();
                }
            };
            format!("기보의 {number}수째는 둘 수 없는 수입니다. {why}.")
        }
        Phrase::PlayedOn(moves) => format!("승부가 난 뒤에도 기보가 {moves}수까지 이어집니다."),
        Phrase::Contradicted(recorded, None) => {
            format!("기보에는 {} 적혀 있어 판의 결과와 다릅니다.", claim(recorded))
        }
        Phrase::Unverifiable(recorded, None) => {
            format!("기보에는 {} 적혀 있지만 판만으로는 확인할 수 없습니다.", claim(recorded))
        }
        Phrase::Contradicted(recorded, Some(clue)) => format!(
            "기보에 결과가 없어서 {} 보고 {} 추정했는데, 판의 결과와 다릅니다.",
            source(clue),
            claim(recorded)
        ),
        Phrase::Unverifiable(recorded, Some(clue)) => format!(
            "기보에 결과가 없어서 {} 보고 {} 추정했지만, 판만으로는 확인할 수 없습니다.",
            source(clue),
            claim(recorded)
        ),
        Phrase::RuleInferred(rule, clue) => {
            format!(
                "기보에 규칙이 없어서 {} 보고 {}으로 추정했습니다.",
                source(clue),
                rule_name(rule)
            )
        }
        Phrase::RuleAssumed(rule) => {
            format!("기보에 규칙이 없어서 {}으로 보았습니다.", rule_name(rule))
        }
        Phrase::ExplainedBy(rule) => {
            format!("{}으로 보면 이 기보에는 문제가 없습니다.", rule_name(rule))
        }
    }
}

/// With the particle of an object.
fn source(clue: Clue) -> &'static str {
    match clue {
        Clue::Title => "대국 제목을",
        Clue::Event => "대회 이름을",
        Clue::FileName => "파일 이름을",
    }
}

fn claim(recorded: Recorded) -> String {
    recorded.winner().map_or("비겼다고".into(), |color| format!("{}이 이겼다고", side(color)))
}

fn rule_name(rule: Rule) -> String {
    let name = match rule {
        Rule::Standard => "표준",
        Rule::Freestyle => "자유",
        Rule::Renju => "렌주",
        Rule::Caro => "카로",
        Rule::CaroOverline => "카로(장목 인정)",
        Rule::Korean => "한국식",
    };
    format!("{name} 규칙")
}

pub(super) fn foul_name(foul: Foul) -> &'static str {
    match foul {
        Foul::Overline => "장목",
        Foul::DoubleFour => "사사",
        Foul::DoubleThree => "삼삼",
    }
}

fn along(point: Point, direction: Direction, names: Names) -> String {
    match direction {
        Direction::Horizontal => format!("{}행", names.row(point.row)),
        Direction::Vertical => format!("{}열", names.col(point.col)),
        Direction::Diagonal | Direction::AntiDiagonal => "대각선".into(),
    }
}

/// The stones, as the topic of a sentence.
fn shape(stones: &[Point], direction: Direction, names: Names) -> String {
    format!("{}의 {}", along(stones[0], direction, names), topic(&names.join(stones, "-")))
}

/// The verb comes in two forms: one ends the sentence, and one goes on with "but".
fn run(line: Line, [ending, but]: [&str; 2], names: Names) -> String {
    let spelled = ["다섯", "여섯", "일곱", "여덟", "아홉"].get(usize::from(line.length()) - 5);
    let count = spelled.map_or_else(|| line.length().to_string(), |word| format!("{word} "));
    let rest = match line.status() {
        LineStatus::Wins if line.length() > 5 => {
            format!("{ending}. 이 규칙에서는 장목도 승리입니다")
        }
        LineStatus::Wins => ending.into(),
        LineStatus::Enclosed => format!("{but}, 양 끝이 모두 막혀 있어 승리가 아닙니다"),
        LineStatus::TooLong => format!("{but}, 이 규칙에서 장목은 승리가 아닙니다"),
    };
    format!(
        "{}에서 {}부터 {}까지 {count}알을 {rest}.",
        along(line.anchor(), line.direction(), names),
        names.point(line.anchor()),
        names.point(line.end())
    )
}

fn ruling(analysis: &Analysis, names: Names) -> String {
    let (point, side) = (topic(&names.point(analysis.point())), side(analysis.color()));
    match (analysis.ruling(), analysis.apparent_foul()) {
        (Ruling::Wins, _) => format!("{point} {side}이 두면 이기는 자리입니다."),
        (Ruling::Forbidden(foul), _) => format!("{point} {side}의 {} 금수입니다.", foul_name(foul)),
        (Ruling::Allowed, Some(foul)) => {
            format!("{point} {}처럼 보이지만 {side}이 둘 수 있습니다.", foul_name(foul))
        }
        (Ruling::Allowed, None) => format!("{point} {side}이 둘 수 있는 자리입니다."),
    }
}

fn three(three: &Three, names: Names) -> String {
    let stones = shape(three.stones(), three.direction(), names);
    if three.is_live() {
        let points = either(&live_extensions(three), names);
        return format!("{stones} 열린 3입니다. {points}에 두면 열린 4가 됩니다.");
    }
    let fate = |next: &Analysis| match next.ruling() {
        Ruling::Forbidden(foul) => format!("{} 금수", foul_name(foul)),
        Ruling::Wins | Ruling::Allowed => "다른 줄에서 오목이 되는 자리".into(),
    };
    let why = match three.extensions() {
        [only] => {
            let point = subject(&names.point(only.point()));
            format!("열린 4를 만들 유일한 자리인 {point} {}", fate(only))
        }
        both => {
            let each = both
                .iter()
                .map(|next| format!("{} {}", topic(&names.point(next.point())), fate(next)));
            format!("열린 4를 만들 두 자리 중 {}", each.collect::<Vec<_>>().join("이고, "))
        }
    };
    format!("{stones} 거짓 3입니다. {why}이기 때문입니다.")
}

/// How the name of a point ends when it is read aloud, which decides the particle after it.
#[derive(PartialEq)]
enum Sound {
    Vowel,
    Rieul,
    Consonant,
}

fn last_sound(name: &str) -> Sound {
    match name.chars().rfind(char::is_ascii_digit) {
        // 이, 사, 오, 구
        Some('2' | '4' | '5' | '9') => Sound::Vowel,
        // 일, 칠, 팔
        Some('1' | '7' | '8') => Sound::Rieul,
        // 삼, 육, 십
        _ => Sound::Consonant,
    }
}

fn attach(name: &str, after_consonant: &str, after_vowel: &str) -> String {
    format!(
        "{name}{}",
        if last_sound(name) == Sound::Vowel { after_vowel } else { after_consonant }
    )
}

pub(super) fn topic(name: &str) -> String {
    attach(name, "은", "는")
}

fn subject(name: &str) -> String {
    attach(name, "이", "가")
}

fn instrument(name: &str) -> String {
    attach(name, if last_sound(name) == Sound::Rieul { "로" } else { "으로" }, "로")
}

pub(super) fn either(points: &[Point], names: Names) -> String {
    match *points {
        [first, second] => {
            format!("{} {}", attach(&names.point(first), "이나", "나"), names.point(second))
        }
        _ => names.join(points, ", "),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn particles_follow_the_number_as_it_is_read() {
        let all = |particle: fn(&str) -> String| {
            (1..=10).map(|row| particle(&format!("h{row}"))).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(all(topic), "h1은 h2는 h3은 h4는 h5는 h6은 h7은 h8은 h9는 h10은");
        assert_eq!(all(subject), "h1이 h2가 h3이 h4가 h5가 h6이 h7이 h8이 h9가 h10이");
        assert_eq!(all(instrument), "h1로 h2로 h3으로 h4로 h5로 h6으로 h7로 h8로 h9로 h10으로");
        assert_eq!(topic("(3, 12)"), "(3, 12)는");
        assert_eq!(instrument("t20"), "t20으로");
    }
}
