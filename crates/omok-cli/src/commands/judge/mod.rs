//! `omok judge`: the winner of each board.

mod output;

use std::io::{self, Write};

use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use omok::{Board, Conflict, ConflictPolicy, Decision, Labels, Language, Rule, Win};
use omok_formats::boards::Batch;

use self::output::{Answers, Row};
use crate::{
    files,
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
/// A board may be from 5x5 to 26x26, and written as digits (0 empty, 1 black, 2 white), CSV, an
/// array literal or a diagram. A file may hold many boards, and may start with their number. A line
/// may be up to 1 MiB long. If you give a game, as moves or as a record, its final position is judged.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The rule that decides which lines win [default: a game's own rule, or else standard]
    #[arg(long, value_parser = rule_parser())]
    rule: Option<Rule>,

    /// What to do when both colours have a winning line
    #[arg(long, default_value = "count", value_parser = policy_parser())]
    conflict: ConflictPolicy,

    /// How to print the verdicts
    #[arg(long, value_enum, default_value_t = Format::Plain)]
    format: Format,

    #[command(flatten)]
    boards: Boards,
}

fn policy_parser() -> impl TypedValueParser<Value = ConflictPolicy> {
    let value = |policy: &ConflictPolicy| {
        PossibleValue::new(policy.name()).help(match policy {
            ConflictPolicy::Count => "The colour with more winning lines wins; a tie has no winner",
            ConflictPolicy::First => "The line that starts first in reading order wins",
            ConflictPolicy::Error => "Name the board, give it no winner, and exit with 1",
        })
    };
    PossibleValuesParser::new(ConflictPolicy::ALL.iter().map(value))
        .try_map(|name| name.parse::<ConflictPolicy>())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// The output of Baekjoon problem 2615
    Plain,
    /// One object for each board, with every line of five or more stones
    Json,
    /// One row for each line of five or more stones, or for a board that has none
    Csv,
}

pub fn run(args: &Args) -> Result<Status> {
    if args.format == Format::Csv {
        writeln!(io::stdout(), "{}", output::CSV_HEADER)?;
    }
    let mut conflicts = Conflicts {
        policy: args.conflict,
        language: args.boards.lang.language(),
        count: 0,
        first: None,
    };
    let judge = Judge { args, answers: Answers::default() };
    let status = stream::run(&judge, &args.boards, |name, found| conflicts.add(name, &found))?;
    Ok(status.max(conflicts.summarize()))
}

struct Judge<'a> {
    args: &'a Args,
    answers: Answers,
}

impl Task for Judge<'_> {
    /// The boards that have a conflict, by number.
    type Notes = Vec<(u64, Conflict)>;

    fn rule(&self, own: Option<Rule>) -> Rule {
        self.args.rule.or(own).unwrap_or_default()
    }

    fn process(&self, batch: &Batch, origin: Origin<'_>, out: &mut Vec<u8>) -> Self::Notes {
        let (rule, mut conflicts) = (self.rule(None), Vec::new());
        if self.args.format == Format::Plain {
            let mut decisions = Vec::new();
            omok::judge_batch(batch.cells(), batch.size(), rule, &mut decisions)
                .expect("a batch holds valid boards");
            out.reserve(decisions.len() * Answers::LONGEST);
            for (number, decision) in (origin.first_board..).zip(decisions) {
                self.answers.write(self.settle(number, decision, &mut conflicts), out);
            }
        } else {
            for (first_board, board) in (origin.first_board..).zip(batch.boards()) {
                conflicts.extend(self.process_one(
                    &board,
                    rule,
                    None,
                    Origin { first_board, ..origin },
                    out,
                ));
            }
        }
        conflicts
    }

    fn process_one(
        &self,
        board: &Board,
        rule: Rule,
        _: Option<Labels>,
        origin: Origin<'_>,
        out: &mut Vec<u8>,
    ) -> Self::Notes {
        let (verdict, mut conflicts) = (board.judge(rule), Vec::new());
        let winner = self.settle(origin.first_board, verdict.decision(), &mut conflicts);
        let row = || Row::new(origin.name, origin.first_board, board.size(), &verdict, winner);
        match self.args.format {
            Format::Plain => self.answers.write(winner, out),
            Format::Json => stream::write_json_line(&row(), out),
            Format::Csv => row().write_csv(out),
        }
        conflicts
    }
}

impl Judge<'_> {
    #[inline]
    fn settle(
        &self,
        board: u64,
        decision: Decision,
        conflicts: &mut Vec<(u64, Conflict)>,
    ) -> Option<Win> {
        if let Decision::Conflict(found) = decision {
            conflicts.push((board, found));
        }
        decision.settle(self.args.conflict)
    }
}

/// The conflicts of a whole run.
struct Conflicts {
    policy: ConflictPolicy,
    language: Language,
    count: usize,
    /// The file and the number of the first board that has one.
    first: Option<(String, u64)>,
}

impl Conflicts {
    fn add(&mut self, name: &str, found: &[(u64, Conflict)]) {
        let file = files::label(name);
        self.count += found.len();
        if let (None, Some((board, _))) = (&self.first, found.first()) {
            self.first = Some((file.to_owned(), *board));
        }
        for (board, conflict) in found.iter().filter(|_| self.policy == ConflictPolicy::Error) {
            terminal::error(match self.language {
                Language::Korean => {
                    format!("{file}: {board}번째 바둑판: 흑과 백 모두 이기는 줄이 있습니다")
                }
                Language::English => format!("{file}: board {board}: conflict: {conflict}"),
            });
        }
    }

    fn summarize(self) -> Status {
        let Some((file, board)) = self.first else { return Status::Done };
        let (english, korean) = match self.policy {
            ConflictPolicy::Error => return Status::Finding,
            ConflictPolicy::Count => (
                "; the colour with more of them wins, and a tie prints 0",
                ". 줄이 더 많은 쪽이 이기고, 같으면 0을 출력합니다",
            ),
            ConflictPolicy::First => {
                ("; the first in reading order wins", ". 읽는 순서로 먼저 나오는 줄이 이깁니다")
            }
        };
        terminal::warn(match (self.language, self.count) {
            (Language::Korean, count) => format!(
                "흑과 백 모두 이기는 줄이 있는 바둑판이 {count}개입니다(처음: {file}의 {board}번째){korean}(--conflict 참고)"
            ),
            (_, 1) => format!(
                "both colours have a winning line on 1 board (board {board} of {file}){english} (see --conflict)"
            ),
            (_, count) => format!(
                "both colours have a winning line on {count} boards (first: board {board} of {file}){english} (see --conflict)"
            ),
        });
        Status::Done
    }
}
