//! Everything that an explanation can say. Each language says all of it, in a file of its own.
//! A language that has no file yet gets English.

mod english;
mod korean;

use omok::{
    Analysis, Color, Conflict, Foul, Four, Illegal, Line, Lookalike, Point, Recorded, Rule, Ruling,
    Three,
};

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
    Contradicted(Recorded),
    Unverifiable(Recorded),
    RuleAssumed(Rule),
    ExplainedBy(Rule),
}

impl Phrase<'_> {
    pub fn say(self, language: Language, names: Names) -> String {
        match language {
            Language::Korean => korean::say(self, names),
            _ => english::say(self, names),
        }
    }
}

pub(crate) fn color(color: Color, language: Language) -> &'static str {
    match language {
        Language::Korean => korean::side(color),
        _ => english::side(color),
    }
}

pub(crate) fn mark(mark: Mark, language: Language) -> &'static str {
    match language {
        Language::Korean => korean::mark(mark),
        _ => english::mark(mark),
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
