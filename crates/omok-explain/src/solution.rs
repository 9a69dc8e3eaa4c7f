//! A search for a forced win as words, as a picture and as plain data.

use omok::{
    Board, Color, Labels,
    solve::{Conclusion, Defences, Finish, Ply, Role, Solution, Win},
};

use crate::{
    Diagram, Explanation, Language, Mark, Position,
    coordinates::Names,
    reasons::{Detail, Draft},
    words::{Phrase, SolutionPhrase, lasting},
};

/// What a search found, in a sentence such as "White wins in three fours: the last block, h8, is
/// forbidden to Black." Labels of another size of board give way to the players' notation.
pub fn describe_solution(solution: &Solution, labels: &Labels, language: Language) -> String {
    SolutionPhrase::Found(solution).say(language, Names(&fitting(Some(*labels), solution)))
}

/// The opponent's threat and the moves that stop it, on one line. `labels` are as for
/// [`describe_solution`].
pub fn describe_defences(defences: &Defences, labels: &Labels, language: Language) -> String {
    let threat = defences.threat();
    let labels = fitting(Some(*labels), threat);
    let stops = threat.win().map(|_| SolutionPhrase::Stops(defences));
    let phrases = [SolutionPhrase::Threatened(threat)].into_iter().chain(stops);
    Vec::from_iter(phrases.map(|phrase| phrase.say(language, Names(&labels)))).join(" ")
}

fn fitting(labels: Option<Labels>, solution: &Solution) -> Labels {
    let size = solution.size();
    labels.filter(|labels| labels.size() == size).unwrap_or_else(|| Labels::notation(size))
}

/// A [`Solution`] as plain data, named as in `omok solve --format json`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SolveReport {
    /// See [`Solution::rule`].
    pub rule: &'static str,
    /// See [`Solution::attacker`].
    pub attacker: &'static str,
    /// See [`Solution::conclusion`].
    pub result: &'static str,
    /// See [`Win::length`].
    pub length: Option<usize>,
    /// The names of the moves of [`Win::line`]. A pass is `"pass"`.
    pub line: Option<Vec<String>>,
    /// See [`Solution::nodes`].
    pub nodes: u64,
    /// See [`Win::is_shortest`].
    pub shortest: Option<bool>,
}

impl SolveReport {
    /// `labels` are as for [`describe_solution`].
    pub fn new(solution: &Solution, labels: &Labels) -> SolveReport {
        let labels = fitting(Some(*labels), solution);
        let name = |ply: &Ply| ply.played.point().map_or("pass".into(), |at| labels.name(at));
        SolveReport {
            rule: solution.rule().name(),
            attacker: solution.attacker().name(),
            result: solution.conclusion().name(),
            length: solution.win().map(Win::length),
            line: solution.win().map(|win| win.line().iter().map(name).collect()),
            nodes: solution.nodes(),
            shortest: solution.win().and_then(Win::is_shortest),
        }
    }
}

impl Position {
    /// What a search of this position's [game](Position::game) found. A win is drawn as stones that
    /// are numbered from 1, as far as so many `moves` of its line; `usize::MAX` draws them all.
    ///
    /// The first notes are those moves, one each. The [threat](Defences::threat) of the side that is
    /// not to move is called a threat.
    pub fn explain_solution(
        &self,
        solution: &Solution,
        moves: usize,
        language: Language,
    ) -> Explanation {
        let Some(turn) = self.open_turn() else { return self.explain_ending(language) };
        let line = solution.win().map_or(&[][..], Win::line);
        let shown = &line[..moves.min(line.len())];
        let board = after(self.board(), shown);
        let labels = fitting(self.labels(), solution);
        let say = |phrase: SolutionPhrase| phrase.say(language, Names(&labels));
        let mut draft = Draft::new(Diagram::new(&board).with_labels(labels), language);
        for (index, ply) in shown.iter().enumerate() {
            let (number, blocks) = (index + 1, index > 0 && shown[index - 1].role == Role::Four);
            draft.note_text(0, say(SolutionPhrase::Ply { number, ply, blocks }));
            if let Some(point) = ply.played.point() {
                draft.diagram = draft.diagram.with_number(point, number);
            }
        }

        match (solution.win(), solution.conclusion()) {
            (Some(win), _) if shown.len() == line.len() => {
                if let Finish::TwoPoints(first, second) = *win.finish() {
                    draft.note_text(
                        0,
                        say(SolutionPhrase::TwoPoints(solution.attacker(), first, second)),
                    );
                }
                draw_finish(&mut draft, &board, solution, win.finish());
                if !win.is_vcf() {
                    draft.note_text(0, say(SolutionPhrase::OneOfMany));
                }
            }
            (Some(_), _) => {}
            (None, Conclusion::NoWin) => draft.note_text(0, say(SolutionPhrase::NoVerdict)),
            (None, _) => draft.note_text(0, say(SolutionPhrase::MayBeLonger)),
        }
        let is_threat = line.first().is_some_and(|first| first.color != turn);
        let summary = if is_threat { SolutionPhrase::Threatened } else { SolutionPhrase::Found };
        draft.finish_with(say(summary(solution)))
    }

    /// The opponent's threat in this position's [game](Position::game), with a mark on each move that
    /// stops it.
    pub fn explain_defences(&self, defences: &Defences, language: Language) -> Explanation {
        if self.open_turn().is_none() {
            return self.explain_ending(language);
        }
        let threat = defences.threat();
        let labels = fitting(self.labels(), threat);
        let say = |phrase: SolutionPhrase| phrase.say(language, Names(&labels));
        let mut draft = Draft::new(Diagram::new(self.board()).with_labels(labels), language);
        if let Some(win) = threat.win() {
            draft.note_text(0, say(SolutionPhrase::Stops(defences)));
            draft.note_text(0, say(SolutionPhrase::Line(win)));
        }
        lasting(defences).into_iter().for_each(|at| draft.diagram.mark_empty(at, Mark::Defence));
        defences.delays().iter().for_each(|at| draft.diagram.mark_empty(at, Mark::Delay));
        draft.finish_with(say(SolutionPhrase::Threatened(threat)))
    }

    /// The side to move, unless the game is over.
    fn open_turn(&self) -> Option<Color> {
        self.game().ok().filter(|game| game.outcome().is_none()).map(|game| game.turn())
    }

    fn explain_ending(&self, language: Language) -> Explanation {
        let ending = self.explain(language);
        let summary = SolutionPhrase::GameOver.say(language, ending.diagram.names());
        let mut draft = Draft::new(ending.diagram, language);
        draft.note_text(0, ending.summary);
        draft.finish_with(summary)
    }
}

fn after(board: &Board, line: &[Ply]) -> Board {
    let mut board = board.clone();
    for ply in line {
        if let Some(point) = ply.played.point() {
            // Only the line of another board can be off this one, and then it is not drawn.
            let _ = board.set(point, Some(ply.color));
        }
    }
    board
}

/// Marks why the last move of the line, which `board` holds, cannot be answered.
fn draw_finish(draft: &mut Draft, board: &Board, solution: &Solution, finish: &Finish) {
    let (rule, attacker) = (solution.rule(), solution.attacker());
    match *finish {
        Finish::TwoPoints(first, second) => {
            draft.diagram.mark_empty(first, Mark::WinningPoint);
            draft.diagram.mark_empty(second, Mark::WinningPoint);
        }
        Finish::ForbiddenBlock(point, _) => {
            if let Ok(analysis) = board.analyze(rule, !attacker, point) {
                draft.note(0, Phrase::Ruling(&analysis));
                draft.reasons(1, &analysis, Detail::Brief);
                draft.diagram.mark_empty(point, Mark::Forbidden);
            }
        }
        Finish::Five(_) => {
            let verdict = board.judge(rule);
            verdict
                .lines()
                .iter()
                .filter(|line| line.wins())
                .for_each(|&line| draft.diagram.line(line));
        }
    }
}
