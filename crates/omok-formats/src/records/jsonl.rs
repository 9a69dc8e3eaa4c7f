//! JSON Lines: one game an object, with its main line. docs/formats.md gives the keys.

use std::{borrow::Cow, collections::BTreeMap};

use memchr::memmem;
use omok::{Color, Node, Point, Record, Recorded, Setup, Size, Step};
use serde::{Deserialize, Serialize};

use super::{
    Loss, Options, Origin, error::Fault, flat::Flat, limits, lines, moves, writer::Losses,
};

/// A file with a higher number is refused. It rises only if an old reader would misread.
const VERSION: u32 = 1;

/// A main line needs nowhere near so much, and parsing takes many times the text's size.
const LINE_BYTES: usize = 16 << 20;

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

pub fn starts_game(text: &[u8]) -> bool {
    let line = &text[..lines::end(text, 0)];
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

pub fn parse(text: &str, options: Options) -> Result<Record, Fault> {
    parse_line(text, options).map_err(|error| Fault::at(0, error.to_string()))
}

fn parse_line(text: &str, options: Options) -> Result<Record, Box<dyn std::error::Error>> {
    if text.len() > LINE_BYTES {
        return Err(format!(
            "the line is longer than {} MiB, which is the limit",
            LINE_BYTES >> 20
        )
        .into());
    }
    let line = serde_json::from_str::<Line<'_>>(text);
    let version = match &line {
        Ok(line) => line.omok,
        Err(_) => serde_json::from_str::<Version>(text).ok().map(|version| version.omok),
    };
    if let Some(version) = version.filter(|&version| version != VERSION) {
        return Err(format!(
            "the game is in version {version} of the format, and this omok reads version {VERSION}"
        )
        .into());
    }
    let line =
        line.map_err(|error| error.to_string().replace(" at line 1 column ", " at column "))?;

    let properties = line.notes.values().chain([&line.properties]).flatten();
    let items =
        properties.map(|(key, values)| limits::property_items(key) as u64 * values.len() as u64);
    if items.sum::<u64>() > limits::GAME_ITEMS as u64 {
        return Err(limits::too_many_items().into());
    }

    let size = line.size.map_or(Ok(options.size_or_default()), Size::new)?;
    let mut record = Record::new(size);
    record.set_rule(line.rule.map(|name| name.parse()).transpose()?);
    record.set_recorded(match line.recorded.as_deref() {
        None => None,
        Some("draw") => Some(Recorded::Draw),
        Some(color) => {
            Some(Recorded::Win(color.parse().map_err(|error| format!("{error}, or draw"))?))
        }
    });
    for (key, name) in [("PB", line.black), ("PW", line.white)] {
        name.iter().for_each(|name| record.add_property(key, name));
    }
    add_properties(&mut record, &line.properties);
    let mut color = Color::Black;
    if let Some(Start { black, white, turn }) = line.setup {
        for (color, names) in Color::ALL.into_iter().zip([black, white]) {
            for name in names {
                record.add_setup(Setup::Stone(Point::from_notation(&name, size)?, Some(color)));
            }
        }
        color = turn.parse()?;
        record.add_setup(Setup::Turn(color));
    }
    if let Some(number) = line.notes.keys().find(|number| !(1..=line.moves.len()).contains(number))
    {
        return Err(format!("there are notes for move {number}, but no such move").into());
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

pub fn write(record: &Record, out: &mut String, losses: &mut Losses) {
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
    let player = |color, key| {
        record.player(color).filter(|_| !properties.contains_key(key)).map(Cow::Borrowed)
    };
    let line = Line {
        omok: Some(VERSION),
        size: Some(size.get().into()),
        rule: record.rule().map(|rule| rule.name().into()),
        black: player(Color::Black, "PB"),
        white: player(Color::White, "PW"),
        recorded: record.recorded().map(|recorded| recorded.name().into()),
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
