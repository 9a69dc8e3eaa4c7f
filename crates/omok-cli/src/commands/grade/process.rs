//! A child process's run, as the grader sees it.

use std::{
    process::{ExitStatus, Stdio},
    time::Duration,
};

use omok_grade::{Ending, Feedback, Run};
use omok_process::{End, Launch};

use crate::words::trouble::Trouble;

pub fn run(launch: &Launch, stdin: impl Into<Stdio>, limit: Duration) -> Result<Run, Trouble> {
    let launch = launch.clone().output_limit(Feedback::OUTPUT_LIMIT);
    let output = launch.run(stdin, limit);
    let output = output.map_err(|error| Trouble::Run(launch.program().into(), error))?;
    let text = String::from_utf8_lossy;
    Ok(Run::new(ending(output.end), text(&output.stdout), text(&output.stderr)))
}

pub fn ending(end: End) -> Ending {
    match end {
        End::Exited(status) => ending_of(status),
        End::TimedOut => Ending::TimedOut,
        End::Flooded => Ending::Flooded,
        End::OutOfMemory => Ending::OutOfMemory,
    }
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
