//! The table of many submissions, for a terminal.

use omok::Language;
use omok_grade::Feedback;
use unicode_width::UnicodeWidthStr;

use super::roster::Submission;
use crate::{output::terminal::harmless, words::grade as words};

const VERDICT_WIDTH: usize = 13;

pub struct Table {
    language: Language,
    headings: [String; 3],
    name_width: usize,
}

fn padded(text: &str, columns: usize) -> String {
    text.to_owned() + &" ".repeat(columns.saturating_sub(text.width()))
}

impl Table {
    pub fn new(submissions: &[Submission], language: Language) -> Table {
        let headings = words::columns(submissions.iter().any(Submission::is_of_export), language);
        let names = submissions.iter().map(Submission::name).chain([headings[0].clone()]);
        let name_width = names.map(|name| harmless(&name).width()).max().unwrap_or(0);
        Table { language, headings, name_width }
    }

    pub fn header(&self) -> String {
        self.line(&self.headings)
    }

    pub fn row(&self, name: &str, feedback: &Feedback) -> String {
        let (verdict, kinds, remarks) = feedback.row(self.language);
        let remarks = remarks.iter().map(|remark| format!("    {}\n", harmless(remark)));
        self.line(&[harmless(name).into(), verdict, kinds]) + &String::from_iter(remarks)
    }

    fn line(&self, [name, verdict, kinds]: &[String; 3]) -> String {
        let line = format!(
            "{}  {}  {kinds}",
            padded(name, self.name_width),
            padded(verdict, VERDICT_WIDTH)
        );
        line.trim_end().to_owned() + "\n"
    }
}
