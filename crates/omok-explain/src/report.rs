//! An audit as plain data.

use std::fmt::Display;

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
}

impl<'a> AuditReport<'a> {
    /// Audits what a reader gave, a record or an error, under `rule`, else the record's own.
    /// `check` is that of [`Audit::with_opening`].
    pub fn new(
        read: Result<&'a Record, impl Display>,
        rule: Option<Rule>,
        check: Option<OpeningCheck>,
        language: Language,
    ) -> AuditReport<'a> {
        let record = read.as_ref().ok().copied();
        let audit = record.map(|record| record.audit(rule).with_opening(record, check));
        let audit = audit.as_ref();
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
        }
    }
}
