use omok::{Audit, AuditStatus, Color, Ending, Recorded, Rule};
use serde::{Serialize, Serializer};

use super::Entry;

/// The audit of one game as plain data, with the keys of `omok audit --format json`.
///
/// The fields that come from the game are `None` if it is unreadable.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Report<'a> {
    /// See [`Entry::file`].
    pub file: &'a str,
    /// See [`Entry::game`].
    pub game: u64,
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
    #[serde(serialize_with = "by_name")]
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
}

impl<'a> Report<'a> {
    /// Audits an entry under `rule`, else its own. `words` is asked for the reason of a finding.
    pub fn new(
        entry: &'a Entry,
        rule: Option<Rule>,
        words: impl FnOnce(&Audit) -> String,
    ) -> Report<'a> {
        let record = entry.record.as_ref().ok();
        let audit = record.map(|record| record.audit(rule));
        let audit = audit.as_ref();
        Report {
            file: &entry.file,
            game: entry.game,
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
            reason: match &entry.record {
                Ok(_) => audit.filter(|audit| audit.status().is_finding()).map(words),
                Err(error) => Some(error.to_string()),
            },
        }
    }
}

fn by_name<S: Serializer>(status: &AuditStatus, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(status.name())
}
