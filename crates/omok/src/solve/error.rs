use std::{error::Error, fmt};

use crate::{Language, Move, Rule, Size};

/// What is wrong with a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ProofFault {
    /// The record does not say that it is a proof, for whom, or under which rule.
    NotAProof,
    /// It was stored in a form that this version does not know.
    OtherVersion,
    /// The node after the line holds something other than a move of the side to move.
    NotAMove,
    /// The line's last move is illegal, or is a pass by the attacker.
    IllegalMove,
    /// The line's last move is a second choice of the attacker, repeats a reply, or follows the five.
    ExtraMove,
    /// The game is over after the line, and not by a move that won it for the attacker.
    GameOver,
    /// The attacker is to move after the line, and the proof shows no win.
    Unanswered,
    /// The check was interrupted in this line, so the proof may hold after all.
    Interrupted,
}

/// Why a proof does not hold, and in which line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProofError {
    fault: ProofFault,
    pub(crate) size: Size,
    line: Vec<Move>,
}

impl ProofError {
    pub(super) fn new(fault: ProofFault, size: Size, line: &[Move]) -> ProofError {
        ProofError { fault, size, line: line.to_vec() }
    }

    /// What is wrong.
    pub const fn fault(&self) -> ProofFault {
        self.fault
    }

    /// The moves from the proof's position to the fault.
    pub fn line(&self) -> &[Move] {
        &self.line
    }
}

impl fmt::Display for ProofError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message(Language::English))
    }
}

impl Error for ProofError {}

/// A rule that the solver does not know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnsolvedRule(pub(crate) Rule);

impl fmt::Display for UnsolvedRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message(Language::English))
    }
}

impl Error for UnsolvedRule {}
