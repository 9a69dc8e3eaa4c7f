//! Keeps an inferred rule or result in a written file, under a property that no other program takes
//! for a statement.

use omok::{Clue, Color, Record, Recorded, Rule};

const RULE: &str = "RULEHINT";
const RESULT: &str = "RESULTHINT";

pub fn stated_rule(record: &Record) -> Option<Rule> {
    record.rule().filter(|_| record.rule_clue().is_none())
}

pub fn stated_result(record: &Record) -> Option<Recorded> {
    record.recorded().filter(|_| record.recorded_clue().is_none())
}

/// The keys and values to write, such as `RULEHINT` and `renju title`.
pub fn properties(record: &Record) -> impl Iterator<Item = (&'static str, String)> {
    let rule = record.rule().map(Rule::name).zip(record.rule_clue());
    let result = record.recorded().map(Recorded::name).zip(record.recorded_clue());
    let spell = |(name, clue): (&str, Clue)| format!("{name} {}", clue.name());
    [(RULE, rule), (RESULT, result)]
        .into_iter()
        .filter_map(move |(key, hint)| Some((key, spell(hint?))))
}

/// Takes in a property if it is a hint at something that is not stated, and says whether it did.
#[inline]
pub fn adopt(record: &mut Record, key: &str, value: &str) -> bool {
    matches!(key, RULE | RESULT) && infer(record, key, value).is_some()
}

fn infer(record: &mut Record, key: &str, value: &str) -> Option<()> {
    let (name, clue) = value.split_once(' ')?;
    let clue = Clue::from_name(clue)?;
    if key == RULE && record.rule().is_none() {
        record.infer_rule(name.parse().ok()?, clue);
    } else if key == RESULT && record.recorded().is_none() {
        record.infer_recorded(result_named(name)?, clue);
    } else {
        return None;
    }
    Some(())
}

/// The result with this [`Recorded::name`].
pub fn result_named(name: &str) -> Option<Recorded> {
    if name == "draw" {
        Some(Recorded::Draw)
    } else {
        name.parse::<Color>().ok().map(Recorded::Win)
    }
}
