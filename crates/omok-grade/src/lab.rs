use std::collections::HashMap;

use omok::Board;

use crate::{Batch, Purpose, Run, convention::Convention, grading::Exchange};

/// After this many runs have been stopped, the grader looks no further.
const MOST_STOPPED_RUNS: usize = 48;

/// Has a solution run, and remembers what it did so that no board is run twice by accident.
pub struct Lab {
    exchange: Exchange,
    pub convention: Convention,
    /// In the order in which they were run, which a report may depend on.
    boards: Vec<Board>,
    runs: HashMap<Board, Run>,
    stopped_runs: usize,
}

impl Lab {
    pub fn new(exchange: Exchange, convention: Convention) -> Lab {
        Lab { exchange, convention, boards: Vec::new(), runs: HashMap::new(), stopped_runs: 0 }
    }

    /// Runs the boards that are new as one batch, so that they can share the cores.
    pub async fn prepare(&mut self, boards: impl IntoIterator<Item = &Board>) {
        let mut new: Vec<Board> = Vec::new();
        for board in boards {
            if !self.has_run(board) && !new.contains(board) {
                new.push(board.clone());
            }
        }
        let runs = self.run(new.clone(), Purpose::Search).await;
        self.stopped_runs += runs.iter().filter(|run| run.was_stopped()).count();
        self.boards.extend(new.iter().cloned());
        self.runs.extend(new.into_iter().zip(runs));
    }

    /// Runs the boards, and forgets it.
    pub async fn run(&self, boards: Vec<Board>, purpose: Purpose) -> Vec<Run> {
        if boards.is_empty() {
            return Vec::new();
        }
        self.exchange.run(Batch { boards, purpose, convention: self.convention.clone() }).await
    }

    pub fn has_run(&self, board: &Board) -> bool {
        self.runs.contains_key(board)
    }

    /// The run on a board that has been [prepared](Lab::prepare).
    pub fn known(&self, board: &Board) -> &Run {
        &self.runs[board]
    }

    pub fn boards(&self) -> &[Board] {
        &self.boards
    }

    pub const fn is_out_of_patience(&self) -> bool {
        self.stopped_runs >= MOST_STOPPED_RUNS
    }
}
