//! Move strings: `h8i9j10`, joined, spaced or with commas, one game a line.

use std::fmt::Write;

use omok::{Color, Point, Record, Size, Step};

use super::sheet;
use crate::records::{
    cause::{Cause, Fault, excerpt},
    descriptor::{Cut, Descriptor, FENCE, Parser, Scope, Signs, Stateless, Writer},
    error::{Place, ReadError},
    flat::Flat,
    limits, lines,
    loss::{Loss, Losses},
    options::Origin,
};

pub const DESCRIPTOR: Descriptor = Descriptor {
    name: "moves",
    signs: Signs { resembles, resumes, owns_extension: true, ..Signs::NONE },
    reader: || {
        let parser = Parser::Text(|text, context| {
            parse(text, context.options.size_or_default(), context.options.origin)
        });
        Box::new(Stateless(cut, parser))
    },
    writer: Some(Writer { write, result_in_name: |_| None }),
};

/// Stands for a game without moves, since a blank line is no game.
const NO_MOVES: &str = "-";

/// What PlayOK's links have before the moves.
const LINK: &str = "g=gm+";

/// Reads one move string, such as `h8i9j10`, `H8 I9 pass J10` or `1. h8, 2. i9`.
///
/// A point that is misspelt or off the board becomes a [`Step::Malformed`] at its place. A score
/// after the moves, such as `1-0`, becomes the recorded result.
///
/// # Errors
///
/// If most of the text is not points.
pub fn parse_moves(text: &str, size: Size, origin: Origin) -> Result<Record, ReadError> {
    parse(text, size, origin).map_err(|fault| ReadError::malformed(Place::File, fault.cause))
}

fn cut(bytes: &[u8], scope: &Scope<'_>) -> Cut {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() | (byte == b' ') | (byte == b',');
    // Without an early exit, this takes many bytes at a step.
    let is_own = |line: &[u8]| {
        matches!(line, [b'A'..=b'z', b'1'..=b'9', ..])
            && line.iter().fold(true, |all, &byte| all & is_plain(byte))
    };
    match scope.cut_line(bytes, is_own) {
        Cut::Game(end) if bytes[0].is_ascii_digit() => Cut::Game(sheet::end(bytes, end)),
        cut => cut,
    }
}

fn parse(text: &str, size: Size, origin: Origin) -> Result<Record, Fault> {
    let mut record = Record::new(size);
    let (moves, recorded) = sheet::without_score(without_link(text));
    record.set_recorded(recorded);
    if moves.trim_ascii() != NO_MOVES {
        let Count { good, bad } = push_all(&mut record, moves, origin)?;
        if bad > good {
            return Err(Cause::NotMoves(excerpt(text)).at(0));
        }
    }
    Ok(record)
}

pub(super) struct Count {
    good: usize,
    bad: usize,
}

/// Adds the moves to a record that has none, Black first.
pub(super) fn push_all(record: &mut Record, text: &str, origin: Origin) -> Result<Count, Fault> {
    let (size, mut color, mut count) = (record.size(), Color::Black, Count { good: 0, bad: 0 });
    for token in Tokens::new(text) {
        match token.word {
            Word::Other => count.bad += 1,
            _ => count.good += 1,
        }
        if count.good + 2 * count.bad > limits::GAME_ITEMS {
            return Err(Cause::TooManyItems.at(0));
        }
        record.push(color, token.step(size, origin));
        color = !color;
    }
    Ok(count)
}

/// How many moves the text holds, whether or not they are well spelt.
pub(super) fn count(text: &str) -> usize {
    Tokens::new(text).count()
}

/// Reads text that should be one move.
pub(super) fn step(text: &str, size: Size, origin: Origin) -> Step<'_> {
    let whole = Tokens::new(text).next().filter(|token| token.text == text);
    whole.map_or(Step::Malformed(text), |token| token.step(size, origin))
}

/// Whether the start of a file is mostly points.
fn resembles(head: &[u8], _: &str) -> bool {
    let Count { good, bad } = weigh(head);
    good > bad
}

/// Whether a line is several points and hardly anything else.
fn resumes(text: &[u8]) -> bool {
    let Count { good, bad } = weigh(&text[..lines::first_length(text)]);
    good >= "a1a2".len() && good > 3 * bad
}

/// The bytes that are points, and those that are not.
fn weigh(head: &[u8]) -> Count {
    let (mut good, mut bad) = (0, 0);
    for line in lines::all(head) {
        let line = String::from_utf8_lossy(&head[line]);
        if line.trim_ascii() == NO_MOVES {
            continue;
        }
        for token in Tokens::new(sheet::without_score(without_link(&line)).0) {
            match token.word {
                Word::Point { number: 1..=26, .. } if token.text.as_bytes()[1] != b'0' => {
                    good += token.text.len();
                }
                Word::Pass => good += 1,
                _ => bad += token.text.len(),
            }
        }
    }
    Count { good, bad }
}

#[inline]
fn without_link(text: &str) -> &str {
    // The second character of a move string is a digit, which spares most lines the search.
    if text.as_bytes().get(1).is_some_and(u8::is_ascii_digit) {
        return text;
    }
    text.split_once(LINK).map_or(text, |(_, moves)| moves.split(['#', '&']).next().unwrap_or(moves))
}

#[derive(Clone, Copy)]
enum Word {
    Point { col: u8, number: u8 },
    Pass,
    Other,
}

struct Token<'a> {
    word: Word,
    text: &'a str,
}

impl<'a> Token<'a> {
    #[inline]
    fn step(&self, size: Size, origin: Origin) -> Step<'a> {
        let side = size.get();
        match self.word {
            Word::Point { col, number } if col < side && (1..=side).contains(&number) => {
                let row = match origin {
                    Origin::Bottom => side - number,
                    Origin::Top => number - 1,
                };
                Step::Place(Point::new(row, col))
            }
            Word::Pass => Step::Pass,
            _ => Step::Malformed(self.text),
        }
    }
}

struct Tokens<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Tokens<'a> {
    const fn new(text: &'a str) -> Tokens<'a> {
        Tokens { text, at: 0 }
    }

    /// Whatever is not a plain point: its length, and its word unless it is to be skipped.
    #[cold]
    fn unusual(rest: &str) -> (usize, Option<Word>) {
        let is_separator = |c: char| c.is_whitespace() || ",;，、\x1a\u{feff}".contains(c);
        let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
        if let Some(separator) = rest.chars().next().filter(|&c| is_separator(c) || c == '"') {
            return (separator.len_utf8(), None);
        }
        if rest.get(..4).is_some_and(|word| word.eq_ignore_ascii_case("pass")) {
            return (4, Some(Word::Pass));
        }
        // A `#` before a digit may be a move's number.
        if rest.starts_with(FENCE) || rest.strip_prefix('#').is_some_and(|rest| digits(rest) == 0) {
            return (rest.find(['\n', '\r']).unwrap_or(rest.len()), None);
        }
        let number = digits(rest);
        if number > 0 && rest[number..].starts_with(['.', ')']) {
            return (number + 1, None);
        }
        let letters =
            rest.find(|c: char| is_separator(c) || c.is_ascii_digit()).unwrap_or(rest.len());
        (letters + digits(&rest[letters..]), Some(Word::Other))
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Token<'a>> {
        let bytes = self.text.as_bytes();
        loop {
            let start = self.at;
            let first = *bytes.get(start)?;
            let digit =
                |offset| bytes.get(start + offset).map_or(10, |byte: &u8| byte.wrapping_sub(b'0'));
            let (col, one, two) = ((first | 0x20).wrapping_sub(b'a'), digit(1), digit(2));
            // Whether a row has one digit or two cannot be predicted, so nothing branches on it.
            let is_long = two < 10;
            let (length, word) = if (col < 26) & (one < 10) & !(is_long & (digit(3) < 10)) {
                let number = one + u8::from(is_long) * (9 * one).wrapping_add(two);
                (2 + usize::from(is_long), Some(Word::Point { col, number }))
            } else if matches!(first, b' ' | b',') {
                (1, None)
            } else {
                Tokens::unusual(&self.text[start..])
            };
            self.at += length;
            if let Some(word) = word {
                return Some(Token { word, text: &self.text[start..self.at] });
            }
        }
    }
}

fn write(record: &Record, origin: Origin, out: &mut String, losses: &mut Losses) {
    let size = record.size();
    let Some(steps) = Flat::new(record, losses).steps_from_empty_board(losses) else { return };
    losses.add_properties(record, |_, _| false);
    losses.add_if(record.recorded().is_some(), Loss::Result);
    losses.add_if(record.rule().is_some(), Loss::Rule);
    losses.add_if(size != Size::FIFTEEN, Loss::Size);
    if steps.is_empty() {
        out.push_str(NO_MOVES);
    }
    for (played, _) in steps {
        match played {
            Step::Place(Point { row, col }) => {
                let number = match origin {
                    Origin::Bottom => size.get() - row,
                    Origin::Top => row + 1,
                };
                let _ = write!(out, "{}{number}", char::from(b'a' + col));
            }
            Step::Pass => out.push_str("pass"),
            Step::Malformed(text) => {
                let reads_back = Tokens::new(text).next().is_some_and(|token| {
                    matches!(token.word, Word::Point { .. }) && token.text == text
                }) && step(text, size, origin) == played;
                losses.add_if(!reads_back, Loss::MalformedText);
                out.push_str(if reads_back { text } else { "a0" });
            }
        }
    }
    out.push('\n');
}
