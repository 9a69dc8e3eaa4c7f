//! An audit as plain data.

use std::{borrow::Cow, fmt::Display};

use omok::{
    Audit, AuditStatus, Clue, Color, Ending, OpeningCheck, OpeningPattern, Record, Recorded, Rule,
};

use crate::{Language, describe_audit};

/// The audit of one game as plain data, named as in `omok audit --format json`.
///
/// The fields that come from the game are `None` if it is unreadable.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AuditReport<'a> {
    /// See [`Audit::size`].
    pub size: Option<u8>,
    /// See [`Audit::rule`].
    pub rule: Option<&'static str>,
    /// See [`Audit::moves`].
    pub moves: Option<usize>,
    /// See [`Audit::ending`].
    pub ending: Option<&'static str>,
    /// See [`Audit::at`].
    pub at: Option<usize>,
    /// See [`Audit::winner`].
    pub winner: Option<&'static str>,
    /// See [`Audit::recorded`].
    pub recorded: Option<&'static str>,
    /// The verdict on the record.
    pub status: AuditStatus,
    /// Who played Black.
    pub black: Option<&'a str>,
    /// Who played White.
    pub white: Option<&'a str>,
    /// See [`Audit::rule_assumed`].
    pub rule_assumed: Option<bool>,
    /// See [`Audit::explained_by`].
    pub explained_by: Option<&'static str>,
    /// Why the game is a finding, in words.
    pub reason: Option<String>,
    /// See [`Audit::rule_clue`].
    pub rule_clue: Option<&'static str>,
    /// See [`Audit::recorded_clue`].
    pub recorded_clue: Option<&'static str>,
    /// The code of the [pattern](Record::opening_pattern) of the first three moves.
    pub opening: Option<&'static str>,
    /// What the other fields are taken from.
    pub audit: Option<Audit>,
}

/// One value in the table of an audit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field<'a> {
    /// There is none.
    Empty,
    /// One of omok's own words.
    Name(&'static str),
    /// Text from a file, which may hold anything.
    Text(&'a str),
    /// A count, or a number from 1.
    Number(u64),
    /// Yes or no.
    Flag(bool),
}

impl<'a> Field<'a> {
    /// As a cell of CSV. A file's text goes through `escape`.
    pub fn cell(self, escape: impl FnOnce(&'a str) -> Cow<'a, str>) -> Cow<'a, str> {
        match self {
            Field::Empty => "".into(),
            Field::Name(name) => name.into(),
            Field::Text(text) => escape(text),
            Field::Number(number) => number.to_string().into(),
            Field::Flag(flag) => if flag { "true" } else { "false" }.into(),
        }
    }
}

impl<'a> AuditReport<'a> {
    /// The keys of JSON, and the columns of CSV.
    pub const KEYS: [&'static str; 18] = [
        "file",
        "game",
        "size",
        "rule",
        "moves",
        "ending",
        "at",
        "winner",
        "recorded",
        "status",
        "black",
        "white",
        "rule_assumed",
        "explained_by",
        "reason",
        "rule_clue",
        "recorded_clue",
        "opening",
    ];

    /// The row of the game with this number in this file, in the order of [`AuditReport::KEYS`].
    pub fn fields<'b>(&'b self, file: &'b str, game: u64) -> [Field<'b>; AuditReport::KEYS.len()] {
        let name = |name: Option<_>| name.map_or(Field::Empty, Field::Name);
        let text = |text: Option<_>| text.map_or(Field::Empty, Field::Text);
        let number = |count: Option<usize>| count.map_or(Field::Empty, |n| Field::Number(n as u64));
        [
            Field::Text(file),
            Field::Number(game),
            number(self.size.map(usize::from)),
            name(self.rule),
            number(self.moves),
            name(self.ending),
            number(self.at),
            name(self.winner),
            name(self.recorded),
            Field::Name(self.status.name()),
            text(self.black),
            text(self.white),
            self.rule_assumed.map_or(Field::Empty, Field::Flag),
            name(self.explained_by),
            text(self.reason.as_deref()),
            name(self.rule_clue),
            name(self.recorded_clue),
            name(self.opening),
        ]
    }

    /// Audits what a reader gave, a record or an error, under `rule`, else the record's own.
    /// `check` is that of [`Audit::with_opening`].
    pub fn new(
        read: Result<&'a Record, impl Display>,
        rule: Option<Rule>,
        check: Option<OpeningCheck>,
        language: Language,
    ) -> AuditReport<'a> {
        let record = read.as_ref().ok().copied();
        let whole = record.map(|record| record.audit(rule).with_opening(record, check));
        let audit = whole.as_ref();
        AuditReport {
            size: audit.map(|audit| audit.size().get()),
            rule: audit.map(|audit| audit.rule().name()),
            moves: audit.map(Audit::moves),
            ending: audit.and_then(Audit::ending).map(Ending::name),
            at: audit.and_then(Audit::at),
            winner: audit.and_then(Audit::winner).map(Color::name),
            recorded: audit.and_then(Audit::recorded).map(Recorded::name),
            status: audit.map_or(AuditStatus::Unreadable, Audit::status),
            black: record.and_then(|record| record.player(Color::Black)),
            white: record.and_then(|record| record.player(Color::White)),
            rule_assumed: audit.map(Audit::rule_assumed),
            explained_by: audit.and_then(Audit::explained_by).map(Rule::name),
            rule_clue: audit.and_then(Audit::rule_clue).map(Clue::name),
            recorded_clue: audit.and_then(Audit::recorded_clue).map(Clue::name),
            opening: record.and_then(Record::opening_pattern).map(OpeningPattern::code),
            reason: match read {
                Ok(_) => audit
                    .filter(|audit| audit.status().is_finding() || audit.has_unclear_result())
                    .map(|audit| describe_audit(audit, language)),
                Err(error) => Some(error.to_string()),
            },
            audit: whole,
        }
    }
}
