use std::{collections::HashMap, io, slice};

use omok::Board;

use crate::{Run, Solution};

/// After this many runs have been stopped, the grader looks no further.
const MOST_STOPPED_RUNS: usize = 48;

/// Runs a solution, and remembers what it did so that no board is run twice by accident.
pub struct Lab<'a> {
    solution: &'a mut dyn Solution,
    runs: HashMap<Board, Run>,
    stopped_runs: usize,
}

impl<'a> Lab<'a> {
    pub fn new(solution: &'a mut dyn Solution) -> Lab<'a> {
        Lab { solution, runs: HashMap::new(), stopped_runs: 0 }
    }

    /// Runs the boards that are new as one batch, so that they can share the cores.
    pub fn prepare(&mut self, boards: &[Board]) -> io::Result<()> {
        let mut new: Vec<Board> = Vec::new();
        for board in boards {
            if !self.runs.contains_key(board) && !new.contains(board) {
                new.push(board.clone());
            }
        }
        if !new.is_empty() {
            let runs = one_each(self.solution.run(&new)?, &new)?;
            self.stopped_runs += runs.iter().filter(|run| run.was_stopped()).count();
            self.runs.extend(new.into_iter().zip(runs));
        }
        Ok(())
    }

    pub fn run(&mut self, board: &Board) -> io::Result<&Run> {
        self.prepare(slice::from_ref(board))?;
        Ok(&self.runs[board])
    }

    pub fn rerun(&mut self, board: &Board, times: usize) -> io::Result<Vec<Run>> {
        let boards = vec![board.clone(); times];
        one_each(self.solution.rerun(&boards)?, &boards)
    }

    pub fn boards(&self) -> usize {
        self.runs.len()
    }

    pub const fn is_out_of_patience(&self) -> bool {
        self.stopped_runs >= MOST_STOPPED_RUNS
    }
}

fn one_each(runs: Vec<Run>, boards: &[Board]) -> io::Result<Vec<Run>> {
    if runs.len() == boards.len() {
        Ok(runs)
    } else {
        Err(io::Error::other(format!("got {} runs for {} boards", runs.len(), boards.len())))
    }
}
