//! `omok fouls`: the forbidden points of each board.

use anyhow::Result;
use omok::{Board, Color, Labels, Language, Point, Rule, Ruling};
use omok_formats::boards::Batch;
use serde::Serialize;

use crate::{
    files,
    options::{Naming, color_parser, one_of},
    status::Status,
    stream::{self, Boards, Origin, Task},
    terminal,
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

/// Why the output may not mean what its reader expects. Each is said once a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Caution {
    OtherLabels,
    NoFouls(Rule),
}

impl Caution {
    fn message(self, language: Language) -> String {
        match (self, language) {
            (Caution::OtherLabels, _) => Naming::caution(language),
            (Caution::NoFouls(rule), Language::Korean) => format!(
                "이 대국의 규칙({rule})에는 금수가 없습니다. 다른 규칙은 --rule 옵션으로 고르세요"
            ),
            (Caution::NoFouls(rule), _) => {
                format!("the game's own rule, {rule}, forbids nothing; --rule chooses another")
            }
        }
    }
}

pub fn run(args: &Args) -> Result<Status> {
    let mut last_said: Option<(String, Caution)> = None;
    stream::run(args, &args.boards, |name, caution| {
        let is_new = |caution: &Caution| {
            last_said.as_ref().is_none_or(|(file, said)| file != name || said != caution)
        };
        if let Some(caution) = caution.filter(is_new) {
            let message = caution.message(args.boards.lang.language());
            terminal::warn(format_args!("{}: {message}", files::label(name)));
            last_said = Some((name.to_owned(), caution));
        }
    })
}

impl Args {
    fn write(
        &self,
        board: &Board,
        rule: Rule,
        labels: Option<&Labels>,
        origin: Origin<'_>,
        out: &mut Vec<u8>,
    ) {
        let name = |point: Point| match labels.filter(|_| self.labels == Some(Naming::Own)) {
            Some(labels) => labels.name(point),
            None => point.notation(board.size()).to_string(),
        };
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
                stream::write_json_line(&row, out);
            }
        }
    }

    fn caution(&self, rule: Rule, labels: Option<Labels>) -> Option<Caution> {
        if !rule.has_fouls() {
            return Some(Caution::NoFouls(rule));
        }
        let differ = labels.is_some_and(|labels| labels != Labels::notation(labels.size()));
        (differ && self.labels.is_none()).then_some(Caution::OtherLabels)
    }
}

impl Task for Args {
    type Notes = Option<Caution>;

    fn rule(&self, own: Option<Rule>) -> Rule {
        self.rule.or(own).unwrap_or(Rule::Renju)
    }

    fn process(&self, batch: &Batch, origin: Origin<'_>, out: &mut Vec<u8>) -> Self::Notes {
        let (rule, labels) = (self.rule(None), batch.labels());
        for (first_board, board) in (origin.first_board..).zip(batch.boards()) {
            self.write(&board, rule, labels.as_ref(), Origin { first_board, ..origin }, out);
        }
        self.caution(rule, labels)
    }

    fn process_one(
        &self,
        board: &Board,
        rule: Rule,
        labels: Option<Labels>,
        origin: Origin<'_>,
        out: &mut Vec<u8>,
    ) -> Self::Notes {
        self.write(board, rule, labels.as_ref(), origin, out);
        self.caution(rule, labels)
    }
}
