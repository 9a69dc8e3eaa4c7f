//! Reading and writing game records.

#[cfg(feature = "compression")]
mod archives;
mod broken;
mod damage;
mod encodings;
mod joined;
mod odd;
mod quirks;
mod typed;
mod writing;

use std::{fs, path::Path};

use omok::{Color, Record, Step};
use omok_formats::records::{Entry, Options, Reader};

fn fixture(path: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/records/fixtures").join(path))
        .unwrap()
}

fn entries(bytes: impl AsRef<[u8]>, name: &str) -> Vec<Entry> {
    Reader::new(bytes.as_ref(), name, Options::default()).unwrap().collect()
}

fn records(bytes: impl AsRef<[u8]>, name: &str) -> Vec<Record> {
    entries(bytes, name).into_iter().map(|entry| entry.record.unwrap()).collect()
}

/// The main line in the players' notation, with `!` before a malformed move.
fn moves(record: &Record) -> String {
    let spell = |(_, step): (Color, Step)| match step {
        Step::Place(point) => point.notation(record.size()).to_string(),
        Step::Pass => "pass".to_owned(),
        Step::Malformed(text) => format!("!{text}"),
    };
    record.moves().map(spell).collect::<Vec<_>>().join(" ")
}

/// Each game's moves, or its error.
fn outline(bytes: impl AsRef<[u8]>, name: &str) -> Vec<String> {
    let outline =
        |entry: Entry| entry.record.map_or_else(|error| error.to_string(), |record| moves(&record));
    entries(bytes, name).into_iter().map(outline).collect()
}
