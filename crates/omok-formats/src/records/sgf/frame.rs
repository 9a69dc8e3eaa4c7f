//! Finds where games end, even broken ones, so that one never swallows the next.

use std::ops::Range;

use memchr::{memchr_iter, memmem, memrchr};

use super::{FILE_KEYS, scan};
use crate::{records::lines, text::Decoder};

/// Finding a game unclosed takes a search to the end. After so many, each line is taken for a game.
const FULL_SEARCHES: u32 = 8;

/// No game that is written on one line is longer.
const LINE_BYTES: usize = 8 << 10;

#[derive(Debug, Default)]
pub struct Framer {
    /// How many games were unclosed, with only a line break to tell where the next starts.
    unclosed: u32,
}

impl Framer {
    /// The next game, which runs to the end of `bytes` if it is not closed.
    /// `is_last_chance` says that no more bytes will come to close it.
    pub fn next(
        &mut self,
        bytes: &[u8],
        decoder: Decoder,
        is_last_chance: bool,
    ) -> Option<Range<usize>> {
        let first = lines::skip_blanks(bytes, 0);
        let start = memchr_iter(b'(', bytes).find(|&at| scan::starts_game(&bytes[at..]));
        let between = &bytes[first..start.unwrap_or(bytes.len())];
        if !between.is_empty()
            && [";B[", ";W["].iter().any(|sign| memmem::find(between, sign.as_bytes()).is_some())
        {
            // Moves that lost their bracket: the parser reports them.
            return Some(first..first + between.len());
        }
        let start = start?;
        let game = &bytes[start..];
        let next_line = |game: &[u8]| {
            let line = lines::end(&game[..game.len().min(LINE_BYTES)], 0);
            let next = lines::skip_blanks(game, line);
            (next > line && scan::starts_game(&game[next..])).then_some(next)
        };
        let limit = if self.unclosed >= FULL_SEARCHES { next_line(game) } else { None };
        let length =
            length(&game[..limit.unwrap_or(game.len())], decoder).or(limit).or_else(|| {
                let next = next_line(game).filter(|_| is_last_chance)?;
                self.unclosed += 1;
                Some(next)
            });
        Some(start..length.map_or(bytes.len(), |length| start + length))
    }
}

/// Up to the game's closing bracket, or to the evident start of another game.
fn length(game: &[u8], decoder: Decoder) -> Option<usize> {
    let (mut at, mut depth) = (1, 1_usize);
    loop {
        while scan::plain_move(&game[at..]).is_some() {
            at += scan::PLAIN_MOVE;
        }
        match *game.get(at)? {
            b'(' if is_first_node(&game[at + 1..], decoder) => return Some(at),
            b'(' => depth += 1,
            b')' if depth == 1 => return Some(at + 1),
            b')' => depth -= 1,
            b'[' => {
                let end = scan::value_end(game, at + 1, decoder)?;
                if let Some(next) = game_inside(&game[at..end]) {
                    return Some(at + next);
                }
                at = end;
            }
            _ => {}
        }
        at += 1;
    }
}

/// Whether the node after a `(` has a property that no variation has.
fn is_first_node(bytes: &[u8], decoder: Decoder) -> bool {
    let mut at = scan::skip_space(bytes, 0);
    at += usize::from(bytes.get(at) == Some(&b';'));
    loop {
        at = scan::skip_space(bytes, at);
        let value = match scan::property(bytes, at) {
            Some((end, _)) if FILE_KEYS.iter().any(|key| key.as_bytes() == &bytes[at..end]) => {
                return true;
            }
            Some((end, _)) if matches!(bytes[at..end], [b'B' | b'W']) => return false,
            Some((_, value)) => value,
            None if bytes.get(at) == Some(&b'[') => at + 1,
            None => return false,
        };
        match scan::value_end(bytes, value, decoder) {
            Some(end) if game_inside(&bytes[value..end]).is_none() => at = end + 1,
            _ => return false,
        }
    }
}

/// A game that is cut off inside a value has that value run on into the next game's first one.
#[inline]
fn game_inside(value: &[u8]) -> Option<usize> {
    let bracket = memrchr(b'[', value).filter(|&at| at > 0)?;
    let start = memrchr(b'(', &value[..bracket])?;
    let node = value[start + 1..bracket].trim_ascii().strip_prefix(b";")?.trim_ascii();
    let is_name = !node.is_empty() && node.iter().all(u8::is_ascii_uppercase);
    (is_name && !value[bracket..].contains(&b']')).then_some(start)
}
