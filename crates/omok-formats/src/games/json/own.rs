//! omok's own JSON Lines: one game an object, with its main line. docs/formats.md gives the keys.

use std::{borrow::Cow, collections::BTreeMap};

use omok::{Color, Node, Point, Record, Setup, Size, Step};
use serde::{Deserialize, Serialize};

use crate::{
    cause::{Cause, GameCause, excerpt},
    games::{flat::Flat, hint, typed},
    json, limits,
    loss::{Loss, Losses},
    options::{Options, Origin},
};

/// A file with a higher number is refused. It rises only if an old reader would misread.
const VERSION: u32 = 1;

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

pub fn parse(text: &str, options: &Options) -> Result<Record, Cause> {
    let line = serde_json::from_str::<Line<'_>>(text);
    let version = match &line {
        Ok(line) => line.omok,
        Err(_) => serde_json::from_str::<Version>(text).ok().map(|version| version.omok),
    };
    if let Some(found) = version.filter(|&version| version != VERSION) {
        return Err(GameCause::Version { found: found.to_string() }.into());
    }
    let line = line.map_err(|error| json::broken(&error))?;
    let properties = line.notes.values().chain([&line.properties]).flatten();
    let items =
        properties.map(|(key, values)| limits::property_items(key) as u64 * values.len() as u64);
    if items.sum::<u64>() > limits::GAME_ITEMS as u64 {
        return Err(GameCause::TooManyItems.into());
    }

    let size =
        line.size.map(|side| Size::new(side).map_err(|_| GameCause::BadSize(side.to_string())));
    let size = size.transpose()?.unwrap_or(options.size_or_default());
    let mut record = Record::new(size);
    if let Some(name) = line.rule {
        record.set_rule(name.parse().ok());
        if record.rule().is_none() {
            record.add_property("RU", &name);
        }
    }
    if let Some(name) = line.recorded {
        record.set_recorded(Some(
            hint::result_named(&name).ok_or_else(|| GameCause::bad_value("recorded", &name))?,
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
                    .map_err(|_| GameCause::SetupOffBoard { point: excerpt(&name), size })?;
                record.add_setup(Setup::Stone(point, Some(color)));
            }
        }
        color = turn.parse().map_err(|_| GameCause::bad_value("turn", &turn))?;
        record.add_setup(Setup::Turn(color));
    }
    if let Some(number) = line.notes.keys().find(|number| !(1..=line.moves.len()).contains(number))
    {
        return Err(GameCause::NotesWithoutMove(*number).into());
    }
    for (number, text) in (1..).zip(&line.moves) {
        record.push(color, typed::step(text, size, Origin::Bottom));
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

pub fn write(record: &Record, _: Origin, out: &mut String, losses: &mut Losses) {
    let (size, flat) = (record.size(), Flat::new(record, losses));
    let name = |point: Point| point.notation(size).to_string();
    let [black, white] =
        Color::ALL.map(|color| flat.start.stones(color).into_iter().map(name).collect::<Vec<_>>());
    let is_set_up = !black.is_empty() || !white.is_empty() || flat.turn == Color::White;
    let mut spell = |step| match step {
        Step::Place(point) => Cow::Owned(name(point)),
        Step::Pass => Cow::Borrowed("pass"),
        Step::Malformed(text) if typed::step(text, size, Origin::Bottom) == step => {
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
