//! The sentences about a position, a point or a record.

use omok::{
    Analysis, Clue, Color, Conflict, Direction, Foul, Four, Illegal, Language, Line, Lookalike,
    Outcome, Point, Reason, Recorded, Rule, Three, say,
};

use super::{opening::OpeningPhrase, particles, record, shapes, terms};
use crate::coordinates::Names;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Phrase<'a> {
    Wins(Color, Rule),
    NoWinner(Rule),
    ToMove(Color, Rule),
    BothWin(Rule),
    /// Who is named when both colours have a winning line.
    Settled(Conflict),
    WinsByMove {
        color: Color,
        rule: Rule,
        number: usize,
        point: Point,
    },
    LosesByFoul {
        color: Color,
        foul: Foul,
        number: usize,
        point: Point,
    },
    FullBoard,
    TwoPasses,
    /// Each of these three names the loser.
    NoMove(Color),
    Resigned(Color),
    OutOfTime(Color),
    Agreed,
    /// An ending that has no words of its own.
    Over(Option<Color>),
    NoLines(Rule),
    NoneForbidden(Color),
    Line(Line),
    /// The stone that the problem's answer names.
    Anchor(Line),
    Ruling(&'a Analysis),
    /// The ruling on an extension, given the stones imagined so far.
    Supposing(&'a [Point], &'a Analysis),
    /// A stone on the point in question, and its move number.
    Holds(Point, Color, Option<usize>),
    Makes(Line),
    FiveOverrides(Foul),
    Four(&'a Four),
    Three(&'a Three),
    Lookalike(&'a Lookalike),
    FourThree,
    DoubleFourAllowed,
    Unrestricted(Color, Rule),
    MakesNothing,
    TooDeep,
    Illegal(usize, &'a Illegal),
    /// The record has this many moves, though the game ended earlier.
    PlayedOn(usize),
    UnclearResult,
    /// The result, and what it was inferred from if the record does not state it.
    Contradicted(Recorded, Option<Clue>),
    Unverifiable(Recorded, Option<Clue>),
    RuleInferred(Rule, Clue),
    RuleAssumed(Rule),
    ExplainedBy(Rule),
    Opening(OpeningPhrase<'a>),
}

impl Phrase<'_> {
    /// How a game ended. `last` is the number and the point of the stone that ended it.
    pub fn ending(outcome: Outcome, rule: Rule, last: Option<(usize, Point)>) -> Phrase<'static> {
        let told = match outcome.reason() {
            Reason::Five => outcome.winner().map(|color| match last {
                Some((number, point)) => Phrase::WinsByMove { color, rule, number, point },
                None => Phrase::Wins(color, rule),
            }),
            Reason::Foul(foul) => outcome.winner().zip(last).map(|(winner, (number, point))| {
                Phrase::LosesByFoul { color: !winner, foul, number, point }
            }),
            Reason::FullBoard => Some(Phrase::FullBoard),
            Reason::TwoPasses => Some(Phrase::TwoPasses),
            Reason::NoMove => outcome.winner().map(|winner| Phrase::NoMove(!winner)),
            Reason::Resignation => outcome.winner().map(|winner| Phrase::Resigned(!winner)),
            Reason::Time => outcome.winner().map(|winner| Phrase::OutOfTime(!winner)),
            Reason::Agreement => Some(Phrase::Agreed),
        };
        told.unwrap_or(Phrase::Over(outcome.winner()))
    }

    pub fn say(self, language: Language, names: Names) -> String {
        let side = |color| terms::side(color, language);
        let named = |rule| terms::rule(rule, language);
        match self {
            Phrase::Wins(color, rule) => {
                let (side, rule) = (side(color), named(rule));
                say!(
                    language,
                    "{side} wins under the {rule} rule.",
                    "{rule} 규칙에서 {side}이 이겼습니다."
                )
            }
            Phrase::NoWinner(rule) => {
                let rule = named(rule);
                say!(
                    language,
                    "Nobody has won under the {rule} rule.",
                    "{rule} 규칙에서 이긴 쪽이 없습니다."
                )
            }
            Phrase::ToMove(color, rule) => {
                let (side, rule) = (side(color), named(rule));
                say!(
                    language,
                    "Nobody has won yet under the {rule} rule. {side} is to move.",
                    "{rule} 규칙에서 아직 승부가 나지 않았습니다. {side}이 둘 차례입니다."
                )
            }
            Phrase::BothWin(rule) => {
                let rule = named(rule);
                say!(
                    language,
                    "Both colours have a winning line under the {rule} rule, which no game can reach.",
                    "{rule} 규칙에서 흑과 백 모두 이긴 줄이 있습니다. 실제 대국에서는 나올 수 없는 판입니다."
                )
            }
            Phrase::Settled(conflict) => match conflict.settle(Default::default()) {
                Some(win) => {
                    let (more, fewer) = (conflict.count(win.color), conflict.count(!win.color));
                    let side = side(win.color);
                    say!(
                        language,
                        "{side} has more winning lines, {more} to {fewer}, and counts as the winner.",
                        "이긴 줄이 {more}개 대 {fewer}개로 더 많은 {side}을 승자로 봅니다."
                    )
                }
                None => say!(
                    language,
                    "They have as many winning lines each, so nobody counts as the winner.",
                    "이긴 줄의 수가 같아서 승자가 없는 것으로 봅니다."
                ),
            },
            Phrase::WinsByMove { color, rule, number, point } => {
                let (side, rule, point) = (side(color), named(rule), names.point(point));
                let with = particles::instrument(&point);
                say!(
                    language,
                    "{side} wins under the {rule} rule with move {number}, {point}.",
                    "{rule} 규칙에서 {side}이 {number}수째 {point}{with} 이겼습니다."
                )
            }
            Phrase::LosesByFoul { color, foul, number, point } => {
                let (winner, loser, point) = (side(!color), side(color), names.point(point));
                let (subject, kind) = (particles::subject(&point), terms::a_foul(foul, language));
                say!(
                    language,
                    "{winner} wins: {loser}'s move {number}, {point}, is a forbidden {foul}.",
                    "{winner}이 이겼습니다. {loser}이 {number}수째에 둔 {point}{subject} {kind} 금수입니다."
                )
            }
            Phrase::FullBoard => say!(
                language,
                "The game is a draw: the board is full.",
                "판이 가득 차서 비겼습니다."
            ),
            Phrase::TwoPasses => say!(
                language,
                "The game is a draw: both players passed.",
                "두 사람이 잇달아 차례를 넘겨서 비겼습니다."
            ),
            Phrase::NoMove(color) => {
                let (winner, loser) = (side(!color), side(color));
                say!(
                    language,
                    "{winner} wins: every empty point is forbidden to {loser}, who may not pass.",
                    "{winner}이 이겼습니다. 남은 자리가 모두 {loser}의 금수이고, 차례를 넘길 수 없습니다."
                )
            }
            Phrase::Resigned(color) => {
                let (winner, loser) = (side(!color), side(color));
                say!(
                    language,
                    "{winner} wins: {loser} resigned.",
                    "{loser}이 기권해서 {winner}이 이겼습니다."
                )
            }
            Phrase::OutOfTime(color) => {
                let (winner, loser) = (side(!color), side(color));
                say!(
                    language,
                    "{winner} wins: {loser} ran out of time.",
                    "{loser}의 시간이 다 되어 {winner}이 이겼습니다."
                )
            }
            Phrase::Agreed => {
                say!(language, "The game is a draw by agreement.", "두 사람이 합의해서 비겼습니다.")
            }
            Phrase::Over(winner) => match winner.map(side) {
                Some(side) => say!(language, "{side} wins.", "{side}이 이겼습니다."),
                None => say!(language, "The game is a draw.", "비겼습니다."),
            },
            Phrase::Opening(phrase) => phrase.say(language, names),
            Phrase::NoLines(rule) => {
                let length = terms::spelled(rule.length().into(), language);
                say!(
                    language,
                    "Neither colour has {length} in a row.",
                    "흑과 백 모두 {length}알을 잇지 못했습니다."
                )
            }
            Phrase::NoneForbidden(color) => {
                let side = side(color);
                say!(language, "No point is forbidden to {side}.", "{side}의 금수 자리는 없습니다.")
            }
            Phrase::Line(line) => shapes::run(line, false, language, names),
            Phrase::Anchor(line) => {
                let (row, col) = (names.row(line.anchor().row), names.col(line.anchor().col));
                let end = match line.direction() == Direction::Vertical {
                    true => say!(language, "top", "위쪽"),
                    false => say!(language, "left-most", "왼쪽"),
                };
                say!(
                    language,
                    "The winning line's {end} stone is in row {row}, column {col}.",
                    "이긴 줄에서 가장 {end} 돌은 {row}행 {col}열에 있습니다."
                )
            }
            Phrase::Ruling(analysis) => shapes::ruling(analysis, language, names),
            Phrase::Supposing(stones, analysis) => {
                let stones = names.join(stones, &say!(language, " then ", ", "));
                let ruling = shapes::ruling(analysis, language, names);
                say!(language, "After {stones}, {ruling}", "{stones}에 둔 뒤라면 {ruling}")
            }
            Phrase::Holds(point, color, number) => {
                let (point, side) = (names.point(point), side(color));
                let topic = particles::topic(&point);
                match number {
                    Some(number) => say!(
                        language,
                        "{point} is {side}'s move {number}. When it was played:",
                        "{point}{topic} {side}이 {number}수째에 둔 돌입니다. 둘 당시의 판정은 다음과 같습니다."
                    ),
                    None => say!(
                        language,
                        "{point} holds a {color} stone. If it were played last:",
                        "{point}에는 {side}돌이 있습니다. 이 돌을 마지막에 두었다면 판정은 다음과 같습니다."
                    ),
                }
            }
            Phrase::Makes(line) => shapes::run(line, true, language, names),
            Phrase::FiveOverrides(foul) => {
                let foul = terms::a_foul(foul, language);
                say!(
                    language,
                    "It also looks like {foul}, but a five overrides any foul.",
                    "{foul}처럼 보이기도 하지만, 오목이 완성되면 금수가 아닙니다."
                )
            }
            Phrase::Four(four) => shapes::four(four, language, names),
            Phrase::Three(three) => shapes::three(three, language, names),
            Phrase::Lookalike(like) => shapes::lookalike(like, language, names),
            Phrase::FourThree => say!(
                language,
                "A four together with one three is allowed.",
                "4 하나와 3 하나를 함께 만드는 사삼은 금수가 아닙니다."
            ),
            Phrase::DoubleFourAllowed => say!(
                language,
                "A double-four is allowed under this rule.",
                "이 규칙에서 사사는 금수가 아닙니다."
            ),
            Phrase::Unrestricted(color, rule) => {
                let (side, rule) = (side(color), named(rule));
                say!(
                    language,
                    "Nothing is forbidden to {side} under the {rule} rule.",
                    "{rule} 규칙에서 {side}에게는 금수가 없습니다."
                )
            }
            Phrase::MakesNothing => say!(
                language,
                "It makes no three, four or five.",
                "3이나 4, 오목을 만들지 않는 수입니다."
            ),
            Phrase::TooDeep => say!(
                language,
                "The reasons go deeper than is shown here.",
                "이보다 깊은 단계의 이유는 생략합니다."
            ),
            Phrase::Illegal(number, illegal) => record::illegal(number, illegal, language, names),
            Phrase::PlayedOn(moves) => say!(
                language,
                "The record goes on after the end, to move {moves}.",
                "승부가 난 뒤에도 기보가 {moves}수까지 이어집니다."
            ),
            Phrase::UnclearResult => say!(
                language,
                "The recorded result is not understood, so it needs a look.",
                "기보에 적힌 결과의 뜻을 알 수 없어 살펴봐야 합니다."
            ),
            Phrase::Contradicted(recorded, clue) => record::contradicted(recorded, clue, language),
            Phrase::Unverifiable(recorded, clue) => record::unverifiable(recorded, clue, language),
            Phrase::RuleInferred(rule, clue) => {
                let (rule, source) = (named(rule), record::source(clue, language));
                say!(
                    language,
                    "No rule is stated; {rule} was inferred from {source}.",
                    "기보에 규칙이 없어서 {source}을 보고 {rule} 규칙으로 추정했습니다."
                )
            }
            Phrase::RuleAssumed(rule) => {
                let rule = named(rule);
                say!(
                    language,
                    "No rule is stated, so {rule} was assumed.",
                    "기보에 규칙이 없어서 {rule} 규칙으로 보았습니다."
                )
            }
            Phrase::ExplainedBy(rule) => {
                let rule = named(rule);
                say!(
                    language,
                    "Under the {rule} rule the record would be in order.",
                    "{rule} 규칙으로 보면 이 기보에는 문제가 없습니다."
                )
            }
        }
    }
}
