use std::{ops::Range, sync::Arc, vec};

use omok::Record;

use super::{
    ErrorKind, Format, Options, ReadError, bdt, error::Fault, jsonl, lines, moves, playok, pos,
    psq, rec, renlib, rif, sgf,
};
use crate::text::Decoder;

/// One game of a file, or the reason why it cannot be read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The file's name. A member of an archive is `games.zip/member.sgf`.
    pub file: Arc<str>,
    /// The game's number in that file, from 1. Unreadable games count.
    pub game: u64,
    /// The game.
    pub record: Result<Record, ReadError>,
    /// What the reader had to pass over in a game that it could read.
    pub warning: Option<ReadError>,
}

impl Entry {
    /// A game that came from elsewhere than a reader.
    pub fn new(file: &str, game: u64, record: Record) -> Entry {
        Entry { file: file.into(), game, record: Ok(record), warning: None }
    }

    /// Stands for a file, or the rest of one, that cannot be read.
    pub fn unreadable(file: &str, game: u64, error: ReadError) -> Entry {
        Entry { file: file.into(), game, record: Err(error), warning: None }
    }
}

/// Where a game lies in a batch, and the line of the file on which it starts.
#[derive(Debug)]
pub(super) struct Frame {
    pub range: Range<usize>,
    pub line: u64,
}

/// Some games of a file, cut apart but not yet parsed. Iterating parses them, so batches let
/// several threads share one file. See [`Reader::next_batch`](super::Reader::next_batch).
#[derive(Debug)]
pub struct Batch {
    pub(super) file: Arc<str>,
    pub(super) format: Format,
    pub(super) options: Options,
    pub(super) decoder: Decoder,
    pub(super) tables: Arc<rif::Tables>,
    /// Whether the file holds just this one game, so that its name can speak of it.
    pub(super) is_only_game: bool,
    pub(super) bytes: Vec<u8>,
    pub(super) frames: vec::IntoIter<Frame>,
    pub(super) next_game: u64,
    /// What ended the file after these games.
    pub(super) failure: Option<ReadError>,
}

impl Batch {
    fn parse(&self, frame: Frame) -> (Result<Record, ReadError>, Option<ReadError>) {
        let (bytes, options) = (&self.bytes[frame.range], self.options);
        let name = if self.is_only_game { &self.file } else { "" };
        let binary = |parsed: Result<Record, Fault>| {
            let at_byte = |Fault { offset, cause }| format!("byte {offset}: {cause}");
            (
                parsed.map_err(|fault| ReadError::new(ErrorKind::Malformed, None, at_byte(fault))),
                None,
            )
        };
        let text = match self.format {
            Format::RenLib => return binary(renlib::parse(bytes, options)),
            Format::Pos => return binary(pos::parse(bytes, name)),
            _ => self.decoder.decode(bytes),
        };
        let mut warning = None;
        let parsed = match self.format {
            Format::Sgf => sgf::parse(&text, options),
            Format::Psq => psq::parse(&text, name, options),
            Format::Rec => rec::parse(&text, options),
            Format::Rif => rif::parse(&text, &self.tables, options),
            Format::PlayOk => playok::parse(&text, options),
            Format::Bdt => bdt::parse(&text, &mut warning),
            Format::JsonLines => jsonl::parse(&text, options),
            _ => moves::parse(&text, options.size_or_default(), options.origin),
        };
        let at_line = |Fault { offset, cause }| {
            let before = &text.as_bytes()[..offset.min(text.len())];
            let line = frame.line + lines::count(before, lines::terminator(bytes));
            ReadError::new(ErrorKind::Malformed, Some(line), cause)
        };
        (parsed.map_err(at_line), warning.map(at_line))
    }
}

impl Iterator for Batch {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        let (record, warning) = match self.frames.next() {
            Some(frame) => self.parse(frame),
            None => (Err(self.failure.take()?), None),
        };
        self.next_game += 1;
        Some(Entry { file: Arc::clone(&self.file), game: self.next_game - 1, record, warning })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.frames.len() + usize::from(self.failure.is_some());
        (left, Some(left))
    }
}
