//! Many submissions as a table.

use std::{cmp::Reverse, collections::BTreeMap};

use omok::Language;
use omok_formats::cells;

use super::outcome::Feedback;
use crate::{Kind, Mistake, Report, words};

/// In the order of the summary.
const VERDICTS: [&str; 4] = ["accepted", "wrong", "compile-error", "error"];

impl Feedback {
    /// The first line of a table of [rows](Feedback::csv_row).
    pub const CSV_HEADER: &str = "file,verdict,boards,mistakes,notes,student,reason\n";

    /// One line of CSV, in which nothing is a spreadsheet's formula.
    pub fn csv_row(&self, language: Language) -> String {
        let kinds = Vec::from_iter(self.kinds().map(Kind::name)).join(" ");
        let notes = self.notes_and_hint(language).join(". ");
        let cells = [
            cells::text(self.file.as_deref().unwrap_or_default()),
            self.verdict().into(),
            self.report().map_or(0, Report::boards).to_string().into(),
            kinds.into(),
            cells::text(&notes),
            cells::text(self.student_name().unwrap_or_default()),
            cells::text(self.reason().unwrap_or_default()),
        ];
        let mut row = Vec::new();
        cells::row(cells, &mut row);
        String::from_utf8_lossy(&row).into_owned()
    }

    /// For a table that people read: the verdict, the mistakes, and the lines that go below them.
    pub fn row(&self, language: Language) -> (String, String, Vec<String>) {
        let kinds = Vec::from_iter(self.kinds().map(|kind| kind.heading(language))).join(", ");
        let remarks =
            self.reason().map(String::from).into_iter().chain(self.notes_and_hint(language));
        (words::verdict_name(self.verdict(), language), kinds, remarks.collect())
    }

    fn kinds(&self) -> impl Iterator<Item = Kind> {
        self.mistakes().iter().map(Mistake::kind)
    }

    fn notes_and_hint(&self, language: Language) -> Vec<String> {
        let lines = self.suspect_lines();
        let hint = (!lines.is_empty()).then(|| words::suspects(&lines, language));
        self.notes(language).into_iter().chain(hint).collect()
    }
}

/// How many submissions got each verdict, and how many made each mistake.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    verdicts: BTreeMap<&'static str, usize>,
    kinds: BTreeMap<Kind, usize>,
}

impl Tally {
    /// Adds a submission.
    pub fn count(&mut self, feedback: &Feedback) {
        *self.verdicts.entry(feedback.verdict()).or_default() += 1;
        feedback.kinds().for_each(|kind| *self.kinds.entry(kind).or_default() += 1);
    }

    /// A line for the verdicts, and one for each mistake, from the most common.
    pub fn summary(&self, language: Language) -> String {
        let counts = VERDICTS.iter().filter_map(|&name| Some((name, *self.verdicts.get(name)?)));
        let mut text = words::totals(&Vec::from_iter(counts), language) + "\n";
        let mut kinds = Vec::from_iter(&self.kinds);
        kinds.sort_by_key(|&(_, count)| Reverse(count));
        for (&kind, count) in kinds {
            text += &format!("{count:>5}  {}\n", kind.heading(language));
        }
        words::with_gloss(&text)
    }
}
