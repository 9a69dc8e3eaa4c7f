//! Takes one submission from its file or command to its feedback.

use std::{env, ffi::OsString, path::Path, time::Duration};

use indicatif::ProgressBar;
use omok::Language;
use omok_grade::{Feedback, Grader, Problem, Purpose, Reason, Report, Source, Step};
use omok_process::{Launch, Orphans, Stopwatch};

use super::{
    control::Controls,
    hint::Search,
    isolation::{self, Isolation},
    runner::{Limits, Runner},
    toolchain::{Aim, Build, Builder, Program},
    tools::Tools,
};
use crate::{
    output::terminal,
    words::{grade as words, trouble::Trouble},
};

/// Where no bar can be drawn, a slow grading says this often how far it is.
const QUIET: Duration = Duration::from_secs(10);

/// What is the same for every submission.
pub struct Examination {
    pub seed: u64,
    pub thorough: bool,
    pub problem: Problem,
    pub hint: bool,
    pub language: Language,
    pub sanitize: bool,
    pub limits: Limits,
    pub progress: ProgressBar,
    pub tools: Tools,
    pub controls: Controls,
    pub isolation: Isolation,
    /// What submissions have started and let go of.
    pub orphans: Option<Orphans>,
}

impl Examination {
    /// Confined, it may read its own installation, what its arguments name, and the current folder.
    pub fn of_command(&self, program: &OsString, args: &[OsString]) -> Result<Feedback, Trouble> {
        let on_path = isolation::search_path().into_iter().map(|folder| folder.join(program));
        let installed = on_path
            .filter(|path| path.is_file())
            .flat_map(|path| isolation::installation_of(&path));
        let isolation = self.isolation.clone().reading(installed).reading(args);
        let isolation = isolation.reading([env::current_dir()?, program.into()]);
        let launch = Launch::new(program).args(args);
        let launch =
            if isolation.is_confined() { isolation.with_clean_env(launch) } else { launch };
        let program = Program { has_own_folder: false, isolation, ..Program::new(launch) };
        self.in_temporary_folder(|folder| {
            Ok(self.labelled(Feedback::graded(self.grade(&program, None, folder)?)))
        })
    }

    pub fn of_source(&self, path: &Path, source: &Source) -> Result<Feedback, Trouble> {
        let feedback = self.in_temporary_folder(|folder| {
            let builder = Builder {
                source,
                folder: &folder.join("build"),
                aim: Aim::Verdict,
                sanitize: self.sanitize,
                isolation: &self.isolation,
                memory_limit: self.limits.memory,
                tools: &self.tools,
            };
            let feedback = match builder.build()? {
                Build::Failed(message) if source.is_garbled_at(&message) => {
                    return Err(Trouble::Work(Reason::Undecoded(path.display().to_string())));
                }
                Build::Failed(message) => Feedback::compile_error(message),
                Build::Ready(program) => {
                    Feedback::graded(self.grade(&program, Some(builder), folder)?)
                        .compiler_output(program.compiler_output)
                }
            };
            if !feedback.report().is_some_and(Report::is_complete) {
                self.controls.check(Builder { folder: &folder.join("control"), ..builder })?;
            }
            Ok(feedback)
        })?;
        Ok(self.labelled(feedback).source(source).file(path.display().to_string()))
    }

    pub fn labelled(&self, feedback: Feedback) -> Feedback {
        feedback.seed(self.seed).time_limit(self.limits.time)
    }

    fn grade(
        &self,
        program: &Program,
        builder: Option<Builder>,
        folder: &Path,
    ) -> Result<Report, Trouble> {
        let mut is_warm = true;
        let (mut report, pace, is_warm) = loop {
            let folder = folder.join(if is_warm { "warm" } else { "cold" });
            let desks = folder.join("runs");
            let runner = Runner::new(program, &desks, self.limits);
            if is_warm {
                runner.warm_up()?;
            }
            match self.drive(&runner, builder, &folder)? {
                Some(report) => break (report, runner.pace(), runner.is_warm()),
                None => is_warm = false,
            }
        };
        if let Some(builder) = builder.filter(|_| self.hint) {
            let builder = Builder { folder: &folder.join("edits"), ..builder };
            let (limits, progress) = (self.limits, &self.progress);
            let untried = Search { builder, limits, pace, is_warm, progress }.run(&mut report)?;
            if untried > 0 && !omok_process::is_interrupted() {
                progress.suspend(|| terminal::note(words::untried(untried, self.language)));
            }
        }
        Ok(report)
    }

    /// Gives up as soon as a warm run is refuted, since no report could then be trusted.
    fn drive(
        &self,
        runner: &Runner,
        builder: Option<Builder>,
        folder: &Path,
    ) -> Result<Option<Report>, Trouble> {
        let grader = Grader::new().seed(self.seed).thorough(self.thorough).problem(self.problem);
        let (mut quiet, mut planned) = (Stopwatch::start(), None);
        self.progress.reset();
        if !self.progress.is_hidden() {
            self.progress.set_length(grader.boards() as u64);
        }
        let mut grading = grader.start(builder.map(|builder| builder.source));
        let (mut sanitized, mut inspections) = (None, 0);
        while !runner.is_warmth_refuted() {
            let batch = match grading.step() {
                Step::Run(batch) => batch,
                Step::Done(report) => return Ok(Some(report)),
            };
            let is_inspection = batch.purpose() == Purpose::Inspect;
            if let Some(builder) = builder.filter(|_| is_inspection && sanitized.is_none()) {
                let folder = &folder.join("sanitized");
                sanitized = Some(Builder { aim: Aim::Inspection, folder, ..builder }.build()?);
            }
            let runs = match &sanitized {
                // Not every compiler has the sanitizers.
                Some(Build::Ready(program)) if is_inspection => {
                    inspections += 1;
                    let desks = folder.join(format!("inspection-{inspections}"));
                    Runner::new(program, &desks, self.limits).run(&batch, &self.progress)?
                }
                _ => runner.run(&batch, &self.progress)?,
            };
            grading.submit(runs)?;
            self.orphans.iter().for_each(Orphans::end_all);
            if self.progress.is_hidden() && quiet.elapsed() > QUIET {
                let planned = *planned.get_or_insert_with(|| grader.boards() as u64);
                terminal::note(words::progress(self.progress.position(), planned, self.language));
                quiet = Stopwatch::start();
            }
        }
        Ok(None)
    }

    fn in_temporary_folder<T>(
        &self,
        work: impl FnOnce(&Path) -> Result<T, Trouble>,
    ) -> Result<T, Trouble> {
        let folder = tempfile::Builder::new().prefix("omok-grade-").tempdir()?;
        // Error messages have the path without its links. Windows would add a prefix that tools refuse.
        let path = if cfg!(unix) {
            folder.path().canonicalize()
        } else {
            std::path::absolute(folder.path())
        };
        let result = work(&path?);
        self.orphans.iter().for_each(Orphans::end_all);
        result
    }
}
