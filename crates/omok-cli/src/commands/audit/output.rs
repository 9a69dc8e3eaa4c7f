use std::{
    fmt::{self, Display},
    io::{self, Write},
};

use omok::{AuditStatus, Rule};
use omok_formats::records::Report;

use crate::{
    csv::cell,
    files,
    games::{Survey, count},
    terminal::harmless,
};

pub const CSV_HEADER: &str = "file,game,size,rule,moves,ending,at,winner,recorded,status,\
                              black,white,rule_assumed,explained_by,reason";

#[derive(Default)]
pub struct Tally {
    by_status: [u64; AuditStatus::ALL.len()],
    rule_assumed: u64,
}

impl Tally {
    pub fn count(&mut self, report: &Report<'_>) {
        self.by_status[report.status as usize] += 1;
        self.rule_assumed += u64::from(report.rule_assumed == Some(true));
    }

    pub fn add(&mut self, other: &Tally) {
        self.by_status.iter_mut().zip(other.by_status).for_each(|(own, other)| *own += other);
        self.rule_assumed += other.rule_assumed;
    }

    pub fn has_findings(&self) -> bool {
        self.rows().any(|(status, games)| status.is_finding() && games > 0)
    }

    fn rows(&self) -> impl Iterator<Item = (AuditStatus, u64)> {
        AuditStatus::ALL.into_iter().zip(self.by_status)
    }
}

/// One line, if the game is a finding.
pub fn finding(report: &Report<'_>, has_color: bool, out: &mut Vec<u8>) -> io::Result<()> {
    let Some(reason) = &report.reason else { return Ok(()) };
    let mut place = format!("{}, game {}", files::label(report.file), report.game);
    if report.black.or(report.white).is_some() {
        place += &format!(" ({} v {})", report.black.unwrap_or("?"), report.white.unwrap_or("?"));
    }
    if let Some(at) = report.at {
        place += &format!(", move {at}");
    }
    let status = paint(report.status, report.status, has_color);
    writeln!(out, "{}: {status}: {}", harmless(&place), harmless(reason))
}

pub fn json(report: &Report<'_>, out: &mut Vec<u8>) -> io::Result<()> {
    serde_json::to_writer(&mut *out, report)?;
    writeln!(out)
}

pub fn csv(report: &Report<'_>, out: &mut Vec<u8>) -> io::Result<()> {
    let text = |text: Option<&str>| cell(&harmless(text.unwrap_or_default())).into_owned();
    let cells: [&dyn Display; 15] = [
        &text(Some(report.file)),
        &report.game,
        &OrEmpty(report.size),
        &OrEmpty(report.rule),
        &OrEmpty(report.moves),
        &OrEmpty(report.ending),
        &OrEmpty(report.at),
        &OrEmpty(report.winner),
        &OrEmpty(report.recorded),
        &report.status,
        &text(report.black),
        &text(report.white),
        &OrEmpty(report.rule_assumed),
        &OrEmpty(report.explained_by),
        &text(report.reason.as_deref()),
    ];
    for cell in cells {
        write!(out, "{cell},")?;
    }
    out.pop();
    writeln!(out)
}

pub fn summary(
    tally: &Tally,
    survey: Survey,
    has_color: bool,
    out: &mut impl Write,
) -> io::Result<()> {
    if tally.has_findings() {
        writeln!(out)?;
    }
    let width = survey.games.to_string().len();
    for (status, games) in tally.rows() {
        let row = format!("{status:<12}  {games:>width$}");
        writeln!(out, "{}", paint(row, status, has_color && games > 0))?;
    }
    let passed_over = survey.passed_over_note().map(|note| format!("; {note}")).unwrap_or_default();
    writeln!(
        out,
        "\n{} in {}{passed_over}.",
        count(survey.games, "game"),
        count(survey.files, "file")
    )?;
    if tally.rule_assumed > 0 {
        let (games, rule) = (count(tally.rule_assumed, "game"), Rule::default());
        writeln!(
            out,
            "No rule is stated for {games}, so {rule} was assumed; --rule sets another."
        )?;
    }
    Ok(())
}

fn paint(text: impl Display, status: AuditStatus, has_color: bool) -> String {
    match status {
        AuditStatus::Confirmed if has_color => format!("\x1b[32m{text}\x1b[0m"),
        _ if has_color && status.is_finding() => format!("\x1b[1;31m{text}\x1b[0m"),
        _ => text.to_string(),
    }
}

struct OrEmpty<T>(Option<T>);

impl<T: Display> Display for OrEmpty<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.as_ref().map_or(Ok(()), |value| value.fmt(f))
    }
}
