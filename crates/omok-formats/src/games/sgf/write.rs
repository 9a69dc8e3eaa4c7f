use std::{
    borrow::Cow,
    collections::{BTreeMap, HashMap},
    fmt::Write,
};

use omok::{Color, Node, Point, Record, Setup, Size, Step};

use super::values::{FILE_KEYS, spell_result, step};
use crate::{
    games::{
        hint,
        vocabulary::{results, rules},
    },
    loss::{Loss, Losses},
    options::Origin,
};

/// Keys that a reader would take for moves or set-up.
const PLAY_KEYS: [&str; 9] = ["B", "W", "AB", "AW", "AE", "PL", "QPR", "QSLB", "QSLW"];

pub fn write(record: &Record, _: Origin, out: &mut String, losses: &mut Losses) {
    write_root(record, out, losses);
    let has_later_sibling = later_siblings(record);
    let (mut open_depths, mut last_depth) = (Vec::new(), 0);
    for (index, node) in record.nodes().enumerate().skip(1) {
        let depth = node.depth();
        while open_depths.pop_if(|open| *open >= depth).is_some() {
            out.push(')');
        }
        if has_later_sibling[index] || depth <= last_depth {
            out.push_str("\n(");
            open_depths.push(depth);
        }
        last_depth = depth;
        out.push(';');
        if let Some((color, step)) = node.played() {
            write_move(color, step, record.size(), out, losses);
        }
        write_properties(node.properties(), out, losses);
        if node.setup().next().is_some() {
            // SGF allows no set-up in a node with a move.
            out.extend(node.played().map(|_| ';'));
            write_setup(node, out);
        }
    }
    out.extend(open_depths.iter().map(|_| ')'));
    out.push_str(")\n");
}

fn later_siblings(record: &Record) -> Vec<bool> {
    let mut has_later = vec![false; record.nodes().len()];
    let mut depths = Vec::new();
    for (index, node) in record.nodes().enumerate().rev() {
        while let Some(later) = depths.pop_if(|later| *later >= node.depth()) {
            has_later[index] = later == node.depth();
        }
        depths.push(node.depth());
    }
    has_later
}

/// The record's own words for its rule and result stay, if they mean the same to any reader.
fn write_root(record: &Record, out: &mut String, losses: &mut Losses) {
    let root = record.root();
    let _ = write!(out, "(;FF[4]GM[4]CA[UTF-8]SZ[{}]", record.size());
    let own = |key| root.properties().filter(move |&(other, _)| other == key).map(|(_, own)| own);
    let (rule, recorded) = (hint::stated_rule(record), hint::stated_result(record));
    let rule: Option<Cow<'_, str>> = match (own("RU").find(|own| rules::stated(own) == rule), rule)
    {
        (Some(own), _) => Some(own.into()),
        // An opening rule whose name does not tell the game.
        (None, Some(rule)) => Some(
            match own("RU").find(|own| rules::stated(own).is_none() && !own.trim().is_empty()) {
                Some(own) if rules::stated(&format!("{rule} {own}")) == Some(rule) => {
                    format!("{rule} ({own})").into()
                }
                _ => rule.name().into(),
            },
        ),
        (None, None) => None,
    };
    let is_standard = |own: &str| own.starts_with(recorded.map_or("", spell_result));
    let outcome =
        own("RE").find(|own| results::meaning(own).unwrap_or(None) == recorded && is_standard(own));
    let outcome = outcome.or(recorded.map(spell_result));
    let hints = Vec::from_iter(hint::properties(record));
    let hints = hints.iter().map(|(key, value)| (*key, value.as_str()));
    let stated = [("RU", rule.as_deref()), ("RE", outcome)]
        .into_iter()
        .filter_map(|(key, value)| Some((key, value?)));
    // A result that disagrees with the first stays, or the copy would seem to be beyond doubt.
    let others = root.properties().filter(|&(key, value)| match key {
        "RE" => record.has_unclear_result() && Some(value) != outcome,
        _ => key != "RU",
    });
    write_properties(stated.chain(hints).chain(others), out, losses);
    write_setup(root, out);
}

fn write_move(color: Color, played: Step<'_>, size: Size, out: &mut String, losses: &mut Losses) {
    out.push(letter(color));
    match played {
        Step::Place(point) => write_point(point, out),
        Step::Pass => out.push_str("[]"),
        Step::Malformed(text) if step(text, size) == played => write_value("", text, out),
        Step::Malformed(text) => {
            losses.add(Loss::MalformedText);
            write_value("", &format!("?{text}"), out);
        }
    }
}

const fn letter(color: Color) -> char {
    match color {
        Color::Black => 'B',
        Color::White => 'W',
    }
}

fn write_point(point: Point, out: &mut String) {
    for byte in [b'[', b'a' + point.col, b'a' + point.row, b']'] {
        out.push(byte.into());
    }
}

fn write_setup(node: Node<'_>, out: &mut String) {
    let (mut stones, mut turn) = (BTreeMap::new(), None);
    for setup in node.setup() {
        match setup {
            Setup::Stone(point, stone) => drop(stones.insert(point, stone)),
            Setup::Turn(color) => turn = Some(color),
        }
    }
    for (key, kind) in [("AB", Some(Color::Black)), ("AW", Some(Color::White)), ("AE", None)] {
        for (index, (&point, _)) in stones.iter().filter(|&(_, &stone)| stone == kind).enumerate() {
            out.push_str(if index == 0 { key } else { "" });
            write_point(point, out);
        }
    }
    if let Some(color) = turn {
        out.extend(['P', 'L', '[', letter(color), ']']);
    }
}

/// SGF wants each key once in a node, with all of its values.
fn write_properties<'a>(
    mut properties: impl Iterator<Item = (&'a str, &'a str)>,
    out: &mut String,
    losses: &mut Losses,
) {
    // Most nodes have nothing, or only their time.
    let Some(first) = properties.next() else { return };
    let Some(second) = properties.next() else {
        let key = allowed_key(first.0, losses);
        out.push_str(&key);
        return write_value(&key, first.1, out);
    };
    let properties = [first, second].into_iter().chain(properties);
    let mut properties: Vec<_> =
        properties.map(|(key, value)| (allowed_key(key, losses), value)).collect();
    let is_repeat =
        |index: usize| properties[..index].iter().any(|(key, _)| *key == properties[index].0);
    // A short list is quicker to search than to hash.
    if properties.len() > 16 || (2..properties.len()).any(is_repeat) {
        let mut first_seen = HashMap::new();
        for (index, (key, _)) in properties.iter().enumerate() {
            first_seen.entry(key.clone()).or_insert(index);
        }
        properties.sort_by_key(|(key, _)| first_seen[key]);
    }
    for group in properties.chunk_by(|a, b| a.0 == b.0) {
        out.push_str(&group[0].0);
        group.iter().for_each(|(key, value)| write_value(key, value, out));
    }
}

fn allowed_key<'a>(key: &'a str, losses: &mut Losses) -> Cow<'a, str> {
    // A move's time is by far the commonest.
    if key == "MS"
        || key.bytes().all(|byte| byte.is_ascii_uppercase())
            && !PLAY_KEYS.contains(&key)
            && !FILE_KEYS.contains(&key)
    {
        return key.into();
    }
    losses.add(Loss::PropertyNames);
    let letter = |byte: u8| {
        if byte.is_ascii_alphabetic() { byte.to_ascii_uppercase() } else { b'A' + byte % 16 }
    };
    Cow::Owned("X".chars().chain(key.bytes().map(letter).map(char::from)).collect())
}

fn write_value(key: &str, value: &str, out: &mut String) {
    if !value.bytes().any(|byte| matches!(byte, b'[' | b']' | b'\\' | b':')) {
        return ["[", value, "]"].into_iter().for_each(|part| out.push_str(part));
    }
    // Unescaped, "(;B[" would look like a game that starts inside a value that was cut off.
    let escapes_open = value.contains('(');
    let label_text =
        if key == "LB" { value.find(':').map_or(value.len(), |at| at + 1) } else { value.len() };
    out.push('[');
    for (at, c) in value.char_indices() {
        if matches!(c, ']' | '\\') || c == '[' && escapes_open || c == ':' && at >= label_text {
            out.push('\\');
        }
        out.push(c);
    }
    out.push(']');
}
