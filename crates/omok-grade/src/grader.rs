use std::{
    collections::{BTreeMap, HashMap},
    io,
};

use omok::Board;

use crate::{
    Kind, Mistake, Report, Run, Solution,
    diagnose::Examiner,
    habits::{Habits, Symptom},
    lab::Lab,
    probes::{self, Family, Probe},
    shape::{self, INLAND},
};

/// How many probes run between two looks at the number of timeouts.
const BATCH: usize = 16;
/// How many runs may go on failures of one sort that turn out to be mistakes already known.
const FRUITLESS_DESIGNED: usize = 32;
/// The same for all random boards together, which cost far more runs to shrink.
const FRUITLESS_RANDOM: usize = 120;

/// The settings of a grading. The same settings give the same report for the same behaviour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Grader {
    seed: u64,
    thorough: bool,
}

impl Grader {
    /// Seed 0, not thorough.
    pub fn new() -> Grader {
        Grader::default()
    }

    /// Chooses the random boards.
    #[must_use]
    pub const fn seed(self, seed: u64) -> Grader {
        Grader { seed, ..self }
    }

    /// Whether to add a five in each of its 1,020 placements.
    #[must_use]
    pub const fn thorough(self, thorough: bool) -> Grader {
        Grader { thorough, ..self }
    }

    /// How many boards a correct solution runs on. A wrong one usually takes more.
    pub fn boards(&self) -> usize {
        probes::survey(self.seed, self.thorough).len()
    }

    /// Tests the solution.
    ///
    /// # Errors
    ///
    /// The first error that the solution returns.
    pub fn grade(&self, solution: &mut dyn Solution) -> io::Result<Report> {
        let mut lab = Lab::new(solution);
        let opening = Habits::boards();
        lab.prepare(&opening[..4])?;
        let mut always_stopped = true;
        for board in &opening[..4] {
            always_stopped &= lab.run(board)?.was_stopped();
        }
        if always_stopped {
            let (board, run) = (opening[0].clone(), lab.run(&opening[0])?.clone());
            let mistakes = vec![Mistake { kind: Kind::Timeout, board, run, repeats: true }];
            return Ok(Report { mistakes, boards: lab.boards(), complete: false });
        }
        let habits = Habits::learn(&mut lab)?;
        let mut examiner = Examiner { lab, habits, found: BTreeMap::new() };
        let complete = if examiner.habits.can_be_read(&mut examiner.lab)? {
            for (kind, board) in examiner.habits.mistakes(&mut examiner.lab)? {
                examiner.record(kind, board)?;
            }
            examiner.search(probes::survey(self.seed, self.thorough))?
        } else {
            examiner.record_one_of(opening)?;
            false
        };
        let mistakes = examiner.confirm()?;
        Ok(Report { mistakes, boards: examiner.lab.boards(), complete })
    }
}

impl Examiner<'_> {
    /// Keeps the board if the kind is new and the solution is really wrong on it.
    fn record(&mut self, kind: Kind, board: Board) -> io::Result<bool> {
        let is_new = !self.knows(kind) && !self.lab.run(&board)?.solves(&board);
        if is_new {
            self.found.insert(kind, board);
        }
        Ok(is_new)
    }

    /// Records the smallest failure of a solution about which no more can be said.
    fn record_one_of(&mut self, mut boards: Vec<Board>) -> io::Result<()> {
        boards.sort_by_key(|board| board.occupied().len());
        for board in boards {
            let symptom = self.symptom(&board)?;
            let kind = if symptom == Some(Symptom::Timeout) { Kind::Timeout } else { Kind::Other };
            let board = match symptom {
                Some(symptom) => self.shrink(&board, symptom)?,
                None => board,
            };
            if self.record(kind, board)? {
                break;
            }
        }
        Ok(())
    }

    /// Runs the probes and follows up their failures. Returns whether all of them were run.
    fn search(&mut self, probes: Vec<Probe>) -> io::Result<bool> {
        // Each batch draws from every family, in case timeouts cut the survey short.
        let batches = probes.len().div_ceil(BATCH);
        let mut failures = Vec::new();
        let mut complete = true;
        for batch in 0..batches {
            if self.lab.is_out_of_patience() {
                complete = false;
                break;
            }
            let batch = || probes.iter().enumerate().skip(batch).step_by(batches);
            self.lab.prepare(&Vec::from_iter(batch().map(|(_, probe)| probe.board.clone())))?;
            for (index, probe) in batch() {
                failures.extend(self.symptom(&probe.board)?.map(|symptom| (index, probe, symptom)));
            }
        }
        failures.sort_by_key(|&(index, probe, _)| {
            (probe.family == Family::Random, probe.board.occupied().len(), index)
        });

        let mut fruitless = HashMap::new();
        for (_, probe, symptom) in failures {
            let stones = shape::stones_of(&probe.board);
            let form = (shape::common_line(&stones).is_some(), shape::margin(&stones) == 0);
            let (sort, allowed) = match probe.family {
                Family::Random => (None, FRUITLESS_RANDOM),
                family => (Some((family, symptom, form)), FRUITLESS_DESIGNED),
            };
            let spent = fruitless.entry(sort).or_insert(0);
            if *spent < allowed
                && let Some(board) = self.unexplained(probe, symptom)?
            {
                let before = self.lab.boards();
                let board = self.shrink(&board, symptom)?;
                let kind = self.diagnose(&board, symptom)?;
                if !self.record(kind, board)? {
                    *spent += self.lab.boards() - before;
                }
            }
        }
        Ok(complete)
    }

    /// A board with the probe's symptom, unless a known mistake is its likely cause.
    fn unexplained(&mut self, probe: &Probe, symptom: Symptom) -> io::Result<Option<Board>> {
        let five = shape::five_stones(&probe.board);
        let mut stones = shape::stones_of(&probe.board);
        let suspect = match (symptom, probe.family) {
            (Symptom::Timeout, _) => Some(Kind::Timeout),
            (Symptom::Crash, _) => (shape::margin(&stones) < INLAND).then_some(Kind::CrashAtEdge),
            (Symptom::Noise, _) if five.is_empty() => Some(Kind::NoWinnerOutput),
            (Symptom::Noise, _) => Some(Kind::Other),
            (Symptom::Miss, Family::Five) => Some(Kind::MissedAtEdge),
            (Symptom::Miss, Family::FiveAndOverline) => Some(Kind::OverlineHidesFive),
            (_, Family::Five) => Some(Kind::WrongStone),
            (_, Family::Overline | Family::FiveAndOverline) => Some(Kind::OverlineWins),
            // Every crowded board has stones beyond a gap.
            (_, Family::Gap | Family::Random) => Some(Kind::GapCounted),
            (_, Family::Wrap) => Some(Kind::WrapAround),
            (_, Family::NoWinner) => None,
        };
        if suspect.is_some_and(|kind| self.knows(kind)) {
            return Ok(None);
        }
        if symptom == Symptom::Miss
            && self.knows(Kind::MissedAtEdge)
            && !self.cures(symptom, &five)?
        {
            return Ok(None);
        }
        if probe.family == Family::Random {
            if self.knows(Kind::WrapAround) {
                stones.retain(|stone| stone.margin() > 0 || five.contains(stone));
            }
            if self.knows(Kind::OverlineWins) || self.knows(Kind::OverlineHidesFive) {
                stones = without_other_lines(stones, &five);
            }
        }
        let Some(board) = shape::valid_board(&stones) else { return Ok(None) };
        Ok((self.symptom(&board)? == Some(symptom)).then_some(board))
    }

    /// Tries each mistake's board again. A failure that comes and goes supports no name.
    fn confirm(&mut self) -> io::Result<Vec<Mistake>> {
        let mut mistakes = Vec::new();
        for (&kind, board) in &self.found {
            let run = self.lab.run(board)?.clone();
            mistakes.push(Mistake { kind, board: board.clone(), run, repeats: true });
        }
        // Once chance is known to play a part, a few lucky repeats prove little.
        for times in [4, 16] {
            for mistake in mistakes.iter_mut().filter(|mistake| mistake.repeats) {
                let times = if mistake.run.was_stopped() { 1 } else { times };
                let Mistake { board, run, .. } = &*mistake;
                let is_alike = |again: &Run| {
                    !again.solves(board)
                        && self.habits.symptom(board, again) == self.habits.symptom(board, run)
                };
                mistake.repeats = self.lab.rerun(board, times)?.iter().all(is_alike);
            }
            if mistakes.iter().all(|mistake| mistake.repeats) {
                break;
            }
        }
        for mistake in mistakes.iter_mut().filter(|m| !m.repeats && m.kind != Kind::Timeout) {
            mistake.kind = Kind::Other;
        }
        mistakes.sort_by_key(|m| (m.kind, m.repeats, m.board.occupied().len()));
        mistakes.dedup_by_key(|mistake| mistake.kind);
        Ok(mistakes)
    }
}

/// Breaks up every run of five or more but the five.
fn without_other_lines(mut stones: Vec<shape::Stone>, five: &[shape::Stone]) -> Vec<shape::Stone> {
    while let Some(board) = shape::board_of(&stones) {
        let lines = [shape::overlines(&board), shape::fives(&board)].concat().into_iter();
        let spare = lines.map(|line| shape::without(&shape::line_stones(line), five));
        let gone: Vec<_> = spare.filter_map(|spare| spare.get(spare.len() / 2).copied()).collect();
        if gone.is_empty() {
            break;
        }
        stones = shape::without(&stones, &gone);
    }
    stones
}
