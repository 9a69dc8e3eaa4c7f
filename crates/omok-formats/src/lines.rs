//! Lines that end in LF, CRLF or CR, and which of them are plainly not data.

use std::ops::Range;

use memchr::{memchr_iter, memchr2};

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

/// Where the first line ends, if all of it has arrived.
#[inline]
pub fn whole(bytes: &[u8], is_last: bool) -> Option<usize> {
    Some(end(bytes, 0)).filter(|&end| is_last || end < bytes.len())
}

/// The lines from `at` on that are not blank, each from its first character.
pub fn from(bytes: &[u8], mut at: usize) -> impl Iterator<Item = Range<usize>> + Clone {
    std::iter::from_fn(move || {
        let start = skip_blanks(bytes, at);
        at = end(bytes, start);
        (start < at).then_some(start..at)
    })
}

/// The lines of a text that are not blank, trimmed.
pub fn trimmed(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    let is_padding = |c: char| c.is_whitespace() || matches!(c, '\x1a' | '\u{feff}');
    text.split(['\n', '\r'])
        .map(move |line| line.trim_matches(is_padding))
        .filter(|line| !line.is_empty())
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty())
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

/// A comment, or the fence that Markdown has around text that was copied from a chat.
pub fn is_comment(line: &str) -> bool {
    ["#", "//", "```"].iter().any(|mark| line.starts_with(mark))
}

/// How many points such as `h8` stand at the start of the text with nothing between them.
pub fn joined_points(mut text: &[u8]) -> usize {
    let mut count = 0;
    while let [b'a'..=b'z' | b'A'..=b'Z', b'0'..=b'9', rest @ ..] = text {
        text = &rest[usize::from(rest.first().is_some_and(u8::is_ascii_digit))..];
        count += 1;
    }
    count
}

/// Whether a file of games starts with this line, whatever form came before it.
pub fn starts_games(line: &str) -> bool {
    let signs =
        ["(;", "Piskvorky ", "{\"", "{[C5]", "<?xml", "<database", "[Event ", "\u{fffd}RenLib"];
    signs.iter().any(|sign| line.starts_with(sign)) || joined_points(line.as_bytes()) >= 3
}

/// Whether a line holds a piece of a record, perhaps of one that was joined to UTF-16 and has become a
/// long run of characters that are two ASCII bytes each.
fn has_syntax(line: &str) -> bool {
    let is_two_bytes = |c: char| {
        matches!(
            u32::from(c).to_be_bytes(),
            [0, 0, 0x20..=0x24 | 0x26..=0x2f | 0x31..0x7f, 0..0x7f]
        )
    };
    ["(;", "B[", "W[", "=[", "{\"", "\"]", "</", "\0"].iter().any(|sign| line.contains(sign))
        || line.split(|c| !is_two_bytes(c)).any(|run| run.chars().count() >= 6)
}

/// Whether a line is words, with nothing in it that could be a move or a part of a game.
pub fn is_title(line: &str) -> bool {
    let words = || line.split(|c: char| !c.is_alphanumeric() && c != '\u{fffd}');
    let is_word =
        |word: &str| !word.is_ascii() || word.bytes().filter(u8::is_ascii_alphabetic).count() >= 3;
    let is_pair =
        |three: &[u8]| matches!(three, [_, b',', b'0'..=b'9'] | [b'0'..=b'9', b',', b'!'..=b'~']);
    let is_numbered = words()
        .find(|word| !word.is_empty())
        .is_some_and(|first| first.len() < 4 && first.bytes().all(|byte| byte.is_ascii_digit()));
    words().any(is_word)
        && !is_numbered
        && !words().any(|word| joined_points(word.as_bytes()) > 0)
        && !line.as_bytes().windows(3).any(is_pair)
        && !line.contains("://")
        && !has_syntax(line)
        && !starts_games(line)
}
