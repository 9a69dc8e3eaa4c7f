use omok::Board;

use super::reply::Reply;
use crate::{
    running::{Ending, Run},
    shape,
};

/// How a run fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Symptom {
    Time,
    Memory,
    Crash,
    /// There is a five, and the program says that nobody has won.
    Miss,
    /// There is no five, and the program names one.
    FalseWin,
    WrongWinner,
    WrongPoint,
    /// The output is neither a win nor `0`, or has something extra.
    Form,
}

impl Symptom {
    /// With no allowance for the program's habits. `None` if the run is right.
    pub fn of(board: &Board, run: &Run) -> Option<Symptom> {
        Some(match run.ending() {
            Ending::TimedOut | Ending::Flooded => Symptom::Time,
            Ending::OutOfMemory => Symptom::Memory,
            Ending::Crashed(_) => Symptom::Crash,
            Ending::Finished if run.solves(board) => return None,
            Ending::Finished => {
                let reply = Reply::of(run);
                match (shape::five(board), reply.claims.first()) {
                    _ if !reply.is_tidy => Symptom::Form,
                    (_, None) => Symptom::Miss,
                    (None, Some(_)) => Symptom::FalseWin,
                    (Some(five), Some(claim)) if claim.color == five.color() => Symptom::WrongPoint,
                    (Some(_), Some(_)) => Symptom::WrongWinner,
                }
            }
        })
    }

    /// A wrong claim that stays when the five is broken never was about that five.
    pub fn shrinks_to(self, other: Symptom) -> bool {
        self == other
            || other == Symptom::FalseWin
                && matches!(self, Symptom::WrongPoint | Symptom::WrongWinner)
    }

    /// Whether the program got as far as an answer.
    pub const fn is_answer(self) -> bool {
        !matches!(self, Symptom::Time | Symptom::Memory | Symptom::Crash)
    }
}
