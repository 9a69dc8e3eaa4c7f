use std::{collections::HashSet, io};

use omok::Board;

use crate::{
    Grading, Kind, Mistake, Purpose, Report, Solution, Source, SourceLanguage, Step,
    boards::{every_placement, specimens, test_set},
    confirm::{confirm, inspect},
    convention::{self, Convention},
    diagnosis::Examiner,
    lab::Lab,
    note::Note,
};

/// How many boards run between two looks at the number of timeouts.
const BATCH: usize = 32;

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

    /// Chooses where the figures lie, and the random boards.
    #[must_use]
    pub const fn seed(self, seed: u64) -> Grader {
        Grader { seed, ..self }
    }

    /// Whether to add a five in each of its 1,020 placements, in both colours.
    #[must_use]
    pub const fn thorough(self, thorough: bool) -> Grader {
        Grader { thorough, ..self }
    }

    /// How many boards a correct solution runs on. A wrong one usually takes more.
    pub fn boards(&self) -> usize {
        let mut boards =
            [&convention::trial_boards()[..], &Examiner::opening(), &self.set()].concat();
        if self.thorough {
            boards.extend([specimens::all(), every_placement(self.seed)].concat());
        }
        HashSet::<Board>::from_iter(boards).len()
    }

    /// Tests the solution.
    ///
    /// # Errors
    ///
    /// The first error that the solution returns.
    pub fn grade(&self, solution: &mut dyn Solution) -> io::Result<Report> {
        // A `Solution` is handed boards, not text, so it has no convention to find.
        let mut grading = self.start_with(Vec::new(), None);
        loop {
            match grading.step() {
                Step::Run(batch) => grading.submit(match batch.purpose() {
                    Purpose::Search => solution.run(batch.boards())?,
                    Purpose::Confirm | Purpose::Inspect => solution.rerun(batch.boards())?,
                })?,
                Step::Done(report) => return Ok(report),
            }
        }
    }

    /// Begins a grading that hands out boards and takes their runs. The source, if there is one,
    /// tells it which files the solution may use, and whether there are sanitizers to ask.
    pub fn start(&self, source: Option<&Source>) -> Grading {
        self.start_with(Convention::alternatives(source), source.map(Source::language))
    }

    fn start_with(self, conventions: Vec<Convention>, language: Option<SourceLanguage>) -> Grading {
        Grading::new(async move |exchange| {
            let lab = convention::settle(exchange, conventions).await;
            let (lab, mut mistakes, complete) = self.examine(lab).await;
            confirm(&lab, &mut mistakes).await;
            if let Some(language @ (SourceLanguage::C | SourceLanguage::Cpp)) = language {
                inspect(&lab, &mut mistakes, language).await;
            }
            mistakes.sort_by_key(|m| (m.kind, m.repeats, m.board.occupied().len()));
            mistakes.dedup_by_key(|mistake| mistake.kind);
            Report { mistakes, boards: lab.boards().len(), complete, notes: notes(&lab) }
        })
    }

    fn set(self) -> Vec<Board> {
        test_set(self.seed).into_iter().map(|(_, board)| board).collect()
    }

    /// Returns the mistakes, and whether every board was run.
    async fn examine(self, lab: Lab) -> (Lab, Vec<Mistake>, bool) {
        let trials = convention::trial_boards();
        if trials.iter().all(|board| lab.known(board).was_stopped()) {
            let [.., empty] = trials;
            let run = lab.known(&empty).clone();
            let is_greedy = *run.ending() == crate::Ending::OutOfMemory;
            let kind = if is_greedy { Kind::OutOfMemory } else { Kind::Timeout };
            return (lab, vec![Mistake::new(kind, empty, run)], false);
        }
        let mut examiner = Examiner::new(lab).await;
        let complete = examiner.can_read() && self.survey(&mut examiner).await;
        let mut mistakes = Vec::new();
        for finding in examiner.findings().await {
            mistakes.push(examiner.describe(finding).await);
        }
        (examiner.lab, mistakes, complete)
    }

    /// Runs the boards that look for failures. Returns whether patience lasted for all of them.
    async fn survey(self, examiner: &mut Examiner) -> bool {
        let set = self.set();
        // The specimens are there to name failures, so a plain grading needs them only after one.
        if !self.thorough {
            let mut is_clean = true;
            for batch in batches(&set) {
                examiner.lab.prepare(batch.iter().copied()).await;
                is_clean = batch.iter().all(|board| examiner.symptom(board).is_none());
                if !is_clean {
                    break;
                }
            }
            if is_clean {
                return true;
            }
        }
        let placements = if self.thorough { every_placement(self.seed) } else { Vec::new() };
        for boards in [specimens::all(), set, placements] {
            for batch in batches(&boards) {
                if examiner.lab.is_out_of_patience() {
                    return false;
                }
                examiner.lab.prepare(batch).await;
            }
        }
        true
    }
}

/// Each batch draws from the whole list, in case timeouts cut the survey short.
fn batches(boards: &[Board]) -> Vec<Vec<&Board>> {
    let count = boards.len().div_ceil(BATCH);
    (0..count).map(|first| boards.iter().skip(first).step_by(count).collect()).collect()
}

fn notes(lab: &Lab) -> Vec<Note> {
    let has_other_layout = |board: &Board| {
        let run = lab.known(board);
        let lines = run.stdout().trim().lines().map(|line| line.split_ascii_whitespace().count());
        run.solves(board) && !matches!(Vec::from_iter(lines)[..], [1] | [1, 2])
    };
    let mut notes = lab.convention.notes();
    notes.extend(lab.boards().iter().any(has_other_layout).then_some(Note::Layout));
    notes
}
