//! The lexical rules that cutting games apart and parsing them must agree on.

use std::borrow::Cow;

use encoding_rs::{BIG5, GB18030, GBK, SHIFT_JIS};
use memchr::{memchr2, memrchr};
use omok::Color;

use crate::options::Encoding;

/// How far past a value's first `]` its true end is looked for.
const LOOSE_BYTES: usize = 200;

#[inline]
pub fn skip_space(bytes: &[u8], at: usize) -> usize {
    at + bytes[at..].iter().take_while(|byte| byte.is_ascii_whitespace()).count()
}

/// The end of the property name at `at`, and the start of its first value, if they are there.
#[inline]
pub fn property(bytes: &[u8], at: usize) -> Option<(usize, usize)> {
    let end = at + bytes[at..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
    let bracket = skip_space(bytes, end);
    (end > at && bytes.get(bracket) == Some(&b'[')).then_some((end, bracket + 1))
}

/// Whether a game starts here. Some writers leave out the first semicolon.
pub fn starts_game(bytes: &[u8]) -> bool {
    let Some(rest) = bytes.strip_prefix(b"(") else { return false };
    match &rest[skip_space(rest, 0)..] {
        [b';', node @ ..] => {
            let at = skip_space(node, 0);
            matches!(node.get(at), None | Some(b';' | b'(' | b')')) || property(node, at).is_some()
        }
        node => {
            property(node, 0).is_some_and(|(end, _)| node[..end].iter().all(u8::is_ascii_uppercase))
        }
    }
}

/// A node that is just `;B[xy]` or `;W[xy]`, as nearly all are. It is [`PLAIN_MOVE`] bytes long.
#[inline(always)]
pub fn plain_move(bytes: &[u8]) -> Option<(Color, [u8; 2])> {
    match *bytes {
        [
            b';',
            color @ (b'B' | b'W'),
            b'[',
            x @ b'a'..=b'z',
            y @ b'a'..=b'z',
            b']',
            b';' | b'(' | b')',
            ..,
        ] => Some((if color == b'B' { Color::Black } else { Color::White }, [x, y])),
        _ => None,
    }
}

pub const PLAIN_MOVE: usize = ";B[xy]".len();

/// The `]` that closes the value at `start`.
///
/// Some writers do not escape brackets, as in `PW[[club]name]`. Both repairs for that need a `]`
/// that closes nothing, so they never touch correct SGF.
#[inline]
pub fn value_end(bytes: &[u8], start: usize, encoding: Encoding) -> Option<usize> {
    let mut end = next_close(bytes, start, encoding)?;
    if matches!(bytes.get(end + 1), None | Some(b';' | b')')) {
        return Some(end);
    }
    if bytes[start..end].contains(&b'[') {
        end = balanced_end(bytes, start, end).unwrap_or(end);
    }
    let limit = bytes.len().min(end + LOOSE_BYTES);
    loop {
        let rest = &bytes[end + 1..limit.max(end + 1)];
        match rest.iter().position(|byte| matches!(byte, b'[' | b']' | b';' | b'\n' | b'\r')) {
            Some(stray) if rest[stray] == b']' && rest[0] != b')' => end += 1 + stray,
            _ => return Some(end),
        }
    }
}

/// The first `]` that is neither escaped nor half of a character.
#[inline]
fn next_close(bytes: &[u8], mut at: usize, encoding: Encoding) -> Option<usize> {
    loop {
        let found = at + memchr2(b']', b'\\', bytes.get(at..)?)?;
        at = match bytes[found] {
            _ if ends_inside_character(&bytes[at..found], encoding) => {
                found + 1 + usize::from(escapes_second_byte(&bytes[found..]))
            }
            b']' => return Some(found),
            _ => found + 1 + usize::from(bytes.get(found + 1).is_some_and(u8::is_ascii)),
        };
    }
}

/// Whether this byte starts a character whose second byte can look like a bracket or a backslash.
fn is_lead(byte: u8, Encoding(encoding): Encoding) -> bool {
    if encoding == SHIFT_JIS {
        matches!(byte, 0x81..=0x9f | 0xe0..=0xfc)
    } else {
        matches!(byte, 0x81..=0xfe) && [BIG5, GBK, GB18030].contains(&encoding)
    }
}

/// Whether the byte after `text`, which starts on a character, is the second half of one.
#[inline]
fn ends_inside_character(text: &[u8], encoding: Encoding) -> bool {
    encoding != Encoding::UTF_8
        && text.iter().fold(false, |inside, &byte| !inside && is_lead(byte, encoding))
}

/// Whether a backslash after the first byte of a character escapes the second, as MultiGo writes.
/// Other writers escape nothing there, and the backslash is the second byte itself.
#[cold]
fn escapes_second_byte(bytes: &[u8]) -> bool {
    match bytes {
        [b'\\', b']', rest @ ..] => !may_follow_value(rest),
        [b'\\', b'\\', b']', rest @ ..] => may_follow_value(rest),
        [b'\\', b'\\', ..] => true,
        _ => false,
    }
}

/// Whether some punctuation and then a property or a value, or the end, come next.
fn may_follow_value(bytes: &[u8]) -> bool {
    let is_punctuation = |byte: &&u8| byte.is_ascii_whitespace() || b";()".contains(byte);
    let at = bytes.iter().take_while(is_punctuation).count();
    let ends_line = bytes[..at].windows(2).any(|pair| matches!(pair, [b')', b'\n' | b'\r']));
    ends_line || matches!(bytes.get(at), None | Some(b'[')) || property(bytes, at).is_some()
}

/// Drops the backslashes inside characters, so that the game can be decoded.
pub fn mend(game: &[u8], encoding: Encoding) -> Cow<'_, [u8]> {
    if encoding == Encoding::UTF_8 || !game.contains(&b'\\') {
        return game.into();
    }
    let (mut mended, mut rest) = (Vec::with_capacity(game.len()), game);
    while let Some(&first) = rest.split_off_first() {
        mended.push(first);
        if is_lead(first, encoding) {
            rest = &rest[usize::from(escapes_second_byte(rest))..];
            mended.extend(rest.split_off_first());
        }
    }
    mended.into()
}

/// Where a value ends in what looks like the start of a game, such as `(;GM[4`.
/// If its own game was cut off inside it, it has run on into the next one's first value.
#[inline]
pub fn game_inside(value: &[u8]) -> Option<usize> {
    let bracket = memrchr(b'[', value)?;
    let start = memrchr(b'(', &value[..bracket])?;
    let node = value[start + 1..bracket].trim_ascii().strip_prefix(b";")?.trim_ascii();
    let is_name = !node.is_empty()
        && node.iter().all(u8::is_ascii_alphabetic)
        && node[0].is_ascii_uppercase();
    (is_name && !value[bracket..].contains(&b']')).then_some(start)
}

#[cold]
fn balanced_end(bytes: &[u8], start: usize, first_close: usize) -> Option<usize> {
    let (mut depth, mut at) = (1, start);
    while at < bytes.len().min(start + LOOSE_BYTES) {
        match bytes[at] {
            b'\\' => at += 1,
            b'[' => depth += 1,
            b']' if depth == 1 => return (at > first_close).then_some(at),
            b']' => depth -= 1,
            b'\n' | b'\r' | b';' => return None,
            _ => {}
        }
        at += 1;
    }
    None
}
