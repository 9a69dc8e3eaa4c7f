//! Everything that an explanation can say. Each language has a file, and openings and forced wins
//! have one each.

mod english;
mod korean;
mod opening;
mod solution;

use omok::{
    Analysis, Clue, Color, Conflict, Foul, Four, Illegal, Line, Lookalike, Outcome, Point, Reason,
    Recorded, Rule, Ruling, Three,
};

pub(crate) use opening::{OpeningPhrase, refusal};
pub(crate) use solution::{SolutionPhrase, lasting};

use crate::{Language, Mark, coordinates::Names};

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
    /// An ending that has no words of its own.
    Over(Option<Color>),
    NoLines,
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
        };
        told.unwrap_or(Phrase::Over(outcome.winner()))
    }

    pub fn say(self, language: Language, names: Names) -> String {
        match language {
            Language::Korean => korean::say(self, names),
            Language::English => english::say(self, names),
        }
    }
}

pub(crate) fn color(color: Color, language: Language) -> &'static str {
    match language {
        Language::Korean => korean::side(color),
        Language::English => english::side(color),
    }
}

pub(crate) fn mark(mark: Mark, language: Language) -> &'static str {
    match language {
        Language::Korean => korean::mark(mark),
        Language::English => english::mark(mark),
    }
}

/// The extensions that keep a three live.
fn live_extensions(three: &Three) -> Vec<Point> {
    let allowed = three.extensions().iter().filter(|next| next.ruling() == Ruling::Allowed);
    allowed.map(Analysis::point).collect()
}

/// The start of some text from a file, in quotes, with anything unprintable escaped.
fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(40).collect::<String>())
}
