//! Windows: a pipe cannot be waited on with a time limit, so each has a thread.

use std::{
    io::{self, Write},
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread,
    time::Duration,
};

use process_wrap::std::ChildWrapper;

use super::heard::{BACKLOG_LIMIT, Heard};
use crate::pipes::{Stream, forward};

#[derive(Debug)]
pub struct Wires {
    requests: Sender<Vec<u8>>,
    backlog: Arc<AtomicUsize>,
    chunks: Receiver<(Stream, Vec<u8>)>,
    chunk: Vec<u8>,
    is_stdout_open: bool,
}

impl Wires {
    pub fn of(child: &mut dyn ChildWrapper) -> io::Result<Wires> {
        let (sender, chunks) = mpsc::sync_channel(4);
        forward(child.stdout().take(), Stream::Stdout, sender.clone())?;
        forward(child.stderr().take(), Stream::Stderr, sender)?;
        let mut stdin = child.stdin().take().ok_or(io::ErrorKind::BrokenPipe)?;
        let (requests, queue) = mpsc::channel::<Vec<u8>>();
        let backlog = Arc::new(AtomicUsize::new(0));
        let unwritten = Arc::clone(&backlog);
        thread::Builder::new().spawn(move || {
            for request in queue.iter().take_while(|request| stdin.write_all(request).is_ok()) {
                unwritten.fetch_sub(request.len(), Ordering::Relaxed);
            }
        })?;
        Ok(Wires { requests, backlog, chunks, chunk: Vec::new(), is_stdout_open: true })
    }

    pub fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        let is_deaf = self.backlog.fetch_add(bytes.len(), Ordering::Relaxed) > BACKLOG_LIMIT;
        if is_deaf || self.requests.send(bytes.to_vec()).is_err() {
            return Err(io::ErrorKind::BrokenPipe.into());
        }
        Ok(())
    }

    pub fn listen(&mut self, patience: Duration) -> Heard<'_> {
        match self.chunks.recv_timeout(patience) {
            Ok((stream, chunk)) => {
                self.chunk = chunk;
                if self.chunk.is_empty() {
                    // One pipe has ended, and the other's last words may be next in line.
                    self.is_stdout_open &= matches!(stream, Stream::Stderr);
                    return self.listen(patience);
                }
                return match stream {
                    Stream::Stdout => Heard::Stdout(&self.chunk),
                    Stream::Stderr => Heard::Stderr(&self.chunk),
                };
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => thread::sleep(patience),
        }
        if self.is_stdout_open { Heard::Nothing } else { Heard::Closed }
    }
}
