/// A child that leaves this many bytes unread counts as having closed its input.
pub const BACKLOG_LIMIT: usize = 1 << 20;

/// What came of one wait.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heard<'a> {
    /// Some of its standard output, cut anywhere.
    Stdout(&'a [u8]),
    /// Some of its standard error.
    Stderr(&'a [u8]),
    /// Nothing, so far.
    Nothing,
    /// Its standard output is closed. Standard error may still follow.
    Closed,
}
