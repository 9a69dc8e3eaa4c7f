//! JSON Lines: one game an object, with its main line. docs/formats.md gives the keys.

use std::{borrow::Cow, collections::BTreeMap, fmt};

use memchr::memmem;
use omok::{Color, Node, Point, Record, Setup, Size, Step};
use serde::{
    Deserialize, Deserializer, Serialize,
    de::{IgnoredAny, MapAccess, Visitor},
};

use super::moves;
use crate::records::{
    cause::{Cause, Fault, excerpt},
    descriptor::{Context, Cut, Descriptor, Parser, Scope, Signs, Stateless, Writer},
    flat::Flat,
    hint, limits, lines,
    loss::{Loss, Losses},
    options::Origin,
};

pub const DESCRIPTOR: Descriptor = Descriptor {
    name: "jsonl",
    signs: Signs { starts: starts_game, openers: &[b"{\""], ..Signs::NONE },
    reader: || Box::new(Stateless(cut, Parser::Text(parse))),
    writer: Some(Writer { write, result_in_name: |_| None }),
};

/// A file with a higher number is refused. It rises only if an old reader would misread.
const VERSION: u32 = 1;

const KEYS: &str = "omok size rule black white recorded setup moves properties notes";

type Properties<'a> = BTreeMap<Cow<'a, str>, Vec<Cow<'a, str>>>;

#[derive(Serialize, Deserialize)]
struct Line<'a> {
    omok: Option<u32>,
    size: Option<usize>,
    rule: Option<Cow<'a, str>>,
    black: Option<Cow<'a, str>>,
    white: Option<Cow<'a, str>>,
    recorded: Option<Cow<'a, str>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    setup: Option<Start>,
    moves: Vec<Cow<'a, str>>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    properties: Properties<'a>,
    /// By the number of the move.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    notes: BTreeMap<usize, Properties<'a>>,
}

#[derive(Serialize, Deserialize)]
struct Start {
    black: Vec<String>,
    white: Vec<String>,
    turn: String,
}

#[derive(Deserialize)]
struct Version {
    omok: u32,
}

fn starts_game(text: &[u8]) -> bool {
    let line = &text[..lines::first_length(text)];
    let value_starts = |key: &str, starts: fn(&[u8]) -> bool| {
        let after =
            memmem::find(line, key.as_bytes()).map(|at| line[at + key.len()..].trim_ascii_start());
        after
            .and_then(|rest| rest.strip_prefix(b":"))
            .is_some_and(|value| starts(value.trim_ascii_start()))
    };
    line.starts_with(b"{")
        && (value_starts("\"omok\"", |value| value.first().is_some_and(u8::is_ascii_digit))
            || value_starts("\"moves\"", |value| {
                let first = value.strip_prefix(b"[").unwrap_or_default().trim_ascii_start();
                matches!(
                    first,
                    [b'"', b'a'..=b'z' | b'A'..=b'Z', b'1'..=b'9', b'"' | b'0'..=b'9', ..]
                )
            }))
}

fn cut(bytes: &[u8], scope: &Scope<'_>) -> Cut {
    scope.cut_line(bytes, |line| line[0] == b'{')
}

fn parse(text: &str, context: &mut Context<'_>) -> Result<Record, Fault> {
    parse_line(text, context).map_err(|cause| cause.at(0))
}

/// Finds the keys that a [`Line`] does not have.
struct OtherKeys;

impl<'de> Visitor<'de> for OtherKeys {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<String, A::Error> {
        let mut others = String::new();
        while let Some((key, IgnoredAny)) = map.next_entry::<Cow<'_, str>, _>()? {
            if !KEYS.split(' ').any(|own| own == key) {
                others.extend([if others.is_empty() { "" } else { ", " }, &key]);
            }
        }
        Ok(others)
    }
}

fn bad_value(key: &'static str, text: &str) -> Cause {
    Cause::BadValue { key, found: excerpt(text) }
}

fn parse_line(text: &str, context: &mut Context<'_>) -> Result<Record, Cause> {
    if text.len() > limits::JSON_LINE_BYTES {
        return Err(Cause::LineTooLong);
    }
    let line = serde_json::from_str::<Line<'_>>(text);
    let version = match &line {
        Ok(line) => line.omok,
        Err(_) => serde_json::from_str::<Version>(text).ok().map(|version| version.omok),
    };
    if let Some(found) = version.filter(|&version| version != VERSION) {
        return Err(Cause::Version { found, known: VERSION });
    }
    let line = line.map_err(|error| Cause::Syntax {
        language: "JSON",
        detail: error.to_string().replace(" at line 1 column ", " at column "),
    })?;

    // A later release may add keys. Another program's, such as "board_size", can change the game.
    if line.omok.is_none()
        && let Ok(others) = serde_json::Deserializer::from_str(text).deserialize_map(OtherKeys)
        && !others.is_empty()
    {
        context.warnings.push(Cause::UnreadKeys(excerpt(&others)).at(0));
    }

    let properties = line.notes.values().chain([&line.properties]).flatten();
    let items =
        properties.map(|(key, values)| limits::property_items(key) as u64 * values.len() as u64);
    if items.sum::<u64>() > limits::GAME_ITEMS as u64 {
        return Err(Cause::TooManyItems);
    }

    let size = line.size.map(|side| Size::new(side).map_err(|_| Cause::BadSize(side.to_string())));
    let size = size.transpose()?.unwrap_or(context.options.size_or_default());
    let mut record = Record::new(size);
    if let Some(name) = line.rule {
        record.set_rule(Some(name.parse().map_err(|_| bad_value("rule", &name))?));
    }
    if let Some(name) = line.recorded {
        record.set_recorded(Some(
            hint::result_named(&name).ok_or_else(|| bad_value("recorded", &name))?,
        ));
    }
    for (key, name) in [("PB", line.black), ("PW", line.white)] {
        name.iter().for_each(|name| record.add_property(key, name));
    }
    for (key, values) in &line.properties {
        for value in values {
            if !hint::adopt(&mut record, key, value) {
                record.add_property(key, value);
            }
        }
    }
    let mut color = Color::Black;
    if let Some(Start { black, white, turn }) = line.setup {
        for (color, names) in Color::ALL.into_iter().zip([black, white]) {
            for name in names {
                let point = Point::from_notation(&name, size)
                    .map_err(|_| Cause::SetupOffBoard { point: excerpt(&name), size })?;
                record.add_setup(Setup::Stone(point, Some(color)));
            }
        }
        color = turn.parse().map_err(|_| bad_value("turn", &turn))?;
        record.add_setup(Setup::Turn(color));
    }
    if let Some(number) = line.notes.keys().find(|number| !(1..=line.moves.len()).contains(number))
    {
        return Err(Cause::NotesWithoutMove(*number));
    }
    for (number, text) in (1..).zip(&line.moves) {
        record.push(color, moves::step(text, size, Origin::Bottom));
        line.notes.get(&number).into_iter().for_each(|notes| add_properties(&mut record, notes));
        color = !color;
    }
    Ok(record)
}

fn add_properties(record: &mut Record, properties: &Properties<'_>) {
    for (key, values) in properties {
        values.iter().for_each(|value| record.add_property(key, value));
    }
}

fn write(record: &Record, _: Origin, out: &mut String, losses: &mut Losses) {
    let (size, flat) = (record.size(), Flat::new(record, losses));
    let name = |point: Point| point.notation(size).to_string();
    let [black, white] =
        Color::ALL.map(|color| flat.start.stones(color).into_iter().map(name).collect::<Vec<_>>());
    let is_set_up = !black.is_empty() || !white.is_empty() || flat.turn == Color::White;
    let mut spell = |step| match step {
        Step::Place(point) => Cow::Owned(name(point)),
        Step::Pass => Cow::Borrowed("pass"),
        Step::Malformed(text) if moves::step(text, size, Origin::Bottom) == step => {
            Cow::Borrowed(text)
        }
        Step::Malformed(text) => {
            losses.add(Loss::MalformedText);
            Cow::Owned(format!("?{text}"))
        }
    };
    let mut notes = notes(record.main_line(), flat.moves.len());
    let mut properties = notes.remove(&0).unwrap_or_default();
    for (key, color) in ["PB", "PW"].into_iter().zip(Color::ALL) {
        if properties.get(key).is_some_and(|names| {
            names.len() == 1 && record.player(color).unwrap_or_default() == names[0].trim()
        }) {
            properties.remove(key);
        }
    }
    for (key, value) in hint::properties(record) {
        properties.entry(key.into()).or_default().insert(0, value.into());
    }
    let player = |color, key| {
        record.player(color).filter(|_| !properties.contains_key(key)).map(Cow::Borrowed)
    };
    let line = Line {
        omok: Some(VERSION),
        size: Some(size.get().into()),
        rule: hint::stated_rule(record).map(|rule| rule.name().into()),
        black: player(Color::Black, "PB"),
        white: player(Color::White, "PW"),
        recorded: hint::stated_result(record).map(|recorded| recorded.name().into()),
        setup: is_set_up.then(|| Start { black, white, turn: flat.turn.name().to_owned() }),
        moves: flat.moves.iter().map(|&(step, _)| spell(step)).collect(),
        properties,
        notes,
    };
    *out += &serde_json::to_string(&line).expect("strings and numbers always serialise");
    out.push('\n');
}

/// The properties by the number of moves played, up to `moves`.
fn notes<'a>(
    line: impl Iterator<Item = Node<'a>>,
    moves: usize,
) -> BTreeMap<usize, Properties<'a>> {
    let (mut notes, mut number) = (BTreeMap::<usize, Properties<'a>>::new(), 0);
    for node in line {
        number += usize::from(node.played().is_some());
        for (key, value) in node.properties().take_while(|_| number <= moves) {
            notes.entry(number).or_default().entry(key.into()).or_default().push(value.into());
        }
    }
    notes
}
