//! How a solution takes its boards and gives its answers.

use omok::Board;

/// The problem that a solution is written for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Problem {
    /// Baekjoon 2615, whose input is one board.
    #[default]
    Baekjoon2615,
    /// POJ 1970, whose input is a count from 1 to 11, and then that many boards.
    Poj1970,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Convention {
    /// Whether a count of boards comes first.
    pub has_count: bool,
    pub input_files: Vec<String>,
    pub output_file: Option<String>,
}

impl Convention {
    /// What the problem asks for, which is always standard input and output.
    pub fn of(problem: Problem) -> Convention {
        Convention { has_count: problem == Problem::Poj1970, ..Convention::default() }
    }

    pub fn input(&self, earlier: &[Board], board: &Board) -> String {
        let count = self.has_count.then(|| format!("{}\n", earlier.len() + 1));
        count.into_iter().chain(earlier.iter().chain([board]).map(Board::to_string)).collect()
    }
}
