//! Standard output, whose reader may leave early, as `head` does.

use std::{
    env,
    io::{self, ErrorKind, IsTerminal, Write},
    sync::atomic::{AtomicBool, Ordering},
};

use anstream::AutoStream;

static IS_CLOSED: AtomicBool = AtomicBool::new(false);

/// Whether the reader has gone. Writing then does nothing, so a command finishes its work unless it asks.
/// One that stops here must not report success if a file or a verdict depends on the rest.
pub fn is_closed() -> bool {
    IS_CLOSED.load(Ordering::Relaxed)
}

pub fn wants_color() -> bool {
    io::stdout().is_terminal()
        && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// Every whole line is passed on at once.
pub fn stdout() -> impl Write + Send {
    // A Windows console does not show colours unasked.
    let out = io::stdout();
    Stdout(if cfg!(windows) && wants_color() {
        AutoStream::always(out)
    } else {
        AutoStream::always_ansi(out)
    })
}

struct Stdout(AutoStream<io::Stdout>);

fn unless_closed(write: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    match if is_closed() { Ok(()) } else { write() } {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => {
            IS_CLOSED.store(true, Ordering::Relaxed)
        }
        Err(error) => {
            return Err(io::Error::new(error.kind(), format!("cannot write the output: {error}")));
        }
        Ok(()) => {}
    }
    Ok(())
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_closed(|| self.0.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_closed(|| self.0.flush())
    }
}
