//! A source, and its grading.

use std::time::Duration;

use omok::Language;
use omok_grade::{Ending, Feedback, Grader, Grading, Purpose, Run, Source, SourceLanguage, Step};
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::{Result, board, language};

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

#[wasm_bindgen]
pub struct Submission {
    source: Source,
    grader: Grader,
    grading: Grading,
}

#[wasm_bindgen]
impl Submission {
    #[wasm_bindgen(constructor)]
    pub fn new(code: &str, language: &str) -> Result<Submission> {
        let known = SourceLanguage::ALL.iter().copied().find(|known| known.name() == language);
        let unknown = || JsError::new(&format!("{language:?} is not a programming language here"));
        let source = Source::new(code, known.ok_or_else(unknown)?);
        let grader = Grader::new();
        Ok(Submission { grading: grader.start(Some(&source)), source, grader })
    }

    /// The code to run.
    pub fn text(&self) -> String {
        self.source.text().to_owned()
    }

    /// The files that the code mentions, as JSON.
    pub fn files(&self) -> String {
        let output = self.source.output_files().first();
        json!({ "inputFiles": self.source.input_files(), "outputFile": output }).to_string()
    }

    /// The line of the code that a compiler's message, or a crash, names.
    pub fn line(&self, message: &str) -> Option<usize> {
        self.source.line_of(message)
    }

    /// How many boards a correct solution runs on.
    pub fn boards(&self) -> usize {
        self.grader.boards()
    }

    /// The boards to run next, as JSON, unless the grading is over.
    pub fn batch(&mut self) -> Option<String> {
        let Step::Run(batch) = self.grading.step() else { return None };
        let batch = json!({
            "inputs": Vec::from_iter(batch.inputs()),
            "inputFiles": batch.input_files(),
            "outputFile": batch.output_file(),
            "pristine": batch.purpose() != Purpose::Search,
            "hasClearStack": batch.purpose() == Purpose::Inspect,
        });
        Some(batch.to_string())
    }

    pub fn submit(&mut self, runs: &str) -> Result<()> {
        let runs: Vec<Reported> = serde_json::from_str(runs)?;
        Ok(self.grading.submit(runs.into_iter().map(Run::from).collect())?)
    }

    /// The report in one language, as JSON. A grading that is not over never began: the code did not compile.
    pub fn report(&mut self, compiler_output: &str, seconds: f64, lang: &str) -> Result<String> {
        let feedback = match self.grading.step() {
            Step::Done(report) => Feedback::graded(report).compiler_output(compiler_output),
            Step::Run(_) => Feedback::compile_error(compiler_output),
        };
        let feedback =
            feedback.source(&self.source).time_limit(Duration::try_from_secs_f64(seconds)?);
        let language = language(lang)?;
        let (text, json) = (feedback.text(language), feedback.json(language));
        Ok(json!({ "accepted": feedback.is_accepted(), "text": text, "json": json }).to_string())
    }
}
