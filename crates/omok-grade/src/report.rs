use crate::{
    diagnosis::Mistake,
    hint::{Attempt, Hunt, Record},
    note::Note,
    source::Source,
};

/// The result of grading.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub(crate) mistakes: Vec<Mistake>,
    pub(crate) boards: usize,
    pub(crate) complete: bool,
    pub(crate) notes: Vec<Note>,
    pub(crate) record: Record,
}

impl Report {
    /// One entry for each kind of mistake, in the order of [`Kind`](crate::Kind). Empty for a correct solution.
    pub fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }

    /// How many different boards the solution ran on.
    pub const fn boards(&self) -> usize {
        self.boards
    }

    /// False if grading stopped early, because the solution found no plain five or kept timing out.
    pub const fn is_complete(&self) -> bool {
        self.complete
    }

    /// The search for the lines at fault in the source that was graded.
    pub fn hunt<'a>(&self, source: &'a Source) -> Hunt<'a> {
        Hunt::new(source, &self.mistakes, self.record.clone())
    }

    /// Gives each mistake the [lines](Mistake::suspect_lines) that these attempts point to.
    pub fn note_attempts(&mut self, attempts: &[Attempt]) {
        for (index, mistake) in self.mistakes.iter_mut().enumerate() {
            mistake.suspect_lines = Attempt::suspects(attempts, index);
        }
    }
}
