//! A source, and its grading.

use std::time::Duration;

use omok::Language;
use omok_grade::{
    Attempt, Batch, Ending, Feedback, Grader, Grading, Purpose, Reason, Report, Run, Source,
    SourceLanguage, Step,
};
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::{Result, board, in_both_languages, words::Refusal};

/// Each edit holds a copy of the source.
const MOST_EDITED_BYTES: usize = 1 << 24;

/// A run, as a worker reports it.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Reported {
    ending: ReportedEnding,
    exit_code: Option<i32>,
    stdout: String,
    stderr: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum ReportedEnding {
    Finished,
    Crashed,
    TimedOut,
    Flooded,
    OutOfMemory,
}

impl From<Reported> for Run {
    fn from(run: Reported) -> Run {
        let ending = match (run.ending, run.exit_code) {
            (ReportedEnding::Finished, _) => Ending::Finished,
            (ReportedEnding::Crashed, Some(code)) => Ending::Crashed(format!("exit code {code}")),
            (ReportedEnding::Crashed, None) => Ending::Crashed("trap".to_owned()),
            (ReportedEnding::TimedOut, _) => Ending::TimedOut,
            (ReportedEnding::Flooded, _) => Ending::Flooded,
            (ReportedEnding::OutOfMemory, _) => Ending::OutOfMemory,
        };
        Run::new(ending, run.stdout, run.stderr)
    }
}

/// Whether a run gave a board's answer.
#[wasm_bindgen]
pub fn solves(run: &str, board: &str) -> Result<bool> {
    let run = Run::from(serde_json::from_str::<Reported>(run)?);
    Ok(run.solves(&board::read(board, Language::English)?))
}

pub fn runs(reported: &str) -> Result<Vec<Run>> {
    Ok(serde_json::from_str::<Vec<Reported>>(reported)?.into_iter().map(Run::from).collect())
}

pub fn batch_json(batch: &Batch) -> String {
    let batch = json!({
        "inputs": Vec::from_iter(batch.inputs()),
        "inputFiles": batch.input_files(),
        "outputFile": batch.output_file(),
        "pristine": batch.purpose() != Purpose::Search,
        "hasClearStack": batch.purpose() == Purpose::Inspect,
    });
    batch.to_string()
}

#[wasm_bindgen]
pub struct Submission {
    source: std::result::Result<Source, Refusal>,
    /// In a class, the student and the file.
    names: Option<(String, String)>,
    grading: Grading,
    report: Option<Report>,
    attempts: Vec<Attempt>,
    compiler_output: String,
    time_limit: Duration,
}

impl Submission {
    pub fn of(
        source: std::result::Result<Source, Refusal>,
        names: Option<(String, String)>,
    ) -> Submission {
        let grading = Grader::new().start(source.as_ref().ok());
        let (compiler_output, time_limit) = Default::default();
        Submission {
            source,
            names,
            grading,
            report: None,
            attempts: Vec::new(),
            compiler_output,
            time_limit,
        }
    }

    /// A grading that is not over never began: the code did not compile.
    pub fn feedback(&self, language: Language) -> Feedback {
        let (student, file) = self.names.clone().unzip();
        let feedback = match (&self.source, self.report.clone()) {
            (Err(refusal), _) => Feedback::error(refusal.message(language)),
            (Ok(source), Some(mut report)) => {
                report.note_attempts(&self.attempts);
                Feedback::graded(report).compiler_output(&self.compiler_output).source(source)
            }
            (Ok(source), None) => match &file {
                Some(file) if self.is_garbled() => {
                    Feedback::error(Reason::Undecoded(file.clone()).message(language))
                }
                _ => Feedback::compile_error(&self.compiler_output).source(source),
            },
        };
        let feedback = student.into_iter().fold(feedback, Feedback::student);
        file.into_iter().fold(feedback, Feedback::file).time_limit(self.time_limit)
    }
}

#[wasm_bindgen]
impl Submission {
    #[wasm_bindgen(constructor)]
    pub fn new(code: &str, language: &str) -> Result<Submission> {
        let known = SourceLanguage::ALL.iter().copied().find(|known| known.name() == language);
        let unknown = || JsError::new(&format!("{language:?} is not a programming language here"));
        Ok(Submission::of(Ok(Source::new(code, known.ok_or_else(unknown)?)), None))
    }

    /// What to build, as JSON, unless there is nothing.
    pub fn sources(&self) -> Option<String> {
        let source = self.source.as_ref().ok()?;
        let files =
            [source].into_iter().chain(source.parts()).map(|file| (file.file(), file.text()));
        let sources = json!({
            "language": source.language().name(),
            "entry": source.file(),
            "files": Vec::from_iter(files),
            "units": source.units(),
            "mainClass": source.main_class(),
            "starter": source.starter(),
        });
        Some(sources.to_string())
    }

    /// The files that the code mentions, as JSON.
    pub fn files(&self) -> Option<String> {
        let source = self.source.as_ref().ok()?;
        let (read, written) = (source.input_files(), source.output_files().first());
        Some(json!({ "inputFiles": read, "outputFile": written }).to_string())
    }

    /// Whether the compiler stopped at bytes that did not decode.
    pub fn is_garbled(&self) -> bool {
        self.report.is_none()
            && self.source.as_ref().is_ok_and(|source| source.is_garbled_at(&self.compiler_output))
    }

    /// The line of the code that a compiler's message, or a crash, names.
    pub fn line(&self, message: &str) -> Option<usize> {
        self.source.as_ref().ok()?.line_of(message)
    }

    /// How many boards a correct solution runs on.
    pub fn boards(&self) -> usize {
        Grader::new().boards()
    }

    /// Takes what the compiler said, and the time limit of a run.
    pub fn built(&mut self, compiler_output: String, seconds: f64) -> Result<()> {
        (self.compiler_output, self.time_limit) =
            (compiler_output, Duration::try_from_secs_f64(seconds)?);
        Ok(())
    }

    /// Leaves it without a verdict, for something that it uses, given as JSON.
    pub fn lacks(&mut self, lack: &str) -> Result<()> {
        self.source = Err(Refusal::Lack(serde_json::from_str(lack)?));
        Ok(())
    }

    /// The same for a runtime that has failed with this message, or else that the site has not.
    pub fn fails(&mut self, message: Option<String>) {
        let name = self.source.as_ref().map(Source::file).unwrap_or_default();
        self.source = Err(message.map_or(Refusal::Unavailable(name), Refusal::Runtime));
    }

    /// The boards to run next, as JSON, unless the grading is over.
    pub fn batch(&mut self) -> Option<String> {
        match self.grading.step() {
            Step::Run(batch) => return Some(batch_json(&batch)),
            Step::Done(report) => self.report = Some(report),
        }
        None
    }

    pub fn submit(&mut self, reported: &str) -> Result<()> {
        Ok(self.grading.submit(runs(reported)?)?)
    }

    /// The edits to try for a hint, from the likeliest.
    pub fn edits(&self) -> Vec<Edit> {
        let (Ok(source), Some(report)) = (&self.source, &self.report) else { return Vec::new() };
        report.hunt(source).take(MOST_EDITED_BYTES / source.text().len().max(1)).map(Edit).collect()
    }

    /// Takes back an edit that has been tried.
    pub fn note(&mut self, edit: Edit) {
        self.attempts.push(edit.0);
    }

    /// The report in each language, as JSON.
    pub fn report(&self) -> String {
        in_both_languages(|language| {
            let feedback = self.feedback(language);
            let (verdict, mistakes, remarks) = feedback.row(language);
            json!({
                "text": feedback.text(language),
                "json": feedback.json(language),
                "csv": feedback.csv_row(language),
                "row": { "verdict": verdict, "mistakes": mistakes, "remarks": remarks },
            })
        })
    }
}

/// One edit that is tried for a hint, and how it fares.
#[wasm_bindgen]
pub struct Edit(Attempt);

#[wasm_bindgen]
impl Edit {
    /// The code of the entry point.
    pub fn text(&self) -> String {
        self.0.source().text().to_owned()
    }

    /// The boards to run next, as JSON, unless it is done with.
    pub fn batch(&self) -> Option<String> {
        self.0.batch().as_ref().map(batch_json)
    }

    pub fn submit(&mut self, reported: &str) -> Result<()> {
        self.0.submit(&runs(reported)?);
        Ok(())
    }

    pub fn is_promising(&self) -> bool {
        self.0.is_promising()
    }
}
