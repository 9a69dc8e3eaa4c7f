//! Turns the core's analyses into notes and marks.

use omok::{Analysis, Foul, Point, Ruling, Three};

use crate::{Diagram, Explanation, Language, Mark, Note, words::Phrase};

/// How much to say of an analysis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Detail {
    /// What decides the ruling, one level deep.
    Brief,
    /// Everything that the stone makes, and the extensions that decide its threes.
    Full,
}

/// An explanation in the making.
pub(crate) struct Draft {
    pub diagram: Diagram,
    language: Language,
    notes: Vec<Note>,
}

impl Draft {
    pub fn new(diagram: Diagram, language: Language) -> Draft {
        Draft { diagram, language, notes: Vec::new() }
    }

    pub fn finish(self, summary: Phrase<'_>) -> Explanation {
        let summary = summary.say(self.language, self.diagram.names());
        self.finish_with(summary)
    }

    pub fn finish_with(self, summary: String) -> Explanation {
        Explanation { diagram: self.diagram.with_title(&summary), summary, notes: self.notes }
    }

    pub fn note(&mut self, depth: usize, phrase: Phrase<'_>) {
        self.note_text(depth, phrase.say(self.language, self.diagram.names()));
    }

    pub fn note_text(&mut self, depth: usize, text: String) {
        self.notes.push(Note { depth, text });
    }

    /// Notes why the analysis has its ruling.
    pub fn reasons(&mut self, depth: usize, analysis: &Analysis, detail: Detail) {
        let before = self.notes.len();
        self.shapes(depth, analysis, detail, &[]);
        if detail == Detail::Brief || analysis.ruling() != Ruling::Allowed {
            return;
        }
        let (rule, color) = (analysis.rule(), analysis.color());
        if !rule.restricts(color) {
            self.note(depth, Phrase::Unrestricted(color, rule));
        } else if self.notes.len() == before {
            self.note(depth, Phrase::MakesNothing);
        } else if analysis.fours().len() > 1 {
            self.note(depth, Phrase::DoubleFourAllowed);
        } else if !analysis.fours().is_empty() && analysis.threes().iter().any(Three::is_live) {
            self.note(depth, Phrase::FourThree);
        }
    }

    /// `imagined` holds the stones of the levels above, which are not on the board.
    fn shapes(&mut self, depth: usize, analysis: &Analysis, detail: Detail, imagined: &[Point]) {
        let topics = Topics::of(analysis, detail == Detail::Full && imagined.is_empty());
        for &line in analysis.lines().iter().filter(|line| line.wins() || topics.overlines) {
            self.note(depth, Phrase::Makes(line));
        }
        if let (Ruling::Wins, Some(foul)) = (analysis.ruling(), analysis.apparent_foul())
            && imagined.is_empty()
        {
            self.note(depth, Phrase::FiveOverrides(foul));
        }
        for four in analysis.fours().iter().filter(|_| topics.fours) {
            self.note(depth, Phrase::Four(four));
        }
        for three in topics.threes(analysis) {
            self.note(depth, Phrase::Three(three));
            if detail == Detail::Full {
                let imagined = [imagined, &[analysis.point()]].concat();
                for extension in deciding_extensions(three) {
                    self.note(depth + 1, Phrase::Supposing(&imagined, extension));
                    self.shapes(depth + 2, extension, detail, &imagined);
                }
            }
        }
        for lookalike in analysis.lookalikes().iter().filter(|_| topics.lookalikes) {
            self.note(depth, Phrase::Lookalike(lookalike));
        }
        if analysis.ruling() == Ruling::Forbidden(Foul::DoubleThree) && analysis.threes().is_empty()
        {
            self.note(depth, Phrase::TooDeep);
        }
    }

    /// Marks the point, and the shapes that [`Detail::Full`] speaks of.
    pub fn draw(&mut self, analysis: &Analysis) {
        let (diagram, topics) = (&mut self.diagram, Topics::of(analysis, true));
        diagram.imagine(analysis.point(), analysis.color());
        diagram.mark(analysis.point(), Mark::Focus);
        analysis.lines().iter().for_each(|&line| diagram.line(line));
        for four in analysis.fours().iter().filter(|_| topics.fours) {
            diagram.shape(four.stones(), true);
            four.completions().iter().for_each(|&point| diagram.mark_empty(point, Mark::Extension));
        }
        for three in topics.threes(analysis) {
            diagram.shape(three.stones(), three.is_live());
            for extension in three.extensions() {
                let is_allowed = extension.ruling() == Ruling::Allowed;
                let mark = if is_allowed { Mark::Extension } else { Mark::RuledOut };
                diagram.mark_empty(extension.point(), mark);
            }
            for extension in three.extensions().iter().filter(|_| !three.is_live()) {
                for stone in culprits(extension) {
                    diagram.mark_stone(stone, Mark::Involved);
                }
            }
        }
        for lookalike in analysis.lookalikes().iter().filter(|_| topics.lookalikes) {
            diagram.shape(lookalike.stones(), false);
        }
        if let Some(mark) = mark_of(analysis) {
            diagram.mark_empty(analysis.point(), mark);
        }
    }
}

/// The mark of a point that is forbidden, or seems so.
pub(crate) fn mark_of(analysis: &Analysis) -> Option<Mark> {
    match analysis.ruling() {
        Ruling::Forbidden(_) => Some(Mark::Forbidden),
        Ruling::Wins | Ruling::Allowed => analysis.apparent_foul().map(|_| Mark::ApparentFoul),
    }
}

/// Which of an analysis's shapes bear on its ruling.
struct Topics {
    overlines: bool,
    fours: bool,
    live_threes: bool,
    false_threes: bool,
    lookalikes: bool,
}

impl Topics {
    fn of(analysis: &Analysis, is_subject: bool) -> Topics {
        let is_allowed = analysis.ruling() == Ruling::Allowed;
        let foul = match analysis.ruling() {
            Ruling::Forbidden(foul) => Some(foul),
            Ruling::Wins if is_subject => analysis.apparent_foul(),
            Ruling::Wins | Ruling::Allowed => None,
        };
        let shows = |kind| foul == Some(kind) || is_allowed && is_subject;
        Topics {
            overlines: shows(Foul::Overline),
            fours: shows(Foul::DoubleFour),
            live_threes: shows(Foul::DoubleThree),
            false_threes: is_allowed || is_subject && shows(Foul::DoubleThree),
            lookalikes: is_allowed || analysis.ruling() == Ruling::Wins && foul.is_some(),
        }
    }

    fn threes<'a>(&self, analysis: &'a Analysis) -> impl Iterator<Item = &'a Three> + use<'a> {
        let Topics { live_threes, false_threes, .. } = *self;
        let threes = analysis.threes().iter();
        threes.filter(move |three| if three.is_live() { live_threes } else { false_threes })
    }
}

/// The extensions that need a reason of their own: all of a false three's, and one of a live
/// three's if each that keeps it live looks like a double-three.
fn deciding_extensions(three: &Three) -> Vec<&Analysis> {
    let (allowed, ruled_out): (Vec<_>, Vec<_>) =
        three.extensions().iter().partition(|next| next.ruling() == Ruling::Allowed);
    match allowed.first() {
        None => ruled_out,
        Some(&first) if allowed.iter().all(|next| next.threes().len() >= 2) => vec![first],
        Some(_) => Vec::new(),
    }
}

/// The stones that rule an extension out.
fn culprits(extension: &Analysis) -> Vec<Point> {
    let topics = Topics::of(extension, false);
    let lines = extension.lines().iter().flat_map(|line| line.stones());
    let fours = extension.fours().iter().filter(|_| topics.fours).flat_map(|four| four.stones());
    let threes = topics.threes(extension).flat_map(Three::stones);
    lines.chain(fours.chain(threes).copied()).collect()
}
