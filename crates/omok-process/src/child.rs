use std::{
    io::{self, Write},
    process::ExitStatus,
    thread,
    time::Duration,
};

use crate::{Stopwatch, family::Family, is_interrupted, pipes::Pipes};

/// How often to look at the clock, the child, its memory and Ctrl-C while nothing is printed.
const POLL: Duration = Duration::from_millis(10);
/// How long to wait for pipes that a process outside the family still holds open.
const PIPE_GRACE: Duration = Duration::from_secs(1);

/// Why a wait for a child ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// It exited, or a signal ended it.
    Exited(ExitStatus),
    /// The time limit passed.
    TimedOut,
    /// It passed the output limit.
    Flooded,
    /// It passed the memory limit.
    OutOfMemory,
}

/// What a program did, from start to end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Output {
    /// How it ended.
    pub end: End,
    /// Its standard output, up to the output limit.
    pub stdout: Vec<u8>,
    /// The end of its standard error.
    pub stderr: Vec<u8>,
}

/// A running program. Dropping it ends the program and whatever that has started.
#[derive(Debug)]
pub struct Child {
    family: Family,
    pipes: Pipes,
    memory_limit: Option<u64>,
}

impl Child {
    pub(crate) fn new(
        mut family: Family,
        output_limit: usize,
        memory_limit: Option<u64>,
    ) -> io::Result<Child> {
        let pipes = Pipes::of(&mut *family.0, output_limit)?;
        Ok(Child { family, pipes, memory_limit })
    }

    /// Writes a line to its standard input. This blocks once a pipe's worth of lines is unread.
    ///
    /// # Errors
    ///
    /// If the program has closed its input.
    pub fn send_line(&mut self, line: &str) -> io::Result<()> {
        let stdin = self.family.0.stdin().as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
        stdin.write_all(format!("{line}\n").as_bytes())
    }

    /// Its next line of standard output, or why none came.
    ///
    /// # Errors
    ///
    /// If [`is_interrupted`].
    pub fn read_line(&mut self, time_limit: Duration) -> io::Result<Result<String, End>> {
        let heard = self.wait_for(time_limit, Pipes::take_line)?;
        if let Err(end @ End::Exited(_)) = heard {
            // Its last words may still be on their way.
            drain(&mut self.pipes);
            return Ok(self.pipes.take_line().ok_or(end));
        }
        Ok(heard)
    }

    pub(crate) fn finish(mut self, time_limit: Duration) -> io::Result<Output> {
        let Err(end) = self.wait_for(time_limit, |_| None::<std::convert::Infallible>)?;
        let Child { family, mut pipes, .. } = self;
        drop(family);
        drain(&mut pipes);
        let end = if pipes.is_flooded() { End::Flooded } else { end };
        pipes.stdout.truncate(pipes.limit);
        Ok(Output { end, stdout: pipes.stdout, stderr: pipes.stderr })
    }

    fn wait_for<T>(
        &mut self,
        time_limit: Duration,
        find: impl Fn(&mut Pipes) -> Option<T>,
    ) -> io::Result<Result<T, End>> {
        let (watch, mut nap, mut next_weighing) = (Stopwatch::start(), POLL / 200, POLL);
        loop {
            let elapsed = watch.elapsed();
            if is_interrupted() {
                return Err(io::Error::other("interrupted"));
            } else if let Some(found) = find(&mut self.pipes) {
                return Ok(Ok(found));
            } else if self.pipes.is_flooded() {
                return Ok(Err(End::Flooded));
            } else if let Some(status) = self.family.0.inner_mut().try_wait()? {
                return Ok(Err(End::Exited(status)));
            } else if elapsed >= time_limit {
                return Ok(Err(End::TimedOut));
            } else if elapsed >= next_weighing {
                if self.memory_limit.is_some_and(|limit| self.family.memory() > limit) {
                    return Ok(Err(End::OutOfMemory));
                }
                next_weighing = elapsed + 2 * POLL;
            }
            if !self.pipes.receive(POLL) {
                // Both pipes are closed, so the exit is most likely a moment away.
                thread::sleep(nap);
                nap = POLL.min(nap * 2);
            }
        }
    }
}

fn drain(pipes: &mut Pipes) {
    let watch = Stopwatch::start();
    while watch.elapsed() < PIPE_GRACE && !pipes.is_flooded() && pipes.receive(POLL) {}
}
