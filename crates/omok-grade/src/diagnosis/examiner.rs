//! Reads a solution's runs in the light of its habits.

use omok::Board;

use super::{habits::Habits, symptom::Symptom};
use crate::{
    kind::Kind,
    running::Lab,
    shape::{self, Stone},
};

/// A minimal board with more stones than this owes its failure to their number, or to chance.
pub const MOST_FIGURE_STONES: usize = 40;

/// A solution whose habits are known.
pub struct Examiner {
    pub lab: Lab,
    pub(super) habits: Habits,
    /// Those of the mistakes that are reported.
    pub(super) signs: Vec<Sign>,
}

/// How to tell that another board shows the same mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    /// The habit of this kind accounts for its failure.
    Habit(Kind),
    /// It has this symptom beyond the habits.
    Beyond(Symptom),
    /// It has this symptom, in a solution whose habits cannot be read.
    Plain(Symptom),
}

impl Examiner {
    /// The boards that every examination begins with.
    pub fn opening() -> Vec<Board> {
        Habits::boards()
    }

    pub async fn new(mut lab: Lab) -> Examiner {
        let habits = Habits::learn(&mut lab).await;
        Examiner { lab, habits, signs: Vec::new() }
    }

    /// Whether enough works for one board's result to be contrasted with another's.
    pub fn can_read(&self) -> bool {
        self.habits.can_be_read(&self.lab)
    }

    /// What is wrong, beyond the habits, on a board that has been run.
    pub fn symptom(&self, board: &Board) -> Option<Symptom> {
        if self.lab.solved(board) {
            return None;
        }
        self.habits.symptom(board, self.lab.known(board))
    }

    /// Whether these stones make a valid board that is free of the symptom.
    pub(super) async fn cures(&mut self, symptom: Symptom, stones: &[Stone]) -> bool {
        let Some(board) = shape::valid_board(stones) else { return false };
        self.lab.prepare([&board]).await;
        self.symptom(&board).is_none_or(|found| !symptom.shrinks_to(found))
    }

    pub(super) fn shows(&self, sign: Sign, board: &Board) -> bool {
        match sign {
            Sign::Habit(kind) => self.habits.kinds(&self.lab, board).contains(&kind),
            Sign::Beyond(symptom) => self.symptom(board) == Some(symptom),
            Sign::Plain(symptom) => Symptom::of(board, self.lab.known(board)) == Some(symptom),
        }
    }

    /// Whether a board that has been run counts as a failure for the mistake with this sign. Any
    /// failure does that no other mistake accounts for, so that "only" is never said in error.
    pub(super) fn counts_against(&self, sign: Sign, board: &Board) -> bool {
        self.shows(sign, board) || !self.lab.solved(board) && !self.shows_another(sign, board)
    }

    pub(super) fn shows_another(&self, sign: Sign, board: &Board) -> bool {
        self.signs.iter().any(|&other| other != sign && self.shows(other, board))
    }
}
