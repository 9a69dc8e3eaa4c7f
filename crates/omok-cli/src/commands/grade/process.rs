//! A child process's run, as the grader sees it.

use std::{
    io,
    process::{ExitStatus, Stdio},
    time::Duration,
};

use omok_grade::{Ending, Run};
use omok_process::{End, Launch};

/// The most that a run may print.
pub const OUTPUT_CAP: usize = 1 << 20;

pub fn run(launch: &Launch, stdin: impl Into<Stdio>, limit: Duration) -> io::Result<Run> {
    let output = launch.run(stdin, limit).map_err(|error| {
        io::Error::new(error.kind(), format!("cannot run {}: {error}", launch.program().display()))
    })?;
    let ending = match output.end {
        End::Exited(status) => ending_of(status),
        End::TimedOut => Ending::TimedOut,
        End::Flooded => Ending::Flooded,
        End::OutOfMemory => Ending::Crashed("out of memory".into()),
    };
    let text = String::from_utf8_lossy;
    Ok(Run::new(ending, text(&output.stdout), text(&output.stderr)))
}

fn ending_of(status: ExitStatus) -> Ending {
    match status.code() {
        Some(0) => Ending::Finished,
        // Windows reports a crash as a code such as 0xc0000005.
        Some(code @ ..0) => Ending::Crashed(format!("exit code {code:#x}")),
        Some(code) => Ending::Crashed(format!("exit code {code}")),
        None => Ending::Crashed(status.to_string().replace(" (core dumped)", "").replace(':', "")),
    }
}
