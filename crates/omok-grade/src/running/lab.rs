use std::collections::HashMap;

use omok::Board;

use super::{
    batch::{Batch, Purpose},
    convention::Convention,
    exchange::Exchange,
    run::Run,
};

/// After this many runs have been stopped, the grader looks no further.
const MOST_STOPPED_RUNS: usize = 48;

/// Has a solution run, and remembers what it did so that no board is run twice by accident.
pub struct Lab {
    exchange: Exchange,
    pub convention: Convention,
    /// In the order in which they were run, which a report may depend on.
    boards: Vec<Board>,
    /// With whether each solved its board, which is asked again and again.
    runs: HashMap<Board, (Run, bool)>,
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
        for (board, run) in new.into_iter().zip(runs) {
            let is_right = run.solves(&board);
            self.runs.insert(board, (run, is_right));
        }
    }

    /// Runs the boards, and forgets it.
    pub async fn run(&self, boards: Vec<Board>, purpose: Purpose) -> Vec<Run> {
        self.run_after(&[], boards, purpose).await
    }

    /// The same, with these earlier boards in each input.
    pub async fn run_after(
        &self,
        earlier: &[Board],
        boards: Vec<Board>,
        purpose: Purpose,
    ) -> Vec<Run> {
        if boards.is_empty() {
            return Vec::new();
        }
        let (earlier, convention) = (earlier.to_vec(), self.convention.clone());
        self.exchange.run(Batch { boards, earlier, purpose, convention }).await
    }

    pub fn has_run(&self, board: &Board) -> bool {
        self.runs.contains_key(board)
    }

    /// The run on a board that has been [prepared](Lab::prepare).
    pub fn known(&self, board: &Board) -> &Run {
        &self.runs[board].0
    }

    /// Whether that run was right.
    pub fn solved(&self, board: &Board) -> bool {
        self.runs[board].1
    }

    pub fn boards(&self) -> &[Board] {
        &self.boards
    }

    pub const fn is_out_of_patience(&self) -> bool {
        self.stopped_runs >= MOST_STOPPED_RUNS
    }
}
