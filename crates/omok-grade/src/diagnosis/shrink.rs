//! Takes stones away for as long as the failure stays the same.

use omok::Board;

use super::{examiner::Examiner, symptom::Symptom};
use crate::shape::{self, Stone};

/// How many candidates run side by side. It is fixed so that the cores cannot change a report.
const BATCH: usize = 2;

impl Examiner {
    /// A valid board with the symptom or a simpler one, from which no single stone can go.
    pub(super) async fn shrink(&mut self, board: &Board, symptom: Symptom) -> (Board, Symptom) {
        let core = self.first_with(symptom, &likely_cores(board)).await;
        let (mut board, mut symptom) =
            core.map_or((board.clone(), symptom), |(_, board, symptom)| (board, symptom));
        let mut chunk = board.occupied().len().div_ceil(2).max(1);
        // Where in the list of chunks the last one went. Those before it were needed then.
        let mut resume = 0;
        loop {
            let stones = shape::stones_of(&board);
            let mut candidates: Vec<Vec<Stone>> = match shape::lone_overline(&board) {
                // With a stone out of its middle, it would show some other mistake.
                Some(line) if symptom == Symptom::FalseWin => shorter_overlines(line),
                _ => {
                    let fixed = shape::five_stones(&board);
                    let loose = shape::without(&stones, &fixed);
                    let fixed = fixed.chunks(chunk).filter(|_| symptom != Symptom::Miss);
                    let chunks = loose.chunks(chunk).chain(fixed);
                    chunks.map(|gone| shape::without(&stones, gone)).collect()
                }
            };
            let count = candidates.len();
            candidates.rotate_left(resume.min(count));
            match self.first_with(symptom, &candidates).await {
                Some((skipped, smaller, simpler)) => {
                    resume = (resume.min(count) + skipped) % count;
                    (board, symptom) = (smaller, simpler);
                }
                None if chunk == 1 => return (board, symptom),
                None => (chunk, resume) = (chunk.min(stones.len()).div_ceil(2).max(1), 0),
            }
        }
    }

    /// The index, board and symptom of the first candidate that keeps the failure.
    async fn first_with(
        &mut self,
        symptom: Symptom,
        candidates: &[Vec<Stone>],
    ) -> Option<(usize, Board, Symptom)> {
        let valid = candidates.iter().enumerate();
        let valid = Vec::from_iter(valid.filter_map(|(at, c)| Some((at, shape::valid_board(c)?))));
        for batch in valid.chunks(BATCH) {
            self.lab.prepare(batch.iter().map(|(_, board)| board)).await;
            for (index, board) in batch {
                if let Some(found) = self.symptom(board).filter(|&to| symptom.shrinks_to(to)) {
                    return Some((*index, board.clone(), found));
                }
            }
        }
        None
    }
}

/// Parts of a board that often fail alone, which saves most of the search on a crowded one.
fn likely_cores(board: &Board) -> Vec<Vec<Stone>> {
    let five = shape::five_stones(board);
    let overlines: Vec<_> =
        shape::overlines(board).into_iter().take(2).map(shape::line_stones).collect();
    let with_five = overlines.iter().map(|overline| [&five[..], overline].concat()).collect();
    let mut cores = [vec![five], overlines, with_five].concat();
    cores.retain(|core| !core.is_empty());
    cores
}

/// The overlines that keep one of this one's ends, from the shortest.
fn shorter_overlines(line: omok::Line) -> Vec<Vec<Stone>> {
    let stones = shape::line_stones(line);
    let ends = |length| [stones[..length].to_vec(), stones[stones.len() - length..].to_vec()];
    (6..stones.len()).flat_map(ends).collect()
}
