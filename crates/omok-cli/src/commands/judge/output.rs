//! A verdict as the problem's output, JSON or CSV. Rows and columns count from 1.

use std::{io::Write, sync::OnceLock};

use omok::{Answer, Color, Line, Size, Verdict, Win};
use serde::Serialize;

use crate::csv;

const SIDE: usize = Size::MAX.get() as usize;

/// Every possible [`Answer`], formatted when first needed: copying one is far cheaper.
pub struct Answers(Box<[OnceLock<Padded>]>);

/// Text that can be copied in one step, and its true length.
type Padded = ([u8; Answers::LONGEST], u8);

impl Default for Answers {
    fn default() -> Answers {
        Answers((0..=2 * SIDE * SIDE).map(|_| OnceLock::new()).collect())
    }
}

impl Answers {
    /// The length of `2\n26 26\n`.
    pub const LONGEST: usize = 8;

    #[inline]
    pub fn write(&self, winner: Option<Win>, out: &mut Vec<u8>) {
        let index = winner.map_or(0, |Win { color, anchor }| {
            2 * (usize::from(anchor.row) * SIDE + usize::from(anchor.col))
                + usize::from(color.number())
        });
        let (padded, length) = self.0[index].get_or_init(|| {
            let (text, mut padded) = (Answer(winner).to_string(), [0; Answers::LONGEST]);
            padded[..text.len()].copy_from_slice(text.as_bytes());
            (padded, text.len() as u8)
        });
        let end = out.len() + usize::from(*length);
        out.extend_from_slice(padded);
        out.truncate(end);
    }
}

pub const CSV_HEADER: &str = "file,board,size,rule,winner,row,col,conflict,line_color,line_row,line_col,line_direction,line_length,line_wins";

#[derive(Serialize)]
pub struct Row<'a> {
    file: &'a str,
    board: u64,
    size: u8,
    rule: &'static str,
    winner: Option<&'static str>,
    row: Option<u8>,
    col: Option<u8>,
    conflict: bool,
    lines: Vec<Run>,
}

#[derive(Serialize)]
struct Run {
    color: &'static str,
    row: u8,
    col: u8,
    direction: &'static str,
    length: u8,
    wins: bool,
}

impl From<&Line> for Run {
    fn from(line: &Line) -> Run {
        Run {
            color: line.color().name(),
            row: line.anchor().row + 1,
            col: line.anchor().col + 1,
            direction: line.direction().name(),
            length: line.length(),
            wins: line.wins(),
        }
    }
}

impl<'a> Row<'a> {
    pub fn new(
        file: &'a str,
        board: u64,
        size: Size,
        verdict: &Verdict,
        winner: Option<Win>,
    ) -> Row<'a> {
        Row {
            file,
            board,
            size: size.get(),
            rule: verdict.rule().name(),
            winner: winner.map(|win| win.color).map(Color::name),
            row: winner.map(|win| win.anchor.row + 1),
            col: winner.map(|win| win.anchor.col + 1),
            conflict: verdict.decision().is_conflict(),
            lines: verdict.lines().iter().map(Run::from).collect(),
        }
    }

    pub fn write_csv(&self, out: &mut Vec<u8>) {
        let Row { board, size, rule, conflict, .. } = self;
        let winner = match (self.winner, self.row, self.col) {
            (Some(color), Some(row), Some(col)) => format!("{color},{row},{col}"),
            _ => ",,".to_owned(),
        };
        let start = format!("{},{board},{size},{rule},{winner},{conflict}", csv::cell(self.file));
        let mut write = |run: std::fmt::Arguments<'_>| {
            writeln!(out, "{start},{run}").expect("a vector takes any bytes")
        };
        if self.lines.is_empty() {
            write(format_args!(",,,,,"));
        }
        for Run { color, row, col, direction, length, wins } in &self.lines {
            write(format_args!("{color},{row},{col},{direction},{length},{wins}"));
        }
    }
}
