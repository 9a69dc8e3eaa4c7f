//! One long-lived process that runs a solution on board after board, with fresh state for each.
//!
//! A server prints `ready`. For each empty line that it reads, it runs the solution with the files
//! `.in`, `.out` and `.err` as its standard streams, and prints the exit code.

use std::{io, time::Duration};

use omok_grade::{Ending, Feedback, Run};
use omok_process::{Child, End, Launch};

use super::{desk::Desk, process};

pub const PYTHON: &str = include_str!("server.py");
pub const JAVA: &str = include_str!("Server.java");
pub const NODE: &str = include_str!("server.cjs");

const START_LIMIT: Duration = Duration::from_secs(30);

pub struct Server(Child);

impl Server {
    /// `None` if it does not come up.
    pub fn start(launch: &Launch) -> io::Result<Option<Server>> {
        let Ok(mut child) = launch.start() else { return Ok(None) };
        let is_ready = child.read_line(START_LIMIT)?.is_ok_and(|line| line == "ready");
        Ok(is_ready.then_some(Server(child)))
    }

    /// Runs the solution on the desk's input. `None` if only a real process can tell what it does.
    /// After that, or a run that was stopped, the server is of no more use.
    pub fn run(&mut self, desk: &Desk, limit: Duration) -> io::Result<Option<Run>> {
        if self.0.send_line("").is_err() {
            return Ok(None);
        }
        let ending = match self.0.read_line(limit)?.map(|reply| reply.parse::<u8>()) {
            Ok(Ok(0)) => Ending::Finished,
            Ok(Ok(code)) => Ending::Crashed(format!("exit code {code}")),
            Err(end @ (End::TimedOut | End::OutOfMemory)) => process::ending(end),
            Ok(Err(_)) | Err(_) => return Ok(None),
        };
        let [stdout, stderr] = [".out", ".err"].map(|name| desk.read(name));
        let is_whole = stdout.len().max(stderr.len()) <= Feedback::OUTPUT_LIMIT;
        Ok(is_whole.then(|| Run::new(ending, stdout, stderr)))
    }
}
