use std::{
    ffi::{OsStr, OsString},
    io,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::Duration,
};

use crate::{Child, Dialogue, Output, family::Family, sandbox::Sandbox};

/// A command that can be started many times, from any thread.
#[derive(Clone, Debug)]
pub struct Launch {
    program: OsString,
    args: Vec<OsString>,
    env: Vec<(OsString, OsString)>,
    folder: Option<PathBuf>,
    inherits_env: bool,
    sandbox: Option<Sandbox>,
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
            inherits_env: true,
            sandbox: None,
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

    /// Gives it only the variables that are set with [`Launch::env`], before or after this.
    #[must_use]
    pub fn env_clear(self) -> Launch {
        Launch { inherits_env: false, ..self }
    }

    /// Runs in this folder, given as an absolute path.
    #[must_use]
    pub fn current_dir(self, folder: &Path) -> Launch {
        Launch { folder: Some(folder.into()), ..self }
    }

    /// Has it [run](Launch::run) and [start](Launch::start) with no network, and with no files but
    /// those at and below these paths. It can make no links, and change no file's permissions.
    ///
    /// # Errors
    ///
    /// [`Unsupported`](io::ErrorKind::Unsupported) without Linux's Landlock, or if the system refuses.
    pub fn confined(self, readable: Vec<PathBuf>, writable: Vec<PathBuf>) -> io::Result<Launch> {
        Ok(Launch { sandbox: Some(Sandbox::new(readable, writable)?), ..self })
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
        self.spawn(stdin.into())?.finish(time_limit)
    }

    /// Starts the program, to exchange lines with it.
    ///
    /// # Errors
    ///
    /// If it cannot be started.
    pub fn start(&self) -> io::Result<Child> {
        self.spawn(Stdio::piped())
    }

    /// Starts the program, for a talk in which nothing blocks. The caller keeps the limits.
    ///
    /// # Errors
    ///
    /// If it cannot be started, or is [confined](Launch::confined).
    pub fn dialogue(&self) -> io::Result<Dialogue> {
        if self.sandbox.is_some() {
            return Err(io::ErrorKind::Unsupported.into());
        }
        Dialogue::new(Family::spawn_guarded(self.command(Stdio::piped()))?)
    }

    fn spawn(&self, stdin: Stdio) -> io::Result<Child> {
        let family = match &self.sandbox {
            Some(sandbox) => sandbox.spawn(self.command(stdin)),
            None => Family::spawn(self.command(stdin)),
        };
        Child::new(family?, self.output_limit, self.memory_limit)
    }

    fn command(&self, stdin: Stdio) -> Command {
        let mut command = Command::new(&self.program);
        if !self.inherits_env {
            command.env_clear();
        }
        command.args(&self.args).envs(self.env.iter().map(|(name, value)| (name, value)));
        command.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command
    }
}
