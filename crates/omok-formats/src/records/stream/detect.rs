//! Tells formats by their signs.

use crate::{
    records::{descriptor::Signs, formats::Format, limits::LOOKAHEAD, lines, name},
    text,
};

/// How many lines may come before a format's first sign. More, and it is an example in a document.
const TITLE_LINES: usize = 4;

/// Starts the `._game.sgf` that macOS adds beside each file of an archive.
const APPLE_DOUBLE: &[u8] = &[0, 5, 0x16, 7];

/// Which bytes can begin a file in the middle of a line.
const IS_OPENER: [bool; 256] = {
    let mut table = [false; 256];
    // The marks of UTF-16.
    (table[0xff], table[0xfe]) = (true, true);
    let mut index = 0;
    while index < Format::ALL.len() {
        let mut openers = Format::ALL[index].descriptor().signs.openers;
        while let [opener, rest @ ..] = openers {
            table[opener[0] as usize] = true;
            openers = rest;
        }
        index += 1;
    }
    table
};

fn find(has_sign: impl Fn(Format, &Signs) -> bool) -> Option<Format> {
    Format::ALL.iter().copied().find(|&format| has_sign(format, &format.descriptor().signs))
}

fn head(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.len().min(LOOKAHEAD)]
}

/// A tar file holds its members as they are, so it could pass for a damaged one of them.
pub fn is_tar(head: &[u8]) -> bool {
    let magic = head.get(257..).unwrap_or_default();
    magic.starts_with(b"ustar\0") || magic.starts_with(b"ustar  \0")
}

/// `head` must be the whole file, or longer than any `.pos`.
pub fn binary(head: &[u8], name: &str) -> Option<Format> {
    find(|_, signs| (signs.is_binary)(head, name))
}

pub fn text(text: &[u8], name: &str) -> Option<Format> {
    if text.starts_with(APPLE_DOUBLE) {
        return None;
    }
    let head = head(&text[lines::skip_blanks(text, 0)..]);
    let by_start =
        |line: std::ops::Range<usize>| find(|_, signs| (signs.starts)(&head[line.start..]));
    (lines::all(head).take(TITLE_LINES + 1).find_map(by_start))
        .or_else(|| find(|_, signs| (signs.resembles)(head, name)))
        .or_else(|| first_of_joined(head))
        .or_else(|| {
            find(|format, signs| signs.owns_extension && name::has_extension(name, format.name()))
        })
}

/// The format of the first line, if a file in another follows and so outweighs it.
fn first_of_joined(head: &[u8]) -> Option<Format> {
    let mut lines = lines::all(head).map(|line| &head[line.start..]);
    let first = resumed(lines.next()?, None)?;
    lines
        .any(|rest| start(rest, None).is_some() || resumed(rest, Some(first)).is_some())
        .then_some(first)
}

/// A file that was joined to another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Joined {
    Format(Format),
    /// UTF-16 or UTF-32.
    WideText,
}

/// The first certain start of a file in the first line of `bytes`. The format that is being read
/// counts only by its openers.
pub fn start(bytes: &[u8], own: Option<Format>) -> Option<(usize, Joined)> {
    start_within(bytes, lines::first_length(bytes), own)
}

/// As [`start`], in the first `length` bytes.
pub fn start_within(bytes: &[u8], length: usize, own: Option<Format>) -> Option<(usize, Joined)> {
    let at_first_byte =
        match find(|format, signs| Some(format) != own && (signs.starts)(head(bytes))) {
            None if is_wide_text(bytes) => Some(Joined::WideText),
            format => format.map(Joined::Format),
        };
    let opened = |at: usize| {
        let rest = head(&bytes[at..]);
        let opens = |signs: &Signs| signs.openers.iter().any(|opener| rest.starts_with(opener));
        match find(|_, signs| opens(signs) && (signs.starts)(rest)) {
            None if is_wide_text(rest) => Some((at, Joined::WideText)),
            format => Some((at, Joined::Format(format?))),
        }
    };
    at_first_byte
        .map(|joined| (0, joined))
        .or_else(|| (0..length).filter(|&at| IS_OPENER[usize::from(bytes[at])]).find_map(opened))
}

/// Whether a mark, or the zero bytes of ASCII, show UTF-16 or UTF-32. Text has no other zero bytes.
fn is_wide_text(bytes: &[u8]) -> bool {
    text::wide_encoding(bytes).is_some()
        && bytes.iter().take(64).filter(|&&byte| byte == 0).count() >= 4
}

/// The format without a certain start, other than `own`, that the lines from here on are in.
pub fn resumed(bytes: &[u8], own: Option<Format>) -> Option<Format> {
    // A line of moves would also do as the name of a player in the formats before it.
    let mut formats = Format::ALL.iter().copied().rev();
    formats
        .find(|format| (format.descriptor().signs.resumes)(head(bytes)))
        .filter(|&format| Some(format) != own)
}
