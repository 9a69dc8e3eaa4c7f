//! Chooses the few boards that catch the most mutants.

use omok::Board;

use super::{
    cover::test_set,
    mutants::{self, Change, DESIGNS, Grid},
};
use crate::shape;

/// At most `limit` boards of the [`test_set`], from the most telling, and named in that order.
///
/// Each is the board that catches the most of the wrong solutions that those before it let pass.
/// The solutions are over a thousand small changes to six correct ones, so this takes a few seconds.
pub fn most_telling(seed: u64, limit: usize) -> Vec<(String, Board)> {
    let set = test_set(seed);
    let grids = Vec::from_iter(set.iter().map(|(_, board)| Grid::of(board)));
    // For each mutant, whether each board catches it.
    let mut mutants: Vec<Vec<bool>> = Vec::new();
    for (_, design) in DESIGNS {
        let answers = |change| grids.iter().map(move |grid| mutants::answer(design, change, grid));
        let right = Vec::from_iter(answers(Change::default()));
        for change in mutants::changes(design, &grids) {
            mutants.push(answers(change).zip(&right).map(|(got, right)| got != *right).collect());
        }
    }
    mutants.retain(|caught| caught.contains(&true));

    let (mut left, mut chosen) = (Vec::from_iter(0..set.len()), Vec::<(String, Board)>::new());
    let mut free: Vec<&Vec<bool>> = Vec::new();
    while chosen.len() < limit.min(set.len()) {
        // Once all are caught, catching them again is the best guard against solutions unlike them.
        if free.is_empty() {
            free.extend(mutants.iter().filter(|caught| left.iter().any(|&board| caught[board])));
        }
        let catch = |at: &usize| free.iter().filter(|caught| caught[left[*at]]).count();
        // No mutant forgets to print 0, as learners do, so the second board has the other outcome.
        let is_won = |board: &Board| shape::five(board).is_some();
        let may_be_next = |at: &usize| match &chosen[..] {
            [(_, first)] => is_won(first) != is_won(&set[left[*at]].1),
            _ => true,
        };
        let best = (0..left.len()).rev().filter(may_be_next).max_by_key(catch);
        let best = left.remove(best.unwrap_or_default());
        free.retain(|caught| !caught[best]);
        let (name, board) = &set[best];
        let family = name.trim_start_matches(|c: char| c.is_ascii_digit());
        chosen.push((format!("{:03}{family}", chosen.len() + 1), board.clone()));
    }
    chosen
}
