//! `omok judge`: the winner of each board.

mod output;

use std::io::{self, Write};

use anyhow::Result;
use omok::{Conflict, ConflictPolicy, Decision, Rule, Win};
use omok_formats::boards::Batch;

use self::output::{Answers, Row};
use crate::{
    files::Input,
    options::rule_parser,
    status::Status,
    stream::{self, Boards, Origin, Task},
    terminal,
};

/// Print the winner of each board
///
/// Prints 1 (black) or 2 (white) and, on the next line, the row and column of the winning line's
/// left-most stone (its top one if it is vertical), counted from 1 at the top left. Prints 0 if
/// nobody has won. This is the output of Baekjoon problem 2615.
///
/// Boards are 5x5 to 26x26: digits (0 empty, 1 black, 2 white), CSV, array literals or diagrams.
/// A file may hold many, with or without their count first. A line is at most 1 MiB.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Which lines win
    #[arg(long, default_value_t, value_parser = rule_parser())]
    rule: Rule,

    /// What to do when both colours have a winning line
    #[arg(long, value_enum, default_value_t = OnConflict::Count)]
    conflict: OnConflict,

    /// How to print the verdicts
    #[arg(long, value_enum, default_value_t = Format::Plain)]
    format: Format,

    #[command(flatten)]
    boards: Boards,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum OnConflict {
    /// The colour with more winning lines wins; a tie has no winner
    Count,
    /// The line that starts first in reading order wins
    First,
    /// Name the board, give it no winner, and exit with 1
    Error,
}

impl OnConflict {
    fn winner(self, decision: Decision) -> Option<Win> {
        match self {
            OnConflict::Count => decision.settle(ConflictPolicy::Count),
            OnConflict::First => decision.settle(ConflictPolicy::First),
            OnConflict::Error => decision.winner().filter(|_| !decision.is_conflict()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// The problem's output
    Plain,
    /// One object a board, with every run of five or more
    Json,
    /// One row for each run of five or more, or for a board with none
    Csv,
}

pub fn run(args: &Args) -> Result<Status> {
    if args.format == Format::Csv {
        writeln!(io::stdout(), "{}", output::CSV_HEADER)?;
    }
    let mut conflicts = Conflicts { policy: args.conflict, count: 0, first: None };
    let judge = Judge { args, answers: Answers::default() };
    let status = stream::run(&judge, &args.boards, |input, found| conflicts.add(input, &found))?;
    Ok(status.max(conflicts.summarize()))
}

struct Judge<'a> {
    args: &'a Args,
    answers: Answers,
}

impl Task for Judge<'_> {
    /// The boards that have a conflict, by number.
    type Notes = Vec<(u64, Conflict)>;

    fn process(&self, batch: &Batch, origin: Origin<'_>, out: &mut Vec<u8>) -> Self::Notes {
        let Args { rule, conflict, format, .. } = *self.args;
        let mut conflicts = Vec::new();
        let mut settle = |board: u64, decision: Decision| {
            if let Decision::Conflict(found) = decision {
                conflicts.push((board, found));
            }
            conflict.winner(decision)
        };
        if format == Format::Plain {
            let mut decisions = Vec::new();
            omok::judge_batch(batch.cells(), batch.size(), rule, &mut decisions)
                .expect("a batch holds valid boards");
            out.reserve(decisions.len() * Answers::LONGEST);
            for (number, decision) in (origin.first_board..).zip(decisions) {
                self.answers.write(settle(number, decision), out);
            }
        } else {
            for (number, board) in (origin.first_board..).zip(batch.boards()) {
                let verdict = board.judge(rule);
                let row = Row::new(
                    &origin.input.name,
                    number,
                    batch.size(),
                    &verdict,
                    settle(number, verdict.decision()),
                );
                if format == Format::Json {
                    stream::write_json_line(&row, out)
                } else {
                    row.write_csv(out)
                }
            }
        }
        conflicts
    }
}

/// The conflicts of a whole run.
struct Conflicts {
    policy: OnConflict,
    count: usize,
    first: Option<String>,
}

impl Conflicts {
    fn add(&mut self, input: &Input, found: &[(u64, Conflict)]) {
        self.count += found.len();
        if let (None, Some((board, _))) = (&self.first, found.first()) {
            self.first = Some(format!("board {board} of {}", input.label()));
        }
        if self.policy == OnConflict::Error {
            for (board, conflict) in found {
                terminal::error(format_args!(
                    "{}: board {board}: conflict: {conflict}",
                    input.label()
                ));
            }
        }
    }

    fn summarize(self) -> Status {
        let Some(first) = self.first else { return Status::Done };
        let settled = match self.policy {
            OnConflict::Count => "the colour with more of them wins, and a tie prints 0",
            OnConflict::First => "the first in reading order wins",
            OnConflict::Error => return Status::Finding,
        };
        let boards = match self.count {
            1 => format!("1 board ({first})"),
            count => format!("{count} boards (first: {first})"),
        };
        terminal::warn(format_args!(
            "both colours have a winning line on {boards}; {settled} (see --conflict)"
        ));
        Status::Done
    }
}
