use std::{
    fmt::Display,
    io::{self, Write},
};

use omok::{AuditStatus, Language};
use omok_explain::{AuditReport, Field};
use omok_formats::records::Entry;

use super::prove::{self, Proved};
use crate::{
    input::games::Survey,
    output::{csv, terminal::harmless},
    words::games as words,
};

#[derive(Default)]
pub struct Tally {
    by_status: [u64; AuditStatus::ALL.len()],
    /// Under the default rule, for want of any other.
    rule_assumed: u64,
    rule_inferred: u64,
    result_inferred: u64,
    pub result_unclear: u64,
    /// Left unchecked by `--opening recorded`.
    pub opening_unknown: u64,
    pub proofs: prove::Tally,
}

impl Tally {
    pub fn count(&mut self, report: &AuditReport<'_>) {
        self.by_status[report.status as usize] += 1;
        self.rule_assumed +=
            u64::from(report.rule_assumed == Some(true) && report.rule_clue.is_none());
        self.rule_inferred += u64::from(report.rule_clue.is_some());
        self.result_inferred += u64::from(report.recorded_clue.is_some());
    }

    pub fn add(&mut self, other: &Tally) {
        self.by_status.iter_mut().zip(other.by_status).for_each(|(own, other)| *own += other);
        self.rule_assumed += other.rule_assumed;
        self.rule_inferred += other.rule_inferred;
        self.result_inferred += other.result_inferred;
        self.result_unclear += other.result_unclear;
        self.opening_unknown += other.opening_unknown;
        self.proofs.add(&other.proofs);
    }

    pub fn has_findings(&self) -> bool {
        self.rows().any(|(status, games)| status.is_finding() && games > 0)
    }

    fn rows(&self) -> impl Iterator<Item = (AuditStatus, u64)> {
        AuditStatus::ALL.into_iter().zip(self.by_status)
    }
}

/// One line, if the game is a finding.
pub fn finding(
    entry: &Entry,
    report: &AuditReport<'_>,
    language: Language,
    has_color: bool,
    out: &mut Vec<u8>,
) -> io::Result<()> {
    let Some(reason) = &report.reason else { return Ok(()) };
    let place = place(entry, report, report.at, language);
    let status = paint(report.status, report.status, has_color);
    writeln!(out, "{place}: {status}: {}", harmless(reason))
}

/// One line for each win that a player had and did not use.
pub fn remarks(
    entry: &Entry,
    report: &AuditReport<'_>,
    proved: Option<&Proved>,
    language: Language,
    out: &mut Vec<u8>,
) -> io::Result<()> {
    let mut remarks = proved.into_iter().flat_map(|proved| proved.remarks(language));
    remarks.try_for_each(|(at, remark)| {
        writeln!(out, "{}: {remark}", place(entry, report, at, language))
    })
}

fn place(entry: &Entry, report: &AuditReport<'_>, at: Option<usize>, language: Language) -> String {
    let mut place = words::game(&entry.file, entry.game, language);
    if report.black.or(report.white).is_some() {
        place += &format!(" ({} v {})", report.black.unwrap_or("?"), report.white.unwrap_or("?"));
    }
    // What is wrong before the first move is no move's fault.
    if let Some(at) = at.filter(|&at| at > 0) {
        place += &format!(", {}", words::at_move(at, language));
    }
    harmless(&place).into_owned()
}

/// The columns of one game, without the moves that `--missed` lists.
fn fields<'a>(
    entry: &'a Entry,
    report: &'a AuditReport<'_>,
    proved: Option<&Proved>,
) -> impl Iterator<Item = Field<'a>> {
    let winner =
        proved.map(|proved| proved.winner().map_or(Field::Empty, |c| Field::Name(c.name())));
    report.fields(&entry.file, entry.game).into_iter().chain(winner)
}

pub fn json(
    entry: &Entry,
    report: &AuditReport<'_>,
    proved: Option<&Proved>,
    out: &mut Vec<u8>,
) -> io::Result<()> {
    let mut before = b'{';
    // The keys need no escaping, and are most of the text.
    let keys = AuditReport::KEYS.into_iter().chain(prove::KEYS);
    for (key, field) in keys.zip(fields(entry, report, proved)) {
        out.extend([before, b'"']);
        out.extend(key.as_bytes());
        out.extend(b"\":");
        match field {
            Field::Empty => out.extend(b"null"),
            Field::Name(text) | Field::Text(text) => serde_json::to_writer(&mut *out, text)?,
            Field::Number(number) => serde_json::to_writer(&mut *out, &number)?,
            Field::Flag(flag) => serde_json::to_writer(&mut *out, &flag)?,
        }
        before = b',';
    }
    if let Some(missed) = proved.and_then(|proved| proved.missed.as_ref()) {
        write!(out, ",\"{}\":{}", prove::KEYS[1], serde_json::to_string(missed)?)?;
    }
    writeln!(out, "}}")
}

pub fn csv(
    entry: &Entry,
    report: &AuditReport<'_>,
    proved: Option<&Proved>,
    out: &mut Vec<u8>,
) -> io::Result<()> {
    let missed = proved.and_then(|proved| proved.missed.as_ref()).map(|missed| {
        Vec::from_iter(missed.iter().map(|missed| missed.at.to_string())).join(" ").into()
    });
    csv::row(fields(entry, report, proved).map(|field| field.cell(csv::text)).chain(missed), out);
    Ok(())
}

pub fn summary(
    tally: &Tally,
    survey: Survey,
    language: Language,
    has_color: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    if tally.has_findings() || tally.result_unclear > 0 || tally.proofs.has_remarks() {
        writeln!(out)?;
    }
    let width = survey.games.to_string().len();
    for (status, games) in tally.rows() {
        let row = format!("{status:<12}  {games:>width$}");
        writeln!(out, "{}", paint(row, status, has_color && games > 0))?;
    }
    let passed_over =
        survey.passed_over_note(language).map(|note| format!("; {note}")).unwrap_or_default();
    writeln!(out, "\n{}{passed_over}.", words::total(survey.games, survey.files, language))?;
    let guesses = [
        tally.result_unclear,
        tally.rule_assumed,
        tally.rule_inferred,
        tally.result_inferred,
        tally.opening_unknown,
    ];
    for (games, words) in guesses.into_iter().zip([
        words::result_unclear,
        words::rule_assumed,
        words::rule_inferred,
        words::result_inferred,
        words::opening_unknown,
    ]) {
        if games > 0 {
            writeln!(out, "{}", words(games, language))?;
        }
    }
    tally.proofs.sentences(language).try_for_each(|sentence| writeln!(out, "{sentence}"))
}

fn paint(text: impl Display, status: AuditStatus, has_color: bool) -> String {
    match status {
        AuditStatus::Confirmed if has_color => format!("\x1b[32m{text}\x1b[0m"),
        _ if has_color && status.is_finding() => format!("\x1b[1;31m{text}\x1b[0m"),
        _ => text.to_string(),
    }
}
