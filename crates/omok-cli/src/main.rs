//! The `omok` binary: arguments, files, threads, child processes and exit codes.

mod commands;
mod csv;
mod files;
mod games;
mod options;
mod parallel;
mod positions;
mod replace;
mod status;
mod stream;
mod terminal;
#[cfg(windows)]
mod windows;
mod words;

use std::process::ExitCode;

use crate::status::Status;

fn main() -> ExitCode {
    match commands::Cli::from_env().run() {
        Ok(status) => status,
        Err(error) if terminal::is_closed_pipe(&error) => Status::Done,
        Err(error) => {
            terminal::error(format_args!("{error:#}"));
            Status::Trouble
        }
    }
    .into()
}
