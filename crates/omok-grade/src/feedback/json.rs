use omok::{Board, Language};
use serde::Serialize;

use super::{
    excerpt,
    outcome::{Feedback, Outcome},
};
use crate::{Ending, Mistake, Report, words};

/// How many characters of a program's output the JSON holds.
const JSON_CHARS: usize = 4096;

#[derive(Serialize)]
struct Submission<'a> {
    verdict: &'static str,
    mistakes: Vec<Entry<'a>>,
    boards: usize,
    complete: bool,
    seed: u64,
    notes: Vec<String>,
    compiler_message: Option<&'a str>,
    file: Option<&'a str>,
    headline: String,
    line: Option<usize>,
    suspect_lines: Vec<usize>,
    student: Option<&'a str>,
    reason: Option<&'a str>,
}

#[derive(Serialize)]
struct Entry<'a> {
    kind: &'static str,
    board: String,
    expected: String,
    got: &'a str,
    stderr: String,
    ending: &'static str,
    repeats: bool,
    explanation: String,
    conditions: Vec<String>,
    passing_board: Option<String>,
    title: String,
    summary: String,
    advice: String,
    ending_text: Option<String>,
    fault: Option<String>,
    line: Option<usize>,
    warnings: Vec<&'a str>,
    input: &'a str,
    suspect_lines: &'a [usize],
}

impl Feedback {
    /// The report as one JSON object on one line, with its sentences in this language.
    pub fn json(&self, language: Language) -> String {
        let compiler_message = match &self.outcome {
            Outcome::CompileError(message) => Some(message.as_str()),
            Outcome::Graded(_) | Outcome::Error(_) => None,
        };
        let submission = Submission {
            verdict: self.verdict(),
            mistakes: self.mistakes().iter().map(|mistake| self.entry(mistake, language)).collect(),
            boards: self.report().map_or(0, Report::boards),
            complete: self.report().is_some_and(Report::is_complete),
            seed: self.seed,
            notes: self.notes(language),
            compiler_message,
            file: self.file.as_deref(),
            headline: self.headline(language),
            line: compiler_message
                .zip(self.source.as_ref())
                .and_then(|(text, source)| source.line_of(text)),
            suspect_lines: self.suspect_lines(),
            student: self.student_name(),
            reason: self.reason(),
        };
        serde_json::to_string(&submission).expect("strings, numbers and lists are valid JSON")
    }

    fn entry<'a>(&'a self, mistake: &'a Mistake, language: Language) -> Entry<'a> {
        let (evidence, run) = (self.evidence(mistake), mistake.run());
        let summary = words::with_gloss(&words::summary(&evidence, language));
        let advice = words::advice(&evidence, language);
        let warned = evidence.warnings.first().and_then(|&(_, line)| line);
        Entry {
            kind: mistake.kind().name(),
            board: mistake.board().to_string(),
            expected: mistake.output(),
            got: excerpt::first_chars(run.stdout(), JSON_CHARS),
            stderr: excerpt::end_of(run.stderr()).join("\n"),
            ending: match run.ending() {
                Ending::Finished => "finished",
                Ending::Crashed(_) => "crashed",
                Ending::TimedOut => "timed-out",
                Ending::Flooded => "flooded",
                Ending::OutOfMemory => "out-of-memory",
            },
            repeats: mistake.repeats(),
            explanation: format!("{summary} {advice}"),
            conditions: words::conditions(mistake, language),
            passing_board: mistake.passing_board().map(Board::to_string),
            title: mistake.kind().title(language),
            summary,
            advice,
            ending_text: words::ending(run.ending(), self.time_limit, language),
            line: evidence.fault.as_ref().and_then(|fault| fault.line).or(warned),
            fault: evidence.fault.map(|fault| fault.message),
            warnings: evidence.warnings.iter().map(|&(text, _)| text).collect(),
            input: mistake.input(),
            suspect_lines: mistake.suspect_lines(),
        }
    }
}
