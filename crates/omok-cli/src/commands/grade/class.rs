//! A table of many submissions.

use std::collections::BTreeMap;

use omok::Language;
use omok_grade::{Feedback, Kind, Report, with_gloss};

use super::roster::Submission;
use crate::{
    output::{csv, terminal::harmless},
    words::grade as words,
};

pub const CSV_HEADER: &str = "file,verdict,boards,mistakes,notes,student,reason\n";

/// In the order of the summary.
const VERDICTS: [&str; 4] = ["accepted", "wrong", "compile-error", "error"];

pub struct Table {
    language: Language,
    has_students: bool,
    file_width: usize,
    verdicts: BTreeMap<&'static str, usize>,
    kinds: BTreeMap<Kind, usize>,
}

pub fn csv_row(feedback: &Feedback, language: Language) -> String {
    let kinds = Vec::from_iter(kinds(feedback).map(Kind::name)).join(" ");
    let (boards, notes) =
        (feedback.report().map_or(0, Report::boards), remarks(feedback, language));
    let mut row = Vec::new();
    csv::row(
        [
            csv::text(feedback.file_name().unwrap_or_default()),
            feedback.verdict().into(),
            boards.to_string().into(),
            kinds.into(),
            csv::text(&notes.join(". ")),
            csv::text(feedback.student_name().unwrap_or_default()),
            csv::text(feedback.reason().unwrap_or_default()),
        ],
        &mut row,
    );
    String::from_utf8_lossy(&row).into_owned()
}

fn kinds(feedback: &Feedback) -> impl Iterator<Item = Kind> {
    feedback.report().into_iter().flat_map(Report::mistakes).map(|mistake| mistake.kind())
}

fn remarks(feedback: &Feedback, language: Language) -> Vec<String> {
    let lines = feedback.suspect_lines();
    let hint = (!lines.is_empty()).then(|| words::suspects(&lines, language));
    feedback.notes(language).into_iter().chain(hint).collect()
}

fn width(text: &str) -> usize {
    unicode_width::UnicodeWidthStr::width(text)
}

fn padded(text: &str, columns: usize) -> String {
    text.to_owned() + &" ".repeat(columns.saturating_sub(width(text)))
}

impl Table {
    pub fn new(submissions: &[Submission], language: Language) -> Table {
        let has_students = submissions.iter().any(Submission::is_of_export);
        let [heading, ..] = words::columns(has_students, language);
        let names = submissions.iter().map(Submission::name).chain([heading]);
        let file_width = names.map(|name| width(&harmless(&name))).max().unwrap_or(0);
        Table {
            language,
            has_students,
            file_width,
            verdicts: BTreeMap::new(),
            kinds: BTreeMap::new(),
        }
    }

    pub fn count(&mut self, feedback: &Feedback) {
        *self.verdicts.entry(feedback.verdict()).or_default() += 1;
        kinds(feedback).for_each(|kind| *self.kinds.entry(kind).or_default() += 1);
    }

    pub fn header(&self) -> String {
        self.line(words::columns(self.has_students, self.language))
    }

    pub fn row(&self, file: &str, feedback: &Feedback) -> String {
        let kinds =
            Vec::from_iter(kinds(feedback).map(|kind| kind.heading(self.language))).join(", ");
        let verdict = words::verdict(feedback.verdict(), self.language);
        let row = self.line([harmless(file).into(), verdict, kinds]);
        let remarks =
            feedback.reason().map(String::from).into_iter().chain(remarks(feedback, self.language));
        row + &String::from_iter(remarks.map(|remark| format!("    {}\n", harmless(&remark))))
    }

    /// How many got each verdict, and how many made each mistake, from the most common.
    pub fn summary(&self) -> String {
        let counts = VERDICTS.iter().filter_map(|&name| Some((name, *self.verdicts.get(name)?)));
        let mut text = words::totals(&Vec::from_iter(counts), self.language) + "\n";
        let mut kinds = Vec::from_iter(&self.kinds);
        kinds.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        for (&kind, count) in kinds {
            text += &format!("{count:>5}  {}\n", kind.heading(self.language));
        }
        with_gloss(&text)
    }

    fn line(&self, [file, verdict, kinds]: [String; 3]) -> String {
        let line = format!("{}  {}  {kinds}", padded(&file, self.file_width), padded(&verdict, 13));
        line.trim_end().to_owned() + "\n"
    }
}
