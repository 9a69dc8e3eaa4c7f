//! Moves as people report them outside any record format: in a link, after a label, as pairs of
//! numbers, or in an engine's log.

mod line;
mod link;
mod list;
mod remark;
mod transcript;

use omok::{Point, Record, Size, Step};

pub(super) use remark::{Remark, Topic};

use crate::records::{FENCE, Options, terminator};

/// A game, and what its reader had to assume or pass over.
#[derive(Debug)]
pub(super) struct Report {
    pub record: Record,
    pub remarks: Vec<Remark>,
}

/// `None` if the text is of another kind. An error if it is of this kind, but cannot be read.
pub(super) type Reading = Option<Result<Vec<Report>, Remark>>;

/// The games of an engine's log. Its commands are unmistakable, whatever else it holds.
pub(super) fn read_transcript(text: &str, options: Options) -> Reading {
    transcript::read(text, options)
}

/// The games of links, labelled move strings or lists of moves.
pub(super) fn read_moves(text: &str, options: Options) -> Reading {
    link::read(text, options).or_else(|| list::read(text, options))
}

/// The lines that are not blank, each with its number from 1.
fn lines(text: &str) -> impl Iterator<Item = (u64, &str)> {
    let end = char::from(terminator(text.as_bytes()));
    let trimmed =
        text.split(end).map(|line| line.trim_matches(|c: char| c.is_whitespace() || c == '\x1a'));
    (1..).zip(trimmed).filter(|(_, line)| !line.is_empty() && !line.starts_with(FENCE))
}

/// One warning for the lines that hold no moves. `None` if one looks like a row of a board: that
/// board is faulty, and the user needs its error more.
fn passed_over(lines: &[(u64, &str)]) -> Option<Vec<Remark>> {
    let is_row = |line: &str| {
        let cells = line.matches(|c: char| c.is_ascii_digit() || "xoXO.+●○┼".contains(c)).count();
        cells >= Size::MIN.get().into()
            && !line.contains(|c: char| c == ':' || c.is_alphabetic() && !"xoXO".contains(c))
    };
    let first = lines.iter().min().map(|&(line, text)| {
        Topic::PassedOver { text: remark::excerpt(text), more: lines.len() - 1 }.at(line)
    });
    (!lines.iter().any(|(_, text)| is_row(text))).then(|| Vec::from_iter(first))
}

/// A column and a row, from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Pair {
    x: u16,
    y: u16,
}

impl Pair {
    /// From `7,8`.
    fn parse(text: &str) -> Option<Pair> {
        let (x, y) = text.split_once(',')?;
        Some(Pair { x: x.trim().parse().ok()?, y: y.trim().parse().ok()? })
    }

    fn point(self, size: Size) -> Option<Point> {
        Some(Point::new(self.y.try_into().ok()?, self.x.try_into().ok()?))
            .filter(|&point| size.contains(point))
    }

    fn push(self, color: omok::Color, record: &mut Record) {
        match self.point(record.size()) {
            Some(point) => record.push(color, Step::Place(point)),
            None => record.push(color, Step::Malformed(&format!("{},{}", self.x, self.y))),
        }
    }
}
