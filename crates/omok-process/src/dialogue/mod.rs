//! A talk with a child that can never block us, and costs little more than the pipes themselves.

mod heard;
#[cfg_attr(unix, path = "polled.rs")]
#[cfg_attr(not(unix), path = "threaded.rs")]
mod wires;

use std::{io, process::ExitStatus, time::Duration};

use crate::{family::Family, orphans};
pub use heard::Heard;
use wires::Wires;

/// A running program and its pipes. Dropping it ends the program and whatever that has started. On
/// Unix, so does any end of this process.
#[derive(Debug)]
pub struct Dialogue {
    family: Family,
    wires: Wires,
    /// Last, so that it is dropped after the family.
    _sweep: orphans::Sweep,
}

impl Dialogue {
    pub(crate) fn new(mut family: Family) -> io::Result<Dialogue> {
        Ok(Dialogue { wires: Wires::of(&mut *family.0)?, family, _sweep: orphans::Sweep })
    }

    /// Writes to its standard input. What does not fit in the pipe follows while we listen.
    ///
    /// # Errors
    ///
    /// If the program has closed its input, or has left a mebibyte unread.
    pub fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.wires.send(bytes)
    }

    /// Waits for the program to print something, for no longer than `patience`.
    pub fn listen(&mut self, patience: Duration) -> Heard<'_> {
        self.wires.listen(patience)
    }

    /// How the program ended, if it has.
    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        self.family.0.inner_mut().try_wait().ok().flatten()
    }

    /// The bytes of memory that it holds: with its descendants on Linux, and alone on Windows. Asking
    /// is slow beside an exchange of lines.
    pub fn memory(&self) -> u64 {
        #[cfg(windows)]
        {
            use std::os::windows::io::AsRawHandle;
            let process = self.family.0.inner_child().as_raw_handle() as isize;
            let counters = win32job::utils::get_process_memory_info(process);
            counters.map_or(0, |counters| counters.peak_working_set_size as u64)
        }
        #[cfg(not(windows))]
        if cfg!(target_os = "linux") { self.family.memory() } else { self.family.memory_by_ps() }
    }
}
