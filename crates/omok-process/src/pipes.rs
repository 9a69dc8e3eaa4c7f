//! Reads both of a child's outputs without blocking, in bounded memory.

use std::{
    io::{self, Read},
    sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender},
    thread,
    time::Duration,
};

use process_wrap::std::ChildWrapper;

#[derive(Clone, Copy, Debug)]
pub enum Stream {
    Stdout,
    Stderr,
}

/// What a child has printed so far.
#[derive(Debug)]
pub struct Pipes {
    chunks: Receiver<(Stream, Vec<u8>)>,
    pub limit: usize,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

impl Pipes {
    pub fn of(child: &mut dyn ChildWrapper, limit: usize) -> io::Result<Pipes> {
        let (sender, chunks) = mpsc::sync_channel(4);
        forward(child.stdout().take(), Stream::Stdout, sender.clone())?;
        forward(child.stderr().take(), Stream::Stderr, sender)?;
        Ok(Pipes { chunks, limit, stdout: Vec::new(), stderr: Vec::new() })
    }

    /// Waits a while for more. Returns whether a pipe is still open.
    pub fn receive(&mut self, patience: Duration) -> bool {
        match self.chunks.recv_timeout(patience) {
            Ok((Stream::Stdout, chunk)) => self.stdout.extend(chunk),
            Ok((Stream::Stderr, chunk)) => {
                self.stderr.extend(chunk);
                if self.stderr.len() / 2 > self.limit {
                    self.stderr.drain(..self.stderr.len() - self.limit);
                }
            }
            Err(error) => return error == RecvTimeoutError::Timeout,
        }
        true
    }

    pub fn is_flooded(&self) -> bool {
        self.stdout.len() > self.limit
    }

    /// The next whole line of standard output, without its end.
    pub fn take_line(&mut self) -> Option<String> {
        let end = self.stdout.iter().position(|&byte| byte == b'\n')?;
        let line = Vec::from_iter(self.stdout.drain(..=end));
        Some(String::from_utf8_lossy(&line).trim_end_matches(['\r', '\n']).to_owned())
    }
}

/// Starts a thread that ends when the pipe closes or nobody listens any more. Its last chunk is empty.
pub fn forward(
    pipe: Option<impl Read + Send + 'static>,
    stream: Stream,
    sender: SyncSender<(Stream, Vec<u8>)>,
) -> io::Result<()> {
    let mut pipe = pipe.ok_or_else(|| io::Error::other("the child's output is not piped"))?;
    let mut buffer = vec![0; 1 << 13];
    let pump = move || {
        loop {
            match pipe.read(&mut buffer) {
                Ok(length @ 1..) if sender.send((stream, buffer[..length].to_vec())).is_ok() => {}
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                _ => break,
            }
        }
        let _ = sender.send((stream, Vec::new()));
    };
    thread::Builder::new().spawn(pump).map(drop)
}
