//! The outcome of a submission, before it is put into words.

use std::time::Duration;

use omok::Language;

use crate::{Mistake, Report, Source, evidence::Evidence, note::Note, running, words};

/// Names that a build fails on everywhere but in Visual Studio.
const VISUAL_STUDIO: [&str; 9] = [
    "sscanf_s",
    "fscanf_s",
    "scanf_s",
    "printf_s",
    "freopen_s",
    "fopen_s",
    "gets_s",
    "stdafx.h",
    "pch.h",
];

#[derive(Clone, Debug)]
pub enum Outcome {
    Graded(Report),
    CompileError(String),
    /// With the reason that the solution could not be graded.
    Error(String),
}

/// The outcome of a submission, with what is needed to put it into words.
#[derive(Clone, Debug)]
pub struct Feedback {
    pub(super) outcome: Outcome,
    pub(super) file: Option<String>,
    student: Option<String>,
    pub(super) source: Option<Source>,
    compiler_output: String,
    pub(super) seed: u64,
    pub(super) time_limit: Option<Duration>,
}

impl Feedback {
    /// How many bytes a run may print before it is stopped as [`Flooded`](crate::Ending::Flooded).
    pub const OUTPUT_LIMIT: usize = running::OUTPUT_LIMIT;

    fn new(outcome: Outcome) -> Feedback {
        let compiler_output = String::new();
        Feedback {
            outcome,
            file: None,
            student: None,
            source: None,
            compiler_output,
            seed: 0,
            time_limit: None,
        }
    }

    /// For a solution that was run.
    pub fn graded(report: Report) -> Feedback {
        Feedback::new(Outcome::Graded(report))
    }

    /// For one that did not build, with the compiler's message.
    pub fn compile_error(message: impl Into<String>) -> Feedback {
        Feedback::new(Outcome::CompileError(message.into()))
    }

    /// For one that could not be graded, with the reason.
    pub fn error(reason: impl Into<String>) -> Feedback {
        Feedback::new(Outcome::Error(reason.into()))
    }

    /// Names the submission.
    #[must_use]
    pub fn file(self, name: impl Into<String>) -> Feedback {
        Feedback { file: Some(name.into()), ..self }
    }

    /// Names the folder or file that one person handed in, where that is more than the file.
    #[must_use]
    pub fn student(self, name: impl Into<String>) -> Feedback {
        Feedback { student: Some(name.into()), ..self }
    }

    /// Gives the source, so that its lines are quoted and the advice suits its language.
    #[must_use]
    pub fn source(self, source: &Source) -> Feedback {
        Feedback { source: Some(source.clone()), ..self }
    }

    /// Gives what a successful build printed, so that warnings that bear on a mistake are shown.
    #[must_use]
    pub fn compiler_output(self, output: impl Into<String>) -> Feedback {
        Feedback { compiler_output: output.into(), ..self }
    }

    /// Gives the grader's seed.
    #[must_use]
    pub fn seed(self, seed: u64) -> Feedback {
        Feedback { seed, ..self }
    }

    /// Gives the time limit of a run.
    #[must_use]
    pub fn time_limit(self, limit: Duration) -> Feedback {
        Feedback { time_limit: Some(limit), ..self }
    }

    /// The report, if the solution was run.
    pub const fn report(&self) -> Option<&Report> {
        match &self.outcome {
            Outcome::Graded(report) => Some(report),
            Outcome::CompileError(_) | Outcome::Error(_) => None,
        }
    }

    /// The [student](Feedback::student)'s name, or else the file's.
    pub(super) fn student_name(&self) -> Option<&str> {
        self.student.as_deref().or(self.file.as_deref())
    }

    /// Why it could not be graded, if it could not.
    pub fn reason(&self) -> Option<&str> {
        if let Outcome::Error(reason) = &self.outcome { Some(reason) } else { None }
    }

    /// Whether the solution was right on every board.
    pub fn is_accepted(&self) -> bool {
        self.report().is_some_and(|report| report.mistakes().is_empty())
    }

    /// `accepted`, `wrong`, `compile-error` or `error`.
    pub fn verdict(&self) -> &'static str {
        match self.outcome {
            Outcome::Graded(_) if self.is_accepted() => "accepted",
            Outcome::Graded(_) => "wrong",
            Outcome::CompileError(_) => "compile-error",
            Outcome::Error(_) => "error",
        }
    }

    /// A sentence for each repair to the source, and for each habit that a judge may refuse.
    pub fn notes(&self, language: Language) -> Vec<String> {
        let repairs = self.source.iter().flat_map(|source| source.repairs(language));
        repairs.chain(self.remarks().iter().map(|note| words::note(note, language))).collect()
    }

    /// The [suspect lines](Mistake::suspect_lines) of all the mistakes, each once.
    pub fn suspect_lines(&self) -> Vec<usize> {
        let mut lines = Vec::new();
        // The likeliest line of each mistake comes before the second of any.
        let ranked = self.mistakes().iter().flat_map(|m| m.suspect_lines().iter().enumerate());
        let mut ranked = Vec::from_iter(ranked);
        ranked.sort_by_key(|&(rank, _)| rank);
        for (_, &line) in ranked {
            lines.extend(Some(line).filter(|line| !lines.contains(line)));
        }
        lines
    }

    pub(super) fn mistakes(&self) -> &[Mistake] {
        self.report().map_or(&[], Report::mistakes)
    }

    /// The notes that are not about repairs.
    pub(super) fn remarks(&self) -> Vec<Note> {
        match &self.outcome {
            Outcome::Graded(report) => {
                let departures = self.source.iter().flat_map(Source::remarks);
                departures.chain(report.notes.iter().cloned()).collect()
            }
            Outcome::CompileError(message) => {
                let errors =
                    || message.lines().filter(|l| l.contains("error") || l.contains("undefined"));
                let name =
                    VISUAL_STUDIO.into_iter().find(|name| errors().any(|l| l.contains(name)));
                Vec::from_iter(name.map(Note::VisualStudio))
            }
            Outcome::Error(_) => Vec::new(),
        }
    }

    pub(super) fn evidence<'a>(&'a self, mistake: &'a Mistake) -> Evidence<'a> {
        Evidence::new(
            mistake,
            self.source.as_ref(),
            &self.compiler_output,
            self.mistakes().len() == 1,
        )
    }
}
