use omok::Board;

use crate::shape::answer;

/// See [`Feedback::OUTPUT_LIMIT`](crate::Feedback::OUTPUT_LIMIT).
pub const OUTPUT_LIMIT: usize = 1 << 20;

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Ending {
    /// With exit code 0.
    Finished,
    /// With another exit code or a signal, which the text describes.
    Crashed(String),
    /// It was stopped at the time limit.
    TimedOut,
    /// It was stopped for printing too much.
    Flooded,
    /// It was stopped for using too much memory.
    OutOfMemory,
}

/// What a program did on one board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Run {
    ending: Ending,
    stdout: String,
    stderr: String,
}

impl Run {
    /// A run with this ending and output.
    pub fn new(ending: Ending, stdout: impl Into<String>, stderr: impl Into<String>) -> Run {
        Run { ending, stdout: stdout.into(), stderr: stderr.into() }
    }

    /// A run that printed this and finished.
    pub fn printed(stdout: impl ToString) -> Run {
        Run::new(Ending::Finished, stdout.to_string(), "")
    }

    /// How it ended.
    pub const fn ending(&self) -> &Ending {
        &self.ending
    }

    /// Its standard output.
    pub fn stdout(&self) -> &str {
        &self.stdout
    }

    /// Its standard error.
    pub fn stderr(&self) -> &str {
        &self.stderr
    }

    /// Whether it finished and printed the board's [`answer`], compared token by token.
    pub fn solves(&self, board: &Board) -> bool {
        self.gives(&answer(board).to_string())
    }

    pub(crate) fn gives(&self, output: &str) -> bool {
        self.ending == Ending::Finished && self.tokens().eq(output.split_ascii_whitespace())
    }

    pub(crate) fn tokens(&self) -> impl Iterator<Item = &str> {
        self.stdout.split_ascii_whitespace()
    }

    pub(crate) const fn crashed(&self) -> bool {
        matches!(self.ending, Ending::Crashed(_))
    }

    pub(crate) const fn was_stopped(&self) -> bool {
        matches!(self.ending, Ending::TimedOut | Ending::Flooded | Ending::OutOfMemory)
    }
}
