//! Runs a solution on batches of boards, in parallel.

use std::{
    fs::File,
    io::{self, Write},
    ops::ControlFlow,
    path::Path,
    sync::{Mutex, PoisonError},
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use omok::Board;
use omok_grade::{Ending, Run, Solution};
use omok_process::Launch;

use super::process;
use crate::parallel;

/// Once a run has timed out, the next ones get this many times the average of those that ended...
const SLACK: u32 = 6;
/// ... and this much more for a busy machine.
const MARGIN: Duration = Duration::from_millis(200);
/// How much of each stream is kept for a run. The grader remembers every run.
const KEPT: usize = 1 << 16;

pub struct Runner<'a> {
    launch: Launch,
    folder: &'a Path,
    limit: Duration,
    threads: usize,
    pace: Mutex<Pace>,
    progress: ProgressBar,
}

/// How long runs take, so that a solution with an endless loop need not use the whole limit each time.
#[derive(Default)]
struct Pace {
    ended: u32,
    total: Duration,
    has_timed_out: bool,
}

impl<'a> Runner<'a> {
    pub fn new(launch: Launch, folder: &'a Path, limit: Duration, threads: usize) -> Runner<'a> {
        let (pace, progress) = (Mutex::default(), ProgressBar::hidden());
        Runner { launch, folder, limit, threads, pace, progress }
    }

    /// Draws a bar on standard error, if that is a terminal, until the runner is dropped.
    pub fn show_progress(&mut self, boards: usize) {
        let style = ProgressStyle::with_template("[{bar:40}] {pos}/{len} {elapsed}")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        self.progress = ProgressBar::new(boards as u64)
            .with_style(style.progress_chars("=> "))
            .with_finish(ProgressFinish::AndClear);
        self.progress.enable_steady_tick(Duration::from_millis(200));
    }

    fn run_all(&self, boards: &[Board], may_hurry: bool) -> io::Result<Vec<Run>> {
        let mut runs = Vec::new();
        let work = |(): &mut (), board| self.run_one(board, may_hurry);
        let end = parallel::in_order(self.threads.min(boards.len()), boards.iter(), work, |run| {
            // Following up a failure takes runs that were not planned.
            self.progress.update(|bar| {
                bar.set_pos(bar.pos() + 1);
                bar.set_len(bar.pos().max(bar.len().unwrap_or(0)));
            });
            run.map(|run| runs.push(run)).map_or_else(ControlFlow::Break, ControlFlow::Continue)
        });
        end.break_value().map_or(Ok(runs), Err)
    }

    fn run_one(&self, board: &Board, may_hurry: bool) -> io::Result<Run> {
        // A file, as on a judge: a program can open it again as /dev/stdin, or leave it unread.
        let mut input = tempfile::NamedTempFile::new_in(self.folder)?;
        input.write_all(board.to_string().as_bytes())?;
        let pace = || self.pace.lock().unwrap_or_else(PoisonError::into_inner);
        let limit = match *pace() {
            Pace { ended: ended @ 1.., total, has_timed_out: true } if may_hurry => {
                self.limit.min(total / ended * SLACK + MARGIN)
            }
            _ => self.limit,
        };
        let start = Instant::now();
        let run = process::run(&self.launch, File::open(input.path())?, limit)?;
        let mut pace = pace();
        if *run.ending() == Ending::TimedOut {
            pace.has_timed_out = true;
        } else {
            pace.ended += 1;
            pace.total += start.elapsed();
        }
        Ok(self.tidy(&run))
    }

    /// Takes out what differs from one grading to the next, and what is too long to keep.
    fn tidy(&self, run: &Run) -> Run {
        // After this heading, AddressSanitizer only dumps memory.
        let stderr = run.stderr().split("Shadow bytes around").next().unwrap_or_default();
        let mut stderr = stderr.to_owned();
        for folder in [self.folder.canonicalize().ok(), Some(self.folder.into())].iter().flatten() {
            stderr = stderr.replace(&folder.join("").display().to_string(), "");
        }
        let tail = (stderr.len().saturating_sub(KEPT)..).find(|&at| stderr.is_char_boundary(at));
        // Output that is cut must not pass for the answer that it starts with.
        let stdout = match run.stdout().trim_end().char_indices().nth(KEPT) {
            Some(_) => {
                run.stdout().split_ascii_whitespace().take(KEPT / 8).collect::<Vec<_>>().join("\n")
            }
            None => run.stdout().to_owned(),
        };
        Run::new(run.ending().clone(), stdout, &stderr[tail.unwrap_or(0)..])
    }
}

impl Solution for Runner<'_> {
    fn run(&mut self, boards: &[Board]) -> io::Result<Vec<Run>> {
        self.run_all(boards, true)
    }

    fn rerun(&mut self, boards: &[Board]) -> io::Result<Vec<Run>> {
        self.run_all(boards, false)
    }
}
