//! Several boards in one input, for a problem that gives a count first.

use omok::Board;

use super::mistake::Mistake;
use crate::{
    kind::Kind,
    running::{Lab, Purpose},
};

/// The most boards that POJ 1970 has in one input.
const LONGEST: usize = 11;
/// How many inputs are tried of each length.
const ROUNDS: usize = 3;

/// The shortest input found on which the solution fails, though it solves each of its boards alone.
pub async fn several_boards(lab: &Lab) -> Option<Mistake> {
    let solved = Vec::from_iter(lab.boards().iter().filter(|board| lab.solved(board)));
    let crowded = *solved.iter().max_by_key(|board| board.occupied().len())?;
    let spread = |count: usize, from: usize| {
        let boards = solved.iter().cycle().skip(from).step_by(solved.len() / count + 1);
        Vec::from_iter(boards.take(count).map(|&board| board.clone()))
    };
    // What one board leaves behind shows best on itself, on an empty board, and after a full one.
    let plain = Vec::from_iter(solved.iter().take(4).map(|&board| board.clone()));
    let mut inputs: Vec<(Vec<Board>, Vec<Board>)> = Vec::new();
    for first in plain.iter().chain([crowded]) {
        inputs.push((vec![first.clone()], [plain.clone(), spread(8, 0)].concat()));
    }
    for length in 2..=LONGEST {
        inputs.push((spread(length - 1, 7 * length), spread(ROUNDS, 31 * length)));
    }
    for (earlier, boards) in inputs {
        let runs = lab.run_after(&earlier, boards.clone(), Purpose::Confirm).await;
        for (board, run) in boards.into_iter().zip(runs) {
            let (input, earlier) = (lab.convention.input(&earlier, &board), earlier.clone());
            let mistake =
                Mistake { input, earlier, run, ..Mistake::new(Kind::SeveralBoards, board, lab) };
            if !mistake.run.gives(&mistake.output()) {
                return Some(mistake);
            }
        }
    }
    None
}
