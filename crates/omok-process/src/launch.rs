use std::{
    ffi::{OsStr, OsString},
    io,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::mpsc,
    thread,
    time::Duration,
};

use crate::{Child, Dialogue, Output, family::Family};

/// Bubblewrap's options for no network, no other processes, no terminal and a read-only system.
/// An empty `/run` hides the sockets of the system's services, which a read-only mount leaves usable.
const SANDBOX: &str = "--unshare-all --die-with-parent --new-session --cap-drop ALL --ro-bind / / \
    --dev /dev --remount-ro /dev --proc /proc --remount-ro /proc --tmpfs /run";

/// A command that can be started many times, from any thread.
#[derive(Clone, Debug)]
pub struct Launch {
    program: OsString,
    args: Vec<OsString>,
    env: Vec<(OsString, OsString)>,
    folder: Option<PathBuf>,
    keeps_temporary_files: bool,
    is_sandboxed: bool,
    pub(crate) memory_limit: Option<u64>,
    pub(crate) output_limit: usize,
}

impl Launch {
    /// The program without arguments, in the current folder, with an output limit of 1 MiB.
    pub fn new(program: impl AsRef<OsStr>) -> Launch {
        Launch {
            program: program.as_ref().into(),
            args: Vec::new(),
            env: Vec::new(),
            folder: None,
            keeps_temporary_files: false,
            is_sandboxed: false,
            memory_limit: None,
            output_limit: 1 << 20,
        }
    }

    /// Adds arguments. No shell reads them.
    #[must_use]
    pub fn args(mut self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Launch {
        self.args.extend(args.into_iter().map(|arg| arg.as_ref().into()));
        self
    }

    /// Sets an environment variable.
    #[must_use]
    pub fn env(mut self, name: impl AsRef<OsStr>, value: impl AsRef<OsStr>) -> Launch {
        self.env.push((name.as_ref().into(), value.as_ref().into()));
        self
    }

    /// Runs in this folder, given as an absolute path. The child's temporary files go there too.
    #[must_use]
    pub fn in_folder(self, folder: &Path) -> Launch {
        Launch { keeps_temporary_files: true, ..self.current_dir(folder) }
    }

    /// As [`Launch::in_folder`], but temporary files go where they usually do.
    #[must_use]
    pub fn current_dir(self, folder: &Path) -> Launch {
        Launch { folder: Some(folder.into()), keeps_temporary_files: false, ..self }
    }

    /// Whether to run under bubblewrap (`bwrap`), with no network and nothing writable but the
    /// folder given to [`Launch::in_folder`].
    #[must_use]
    pub fn sandboxed(self, is_sandboxed: bool) -> Launch {
        Launch { is_sandboxed, ..self }
    }

    /// Ends the child once it and its descendants hold more than this many bytes. Only Linux
    /// enforces it.
    #[must_use]
    pub fn memory_limit(self, bytes: u64) -> Launch {
        Launch { memory_limit: Some(bytes), ..self }
    }

    /// Ends the child once this many bytes of its standard output are unread. Of standard error, at
    /// least this much of the end is kept.
    #[must_use]
    pub fn output_limit(self, bytes: usize) -> Launch {
        Launch { output_limit: bytes, ..self }
    }

    /// The program, as it was given.
    pub fn program(&self) -> &OsStr {
        &self.program
    }

    /// Runs the program until it exits or passes a limit.
    ///
    /// # Errors
    ///
    /// If it cannot be started, or [`is_interrupted`](crate::is_interrupted).
    pub fn run(&self, stdin: impl Into<Stdio>, time_limit: Duration) -> io::Result<Output> {
        Child::new(Family::spawn(self.command(stdin.into()))?, self, None)?.finish(time_limit)
    }

    /// Starts the program, to exchange lines with it.
    ///
    /// # Errors
    ///
    /// If it cannot be started.
    pub fn start(&self) -> io::Result<Child> {
        // A sandbox dies with the thread that started it, so that thread lives as long as the child.
        let command = self.command(Stdio::piped());
        let ((spawned, family), (lease, lease_end)) = (mpsc::channel(), mpsc::channel());
        thread::Builder::new().spawn(move || {
            let _ = spawned.send(Family::spawn(command));
            let _ = lease_end.recv();
        })?;
        Child::new(family.recv().map_err(io::Error::other)??, self, Some(lease))
    }

    /// Starts the program, for a talk in which nothing blocks. The caller keeps the limits.
    ///
    /// # Errors
    ///
    /// If it cannot be started.
    pub fn dialogue(&self) -> io::Result<Dialogue> {
        Dialogue::new(Family::spawn_guarded(self.command(Stdio::piped()))?)
    }

    fn command(&self, stdin: Stdio) -> Command {
        let mut command =
            if self.is_sandboxed { self.sandbox() } else { Command::new(&self.program) };
        command.args(&self.args).envs(self.env.iter().map(|(name, value)| (name, value)));
        command.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
            if self.keeps_temporary_files {
                // The child's own temporary files then go with the folder, even if it is killed.
                command.envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, folder)));
            }
        }
        command
    }

    fn sandbox(&self) -> Command {
        let mut command = Command::new("bwrap");
        command.args(SANDBOX.split_whitespace());
        if let Some(folder) = &self.folder {
            command.arg("--bind").args([folder, folder]);
        }
        command.args(["--remount-ro", "/run", "--"]).arg(&self.program);
        command
    }
}
