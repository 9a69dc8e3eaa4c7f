//! Boards and games as the readers find them, each with what the reader has to say about it.

use std::{io::Cursor, iter};

use omok::{Board, Labels, Language, Record};
use omok_formats::{
    boards::{BoardError, BoardReader, BoardWarning, Stones},
    input::{self, Boards, Input, InputError},
    records::{Entries, Format, ReadError},
};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::{Result, board, options::Options, record::RawRecord, results};

/// An error or a warning, as the `ReadRemark` of `types.ts`.
trait Remark {
    fn remark(&self) -> Value;
}

fn remark(say: impl Fn(Language) -> String, line: Option<u64>, stones: Option<Stones>) -> Value {
    json!({
        "messages": results::messages(say),
        "line": line,
        "stones": stones.map(|stones| stones.to_string()),
    })
}

impl Remark for BoardError {
    fn remark(&self) -> Value {
        remark(|language| self.message(language), self.line(), self.stones())
    }
}

impl Remark for BoardWarning {
    fn remark(&self) -> Value {
        remark(|language| self.message(language), self.line(), self.stones())
    }
}

impl Remark for InputError {
    fn remark(&self) -> Value {
        remark(|language| self.message(language), self.line(), self.stones())
    }
}

impl Remark for ReadError {
    fn remark(&self) -> Value {
        remark(|language| self.message(language), self.line(), None)
    }
}

/// A board, a game, or the reason why there is neither.
#[wasm_bindgen]
pub struct RawEntry {
    /// The `Facts` of `entries.ts`.
    facts: Value,
    board: Option<Board>,
    record: Option<Record>,
}

#[wasm_bindgen]
impl RawEntry {
    pub fn facts(&self) -> String {
        self.facts.to_string()
    }

    pub fn cells(&self) -> Option<Vec<i8>> {
        self.board.as_ref().map(board::cells)
    }

    pub fn take_record(&mut self) -> Option<RawRecord> {
        self.record.take().map(RawRecord)
    }
}

impl RawEntry {
    /// `code` is one of `ErrorCode` in `errors.ts`.
    fn unreadable(file: &str, code: &str, error: &impl Remark) -> RawEntry {
        let facts = json!({ "file": file, "code": code, "error": error.remark() });
        RawEntry { facts, board: None, record: None }
    }

    fn of_board(
        file: &str,
        read: std::result::Result<Board, BoardError>,
        labels: Option<Labels>,
        warnings: Vec<BoardWarning>,
    ) -> RawEntry {
        let mut entry = match read {
            Ok(board) => {
                let facts = json!({ "file": file, "labels": labels.map(board::labels) });
                RawEntry { facts, board: Some(board), record: None }
            }
            Err(error) => RawEntry::unreadable(file, "bad-board", &error),
        };
        entry.facts["warnings"] = warnings.iter().map(Remark::remark).collect();
        entry
    }
}

fn boards_of(file: String, mut boards: Boards) -> impl Iterator<Item = RawEntry> {
    iter::from_fn(move || {
        let read = boards.next()?;
        Some(RawEntry::of_board(&file, read, boards.labels(), boards.take_warnings()))
    })
}

fn games_of(format: Option<Format>, entries: Box<Entries>) -> impl Iterator<Item = RawEntry> {
    let mut entries = entries.peekable();
    iter::from_fn(move || {
        let game = entries.next()?;
        let mut warnings = Vec::from_iter(game.warnings.iter().map(Remark::remark));
        let mut entry = match game.record {
            Ok(record) => {
                if game.game == 1 && entries.peek().is_none() {
                    let slip = input::slip(format, &record.audit(None));
                    warnings.extend(slip.as_ref().map(Remark::remark));
                }
                RawEntry {
                    facts: json!({ "file": &*game.file }),
                    board: None,
                    record: Some(record),
                }
            }
            Err(error) => RawEntry::unreadable(&game.file, "bad-record", &error),
        };
        entry.facts["format"] = format.map(Format::name).into();
        entry.facts["warnings"] = warnings.into();
        Some(entry)
    })
}

/// All that some bytes hold, read one entry at a time.
#[wasm_bindgen]
pub struct RawEntries(Box<dyn Iterator<Item = RawEntry>>);

#[wasm_bindgen]
impl RawEntries {
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: Vec<u8>, options: &str) -> Result<RawEntries> {
        let options =
            Options::read(options, &["name", "size", "origin", "encoding", "stones", "lang"])?;
        let name = options.name.as_deref().unwrap_or_default();
        let files = input::files(Cursor::new(bytes), name, options.reading()?, options.stones()?);
        let entries = files.flat_map(|(file, input)| -> Box<dyn Iterator<Item = RawEntry>> {
            match input {
                Ok(Input::Boards(boards)) => Box::new(boards_of(file, boards)),
                Ok(Input::Records { format, entries, .. }) => Box::new(games_of(format, entries)),
                Err(error) => {
                    Box::new(iter::once(RawEntry::unreadable(&file, "bad-input", &error)))
                }
            }
        });
        Ok(RawEntries(Box::new(entries)))
    }

    pub fn next_entry(&mut self) -> Option<RawEntry> {
        self.0.next()
    }
}

#[cfg(feature = "package")]
#[wasm_bindgen]
pub fn board_parse(text: &[u8], options: &str) -> Result<RawEntry> {
    let stones = Options::read(options, &["stones", "lang"])?.stones()?;
    let mut reader = BoardReader::new(text).with_stones(stones);
    let read = reader.single();
    Ok(RawEntry::of_board("", read, reader.labels(), reader.take_warnings()))
}
