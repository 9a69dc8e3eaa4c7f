//! `omok fouls`: the forbidden points of each board.

use anyhow::Result;
use omok::{Board, Color, Labels, Point, Rule, Ruling};
use omok_formats::boards::Batch;
use serde::Serialize;

use crate::{
    input::boards::{self, Boards, Final, Origin, Task},
    options::{Naming, color_parser, one_of},
    output::{self, terminal},
    status::Status,
    words::{games::label, input as words},
};

/// Print the forbidden points of each board
///
/// Prints one line for each board, with points such as h8 from the top row down, or - if there are
/// none. It reads the same boards and games as `omok judge`. To learn why a point is forbidden, use
/// `omok explain`.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The rule that decides which moves are forbidden [default: a game's own rule, or else renju]
    #[arg(long, value_parser = one_of::<Rule>(rules_with_fouls()))]
    rule: Option<Rule>,

    /// Whose moves to judge
    #[arg(long, default_value_t = Color::Black, value_parser = color_parser())]
    color: Color,

    /// How to name the points
    #[arg(long, value_enum)]
    labels: Option<Naming>,

    /// How to print the points
    #[arg(long, value_enum, default_value_t = Format::Plain)]
    format: Format,

    #[command(flatten)]
    boards: Boards,
}

fn rules_with_fouls() -> impl Iterator<Item = &'static str> {
    Rule::ALL.iter().filter(|rule| rule.has_fouls()).map(|rule| rule.name())
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Format {
    /// The points, separated by spaces
    Plain,
    /// One object for each board, with the kind of each foul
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
    let mut last_warned = None;
    boards::run(args, &args.boards, |name, rule_without_fouls| {
        if let Some(rule) = rule_without_fouls.filter(|_| last_warned.as_deref() != Some(name)) {
            terminal::warn(format_args!(
                "{}: {}",
                label(name),
                words::no_fouls(rule, args.boards.lang.language())
            ));
            last_warned = Some(name.to_owned());
        }
    })
}

impl Args {
    fn write(
        &self,
        board: &Board,
        rule: Rule,
        labels: &Labels,
        origin: Origin<'_>,
        out: &mut Vec<u8>,
    ) {
        let name = |point: Point| labels.name(point);
        let describe = |point: Point| {
            let Ok(Ruling::Forbidden(foul)) = board.ruling(rule, self.color, point) else {
                return None;
            };
            Some(Forbidden {
                point: name(point),
                row: point.row + 1,
                col: point.col + 1,
                foul: foul.name(),
            })
        };
        let points = board.forbidden(rule, self.color).iter();
        match self.format {
            Format::Plain => {
                let names = Vec::from_iter(points.map(name)).join(" ");
                out.extend(if names.is_empty() { "-" } else { &names }.as_bytes());
                out.push(b'\n');
            }
            Format::Json => {
                let row = Row {
                    file: origin.name,
                    board: origin.first_board,
                    size: board.size().get(),
                    rule: rule.name(),
                    color: self.color.name(),
                    forbidden: points.filter_map(describe).collect(),
                };
                output::json_line(&row, out);
            }
        }
    }
}

impl Task for Args {
    /// A game's own rule, if it forbids nothing.
    type Notes = Option<Rule>;

    fn rules(&self) -> (Option<Rule>, Rule) {
        (self.rule, Rule::Renju)
    }

    fn boards(&self, batch: &Batch, origin: Origin<'_>, out: &mut Vec<u8>) -> Self::Notes {
        let labels = self.labels.unwrap_or_default().labels(batch.labels(), batch.size());
        for (first_board, board) in (origin.first_board..).zip(batch.boards()) {
            self.write(
                &board,
                self.rule.unwrap_or(Rule::Renju),
                &labels,
                Origin { first_board, ..origin },
                out,
            );
        }
        None
    }

    fn game(
        &self,
        Final { board, rule, .. }: &Final,
        origin: Origin<'_>,
        out: &mut Vec<u8>,
    ) -> Self::Notes {
        self.write(board, *rule, &Labels::notation(board.size()), origin, out);
        Some(*rule).filter(|rule| !rule.has_fouls())
    }
}
