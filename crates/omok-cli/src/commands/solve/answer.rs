//! An answer as JSON, as a line, or as a picture with words.

use std::io::{self, Write};

use omok::{
    Language, PointSet,
    solve::{Defences, Solution},
};
use omok_explain::{Position, SolveReport, describe_defences, describe_solution};
use serde::Serialize;

use super::questions::Question;
use crate::{
    output::{self, terminal},
    words::solve as words,
};

pub struct Answer<'a> {
    pub question: &'a Question,
    pub solution: Solution,
    pub defences: Option<Defences>,
    pub language: Language,
}

#[derive(Serialize)]
struct Row<'a> {
    file: &'a str,
    position: usize,
    rule: &'static str,
    attacker: &'static str,
    result: &'static str,
    length: Option<usize>,
    line: Option<Vec<String>>,
    nodes: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    shortest: Option<bool>,
    #[serde(flatten)]
    defences: Option<DefenceKeys>,
}

#[derive(Serialize)]
struct DefenceKeys {
    threat: Option<Vec<String>>,
    stops: Vec<String>,
    delays: Vec<String>,
    complete: bool,
}

impl Answer<'_> {
    pub fn json(&self, out: &mut Vec<u8>) {
        let Question { file, number: position, labels, .. } = self.question;
        let SolveReport { rule, attacker, result, length, line, nodes, shortest, .. } =
            SolveReport::new(&self.solution, labels);
        let names = |points: &PointSet| points.iter().map(|point| labels.name(point)).collect();
        let defences = self.defences.as_ref().map(|defences| DefenceKeys {
            threat: SolveReport::new(defences.threat(), labels).line,
            stops: names(defences.stops()),
            delays: names(defences.delays()),
            complete: defences.is_complete(),
        });
        let position = *position;
        let row =
            Row { file, position, rule, attacker, result, length, line, nodes, shortest, defences };
        output::json_line(&row, out);
    }

    pub fn line(&self, out: &mut Vec<u8>) -> io::Result<()> {
        let (Question { file, number, game, labels, .. }, language) =
            (self.question, self.language);
        write!(out, "{}: ", terminal::harmless(&words::place(file, *number, language)))?;
        if game.outcome().is_some() {
            let ending = Position::from_game(game).explain_solution(&self.solution, 0, language);
            return writeln!(out, "{}", ending.summary());
        }
        write!(out, "{}", describe_solution(&self.solution, labels, language))?;
        if let Some(line) = SolveReport::new(&self.solution, labels).line {
            write!(out, " {}", words::line(&line, language))?;
        }
        if let Some(defences) = &self.defences {
            write!(out, " {}", describe_defences(defences, labels, language))?;
        }
        writeln!(out)
    }

    /// Draws the win, or else the defences. That nothing is threatened is said only if it `is_asked`.
    pub fn picture(&self, is_asked: bool, has_color: bool, out: &mut Vec<u8>) -> io::Result<()> {
        let (Question { game, labels, .. }, language) = (self.question, self.language);
        let position = Position::from_game(game).with_labels(*labels);
        let found = position.explain_solution(&self.solution, usize::MAX, language);
        let defences = self.defences.as_ref().filter(|defences| {
            game.outcome().is_none() && (is_asked || defences.threat().win().is_some())
        });
        let defences = defences.map(|defences| position.explain_defences(defences, language));
        let drawn = defences.as_ref().filter(|_| self.solution.win().is_none()).unwrap_or(&found);
        terminal::print_diagram(drawn.diagram(), language, has_color, out)?;
        for explanation in [Some(&found), defences.as_ref()].into_iter().flatten() {
            explanation.to_string().lines().try_for_each(|line| writeln!(out, "{line}"))?;
        }
        Ok(())
    }
}
