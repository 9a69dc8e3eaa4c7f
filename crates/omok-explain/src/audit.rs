//! An audit, or a refusal, in words.

use omok::{Audit, AuditStatus, Illegal, Labels, OpeningError};

use crate::{Language, coordinates::Names, words::Phrase};

/// How the game ends on the board, and what is wrong with its record, in a few sentences on one line.
///
/// ```
/// use omok::{Color, Point, Record, Size, Step};
/// use omok_explain::{Language, describe_audit};
///
/// let mut record = Record::new(Size::FIFTEEN);
/// for color in Color::ALL {
///     record.push(color, Step::Place(Point::new(7, 7)));
/// }
/// assert_eq!(
///     describe_audit(&record.audit(None), Language::English),
///     "The record's move 2 is illegal: h8 already holds a stone.",
/// );
/// ```
pub fn describe_audit(audit: &Audit, language: Language) -> String {
    let labels = Labels::notation(audit.size());
    let names = Names(&labels);
    // No rule makes an illegal move legal, so there the assumption is beside the point.
    let assumed =
        (audit.rule_assumed() && audit.rule_clue().is_none() && audit.illegal().is_none())
            .then_some(Phrase::RuleAssumed(audit.rule()));
    let phrases = ending(audit).into_iter().chain(findings(audit));
    let phrases = phrases.chain(assumed).chain(audit.explained_by().map(Phrase::ExplainedBy));
    phrases.map(|phrase| phrase.say(language, names)).collect::<Vec<_>>().join(" ")
}

fn ending(audit: &Audit) -> Option<Phrase<'_>> {
    let rule = audit.rule();
    match audit.outcome() {
        Some(outcome) => Some(Phrase::ending(outcome, rule, audit.at().zip(audit.point()))),
        None => audit.illegal().is_none().then_some(Phrase::NoWinner(rule)),
    }
}

/// What the record has or says that the board does not bear out, and any inference behind that.
pub(crate) fn findings(audit: &Audit) -> impl Iterator<Item = Phrase<'_>> {
    let illegal = audit.at().zip(audit.illegal()).map(|(number, why)| Phrase::Illegal(number, why));
    let played_on = audit.played_on().then_some(Phrase::PlayedOn(audit.moves()));
    let clue = audit.recorded_clue();
    let claim = audit.recorded().and_then(|recorded| match audit.status() {
        AuditStatus::Contradicted => Some(Phrase::Contradicted(recorded, clue)),
        AuditStatus::Unverifiable if audit.has_unclear_result() => None,
        AuditStatus::Unverifiable => Some(Phrase::Unverifiable(recorded, clue)),
        AuditStatus::Confirmed | AuditStatus::Irregular | AuditStatus::Unreadable => None,
    });
    let inferred = audit
        .rule_clue()
        .filter(|_| !matches!(audit.illegal(), Some(Illegal::Opening(_))))
        .map(|clue| Phrase::RuleInferred(audit.rule(), clue));
    let unclear = audit.has_unclear_result().then_some(Phrase::UnclearResult);
    [illegal, played_on, claim, unclear, inferred].into_iter().flatten()
}

/// Why an opening refuses a choice, as a clause without a full stop.
pub fn describe_refusal(error: OpeningError, language: Language) -> String {
    crate::words::refusal(error, language)
}
