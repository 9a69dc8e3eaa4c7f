use std::{sync::Arc, vec};

use super::{
    attempt::Attempt,
    edits::{self, Edit},
    plan::{Plan, Record},
};
use crate::{diagnosis::Mistake, source::Source};

/// The small edits of a wrong solution that are worth trying, from the likeliest. The first leaves
/// the source as it is, and must be run too.
///
/// Each [`Attempt`] stands alone, so they may run side by side, and the hunt may be given up at any
/// time. Hand those that were run to [`Report::note_attempts`](crate::Report::note_attempts).
///
/// ```
/// use omok::{Answer, Board, Rule};
/// use omok_grade::{Grader, Run, Source, SourceLanguage};
///
/// // This stands in for building a source and running it.
/// let run = |source: &Source, board: &Board| match source.text() {
///     "n = count()\nwin = n == 5" => Run::printed(Answer(board.judge(Rule::Standard).winner())),
///     _ => Run::printed(Answer(board.judge(Rule::Freestyle).winner())),
/// };
/// let source = Source::new("n = count()\nwin = n >= 5", SourceLanguage::Python);
/// let mut report = Grader::new().grade(&mut |board: &Board| run(&source, board))?;
///
/// let mut attempts = Vec::from_iter(report.hunt(&source));
/// for attempt in &mut attempts {
///     while let Some(batch) = attempt.batch() {
///         let runs = Vec::from_iter(batch.boards().iter().map(|b| run(attempt.source(), b)));
///         attempt.submit(&runs);
///     }
/// }
/// report.note_attempts(&attempts);
/// assert_eq!(report.mistakes()[0].suspect_lines(), [2]);
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct Hunt<'a> {
    source: &'a Source,
    plan: Arc<Plan>,
    edits: std::iter::Enumerate<vec::IntoIter<Edit>>,
}

impl<'a> Hunt<'a> {
    pub(crate) fn new(source: &'a Source, mistakes: &[Mistake], record: Record) -> Hunt<'a> {
        let plan = Plan::new(mistakes, record);
        let edits = if plan.targets.is_empty() {
            Vec::new()
        } else {
            [vec![Edit::default()], edits::all(source)].concat()
        };
        Hunt { source, plan: Arc::new(plan), edits: edits.into_iter().enumerate() }
    }
}

impl Iterator for Hunt<'_> {
    type Item = Attempt;

    fn next(&mut self) -> Option<Attempt> {
        let (rank, edit) = self.edits.next()?;
        let text = self.source.text();
        let line = 1 + text[..edit.place.start].matches('\n').count();
        Some(Attempt::new(self.source.with_text(edit.apply(text)), line, rank, self.plan.clone()))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.edits.size_hint()
    }
}

impl ExactSizeIterator for Hunt<'_> {}
