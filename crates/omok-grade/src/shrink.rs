//! Takes stones away for as long as the failure stays the same.

use std::io;

use omok::Board;

use crate::{
    diagnose::Examiner,
    habits::Symptom,
    shape::{self, Stone},
};

/// How many candidates run side by side. It is fixed so that the cores cannot change a report.
const BATCH: usize = 2;

impl Examiner<'_> {
    /// A valid board with the same symptom, from which no single stone can go.
    pub fn shrink(&mut self, board: &Board, symptom: Symptom) -> io::Result<Board> {
        let mut board = self.first_with(symptom, likely_cores(board))?.unwrap_or(board.clone());
        let mut chunk = board.occupied().len().div_ceil(2).max(1);
        // Where in the list of chunks the last one went. Those before it were needed then.
        let mut resume = 0;
        loop {
            let stones = shape::stones_of(&board);
            let mut candidates: Vec<Vec<Stone>> = match shape::lone_overline(&board) {
                // With a stone out of its middle, it would show some other mistake.
                Some(line) if symptom == Symptom::FalseClaim => shorter_overlines(line),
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
            match self.first_with(symptom, candidates.clone())? {
                Some(smaller) => {
                    let is_taken = |c: &Vec<Stone>| shape::board_of(c).as_ref() == Some(&smaller);
                    let skipped = candidates.iter().position(is_taken).unwrap_or(0);
                    resume = (resume.min(count) + skipped) % count;
                    board = smaller;
                }
                None if chunk == 1 => return Ok(board),
                None => (chunk, resume) = (chunk.min(stones.len()).div_ceil(2).max(1), 0),
            }
        }
    }

    fn first_with(
        &mut self,
        symptom: Symptom,
        candidates: Vec<Vec<Stone>>,
    ) -> io::Result<Option<Board>> {
        let boards: Vec<Board> = candidates.iter().filter_map(|c| shape::valid_board(c)).collect();
        for batch in boards.chunks(BATCH) {
            self.lab.prepare(batch)?;
            for board in batch {
                if self.symptom(board)? == Some(symptom) {
                    return Ok(Some(board.clone()));
                }
            }
        }
        Ok(None)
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
