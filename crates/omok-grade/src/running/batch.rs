use omok::Board;

use super::convention::Convention;

/// Why a batch is run, which says how to run it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// To look for failures. The runs may share a warm process, and once one has timed out, later
    /// ones may be given less time.
    Search,
    /// To check a result before it is reported: in a fresh process, with the whole time limit.
    Confirm,
    /// To find the line at fault in C or C++: in a build with the sanitizers, whose report goes to
    /// standard error, and with a stack that starts as zeros. Without such a build, run it as for `Confirm`.
    Inspect,
}

/// Boards to run a solution on, in any order or all at once.
#[derive(Clone, Debug)]
pub struct Batch {
    pub(crate) boards: Vec<Board>,
    /// The boards that come before each of those in its input.
    pub(crate) earlier: Vec<Board>,
    pub(crate) purpose: Purpose,
    pub(crate) convention: Convention,
}

impl Batch {
    /// The boards, which may repeat.
    pub fn boards(&self) -> &[Board] {
        &self.boards
    }

    /// The standard input for each board.
    pub fn inputs(&self) -> impl Iterator<Item = String> {
        self.boards.iter().map(|board| self.convention.input(&self.earlier, board))
    }

    /// The names of files in the solution's folder that must hold the input too.
    pub fn input_files(&self) -> &[String] {
        &self.convention.input_files
    }

    /// The name of a file in the solution's folder whose content counts as printed.
    pub fn output_file(&self) -> Option<&str> {
        self.convention.output_file.as_deref()
    }

    /// How to run them.
    pub const fn purpose(&self) -> Purpose {
        self.purpose
    }
}
