use std::{collections::HashSet, io};

use omok::Board;

use crate::{
    boards::{Survey, many_random_boards},
    diagnosis::{Examiner, Mistake, confirm, convention, inspect, several_boards},
    grading::{Grading, Step},
    hint::Record,
    kind::Kind,
    note::Note,
    report::Report,
    running::{Convention, Ending, Lab, Problem, Run},
    source::{Source, SourceLanguage},
};

/// How many boards run between two looks at the number of timeouts.
const BATCH: usize = 32;

/// The settings of a grading. The same settings give the same report for the same behaviour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Grader {
    seed: u64,
    thorough: bool,
    problem: Problem,
}

impl Grader {
    /// Seed 0, not thorough, for Baekjoon 2615.
    pub fn new() -> Grader {
        Grader::default()
    }

    /// Chooses where the figures lie, and the random boards.
    #[must_use]
    pub const fn seed(self, seed: u64) -> Grader {
        Grader { seed, ..self }
    }

    /// Whether to add 10,000 random boards.
    #[must_use]
    pub const fn thorough(self, thorough: bool) -> Grader {
        Grader { thorough, ..self }
    }

    /// The problem whose input a [started](Grader::start) grading gives.
    #[must_use]
    pub const fn problem(self, problem: Problem) -> Grader {
        Grader { problem, ..self }
    }

    /// How many boards a correct solution runs on. A wrong one usually takes more.
    pub fn boards(&self) -> usize {
        let first = [convention::trial_boards().to_vec(), Examiner::opening()];
        let boards = first.into_iter().chain(self.stages()).flatten();
        HashSet::<Board>::from_iter(boards).len()
    }

    /// Tests the solution.
    ///
    /// # Errors
    ///
    /// As for [`Grading::submit`].
    pub fn grade(&self, solution: &mut dyn FnMut(&Board) -> Run) -> io::Result<Report> {
        // A closure is handed boards, not text, so it has no convention to find.
        let mut grading = self.problem(Problem::Baekjoon2615).start_with(Vec::new(), None);
        loop {
            match grading.step() {
                Step::Run(batch) => {
                    grading.submit(batch.boards().iter().map(&mut *solution).collect())?
                }
                Step::Done(report) => return Ok(report),
            }
        }
    }

    /// Begins a grading that hands out boards and takes their runs. The source, if there is one,
    /// tells it which files the solution may use, and whether there are sanitizers to ask.
    pub fn start(&self, source: Option<&Source>) -> Grading {
        let alternatives = convention::alternatives(&Convention::of(self.problem), source);
        self.start_with(alternatives, source.map(Source::language))
    }

    fn start_with(self, conventions: Vec<Convention>, language: Option<SourceLanguage>) -> Grading {
        Grading::new(async move |exchange| {
            let own = Convention::of(self.problem);
            let (lab, misread) = convention::settle(exchange, own.clone(), conventions).await;
            let (lab, mut mistakes, complete) = self.examine(lab).await;
            confirm(&lab, &mut mistakes).await;
            if let Some(language @ (SourceLanguage::C | SourceLanguage::Cpp)) = language {
                inspect(&lab, &mut mistakes, language).await;
            }
            if own.has_count && lab.convention.has_count && complete {
                mistakes.extend(several_boards(&lab).await);
            }
            mistakes.extend(misread);
            mistakes.sort_by_key(|m| (m.kind, m.repeats, m.board.occupied().len()));
            mistakes.dedup_by_key(|mistake| mistake.kind);
            let standard = [Examiner::opening(), Survey::of(self.seed).test_set].concat();
            let record = Record::new(&lab, standard);
            let mut notes = convention::departures(&lab.convention, &own);
            notes.extend(has_other_layout(&lab).then_some(Note::Layout));
            Report { mistakes, boards: lab.boards().len(), complete, notes, record }
        })
    }

    /// The boards that look for failures, from those whose failures are easiest to name.
    fn stages(self) -> [Vec<Board>; 4] {
        let random = if self.thorough { many_random_boards(self.seed) } else { Vec::new() };
        let Survey { specimens, test_set, wide_set } = Survey::of(self.seed);
        [specimens, test_set, wide_set, random]
    }

    /// Returns the mistakes, and whether every board was run.
    async fn examine(self, lab: Lab) -> (Lab, Vec<Mistake>, bool) {
        let trials = convention::trial_boards();
        if trials.iter().all(|board| lab.known(board).was_stopped()) {
            let [.., empty] = trials;
            let is_greedy = *lab.known(&empty).ending() == Ending::OutOfMemory;
            let kind = if is_greedy { Kind::OutOfMemory } else { Kind::Timeout };
            let mistake = Mistake::new(kind, empty, &lab);
            return (lab, vec![mistake], false);
        }
        let mut examiner = Examiner::new(lab).await;
        let complete = examiner.can_read() && survey(&mut examiner.lab, self.stages()).await;
        let mistakes = examiner.mistakes().await;
        (examiner.lab, mistakes, complete)
    }
}

/// Runs the boards. Returns whether patience lasted for all of them.
async fn survey(lab: &mut Lab, stages: [Vec<Board>; 4]) -> bool {
    for batch in stages.iter().flat_map(|boards| batches(boards)) {
        if lab.is_out_of_patience() {
            return false;
        }
        lab.prepare(batch).await;
    }
    true
}

/// Each batch draws from the whole list, in case timeouts cut the survey short.
fn batches(boards: &[Board]) -> Vec<Vec<&Board>> {
    let count = boards.len().div_ceil(BATCH);
    (0..count).map(|first| boards.iter().skip(first).step_by(count).collect()).collect()
}

/// Whether a right answer came on other lines than the problem asks for.
fn has_other_layout(lab: &Lab) -> bool {
    lab.boards().iter().any(|board| {
        let run = lab.known(board);
        let lines = run.stdout().trim().lines().map(|line| line.split_ascii_whitespace().count());
        !matches!(Vec::from_iter(lines)[..], [1] | [1, 2]) && lab.solved(board)
    })
}
