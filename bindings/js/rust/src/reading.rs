//! Boards and games as the readers find them.

use std::{io::Cursor, iter};

use omok::{Board, Labels, Language, Rule};
use omok_formats::{
    input::{self, Form, Input, Source},
    records::Entry,
    share::Shared,
};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::{
    Result, board,
    error::Error,
    options::Options,
    record::RawRecord,
    results::{self, refusal, remark},
};

enum Content {
    Board(Box<Board>),
    Record(RawRecord),
    Error(Error),
}

/// A board, a game, or the reason why there is neither.
#[wasm_bindgen]
pub struct RawEntry {
    /// The `Facts` of `entries.ts`.
    facts: Value,
    content: Content,
}

#[wasm_bindgen]
impl RawEntry {
    pub fn facts(&self) -> String {
        self.facts.to_string()
    }

    /// A board's cells, a record or an error. This frees the entry.
    pub fn into_content(self) -> JsValue {
        match self.content {
            Content::Board(board) => board::cells(&board).into(),
            Content::Record(record) => record.into(),
            Content::Error(error) => error.into(),
        }
    }
}

impl RawEntry {
    fn of_board(file: &str, number: u64, read: Result<Board>, labels: Option<Labels>) -> RawEntry {
        RawEntry {
            facts: json!({ "file": file, "number": number, "labels": labels.map(board::labels) }),
            content: read.map_or_else(Content::Error, |board| Content::Board(board.into())),
        }
    }

    fn of_game(entry: Entry, language: Language) -> RawEntry {
        let facts = json!({
            "file": &*entry.file,
            "number": entry.game,
            "form": entry.form.map(Form::name),
            "warnings": Value::from_iter(entry.warnings.iter().map(|one| remark(one, language))),
        });
        let content = match &entry.record {
            Ok(_) => Content::Record(RawRecord(entry)),
            Err(error) => Content::Error(refusal("bad-record", error, language)),
        };
        RawEntry { facts, content }
    }
}

/// All that some bytes hold, read one entry at a time.
#[wasm_bindgen]
pub struct RawEntries(Box<dyn Iterator<Item = RawEntry>>);

#[wasm_bindgen]
impl RawEntries {
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: Vec<u8>, options: &str) -> Result<RawEntries> {
        let known = ["name", "form", "size", "rule", "origin", "encoding", "stones", "lang"];
        let options = Options::read(options, &known)?;
        let source = Source::bytes(bytes, options.name.as_deref().unwrap_or_default());
        let (files, language) = (input::files(source, options.reading()?), options.language());
        let entries = files.without_others().flat_map(move |file| -> Box<dyn Iterator<Item = _>> {
            match file.input {
                Ok(Input::Boards(mut boards)) => Box::new((1..).map_while(move |number| {
                    let read = boards.next()?.map_err(|why| refusal("bad-board", &why, language));
                    Some(RawEntry::of_board(&file.name, number, read, boards.labels()))
                })),
                Ok(Input::Records { entries }) => {
                    Box::new(entries.map(move |entry| RawEntry::of_game(entry, language)))
                }
                Err(why) => {
                    let error = refusal("bad-input", &why, language);
                    Box::new(iter::once(RawEntry::of_board(&file.name, 1, Err(error), None)))
                }
            }
        });
        Ok(RawEntries(Box::new(entries)))
    }

    pub fn next_entry(&mut self) -> Option<RawEntry> {
        self.0.next()
    }
}

/// The one board of a text. A record without moves is one too.
#[wasm_bindgen]
pub fn board_parse(text: Vec<u8>, options: &str) -> Result<RawEntry> {
    let options = Options::read(options, &["form", "size", "encoding", "stones", "lang"])?;
    let refuse = |error| refusal("bad-board", &error, options.language());
    // A board has no rule, so one that is not understood does not matter.
    let reading = input::Options { rule: Some(Rule::default()), ..options.reading()? };
    let (board, labels) = match input::open(Cursor::new(text), "", reading).map_err(refuse)? {
        Input::Boards(mut boards) => (boards.single().map_err(refuse)?, boards.labels()),
        Input::Records { mut entries } => {
            let record = entries.next().map(|entry| entry.record).transpose().map_err(refuse)?;
            let record = record.filter(|one| one.moves().next().is_none());
            let record = record.filter(|_| entries.next().is_none()).ok_or_else(|| {
                Error::new("bad-board", "this is a game record, not a board; use readRecords")
            })?;
            (record.start(), None)
        }
    };
    Ok(RawEntry::of_board("", 1, Ok(board), labels))
}

/// The `Link` of `read.ts`, if the fragment is one of the web page's.
#[wasm_bindgen]
pub fn link_parse(fragment: &str, options: &str) -> Result<Option<String>> {
    let language = Options::read(options, &["lang"])?.language();
    let read = Shared::from_fragment(fragment).transpose();
    let link = read.map_err(|error| refusal("bad-input", &error, language))?.map(|shared| {
        let moves =
            shared.moves.map(|moves| Value::from_iter(moves.into_iter().map(results::played)));
        json!({
            "rule": shared.rule,
            "board": shared.board.to_cells(),
            "turn": shared.turn,
            "moves": moves,
            "opening": shared.opening,
        })
    });
    Ok(link.map(|link| link.to_string()))
}
