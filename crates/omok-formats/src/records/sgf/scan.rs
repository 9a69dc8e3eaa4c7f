//! The lexical rules that cutting games apart and parsing them must agree on.

use memchr::memchr2;
use omok::Color;

use crate::text::Decoder;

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
pub fn value_end(bytes: &[u8], start: usize, decoder: Decoder) -> Option<usize> {
    let mut end = next_close(bytes, start, decoder)?;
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
fn next_close(bytes: &[u8], mut at: usize, decoder: Decoder) -> Option<usize> {
    loop {
        let found = at + memchr2(b']', b'\\', bytes.get(at..)?)?;
        at = match bytes[found] {
            _ if decoder.ends_inside_character(&bytes[at..found]) => found + 1,
            b']' => return Some(found),
            _ => found + 1 + usize::from(bytes.get(found + 1).is_some_and(u8::is_ascii)),
        };
    }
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
