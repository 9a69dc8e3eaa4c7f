//! `omok fouls`: the forbidden points of each board.

use anyhow::Result;
use omok::{Board, Color, Point, Rule, Ruling};
use omok_formats::boards::Batch;
use serde::Serialize;

use crate::{
    options::{color_parser, one_of},
    status::Status,
    stream::{self, Boards, Origin, Task},
};

/// Print the forbidden points of each board
///
/// Prints one line a board: the points in reading order, in the players' notation (h8), or - if
/// there is none. Boards are read as by `omok judge`, and `omok explain` says why a point is forbidden.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Which moves are forbidden
    #[arg(long, default_value_t = Rule::Renju, value_parser = one_of::<Rule>(rules_with_fouls()))]
    rule: Rule,

    /// Whose moves to judge
    #[arg(long, default_value_t = Color::Black, value_parser = color_parser())]
    color: Color,

    /// How to print the points
    #[arg(long, value_enum, default_value_t = Format::Plain)]
    format: Format,

    #[command(flatten)]
    boards: Boards,
}

fn rules_with_fouls() -> impl Iterator<Item = &'static str> {
    let has_fouls = |rule: &&Rule| Color::ALL.iter().any(|&color| rule.restricts(color));
    Rule::ALL.iter().filter(has_fouls).map(|rule| rule.name())
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Format {
    /// The points, separated by spaces
    Plain,
    /// One object a board, with the kind of each foul
    Json,
}

#[derive(Serialize)]
struct Row<'a> {
    file: &'a str,
    board: u64,
    size: u8,
    rule: &'static str,
    color: &'static str,
    forbidden: Vec<Forbidden>,
}

/// As in `omok judge`, the row and column count from 1 at the top left.
#[derive(Serialize)]
struct Forbidden {
    point: String,
    row: u8,
    col: u8,
    foul: &'static str,
}

pub fn run(args: &Args) -> Result<Status> {
    stream::run(args, &args.boards, |_, ()| {})
}

impl Args {
    fn describe(&self, board: &Board, point: Point) -> Option<Forbidden> {
        let Ok(Ruling::Forbidden(foul)) = board.ruling(self.rule, self.color, point) else {
            return None;
        };
        let name = point.notation(board.size()).to_string();
        Some(Forbidden { point: name, row: point.row + 1, col: point.col + 1, foul: foul.name() })
    }
}

impl Task for Args {
    type Notes = ();

    fn process(&self, batch: &Batch, origin: Origin<'_>, out: &mut Vec<u8>) {
        for (number, board) in (origin.first_board..).zip(batch.boards()) {
            let points = board.forbidden(self.rule, self.color).iter();
            match self.format {
                Format::Plain => {
                    let names = Vec::from_iter(
                        points.map(|point| point.notation(board.size()).to_string()),
                    )
                    .join(" ");
                    out.extend(if names.is_empty() { "-" } else { &names }.as_bytes());
                    out.push(b'\n');
                }
                Format::Json => {
                    let row = Row {
                        file: &origin.input.name,
                        board: number,
                        size: board.size().get(),
                        rule: self.rule.name(),
                        color: self.color.name(),
                        forbidden: points
                            .filter_map(|point| self.describe(&board, point))
                            .collect(),
                    };
                    stream::write_json_line(&row, out);
                }
            }
        }
    }
}
