//! A table of many submissions.

use std::{collections::BTreeMap, path::PathBuf};

use omok::Language;
use omok_grade::{Feedback, Kind, Report, pick, with_gloss};

use crate::{csv, terminal::harmless};

pub const CSV_HEADER: &str = "file,verdict,boards,mistakes,notes\n";

/// The verdicts in the order of the summary, with their Korean.
const VERDICTS: [(&str, &str); 4] = [
    ("accepted", "맞음"),
    ("wrong", "틀림"),
    ("compile-error", "컴파일 에러"),
    ("error", "채점 불가"),
];

pub struct Table {
    language: Language,
    file_width: usize,
    verdicts: BTreeMap<&'static str, usize>,
    kinds: BTreeMap<Kind, usize>,
}

pub fn csv_row(file: &str, feedback: &Feedback, language: Language) -> String {
    let kinds = Vec::from_iter(kinds(feedback).map(Kind::name)).join(" ");
    let (boards, notes) =
        (feedback.report().map_or(0, Report::boards), remarks(feedback, language));
    format!(
        "{},{},{boards},{kinds},{}\n",
        csv::cell(file),
        feedback.verdict(),
        csv::cell(&notes.join(". "))
    )
}

fn kinds(feedback: &Feedback) -> impl Iterator<Item = Kind> {
    feedback.report().into_iter().flat_map(Report::mistakes).map(|mistake| mistake.kind())
}

/// The notes, or the reason that there is no grade.
fn remarks(feedback: &Feedback, language: Language) -> Vec<String> {
    let reason = (feedback.verdict() == "error").then(|| feedback.headline(language));
    reason.into_iter().chain(feedback.notes(language)).collect()
}

fn width(text: &str) -> usize {
    unicode_width::UnicodeWidthStr::width(text)
}

fn padded(text: &str, columns: usize) -> String {
    text.to_owned() + &" ".repeat(columns.saturating_sub(width(text)))
}

impl Table {
    pub fn new(paths: &[PathBuf], language: Language) -> Table {
        let widths = paths.iter().map(|path| width(&harmless(&path.to_string_lossy())));
        let file_width = widths.max().unwrap_or(0).max(4);
        Table { language, file_width, verdicts: BTreeMap::new(), kinds: BTreeMap::new() }
    }

    pub fn count(&mut self, feedback: &Feedback) {
        *self.verdicts.entry(feedback.verdict()).or_default() += 1;
        kinds(feedback).for_each(|kind| *self.kinds.entry(kind).or_default() += 1);
    }

    pub fn header(&self) -> String {
        self.line(pick(self.language, ["File", "Verdict", "Mistakes"], ["파일", "결과", "실수"]))
    }

    pub fn row(&self, file: &str, feedback: &Feedback) -> String {
        let kinds = Vec::from_iter(kinds(feedback).map(|kind| self.name(kind))).join(", ");
        let row = self.line([&harmless(file), self.verdict(feedback.verdict()), &kinds]);
        let remarks = remarks(feedback, self.language);
        row + &String::from_iter(remarks.iter().map(|remark| format!("    {}\n", harmless(remark))))
    }

    /// How many got each verdict, and how many made each mistake, from the most common.
    pub fn summary(&self) -> String {
        let total: usize = self.verdicts.values().sum();
        let counts = VERDICTS.iter().filter_map(|&(verdict, korean)| {
            let count = self.verdicts.get(verdict)?;
            Some(pick(self.language, format!("{count} {verdict}"), format!("{korean} {count}개")))
        });
        let (counts, plural) =
            (Vec::from_iter(counts).join(", "), if total == 1 { "" } else { "s" });
        let mut text = pick(
            self.language,
            format!("{total} submission{plural}: {counts}.\n"),
            format!("제출 {total}개: {counts}.\n"),
        );
        let mut kinds = Vec::from_iter(&self.kinds);
        kinds.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        for (&kind, count) in kinds {
            text += &format!("{count:>5}  {}\n", self.name(kind));
        }
        with_gloss(&text)
    }

    fn name(&self, kind: Kind) -> &'static str {
        pick(self.language, kind.name(), kind.title(self.language))
    }

    fn verdict(&self, verdict: &'static str) -> &'static str {
        let korean = VERDICTS.iter().find(|(name, _)| *name == verdict).map_or(verdict, |v| v.1);
        pick(self.language, verdict, korean)
    }

    fn line(&self, [file, verdict, kinds]: [&str; 3]) -> String {
        let line = format!("{}  {}  {kinds}", padded(file, self.file_width), padded(verdict, 13));
        line.trim_end().to_owned() + "\n"
    }
}
