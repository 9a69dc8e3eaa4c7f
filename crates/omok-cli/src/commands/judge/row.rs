//! A verdict as the problem's output, JSON or CSV. Rows and columns count from 1.

use std::sync::OnceLock;

use omok::{Answer, Color, Line, Size, Verdict, Win};
use serde::Serialize;

use crate::{input::boards::Origin, output::csv};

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

    /// The answers to so many `boards` without a winner.
    #[inline]
    pub fn write_none(boards: usize, out: &mut Vec<u8>) {
        let end = out.len() + 2 * boards;
        loop {
            out.extend_from_slice([*b"0\n"; 32].as_flattened());
            if out.len() >= end {
                return out.truncate(end);
            }
        }
    }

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
    reason: Option<&'static str>,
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
    /// The winner comes with the reason.
    pub fn new(
        origin: Origin<'a>,
        size: Size,
        verdict: &Verdict,
        won: Option<(Win, &'static str)>,
    ) -> Row<'a> {
        let (winner, reason) = won.unzip();
        Row {
            file: origin.name,
            board: origin.first_board,
            size: size.get(),
            rule: verdict.rule().name(),
            winner: winner.map(|win| win.color).map(Color::name),
            row: winner.map(|win| win.anchor.row + 1),
            col: winner.map(|win| win.anchor.col + 1),
            reason,
            conflict: verdict.decision().is_conflict(),
            lines: verdict.lines().iter().map(Run::from).collect(),
        }
    }

    pub fn write_csv(&self, out: &mut Vec<u8>) {
        let Row { board, size, rule, conflict, .. } = self;
        let number =
            |number: Option<u8>| number.map(|number| number.to_string()).unwrap_or_default();
        let (file, winner) = (csv::text(self.file), self.winner.unwrap_or_default());
        let start = [
            file.into(),
            board.to_string(),
            size.to_string(),
            rule.to_string(),
            winner.into(),
            number(self.row),
            number(self.col),
            conflict.to_string(),
        ];
        let cells = |Run { color, row, col, direction, length, wins }: &Run| {
            [
                color.to_string(),
                row.to_string(),
                col.to_string(),
                direction.to_string(),
                length.to_string(),
                wins.to_string(),
            ]
        };
        for run in self.lines.iter().map(cells).chain(self.lines.is_empty().then(Default::default))
        {
            csv::row(start.iter().chain(&run), out);
        }
    }
}
