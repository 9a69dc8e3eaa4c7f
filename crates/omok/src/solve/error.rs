use std::{error::Error, fmt};

use crate::{Language, Move, Size};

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
    size: Size,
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

    /// The fault and its line, as a clause without a full stop.
    pub fn message(&self, language: Language) -> String {
        let (english, korean) = match self.fault {
            ProofFault::NotAProof => (
                "this is not a proof that names its attacker and its rule",
                "공격하는 쪽과 규칙이 적힌 증명이 아닙니다",
            ),
            ProofFault::OtherVersion => {
                ("this proof needs a later version of omok", "더 새로운 omok이 필요한 증명입니다")
            }
            ProofFault::NotAMove => (
                "the next node is not a move of the side to move",
                "다음 노드가 둘 차례인 쪽의 수가 아닙니다",
            ),
            ProofFault::IllegalMove => {
                ("the last move is not allowed", "마지막 수는 둘 수 없습니다")
            }
            ProofFault::ExtraMove => {
                ("the last move is one too many", "마지막 수는 증명에 들어갈 수 없는 수입니다")
            }
            ProofFault::GameOver => (
                "the game is over, and no move of the proof has won it",
                "증명의 수로 이기지 못한 채 대국이 끝납니다",
            ),
            ProofFault::Unanswered => ("the proof shows no win", "이기는 수순이 증명에 없습니다"),
            ProofFault::Interrupted => ("the check was interrupted", "검사가 중단되었습니다"),
        };
        let name = |played: &Move| {
            played.point().map_or("pass".to_owned(), |point| point.notation(self.size).to_string())
        };
        let line = Vec::from_iter(self.line.iter().map(name)).join(" ");
        match (language, line.is_empty()) {
            (Language::English, true) => english.to_owned(),
            (Language::English, false) => format!("after {line}, {english}"),
            (Language::Korean, true) => korean.to_owned(),
            (Language::Korean, false) => format!("{line} 수순에서 {korean}"),
        }
    }
}

impl fmt::Display for ProofError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message(Language::English))
    }
}

impl Error for ProofError {}
