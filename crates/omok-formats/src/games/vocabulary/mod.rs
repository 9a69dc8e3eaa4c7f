//! The words in which records speak of rules and results.

pub mod results;
pub mod rules;

/// The key of a property that states another rule or result than the record has. Writers leave it out.
pub fn contradicted_property(record: &omok::Record) -> Option<&str> {
    let disagrees = |&(key, value): &(&str, &str)| match key {
        "RE" => results::meaning(value).unwrap_or(None) != record.recorded(),
        "RU" => rules::stated(value).is_some_and(|rule| Some(rule) != record.rule()),
        _ => false,
    };
    record.root().properties().find(disagrees).map(|(key, _)| key)
}
