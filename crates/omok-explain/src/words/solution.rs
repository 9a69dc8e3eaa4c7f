//! The words for a forced win. They are no [`Phrase`](super::Phrase)s, so that a program without the
//! solver links none of them.

use omok::{
    Color, Language, Point, say,
    solve::{Conclusion, Defences, Finish, Mode, Ply, Role, Solution, Solver, Win},
};

use super::{
    particles,
    terms::{a_foul, either, side, spelled},
};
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
        match self {
            SolutionPhrase::Found(solution) => found(solution, false, language, names),
            SolutionPhrase::Threatened(solution) => found(solution, true, language, names),
            SolutionPhrase::Ply { number, ply, blocks } => {
                let mover = side(ply.color, language);
                let Some(point) = ply.played.point().map(|point| names.point(point)) else {
                    return say!(
                        language,
                        "{number}. {mover} passes.",
                        "{number}. {mover}이 차례를 넘깁니다."
                    );
                };
                let act = match ply.role {
                    Role::Five => say!(language, "wins", "이깁니다"),
                    Role::Four => say!(language, "makes a four", "4를 만듭니다"),
                    Role::Threat => say!(language, "makes a threat", "위협합니다"),
                    Role::Defence if blocks => say!(language, "blocks", "막습니다"),
                    Role::Defence => say!(language, "defends", "수비합니다"),
                    Role::CounterFour => say!(language, "answers with a four", "4로 반격합니다"),
                };
                say!(
                    language,
                    "{number}. {mover} {act} at {point}.",
                    "{number}. {mover}이 {point}에 두어 {act}."
                )
            }
            SolutionPhrase::TwoPoints(attacker, first, second) => {
                let (attacker, defender) = (side(attacker, language), side(!attacker, language));
                let points = either(&[first, second], language, names);
                say!(
                    language,
                    "{attacker} now wins at {points}, and {defender} cannot stop both.",
                    "이제 {attacker}은 {points}에 두면 이기고, {defender}은 두 곳을 한꺼번에 막을 수 없습니다."
                )
            }
            SolutionPhrase::OneOfMany => say!(
                language,
                "This is one line of the proof, which answers every other defence too.",
                "이 수순은 증명의 한 갈래입니다. 다르게 막아도 이긴다는 것까지 증명했습니다."
            ),
            SolutionPhrase::NoVerdict => say!(
                language,
                "That does not say who will win the game.",
                "이것만으로 대국의 승패를 알 수는 없습니다."
            ),
            SolutionPhrase::MayBeLonger => say!(
                language,
                "A longer search may find one.",
                "더 오래 탐색하면 찾을 수도 있습니다."
            ),
            SolutionPhrase::GameOver => say!(
                language,
                "The game is over, so there is nothing to prove.",
                "대국이 끝나서 증명할 것이 없습니다."
            ),
            SolutionPhrase::Line(win) => {
                let name = |ply: &Ply| match ply.played.point() {
                    Some(point) => names.point(point),
                    None => say!(language, "pass", "패스"),
                };
                let moves = Vec::from_iter(win.line().iter().map(name)).join(" ");
                say!(language, "The threat is {moves}.", "노리는 수순은 {moves}입니다.")
            }
            SolutionPhrase::Stops(defences) => stops(defences, language, names),
        }
    }
}

fn found(solution: &Solution, is_threat: bool, language: Language, names: Names) -> String {
    if let Err(unsolved) = Solver::check_rule(solution.rule()) {
        return unsolved.message(language) + ".";
    }
    let attacker = side(solution.attacker(), language);
    let (wins, lacks) = match is_threat {
        true => (
            say!(language, "threatens to win", "이기는 수를 노리고 있습니다"),
            say!(language, "is not threatening a", "위협은 없습니다"),
        ),
        false => (say!(language, "wins", "이깁니다"), say!(language, "has no", "수순은 없습니다")),
    };
    match (solution.win(), solution.conclusion(), solution.mode()) {
        (Some(win), ..) => {
            let (how, why) = how_and_why(win, !solution.attacker(), language, names);
            let doubt = match win.is_shortest() {
                Some(false) => say!(
                    language,
                    " The search could not show that this win is the shortest.",
                    " 이 수순이 가장 짧은지는 확인하지 못했습니다."
                ),
                Some(true) | None => String::new(),
            };
            say!(
                language,
                "{attacker} {wins} {how}{why}.{doubt}",
                "{attacker}이 {how} {wins}{why}.{doubt}"
            )
        }
        (None, Conclusion::NoWin, Mode::Vcf) => say!(
            language,
            "{attacker} {lacks} win by fours alone.",
            "{attacker}이 4만 연달아 두어 이기는 {lacks}."
        ),
        (None, Conclusion::NoWin, Mode::Vct) => say!(
            language,
            "{attacker} {lacks} win by fours and threats.",
            "{attacker}이 4와 위협을 연달아 두어 이기는 {lacks}."
        ),
        (None, ..) => say!(
            language,
            "The search stopped before it found a forced win for {attacker}.",
            "{attacker}의 필승 수순을 찾기 전에 탐색이 멈췄습니다."
        ),
    }
}

/// The moves of a win, and what the last one leaves.
fn how_and_why(win: &Win, defender: Color, language: Language, names: Names) -> (String, String) {
    let count = spelled(win.length(), language);
    let how = match (win.length(), *win.finish()) {
        (0, Finish::Five(point)) => {
            let point = names.point(point);
            say!(language, "at once, at {point}", "{point}에 두어 바로")
        }
        (1, _) => say!(language, "with one four", "4를 한 번 두어"),
        _ if win.is_vcf() => say!(language, "in {count} fours", "4를 {count}번 연달아 두어"),
        _ => say!(language, "in {count} forcing moves", "4와 위협을 {count}번 연달아 두어"),
    };
    let (last, its) = match win.length() {
        1 => (say!(language, "it", "이"), "its"),
        _ => (say!(language, "the last", "마지막"), "the last"),
    };
    let why = match *win.finish() {
        Finish::Five(_) => String::new(),
        Finish::TwoPoints(first, second) => {
            let (first, second) = (names.point(first), names.point(second));
            say!(
                language,
                ": {last} leaves two winning points, {first} and {second}",
                ". {last} 4로 이기는 자리가 {first}, {second} 두 곳 생깁니다"
            )
        }
        Finish::ForbiddenBlock(point, foul) => {
            let (point, defender) = (names.point(point), side(defender, language));
            let (topic, foul) = (particles::topic(&point), a_foul(foul, language));
            say!(
                language,
                ": {its} block, {point}, is forbidden to {defender}",
                ". {last} 4를 막을 자리인 {point}{topic} {defender}의 {foul} 금수입니다"
            )
        }
    };
    (how, why)
}

fn stops(defences: &Defences, language: Language, names: Names) -> String {
    let defender = side(!defences.threat().attacker(), language);
    if let Some((block, Some(win))) = defences.lost_block().map(|(at, then)| (at, then.win())) {
        let (attacker, block) = (defences.threat().attacker(), names.point(block));
        let (how, why) = how_and_why(win, !attacker, language, names);
        let attacker = side(attacker, language);
        return say!(
            language,
            "{defender} can block at {block}, but then {attacker} wins {how}{why}.",
            "{defender}은 {block}에 두어 막을 수 있지만, 그다음에 {attacker}이 {how} 이깁니다{why}."
        );
    }
    let (stops, delays) = (lasting(defences), Vec::from_iter(defences.delays().iter()));
    let at = listed(&stops, language, names);
    let text = match (stops.len(), defences.is_complete()) {
        (0, true) if delays.is_empty() => {
            say!(language, "{defender} loses after any move.", "{defender}은 어디에 두어도 집니다.")
        }
        // More fours may follow the first, and may defend or even win.
        (0, true) => say!(
            language,
            "{defender} can hold it off only with a four.",
            "{defender}은 4를 두어야만 버틸 수 있습니다."
        ),
        (0, false) => say!(
            language,
            "The search stopped before it found a defence.",
            "막는 수를 찾기 전에 탐색이 멈췄습니다."
        ),
        (1, true) => say!(language, "Only {at} stops it.", "막는 수는 {at}뿐입니다."),
        (_, true) => say!(
            language,
            "{defender} stops it at {at}.",
            "{defender}은 {at} 중 한 곳에 두면 막을 수 있습니다."
        ),
        (_, false) => say!(
            language,
            "{defender} stops it at {at}, and perhaps elsewhere: the search stopped early.",
            "{defender}이 막는 수로 찾은 것은 {at}입니다. 탐색이 도중에 멈춰서 더 있을 수 있습니다."
        ),
    };
    if delays.is_empty() {
        return text;
    }
    let at = listed(&delays, language, names);
    say!(
        language,
        "{text} After a four at {at} and its block, the threat is still there.",
        "{text} {at}에 4를 두면 한 수 미룰 수 있지만, 상대가 막고 나면 위협은 그대로입니다."
    )
}

/// The defences that are more than a delay.
pub(crate) fn lasting(defences: &Defences) -> Vec<Point> {
    defences.stops().iter().filter(|&point| !defences.delays().contains(point)).collect()
}

fn listed(points: &[Point], language: Language, names: Names) -> String {
    match points {
        [first @ .., last] if !first.is_empty() => {
            let (first, last) = (names.join(first, ", "), names.point(*last));
            say!(language, "{first} or {last}", "{first}, {last}")
        }
        _ => names.join(points, ""),
    }
}
