//! `--hint`: builds and runs the edits that the grader proposes, as quickly as each language allows.

use std::{
    fs,
    ops::ControlFlow,
    sync::{Mutex, PoisonError},
    time::Duration,
};

use indicatif::ProgressBar;
use omok_grade::{Attempt, Ending, Pace, Report, SourceLanguage};
use omok_process::Stopwatch;

use super::{
    runner::{Limits, Runner},
    toolchain::{Aim, Build, Builder, Program},
    warm::Server,
};
use crate::{output, words::trouble::Trouble};

/// No edit is begun after this long. The likeliest come first.
const PATIENCE: Duration = Duration::from_secs(45);

/// How to try the edits of one solution.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub builder: Builder<'a>,
    pub limits: Limits,
    /// How long the runs of the solution took, and whether a warm process may be believed.
    pub pace: Pace,
    pub is_warm: bool,
    pub progress: &'a ProgressBar,
}

impl Search<'_> {
    /// Gives the report its suspect lines. Returns how many edits were left untried.
    pub fn run(self, report: &mut Report) -> Result<usize, Trouble> {
        let (watch, hunt) = (Stopwatch::start(), Mutex::new(report.hunt(self.builder.source)));
        let hunt = || hunt.lock().unwrap_or_else(PoisonError::into_inner);
        let edits = hunt().len();
        if edits == 0 {
            return Ok(0);
        }
        self.progress.reset();
        self.progress.set_length(edits as u64);
        let root = self.builder.folder;
        fs::create_dir(root)?;
        let builder =
            Builder { aim: Aim::Edits(None), folder: &root.join("headers"), ..self.builder };
        let ready = builder.precompile()?.then_some(builder.folder);

        let next = || {
            let is_on = watch.elapsed() < PATIENCE && !omok_process::is_interrupted();
            is_on.then(|| hunt().next()).flatten()
        };
        let work = |(): &mut (), bench: usize| {
            let folder = &root.join(bench.to_string());
            let builder = Builder { aim: Aim::Edits(ready), folder, ..self.builder };
            Search { builder, ..self }.work(&next)
        };
        let (mut attempts, threads) = (Vec::new(), self.limits.threads.min(edits));
        let end = output::in_order(threads, 0..threads, work, |done| {
            done.map(|done| attempts.extend(done))
                .map_or_else(ControlFlow::Break, ControlFlow::Continue)
        });
        end.break_value().map_or(Ok(()), Err)?;
        report.note_attempts(&attempts);
        Ok(hunt().len())
    }

    /// Tries edits in a folder of its own, for as long as there are any.
    fn work(self, next: &impl Fn() -> Option<Attempt>) -> Result<Vec<Attempt>, Trouble> {
        let Build::Ready(program) = self.builder.build()? else { return Ok(Vec::new()) };
        let desks = self.builder.folder.join("runs");
        let mut runner = Runner::new(&program, &desks, Limits { threads: 1, ..self.limits });
        let mut javac = match self.builder.source.language() {
            SourceLanguage::Java => Server::start(&self.builder.warm_javac()?, 0)?,
            _ => None,
        };
        let (mut attempts, hidden) = (Vec::new(), ProgressBar::hidden());
        while let Some(mut attempt) = next() {
            self.progress.inc(1);
            if !self.rebuild(&program, attempt.source().text(), &mut javac)? {
                continue;
            }
            runner.reload(attempt.source().text(), self.is_warm)?;
            while let Some(batch) = attempt.batch() {
                runner.set_time_limit(self.pace.for_edit(self.limits.time, attempt.is_promising()));
                attempt.submit(&runner.run(&batch, &hidden)?);
            }
            attempts.push(attempt);
        }
        Ok(attempts)
    }

    /// Returns whether the text compiles. A script that does not will fail when it is run.
    fn rebuild(
        self,
        program: &Program,
        text: &str,
        javac: &mut Option<Server>,
    ) -> Result<bool, Trouble> {
        if !program.fixtures.is_empty() {
            return Ok(true);
        }
        fs::write(self.builder.folder.join(self.builder.source.file()), text)?;
        if let Some(server) = javac {
            match server.ask(PATIENCE)? {
                Some(Ending::Finished) => return Ok(true),
                Some(Ending::Crashed(_)) => return Ok(false),
                _ => *javac = None,
            }
        }
        let Some(compilation) = program.compilation.clone() else { return Ok(false) };
        Ok(*self.builder.compile(compilation)?.ending() == Ending::Finished)
    }
}
