//! Lines that end in LF, CRLF or CR.

use std::ops::Range;

use memchr::{memchr_iter, memchr2};

use super::limits::LOOKAHEAD;

/// Where the line that holds `from` ends.
#[inline]
pub fn end(bytes: &[u8], from: usize) -> usize {
    memchr2(b'\n', b'\r', &bytes[from..]).map_or(bytes.len(), |length| from + length)
}

/// White space, or the mark with which DOS ends a file.
#[inline]
pub const fn is_blank(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == 0x1a
}

/// Whether these bytes hold one that no text has.
pub fn is_binary(bytes: &[u8]) -> bool {
    bytes.iter().any(|&byte| byte.is_ascii_control() && !is_blank(byte))
}

/// Skips blanks, and the byte order marks that joining files leaves between games.
#[inline]
pub fn skip_blanks(bytes: &[u8], mut at: usize) -> usize {
    loop {
        match bytes[at..] {
            [byte, ..] if is_blank(byte) => at += 1,
            [0xef, 0xbb, 0xbf, ..] => at += 3,
            _ => return at,
        }
    }
}

/// The length of the first line, or of as much of it as a sign may span.
pub fn first_length(bytes: &[u8]) -> usize {
    end(&bytes[..bytes.len().min(LOOKAHEAD)], 0)
}

/// The next line that is neither blank nor a `#` comment, from its first character.
#[inline]
pub fn next(bytes: &[u8], mut from: usize) -> Option<Range<usize>> {
    loop {
        let start = skip_blanks(bytes, from);
        let first = *bytes.get(start)?;
        from = end(bytes, start);
        if first != b'#' {
            return Some(start..from);
        }
    }
}

/// Every line that [`next`] finds.
pub fn all(bytes: &[u8]) -> impl Iterator<Item = Range<usize>> {
    std::iter::successors(next(bytes, 0), |line| next(bytes, line.end))
}

/// The lines of a text that are not blank, trimmed.
pub fn trimmed(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    let is_padding = |c: char| c.is_whitespace() || matches!(c, '\x1a' | '\u{feff}');
    text.split(['\n', '\r'])
        .map(move |line| line.trim_matches(is_padding))
        .filter(|line| !line.is_empty())
}

/// The byte that this text's lines can be counted by.
pub fn terminator(text: &[u8]) -> u8 {
    if text.contains(&b'\n') || !text.contains(&b'\r') { b'\n' } else { b'\r' }
}

#[inline]
pub fn count(bytes: &[u8], terminator: u8) -> u64 {
    match bytes {
        // What lies between two games.
        [] => 0,
        &[byte] => u64::from(byte == terminator),
        _ => memchr_iter(terminator, bytes).count() as u64,
    }
}
