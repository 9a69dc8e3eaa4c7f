//! Runs one child process within limits, and leaves nothing of it behind.

use std::{
    ffi::{OsStr, OsString},
    io::{self, Read},
    path::{Path, PathBuf},
    process::{Command, ExitStatus, Stdio},
    sync::{
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver, RecvTimeoutError, SyncSender},
    },
    thread,
    time::{Duration, Instant},
};

use anyhow::Context;
use omok_grade::{Ending, Run};
use process_wrap::std::{ChildWrapper, CommandWrap};

/// The most that a run may print. Of standard error, this much of the end is kept.
pub const OUTPUT_CAP: usize = 1 << 20;
/// How often to look at the clock, the child and Ctrl-C while nothing is printed.
const POLL: Duration = Duration::from_millis(10);
/// How long to wait for pipes that a process outside the group still holds open.
const PIPE_GRACE: Duration = Duration::from_secs(1);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Children are in groups of their own, which the terminal's Ctrl-C does not reach. From now on it
/// (or a request to terminate) makes every [`Launch::run`] end its child and fail.
pub fn catch_interrupts() -> anyhow::Result<()> {
    ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed)).context("cannot catch Ctrl-C")
}

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// A command that can be run many times, from any thread.
#[derive(Clone, Debug)]
pub struct Launch {
    program: OsString,
    args: Vec<OsString>,
    env: Vec<(&'static str, &'static str)>,
    folder: Option<PathBuf>,
}

impl Launch {
    pub fn new(program: impl AsRef<OsStr>) -> Launch {
        Launch { program: program.as_ref().into(), args: Vec::new(), env: Vec::new(), folder: None }
    }

    pub fn args(mut self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Launch {
        self.args.extend(args.into_iter().map(|arg| arg.as_ref().into()));
        self
    }

    pub fn env(mut self, name: &'static str, value: &'static str) -> Launch {
        self.env.push((name, value));
        self
    }

    pub fn in_folder(self, folder: &Path) -> Launch {
        Launch { folder: Some(folder.into()), ..self }
    }

    pub fn run(&self, stdin: impl Into<Stdio>, limit: Duration) -> io::Result<Run> {
        let mut group = self.spawn(stdin.into()).map_err(|error| {
            io::Error::new(error.kind(), format!("cannot run {}: {error}", self.program.display()))
        })?;
        let deadline = Instant::now() + limit;
        let mut output = Output::of(&mut *group.0)?;
        let mut nap = POLL / 100;
        let ending = loop {
            if is_interrupted() {
                return Err(io::Error::other("interrupted"));
            } else if output.stdout.len() > OUTPUT_CAP {
                break Ending::Flooded;
            } else if let Some(status) = group.0.inner_mut().try_wait()? {
                break ending_of(status);
            } else if Instant::now() >= deadline {
                break Ending::TimedOut;
            } else if !output.receive(POLL) {
                // Both pipes are closed, so the exit is most likely a moment away.
                thread::sleep(nap);
                nap = POLL.min(nap * 2);
            }
        };
        drop(group);
        let deadline = Instant::now() + PIPE_GRACE;
        while Instant::now() < deadline && output.stdout.len() <= OUTPUT_CAP && output.receive(POLL)
        {
        }
        let ending = if output.stdout.len() > OUTPUT_CAP { Ending::Flooded } else { ending };
        output.stdout.truncate(OUTPUT_CAP);
        let text = String::from_utf8_lossy;
        Ok(Run::new(ending, text(&output.stdout), text(&output.stderr)))
    }

    fn spawn(&self, stdin: Stdio) -> io::Result<Group> {
        let mut command = Command::new(&self.program);
        command.args(&self.args).envs(self.env.iter().copied());
        command.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
        if let Some(folder) = &self.folder {
            // The child's own temporary files then go with the folder, even if it is killed.
            command.current_dir(folder).envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, folder)));
        }
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        command.spawn().map(Group)
    }
}

/// A child and whatever it starts. Dropping it ends them all.
struct Group(Box<dyn ChildWrapper>);

impl Drop for Group {
    fn drop(&mut self) {
        // These fail if nothing is left to end. The child itself may have left its group.
        let _ = self.0.start_kill();
        let _ = self.0.inner_mut().kill();
    }
}

#[derive(Clone, Copy)]
enum Stream {
    Stdout,
    Stderr,
}

/// What a child has printed so far.
struct Output {
    chunks: Receiver<(Stream, Vec<u8>)>,
    stdout: Vec<u8>,
    stderr: Vec<u8>,
}

impl Output {
    fn of(child: &mut dyn ChildWrapper) -> io::Result<Output> {
        let (sender, chunks) = mpsc::sync_channel(4);
        forward(child.stdout().take(), Stream::Stdout, sender.clone())?;
        forward(child.stderr().take(), Stream::Stderr, sender)?;
        Ok(Output { chunks, stdout: Vec::new(), stderr: Vec::new() })
    }

    /// Waits a while for more. Returns whether a pipe is still open.
    fn receive(&mut self, patience: Duration) -> bool {
        match self.chunks.recv_timeout(patience) {
            Ok((Stream::Stdout, chunk)) => self.stdout.extend(chunk),
            Ok((Stream::Stderr, chunk)) => {
                self.stderr.extend(chunk);
                if self.stderr.len() > 2 * OUTPUT_CAP {
                    self.stderr.drain(..self.stderr.len() - OUTPUT_CAP);
                }
            }
            Err(error) => return error == RecvTimeoutError::Timeout,
        }
        true
    }
}

/// Starts a thread that ends when the pipe closes or nobody listens any more.
fn forward(
    pipe: Option<impl Read + Send + 'static>,
    stream: Stream,
    sender: SyncSender<(Stream, Vec<u8>)>,
) -> io::Result<()> {
    let mut pipe = pipe.ok_or_else(|| io::Error::other("the child's output is not piped"))?;
    let mut buffer = vec![0; 1 << 16];
    let pump = move || {
        loop {
            match pipe.read(&mut buffer) {
                Ok(length @ 1..) if sender.send((stream, buffer[..length].to_vec())).is_ok() => {}
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                _ => return,
            }
        }
    };
    thread::Builder::new().spawn(pump).map(drop)
}

fn ending_of(status: ExitStatus) -> Ending {
    match status.code() {
        Some(0) => Ending::Finished,
        // Windows reports a crash as a code such as 0xc0000005.
        Some(code @ ..0) => Ending::Crashed(format!("exit code {code:#x}")),
        Some(code) => Ending::Crashed(format!("exit code {code}")),
        None => Ending::Crashed(status.to_string().replace(" (core dumped)", "").replace(':', "")),
    }
}
