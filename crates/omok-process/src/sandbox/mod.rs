//! Confines children with Linux's Landlock.
//!
//! Its limits are set on a thread, and pass to whatever that starts. So a sandbox is a thread that
//! confines itself once and then starts children on request, each as quickly as any other.

#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
mod calls;
#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
mod linux;
#[cfg(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))))]
mod linux {
    use std::{io, path::PathBuf};

    pub fn confine_this_thread(_readable: &[PathBuf], _writable: &[PathBuf]) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

use std::{
    io,
    path::PathBuf,
    process::Command,
    sync::mpsc::{self, Sender, SyncSender},
    thread,
};

use crate::family::Family;

/// Its thread ends with the last clone.
#[derive(Clone, Debug)]
pub struct Sandbox(Sender<(Command, SyncSender<io::Result<Family>>)>);

impl Sandbox {
    pub fn new(readable: Vec<PathBuf>, writable: Vec<PathBuf>) -> io::Result<Sandbox> {
        let ((sandbox, requests), (confined, outcome)) = (mpsc::channel(), mpsc::channel());
        let sandbox = Sandbox(sandbox);
        thread::Builder::new().spawn(move || {
            let outcome = linux::confine_this_thread(&readable, &writable);
            if outcome.is_ok() & confined.send(outcome).is_ok() {
                for (command, reply) in requests {
                    let _ = reply.send(Family::spawn(command));
                }
            }
        })?;
        outcome.recv().map_err(io::Error::other)?.map(|()| sandbox)
    }

    pub fn spawn(&self, command: Command) -> io::Result<Family> {
        let (reply, family) = mpsc::sync_channel(1);
        // If the thread is gone, the request goes too, and no reply comes.
        drop(self.0.send((command, reply)));
        family.recv().map_err(io::Error::other)?
    }
}
