//! The text around a board that may differ from one board to the next: titles, ids and notes.

use crate::boards::{
    Stones,
    general::{Aside, Front, SHORTEST_BOARD_LINE},
};

#[derive(Clone, Debug)]
pub enum Part {
    Literal(Vec<u8>),
    /// A line of prose, such as this one. The general reader must say the same of it.
    Prose(Vec<u8>, Aside),
    /// Plain words on a board's own line, up to this byte at most.
    Note(u8),
}

/// Whether a byte of a note is one that the general reader passes over, whatever stands beside it.
static IS_PLAIN: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0_u8);
    while byte.is_ascii() {
        table[byte as usize] =
            byte.is_ascii_alphanumeric() || matches!(byte, b' ' | b'.' | b':' | b'-' | b'_' | b'"');
        byte += 1;
    }
    table
};

impl Part {
    /// Notes, and the punctuation between them. No note holds the `stop` byte.
    pub fn notes(text: &[u8], stop: u8) -> impl Iterator<Item = Part> {
        let is_plain = move |byte: &u8| IS_PLAIN[usize::from(*byte)] && *byte != stop;
        text.chunk_by(move |a, b| is_plain(a) == is_plain(b)).map(move |run| {
            if is_plain(&run[0]) { Part::Note(stop) } else { Part::Literal(run.to_vec()) }
        })
    }
}

/// Asks the general reader's first stages about lines of prose.
pub struct Skimmer<'a> {
    stones: &'a Stones,
    front: Option<Box<Front>>,
}

impl<'a> Skimmer<'a> {
    pub fn new(stones: &'a Stones) -> Skimmer<'a> {
        Skimmer { stones, front: None }
    }

    /// What a line with its ending does between two boards, if it has no part in either.
    pub fn aside(&mut self, line: &[u8]) -> Option<Aside> {
        let line = line.strip_suffix(b"\n")?;
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        let text = str::from_utf8(line)
            .ok()
            .filter(|_| !line.iter().any(|&byte| byte == 0 || byte == b'\r'))?;
        self.front.get_or_insert_with(|| Box::new(Front::new(self.stones))).aside(text)
    }

    /// The text after these parts, if it starts with them.
    #[inline]
    pub fn skip<'t>(&mut self, parts: &[Part], mut text: &'t [u8]) -> Option<&'t [u8]> {
        for part in parts {
            text = match part {
                Part::Literal(bytes) => match bytes[..] {
                    [byte] => text.strip_prefix(&[byte])?,
                    _ => text.strip_prefix(&bytes[..])?,
                },
                Part::Prose(example, aside) => {
                    let most = text.len().min(super::Template::MOST_BYTES);
                    let (line, rest) = text.split_at(memchr::memchr(b'\n', &text[..most])? + 1);
                    (line == example || self.aside(line) == Some(*aside)).then_some(rest)?
                }
                Part::Note(stop) => {
                    let length = text
                        .iter()
                        .position(|byte| !IS_PLAIN[usize::from(*byte)] || byte == stop)?;
                    // A long word could be a board.
                    let is_short = |word: &[u8]| word.len() < SHORTEST_BOARD_LINE;
                    let (note, rest) = text.split_at(length);
                    let is_note = is_short(note)
                        || length < super::Template::MOST_BYTES
                            && note.split(|&byte| byte == b' ').all(is_short);
                    is_note.then_some(rest)?
                }
            };
        }
        Some(text)
    }
}
