//! The boards that an edited solution is tried on, and what it must do there.

use std::{
    collections::HashSet,
    sync::{Mutex, MutexGuard, PoisonError},
};

use omok::Board;

use crate::{
    diagnosis::Mistake,
    kind::Kind,
    running::{Convention, Lab},
};

/// How many failing boards are kept besides the standard ones.
const MOST_FAILURES: usize = 48;

/// What a grading keeps of its runs, to hold an edited solution against.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    convention: Convention,
    /// With whether the solution was right, if it was run there.
    results: Vec<(Board, Option<bool>)>,
}

impl Record {
    /// Keeps the standard boards, and a spread of all that failed.
    pub fn new(lab: &Lab, standard: Vec<Board>) -> Record {
        let result = |board: &Board| lab.has_run(board).then(|| lab.solved(board));
        let failures = Vec::from_iter(lab.boards().iter().filter(|b| result(b) == Some(false)));
        let step = failures.len().div_ceil(MOST_FAILURES).max(1);
        let boards = failures.into_iter().step_by(step).chain(&standard);
        let results = boards.map(|board| (board.clone(), result(board))).collect();
        Record { convention: lab.convention.clone(), results }
    }
}

/// What a failure on a board says of an edit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stake {
    /// It has not cured the mistake of this index.
    Cure(usize),
    /// It is of no use. The board passed before, or too little is known to excuse a failure.
    Everything,
    /// It has left some other mistake.
    Nothing,
}

#[derive(Debug)]
pub struct Plan {
    pub convention: Convention,
    /// The mistakes that an edit could be seen to cure. The first checks are their own boards.
    pub targets: Vec<usize>,
    pub checks: Vec<(Board, Stake)>,
    cures: Mutex<Vec<Cure>>,
}

/// An edit that has been through every check, and has cured a mistake.
#[derive(Clone, Copy, Debug)]
pub struct Cure {
    pub mistake: usize,
    /// How many checks still fail.
    pub failed: usize,
    pub rank: usize,
    pub line: usize,
}

impl Plan {
    pub fn new(mistakes: &[Mistake], Record { convention, results }: Record) -> Plan {
        // No edit can be told from luck by a failure that comes and goes.
        let is_target = |(_, mistake): &(usize, &Mistake)| {
            mistake.repeats && !matches!(mistake.kind, Kind::InputOutput | Kind::SeveralBoards)
        };
        let targets = Vec::from_iter(mistakes.iter().enumerate().filter(is_target));
        // Where grading stopped early, little passed, and so a useless edit would break nothing.
        let is_whole = results.iter().all(|(_, result)| result.is_some());
        let stake = |excuse| if is_whole { excuse } else { Stake::Everything };

        let mut checks =
            Vec::from_iter(targets.iter().map(|(at, m)| (m.board.clone(), Stake::Cure(*at))));
        let mut rest = Vec::new();
        for &(at, mistake) in &targets {
            rest.extend(mistake.passing_board.clone().map(|board| (board, Stake::Everything)));
            rest.extend(mistake.witnesses.iter().map(|b| (b.clone(), stake(Stake::Cure(at)))));
        }
        // Neighbouring boards are alike, so a stride finds a broken one sooner.
        for (board, result) in (0..16).flat_map(|first| results.iter().skip(first).step_by(16)) {
            let passed = *result == Some(true);
            rest.push((
                board.clone(),
                if passed { Stake::Everything } else { stake(Stake::Nothing) },
            ));
        }
        let mut seen = HashSet::<Board>::from_iter(checks.iter().map(|(board, _)| board.clone()));
        checks.extend(rest.into_iter().filter(|(board, _)| seen.insert(board.clone())));
        Plan {
            convention,
            targets: targets.into_iter().map(|(at, _)| at).collect(),
            checks,
            cures: Mutex::default(),
        }
    }

    /// Those found so far. Attempts that run side by side share them, to give up sooner.
    pub fn cures(&self) -> MutexGuard<'_, Vec<Cure>> {
        self.cures.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
