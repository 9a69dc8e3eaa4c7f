//! Runs a solution on batches of boards, in parallel, and warm where that changes nothing.

use std::{
    collections::HashMap,
    ops::ControlFlow,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use indicatif::ProgressBar;
use omok_grade::{Batch, Ending, Feedback, Pace, Purpose, Run, random_boards};
use omok_process::{Launch, Stopwatch};

use super::{desk::Desk, process, toolchain::Program, warm::Server};
use crate::{output, words::trouble::Trouble};

/// After so many boards that the server could not run, it is not worth starting again.
const MOST_FALLBACKS: u32 = 8;
/// How much of each stream is kept for a run. The grader remembers every run.
const KEPT: usize = 1 << 15;

#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    pub memory: u64,
    pub threads: usize,
}

pub struct Runner<'a> {
    program: &'a Program,
    folder: &'a Path,
    limits: Limits,
    state: Mutex<State>,
}

/// Where one thread runs the solution.
struct Station {
    desk: Desk,
    fresh: Launch,
    server: Option<Server>,
}

#[derive(Default)]
struct State {
    idle: Vec<Station>,
    stations: usize,
    is_warm: bool,
    fallbacks: u32,
    /// How each input's warm run ended and what it printed, to hold against a fresh one.
    warm_runs: HashMap<String, Run>,
    is_warmth_refuted: bool,
    pace: Pace,
}

impl<'a> Runner<'a> {
    /// It starts a process for each board, until it is [warmed up](Runner::warm_up).
    pub fn new(program: &'a Program, folder: &'a Path, limits: Limits) -> Runner<'a> {
        Runner { program, folder, limits, state: Mutex::default() }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Turns to the server if that does what a real process does.
    pub fn warm_up(&self) -> Result<(), Trouble> {
        if self.program.server.is_none() {
            return Ok(());
        }
        let input = String::from_iter(random_boards(0).take(1).map(|board| board.to_string()));
        let mut station = self.station()?;
        station.desk.lay(&input, &[])?;
        let fresh = outcome(&station.run_fresh(self.limits.time)?);
        station.desk.lay(&input, &[])?;
        // An endless loop refutes nothing, and is not worth waiting for twice.
        let is_warm = !has_ended(&fresh)
            || self.run_warm(&mut station, self.limits.time)?.is_some_and(|w| outcome(&w) == fresh);
        let mut state = self.state();
        state.is_warm = is_warm;
        state.idle.push(station);
        Ok(())
    }

    /// Starts over with a program that has been built again from this source. It needs one thread.
    pub fn reload(&self, source: &str, is_warm: bool) -> Result<(), Trouble> {
        let mut station = self.station()?;
        station.desk.refit(source);
        station.server.iter_mut().for_each(|server| server.is_stale = true);
        let is_warm = is_warm && self.program.server.is_some();
        *self.state() = State { idle: vec![station], stations: 1, is_warm, ..State::default() };
        Ok(())
    }

    pub const fn set_time_limit(&mut self, limit: Duration) {
        self.limits.time = limit;
    }

    pub fn pace(&self) -> Pace {
        self.state().pace
    }

    /// Whether its server is still trusted.
    pub fn is_warm(&self) -> bool {
        self.state().is_warm
    }

    /// Whether a real process has done something else than the server did on the same board.
    pub fn is_warmth_refuted(&self) -> bool {
        self.state().is_warmth_refuted
    }

    pub fn run(&self, batch: &Batch, progress: &ProgressBar) -> Result<Vec<Run>, Trouble> {
        let (mut runs, inputs) = (Vec::new(), Vec::from_iter(batch.inputs()));
        let work = |(): &mut (), input: &String| self.run_one(batch, input);
        let end =
            output::in_order(self.limits.threads.min(inputs.len()), inputs.iter(), work, |run| {
                // Following up a failure takes runs that were not planned.
                progress.update(|bar| {
                    bar.set_pos(bar.pos() + 1);
                    bar.set_len(bar.pos().max(bar.len().unwrap_or(0)));
                });
                run.map(|run| runs.push(run)).map_or_else(ControlFlow::Break, ControlFlow::Continue)
            });
        end.break_value().map_or(Ok(runs), Err)
    }

    fn station(&self) -> Result<Station, Trouble> {
        let mut state = self.state();
        if let Some(station) = state.idle.pop() {
            return Ok(station);
        }
        state.stations += 1;
        let desk = Desk::new(self.folder.join(state.stations.to_string()), &self.program.fixtures)?;
        Ok(Station { fresh: self.limited(&self.program.launch, &desk)?, desk, server: None })
    }

    fn run_one(&self, batch: &Batch, input: &str) -> Result<Run, Trouble> {
        let is_search = batch.purpose() == Purpose::Search;
        let is_warm = is_search && self.is_warm();
        let limit = if is_search { self.pace().hurry(self.limits.time) } else { self.limits.time };
        let mut station = self.station()?;
        station.desk.lay(input, batch.input_files())?;
        let watch = Stopwatch::start();
        let warm = if is_warm { self.run_warm(&mut station, limit)? } else { None };
        let was_warm = warm.is_some();
        let run = match warm {
            Some(run) => run,
            None if is_warm => {
                station.desk.lay(input, batch.input_files())?;
                station.run_fresh(limit)?
            }
            None => station.run_fresh(limit)?,
        };
        let elapsed = watch.elapsed();
        let written =
            batch.output_file().map(|name| station.desk.written(name)).unwrap_or_default();
        let above = self.folder.parent().map(PathBuf::from);
        let run = tidy(&run, &written, station.desk.folders().into_iter().chain(above));

        let mut state = self.state();
        state.idle.push(station);
        state.pace.note((*run.ending() != Ending::TimedOut).then_some(elapsed));
        let key = format!("{:?}{:?}{input}", batch.input_files(), batch.output_file());
        if was_warm {
            state.warm_runs.insert(key, outcome(&run));
        } else if is_warm {
            state.fallbacks += 1;
            state.is_warm &= state.fallbacks < MOST_FALLBACKS;
        } else if state.warm_runs.get(&key).is_some_and(|warm| *warm != outcome(&run)) {
            state.is_warmth_refuted = true;
        }
        Ok(run)
    }

    /// One run in a new process, on no input.
    pub fn run_once(&self) -> Result<Run, Trouble> {
        let station = self.station()?;
        station.desk.lay("", &[])?;
        station.run_fresh(self.limits.time)
    }

    fn limited(&self, launch: &Launch, desk: &Desk) -> Result<Launch, Trouble> {
        let (launch, isolation) =
            (launch.clone().memory_limit(self.limits.memory), &self.program.isolation);
        if self.program.has_own_folder {
            isolation.apply(launch, desk.work(), desk.path())
        } else {
            isolation.clone().reading([desk.path()]).confine(launch, None)
        }
    }

    fn run_warm(&self, station: &mut Station, limit: Duration) -> Result<Option<Run>, Trouble> {
        if let (None, Some(launch)) = (&station.server, &self.program.server) {
            station.server =
                Server::start(&self.limited(launch, &station.desk)?, self.program.first_run)?;
        }
        let Some(server) = &mut station.server else { return Ok(None) };
        let run = server.run(&station.desk, limit)?;
        station.server.take_if(|_| !run.as_ref().is_some_and(has_ended));
        Ok(run)
    }
}

impl Station {
    fn run_fresh(&self, limit: Duration) -> Result<Run, Trouble> {
        process::run(&self.fresh, self.desk.input()?, limit)
    }
}

fn has_ended(run: &Run) -> bool {
    matches!(run.ending(), Ending::Finished | Ending::Crashed(_))
}

/// What must be the same in a warm and a fresh run. Output that was cut short is a matter of luck.
fn outcome(run: &Run) -> Run {
    Run::new(run.ending().clone(), if has_ended(run) { run.stdout() } else { "" }, "")
}

/// Adds what the run wrote to its output file. Takes out the names of temporary folders, which
/// differ from one grading to the next, and what is too long to keep.
fn tidy(run: &Run, written: &str, folders: impl Iterator<Item = PathBuf>) -> Run {
    // After this heading, AddressSanitizer only dumps memory.
    let mut stderr =
        run.stderr().split("Shadow bytes around").next().unwrap_or_default().to_owned();
    for folder in folders {
        stderr = stderr.replace(&folder.join("").display().to_string(), "");
    }
    // An exception's message is at one end of a long trace or the other.
    if stderr.len() > KEPT {
        let boundary = |from| (from..).find(|&at| stderr.is_char_boundary(at)).unwrap_or(0);
        let middle = boundary(KEPT / 4)..boundary(stderr.len() - KEPT / 2);
        stderr.replace_range(middle, "\n");
    }
    let mut stdout = [run.stdout(), written].concat();
    let is_flooded = stdout.len() > Feedback::OUTPUT_LIMIT;
    // Output that is cut must not pass for the answer that it starts with.
    if stdout.trim_end().len() > KEPT {
        stdout = Vec::from_iter(stdout.split_ascii_whitespace().take(KEPT / 8)).join("\n");
    }
    Run::new(if is_flooded { Ending::Flooded } else { run.ending().clone() }, stdout, stderr)
}
