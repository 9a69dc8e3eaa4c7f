//! Bytes to lines of text, in bounded memory.

use std::{
    borrow::Cow,
    io::{self, ErrorKind, Read, Seek, SeekFrom},
};

use super::error::{BoardError, Fault};
use crate::text::{self, Utf8Reader};

/// The longest line that is read: 1 MiB.
pub const MAX_LINE_BYTES: usize = 1 << 20;
/// A single board should not pay for a large buffer.
const FIRST_CAPACITY: usize = 4096;
/// Small enough to stay in the processor's cache between reading and decoding.
const USUAL_CAPACITY: usize = 256 * 1024;

#[derive(Debug)]
pub(super) struct Lines<R> {
    source: Utf8Reader<R>,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    /// How many unread bytes are known to hold no line end.
    searched: usize,
    ended: bool,
    /// How many lines have been taken.
    number: u64,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Lines<R> {
        Lines {
            source: Utf8Reader::new(source),
            buffer: vec![0; FIRST_CAPACITY],
            start: 0,
            end: 0,
            searched: 0,
            ended: false,
            number: 0,
        }
    }

    /// The bytes that have arrived and are not yet taken.
    pub fn unread(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Whether the source has no more to give.
    pub fn has_ended(&self) -> bool {
        self.ended
    }

    pub fn skip(&mut self, bytes: usize, lines: u64) {
        self.start += bytes;
        self.searched = 0;
        self.number += lines;
    }

    /// The next line's number, text and length with its ending, if it has arrived whole. This never waits.
    pub fn take(&mut self) -> Result<Option<(u64, Cow<'_, str>, usize)>, BoardError> {
        let unread = self.unread();
        let length = memchr::memchr3(b'\n', b'\r', 0, &unread[self.searched..])
            .map_or(unread.len(), |at| self.searched + at);
        let ending = match unread[length..] {
            _ if length > MAX_LINE_BYTES => {
                return Err(Fault::LongLine.at(self.number + 1, &decode(&unread[..256])));
            }
            [0, ..] => return Err(Fault::NotText.at(self.number + 1, "")),
            [b'\r', b'\n', ..] => 2,
            [] if self.ended && length > 0 => 0,
            [b'\r'] if self.ended => 1,
            [] | [b'\r'] => {
                self.searched = length;
                return Ok(None);
            }
            _ => 1,
        };
        let start = self.start;
        self.skip(length + ending, 1);
        Ok(Some((self.number, decode(&self.buffer[start..start + length]), length + ending)))
    }

    /// Waits for more bytes, or for the end.
    pub fn fill(&mut self) -> io::Result<()> {
        let was_full = self.end == self.buffer.len();
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        if was_full && self.buffer.len() < USUAL_CAPACITY || self.end == self.buffer.len() {
            self.buffer.resize(2 * self.buffer.len(), 0);
        }
        let length = loop {
            match self.source.read(&mut self.buffer[self.end..]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.end += length;
        self.ended = length == 0;
        Ok(())
    }
}

impl<R: Read + Seek> Lines<R> {
    /// Where in the source the next line starts, unless the text is being transcoded.
    pub fn offset(&mut self) -> io::Result<Option<u64>> {
        let unread = self.unread().len() as u64;
        let position = self.source.transparent_source().map(Seek::stream_position).transpose()?;
        Ok(position.and_then(|position| position.checked_sub(unread)))
    }

    /// Goes on this many bytes and lines after `offset`, wherever the source's cursor has been moved.
    pub fn jump(&mut self, offset: u64, bytes: u64, lines: u64) -> io::Result<()> {
        let held = self.unread().len() as u64;
        if let Some(source) = self.source.transparent_source() {
            source.seek(SeekFrom::Start(offset + bytes.max(held)))?;
            self.skip(bytes.min(held) as usize, lines);
        }
        Ok(())
    }
}

#[inline]
fn decode(line: &[u8]) -> Cow<'_, str> {
    str::from_utf8(line).map_or_else(|_| text::decode(line).text, Cow::from)
}
