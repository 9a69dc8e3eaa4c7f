//! Unix: the caller's thread waits on all three pipes at once.

use std::{
    io::{self, Read, Write},
    process::{ChildStderr, ChildStdin, ChildStdout},
    time::Duration,
};

use process_wrap::std::ChildWrapper;
use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::heard::{BACKLOG_LIMIT, Heard};

#[derive(Debug)]
pub struct Wires {
    stdin: ChildStdin,
    stdout: ChildStdout,
    stderr: ChildStderr,
    is_stdout_open: bool,
    is_stderr_open: bool,
    /// Whether standard error goes first when both are ready, so that neither starves the other.
    is_stderr_due: bool,
    backlog: Vec<u8>,
    buffer: Vec<u8>,
}

impl Wires {
    pub fn of(child: &mut dyn ChildWrapper) -> io::Result<Wires> {
        let pipes = (child.stdin().take(), child.stdout().take(), child.stderr().take());
        let (Some(stdin), Some(stdout), Some(stderr)) = pipes else {
            return Err(io::Error::other("the child is not piped"));
        };
        rustix::io::ioctl_fionbio(&stdin, true)?;
        Ok(Wires {
            stdin,
            stdout,
            stderr,
            is_stdout_open: true,
            is_stderr_open: true,
            is_stderr_due: false,
            backlog: Vec::new(),
            buffer: vec![0; 1 << 16],
        })
    }

    pub fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.backlog.len() > BACKLOG_LIMIT {
            return Err(io::ErrorKind::BrokenPipe.into());
        }
        self.backlog.extend_from_slice(bytes);
        self.flush()
    }

    fn flush(&mut self) -> io::Result<()> {
        match self.stdin.write(&self.backlog) {
            Ok(written) => drop(self.backlog.drain(..written)),
            Err(error) if is_passing(&error) => {}
            Err(error) => {
                self.backlog.clear();
                return Err(error);
            }
        }
        Ok(())
    }

    pub fn listen(&mut self, patience: Duration) -> Heard<'_> {
        let [has_stdout, has_stderr, has_room] = self.wait(patience);
        if has_room {
            // A closed input shows as silence, or at the next `send`.
            let _ = self.flush();
        }
        if has_stderr && (self.is_stderr_due || !has_stdout) {
            self.is_stderr_due = false;
            let length = read(&mut self.stderr, &mut self.buffer, &mut self.is_stderr_open);
            if length > 0 {
                return Heard::Stderr(&self.buffer[..length]);
            }
        }
        if has_stdout {
            self.is_stderr_due = has_stderr;
            let length = read(&mut self.stdout, &mut self.buffer, &mut self.is_stdout_open);
            if length > 0 {
                return Heard::Stdout(&self.buffer[..length]);
            }
        }
        if self.is_stdout_open { Heard::Nothing } else { Heard::Closed }
    }

    /// Whether standard output, standard error and standard input are ready.
    fn wait(&self, patience: Duration) -> [bool; 3] {
        let mut pipes = [
            PollFd::new(&self.stdout, PollFlags::IN),
            PollFd::new(&self.stderr, PollFlags::IN),
            PollFd::new(&self.stdin, PollFlags::OUT),
        ];
        // A closed pipe is always ready, so it is left outside the range that is asked.
        let (stderr, stdin) = if self.is_stderr_open { (1, 2) } else { (2, 1) };
        pipes.swap(1, stderr);
        let asked =
            usize::from(!self.is_stdout_open)..stdin + usize::from(!self.backlog.is_empty());
        // After a signal nothing is ready, and the caller asks again.
        let _ = poll(&mut pipes[asked], Timespec::try_from(patience).ok().as_ref());
        let is_ready = |place: usize| !pipes[place].revents().is_empty();
        [is_ready(0), is_ready(stderr), is_ready(stdin)]
    }
}

fn read(pipe: &mut impl Read, buffer: &mut [u8], is_open: &mut bool) -> usize {
    let result = pipe.read(buffer);
    *is_open = result.as_ref().map_or_else(is_passing, |&length| length > 0);
    result.unwrap_or(0)
}

fn is_passing(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted)
}
