//! The words for a forced win. They are no [`Phrase`](super::Phrase)s, so that a program without the
//! solver links none of them.

use omok::{
    Color, Language, Point,
    solve::{Conclusion, Defences, Finish, Mode, Ply, Role, Solution, Win},
};

use super::{english, korean};
use crate::coordinates::Names;

#[derive(Clone, Copy, Debug)]
pub(crate) enum SolutionPhrase<'a> {
    Found(&'a Solution),
    /// What the attacker could do if the side to move passed.
    Threatened(&'a Solution),
    /// A move of the line with its number, and whether it answers a four.
    Ply {
        number: usize,
        ply: &'a Ply,
        blocks: bool,
    },
    TwoPoints(Color, Point, Point),
    OneOfMany,
    NoVerdict,
    MayBeLonger,
    GameOver,
    /// The moves of a threat.
    Line(&'a Win),
    Stops(&'a Defences),
}

impl SolutionPhrase<'_> {
    pub fn say(self, language: Language, names: Names) -> String {
        match language {
            Language::Korean => self.korean(names),
            Language::English => self.english(names),
        }
    }

    fn english(self, names: Names) -> String {
        let side = english::side;
        match self {
            SolutionPhrase::Found(solution) | SolutionPhrase::Threatened(solution) => {
                let is_threat = matches!(self, SolutionPhrase::Threatened(_));
                let attacker = side(solution.attacker());
                let has = if is_threat { "is not threatening a" } else { "has no" };
                match (solution.win(), solution.conclusion(), solution.mode()) {
                    (Some(win), ..) => {
                        let wins = if is_threat { "threatens to win" } else { "wins" };
                        let how = english_win(win, !solution.attacker(), names);
                        format!("{attacker} {wins} {how}.")
                    }
                    (None, Conclusion::NoWin, Mode::Vcf) => {
                        format!("{attacker} {has} win by fours alone.")
                    }
                    (None, Conclusion::NoWin, _) => {
                        format!("{attacker} {has} win by fours and threats.")
                    }
                    (None, ..) => {
                        format!("The search stopped before it found a forced win for {attacker}.")
                    }
                }
            }
            SolutionPhrase::Ply { number, ply, blocks } => {
                let mover = side(ply.color);
                let Some(point) = ply.played.point() else {
                    return format!("{number}. {mover} passes.");
                };
                let act = match ply.role {
                    Role::Five => "wins at",
                    Role::Four => "makes a four at",
                    Role::Threat => "makes a threat at",
                    Role::Defence if blocks => "blocks at",
                    Role::Defence => "defends at",
                    Role::CounterFour => "answers with a four at",
                };
                format!("{number}. {mover} {act} {}.", names.point(point))
            }
            SolutionPhrase::TwoPoints(attacker, first, second) => format!(
                "{} now wins at {} or {}, and {} cannot stop both.",
                side(attacker),
                names.point(first),
                names.point(second),
                side(!attacker)
            ),
            SolutionPhrase::OneOfMany => {
                "This is one line of the proof, which answers every other defence too.".into()
            }
            SolutionPhrase::NoVerdict => "That does not say who will win the game.".into(),
            SolutionPhrase::MayBeLonger => "A longer search may find one.".into(),
            SolutionPhrase::GameOver => "The game is over, so there is nothing to prove.".into(),
            SolutionPhrase::Line(win) => format!("The threat is {}.", moves(win, "pass", names)),
            SolutionPhrase::Stops(defences) => {
                let defender = side(!defences.threat().attacker());
                let (stops, delays) = (lasting(defences), Vec::from_iter(defences.delays().iter()));
                let mut text = match (&stops[..], defences.is_complete()) {
                    ([], true) if delays.is_empty() => format!("{defender} cannot stop it."),
                    // More fours may follow the first, and may defend or even win.
                    ([], true) => format!("{defender} can hold it off only with a four."),
                    ([], false) => "The search stopped before it found a defence.".into(),
                    ([only], true) => format!("Only {} stops it.", names.point(*only)),
                    (_, true) => format!("{defender} stops it at {}.", listed(&stops, "or", names)),
                    (_, false) => format!(
                        "{defender} stops it at {}, and perhaps elsewhere: the search stopped early.",
                        listed(&stops, "or", names)
                    ),
                };
                if !delays.is_empty() {
                    text += &format!(
                        " After a four at {} and its block, the threat is still there.",
                        listed(&delays, "or", names)
                    );
                }
                text
            }
        }
    }

    /// 흑 and 백 both end in a consonant, so their particles are written out.
    fn korean(self, names: Names) -> String {
        let side = korean::side;
        match self {
            SolutionPhrase::Found(solution) | SolutionPhrase::Threatened(solution) => {
                let is_threat = matches!(self, SolutionPhrase::Threatened(_));
                let attacker = side(solution.attacker());
                let lacks =
                    if is_threat { "위협은 없습니다" } else { "수순은 없습니다" };
                match (solution.win(), solution.conclusion(), solution.mode()) {
                    (Some(win), ..) => {
                        let wins = if is_threat {
                            "이기는 수를 노리고 있습니다"
                        } else {
                            "이깁니다"
                        };
                        let (how, why) = korean_win(win, !solution.attacker(), names);
                        format!("{attacker}이 {how} {wins}.{why}")
                    }
                    (None, Conclusion::NoWin, Mode::Vcf) => {
                        format!("{attacker}이 4만 연달아 두어 이기는 {lacks}.")
                    }
                    (None, Conclusion::NoWin, _) => {
                        format!("{attacker}이 4와 위협을 연달아 두어 이기는 {lacks}.")
                    }
                    (None, ..) => format!("{attacker}의 필승 수순을 찾기 전에 탐색이 멈췄습니다."),
                }
            }
            SolutionPhrase::Ply { number, ply, blocks } => {
                let mover = side(ply.color);
                let Some(point) = ply.played.point() else {
                    return format!("{number}. {mover}이 차례를 넘깁니다.");
                };
                let act = match ply.role {
                    Role::Five => "두어 이깁니다",
                    Role::Four => "두어 4를 만듭니다",
                    Role::Threat => "두어 위협합니다",
                    Role::Defence if blocks => "두어 막습니다",
                    Role::Defence => "두어 수비합니다",
                    Role::CounterFour => "두어 4로 반격합니다",
                };
                format!("{number}. {mover}이 {}에 {act}.", names.point(point))
            }
            SolutionPhrase::TwoPoints(attacker, first, second) => format!(
                "이제 {}은 {}에 두면 이기고, {}은 두 곳을 한꺼번에 막을 수 없습니다.",
                side(attacker),
                korean::either(&[first, second], names),
                side(!attacker)
            ),
            SolutionPhrase::OneOfMany => {
                "이 수순은 증명의 한 갈래입니다. 다르게 막아도 이긴다는 것까지 증명했습니다.".into()
            }
            SolutionPhrase::NoVerdict => "이것만으로 대국의 승패를 알 수는 없습니다.".into(),
            SolutionPhrase::MayBeLonger => "더 오래 탐색하면 찾을 수도 있습니다.".into(),
            SolutionPhrase::GameOver => "대국이 끝나서 증명할 것이 없습니다.".into(),
            SolutionPhrase::Line(win) => {
                format!("노리는 수순은 {}입니다.", moves(win, "패스", names))
            }
            SolutionPhrase::Stops(defences) => {
                let defender = side(!defences.threat().attacker());
                let (stops, delays) = (lasting(defences), Vec::from_iter(defences.delays().iter()));
                let at = names.join(&stops, ", ");
                let mut text = match (&stops[..], defences.is_complete()) {
                    ([], true) if delays.is_empty() => {
                        format!("{defender}은 어디에 두어도 막을 수 없습니다.")
                    }
                    ([], true) => format!("{defender}은 4를 두어야만 버틸 수 있습니다."),
                    ([], false) => "막는 수를 찾기 전에 탐색이 멈췄습니다.".into(),
                    ([_], true) => format!("막는 수는 {at}뿐입니다."),
                    (_, true) => format!("{defender}은 {at} 중 한 곳에 두면 막을 수 있습니다."),
                    (_, false) => format!(
                        "{defender}이 막는 수로 찾은 것은 {at}입니다. 탐색이 도중에 멈춰서 더 있을 수 있습니다."
                    ),
                };
                if !delays.is_empty() {
                    text += &format!(
                        " {}에 4를 두면 한 수 미룰 수 있지만, 상대가 막고 나면 위협은 그대로입니다.",
                        names.join(&delays, ", ")
                    );
                }
                text
            }
        }
    }
}

/// The defences that are more than a delay.
pub(crate) fn lasting(defences: &Defences) -> Vec<Point> {
    defences.stops().iter().filter(|&point| !defences.delays().contains(point)).collect()
}

fn moves(win: &Win, pass: &str, names: Names) -> String {
    let name = |ply: &Ply| ply.played.point().map_or(pass.into(), |point| names.point(point));
    Vec::from_iter(win.line().iter().map(name)).join(" ")
}

fn listed(points: &[Point], conjunction: &str, names: Names) -> String {
    match points {
        [first @ .., last] if !first.is_empty() => {
            format!("{} {conjunction} {}", names.join(first, ", "), names.point(*last))
        }
        _ => names.join(points, ""),
    }
}

/// What follows "wins".
fn english_win(win: &Win, defender: Color, names: Names) -> String {
    const NUMBERS: [&str; 8] = ["two", "three", "four", "five", "six", "seven", "eight", "nine"];
    let length = win.length();
    let spelled = NUMBERS.get(length.wrapping_sub(2));
    let count = spelled.map_or_else(|| length.to_string(), |&word| word.to_owned());
    let (how, last, block) = match (length, win.is_vcf()) {
        (1, _) => ("with one four".into(), "it", "its block"),
        (_, true) => (format!("in {count} fours"), "the last", "the last block"),
        _ => (format!("in {count} forcing moves"), "the last", "the last block"),
    };
    match *win.finish() {
        Finish::Five(point) if length == 0 => format!("at once, at {}", names.point(point)),
        Finish::TwoPoints(first, second) => {
            format!(
                "{how}: {last} leaves two winning points, {}",
                listed(&[first, second], "and", names)
            )
        }
        Finish::ForbiddenBlock(point, _) => {
            let (point, defender) = (names.point(point), english::side(defender));
            format!("{how}: {block}, {point}, is forbidden to {defender}")
        }
        Finish::Five(_) => how,
    }
}

/// What stands before the verb, and the sentence after it.
fn korean_win(win: &Win, defender: Color, names: Names) -> (String, String) {
    const NUMBERS: [&str; 9] = ["한", "두", "세", "네", "다섯", "여섯", "일곱", "여덟", "아홉"];
    let length = win.length();
    let spelled = NUMBERS.get(length.wrapping_sub(1));
    let count = spelled.map_or_else(|| length.to_string(), |word| format!("{word} "));
    let (how, last) = match (length, win.is_vcf()) {
        (1, _) => ("4를 한 번 두어".into(), "이"),
        (_, true) => (format!("4를 {count}번 연달아 두어"), "마지막"),
        _ => (format!("4와 위협을 {count}번 연달아 두어"), "마지막"),
    };
    match *win.finish() {
        Finish::Five(point) if length == 0 => {
            (format!("{}에 두어 바로", names.point(point)), String::new())
        }
        Finish::TwoPoints(first, second) => {
            let points = names.join(&[first, second], ", ");
            (how, format!(" {last} 4로 이기는 자리가 {points} 두 곳 생깁니다."))
        }
        Finish::ForbiddenBlock(point, foul) => {
            let (point, foul) = (korean::topic(&names.point(point)), korean::foul_name(foul));
            let defender = korean::side(defender);
            (how, format!(" {last} 4를 막을 자리인 {point} {defender}의 {foul} 금수입니다."))
        }
        Finish::Five(_) => (how, String::new()),
    }
}
