use std::sync::Arc;

use super::plan::{Cure, Plan, Stake};
use crate::{
    running::{Batch, Purpose, Run},
    source::Source,
};

/// Batches grow to this size, since most edits that fail do so at once.
const LARGEST_BATCH: usize = 16;
/// An edit that leaves more runs than this to be stopped is too slow to follow up.
const MOST_STOPPED_RUNS: usize = 4;
/// A longer list of lines would be no hint.
const MOST_LINES: usize = 3;

/// One small edit of a solution, and how it fares. Build its [source](Attempt::source), and run
/// each [batch](Attempt::batch) until there is none.
#[derive(Debug)]
pub struct Attempt {
    source: Source,
    line: usize,
    /// Its place in the hunt, where the likeliest comes first. The one at 0 changes nothing.
    rank: usize,
    plan: Arc<Plan>,
    /// How many of the plan's checks have been run, and how many of those failed or were stopped.
    done: usize,
    failed: usize,
    stopped: usize,
    /// The mistakes that it may yet cure.
    cures: Vec<usize>,
}

impl Attempt {
    pub(super) fn new(source: Source, line: usize, rank: usize, plan: Arc<Plan>) -> Attempt {
        let cures = plan.targets.clone();
        Attempt { source, line, rank, plan, done: 0, failed: 0, stopped: 0, cures }
    }

    /// The edited source. If it does not build, drop the attempt.
    pub const fn source(&self) -> &Source {
        &self.source
    }

    /// The boards to run it on next. They may be given little time, as many edits never end.
    pub fn batch(&self) -> Option<Batch> {
        let boards = Vec::from_iter(self.next().map(|at| self.plan.checks[at].0.clone()));
        let convention = self.plan.convention.clone();
        let batch = Batch { boards, earlier: Vec::new(), purpose: Purpose::Search, convention };
        (!batch.boards.is_empty()).then_some(batch)
    }

    /// Takes the runs of that batch, in the order of its boards. A missing run counts as a failure.
    pub fn submit(&mut self, runs: &[Run]) {
        let checks = self.next();
        for (index, (board, stake)) in self.plan.checks[checks.clone()].iter().enumerate() {
            if runs.get(index).is_some_and(|run| run.solves(board)) {
                continue;
            }
            self.failed += 1;
            match stake {
                Stake::Cure(mistake) => self.cures.retain(|cured| cured != mistake),
                Stake::Everything => self.cures.clear(),
                Stake::Nothing => {}
            }
        }
        self.stopped += runs.iter().filter(|run| run.was_stopped()).count();
        if self.stopped > MOST_STOPPED_RUNS {
            self.cures.clear();
        }
        self.done = checks.end;
        let (failed, rank, line) = (self.failed, self.rank, self.line);
        let mut known = self.plan.cures();
        if rank > 0 {
            let outdoes = |cure: &Cure| {
                cure.failed < failed || (cure.failed, cure.line) == (0, line) && cure.rank < rank
            };
            self.cures.retain(|&mistake| !known.iter().any(|c| c.mistake == mistake && outdoes(c)));
        }
        if self.done == self.plan.checks.len() {
            known.extend(self.cures.iter().map(|&mistake| Cure { mistake, failed, rank, line }));
        }
    }

    /// Whether it has solved a mistake's board, and broken none so far.
    pub fn is_promising(&self) -> bool {
        self.done >= self.plan.targets.len() && !self.cures.is_empty()
    }

    fn next(&self) -> std::ops::Range<usize> {
        let size = match self.done.checked_sub(self.plan.targets.len()) {
            _ if self.cures.is_empty() => 0,
            Some(_) if self.rank == 0 => 0,
            Some(beyond) => (1 + beyond / 2).min(LARGEST_BATCH),
            None => 1,
        };
        self.done..(self.done + size).min(self.plan.checks.len())
    }

    /// The lines of the edits that cure the mistake of this index and leave the fewest failures.
    pub(crate) fn suspects(attempts: &[Attempt], mistake: usize) -> Vec<usize> {
        // Edits may be built in a quicker way. A mistake that this alone hides, any edit would cure.
        let control = attempts.iter().find(|a| a.rank == 0 && a.done == a.plan.targets.len());
        if control.is_none_or(|control| control.cures.contains(&mistake)) {
            return Vec::new();
        }
        let is_cure = |a: &&Attempt| a.done == a.plan.checks.len() && a.cures.contains(&mistake);
        let mut cures = Vec::from_iter(attempts.iter().filter(is_cure));
        cures.sort_by_key(|attempt| (attempt.failed, attempt.rank));
        let mut lines = Vec::new();
        for attempt in cures.iter().take_while(|attempt| attempt.failed == cures[0].failed) {
            lines.extend(Some(attempt.line).filter(|line| !lines.contains(line)));
        }
        lines.truncate(MOST_LINES);
        lines
    }
}
