use std::process::ExitCode;

/// What a shell reports for a command that Ctrl-C ended.
pub const INTERRUPTED: i32 = 130;

/// How a command ended. The worse of two is their `max`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done = 0,
    /// Done, with a wrong solution, a bad record or a conflict to report.
    Finding = 1,
    /// Bad input or usage.
    Trouble = 2,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> ExitCode {
        ExitCode::from(status as u8)
    }
}
