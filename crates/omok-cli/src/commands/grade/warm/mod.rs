//! One long-lived process that runs a solution on board after board, with fresh state for each.
//!
//! A server prints `ready`. For each empty line that it reads, it runs the solution with the desk's
//! files `.in`, `.out` and `.err` as its standard streams, and prints the exit code. An `r` on the
//! line has it load the solution again first.

use std::{io, mem, time::Duration};

use omok_grade::{Ending, Feedback, Run};
use omok_process::{Child, End, Launch, Stopwatch};

use super::{desk::Desk, process};

pub const PYTHON: &str = include_str!("server.py");
pub const JAVA: &str = include_str!("Server.java");
pub const JAVAC: &str = include_str!("Compiler.java");
pub const NODE: &str = include_str!("server.cjs");

const START_LIMIT: Duration = Duration::from_secs(30);

pub struct Server {
    child: Child,
    grace: Duration,
    /// Whether the solution has changed since it was loaded.
    pub is_stale: bool,
}

impl Server {
    /// `None` if it does not come up. Its first run gets `first_run` times what its start took on top
    /// of the limit.
    pub fn start(launch: &Launch, first_run: u32) -> io::Result<Option<Server>> {
        let watch = Stopwatch::start();
        let Ok(mut child) = launch.start() else { return Ok(None) };
        let is_ready = child.read_line(START_LIMIT)?.is_ok_and(|line| line == "ready");
        Ok(is_ready.then(|| Server { child, grace: watch.elapsed() * first_run, is_stale: false }))
    }

    /// Makes one request, and gives how the work ended. `None` if the server did not say.
    pub fn ask(&mut self, limit: Duration) -> io::Result<Option<Ending>> {
        if self.child.send_line(if mem::take(&mut self.is_stale) { "r" } else { "" }).is_err() {
            return Ok(None);
        }
        let reply = self.child.read_line(limit + mem::take(&mut self.grace))?;
        Ok(match reply.map(|reply| reply.parse::<u8>()) {
            Ok(Ok(0)) => Some(Ending::Finished),
            Ok(Ok(code)) => Some(Ending::Crashed(format!("exit code {code}"))),
            Err(end @ (End::TimedOut | End::OutOfMemory)) => Some(process::ending(end)),
            Ok(Err(_)) | Err(_) => None,
        })
    }

    /// Runs the solution on the desk's input. `None` if only a real process can tell what it does.
    /// After that, or a run that was stopped, the server is of no more use.
    pub fn run(&mut self, desk: &Desk, limit: Duration) -> io::Result<Option<Run>> {
        let Some(ending) = self.ask(limit)? else { return Ok(None) };
        let [stdout, stderr] = [".out", ".err"].map(|name| desk.stream(name));
        let is_whole = stdout.len().max(stderr.len()) <= Feedback::OUTPUT_LIMIT;
        Ok(is_whole.then(|| Run::new(ending, stdout, stderr)))
    }
}
