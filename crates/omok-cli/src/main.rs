//! The `omok` binary: arguments, files, threads, child processes and exit codes.

mod commands;
mod input;
mod options;
mod output;
mod status;
#[cfg(windows)]
mod windows;
mod words;

use std::process::ExitCode;

use crate::{output::terminal, status::Status};

fn main() -> ExitCode {
    let status = commands::Cli::from_env().run().unwrap_or_else(|error| {
        terminal::error(format_args!("{error:#}"));
        Status::Trouble
    });
    status.into()
}
