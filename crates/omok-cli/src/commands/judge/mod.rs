//! `omok judge`: the winner of each board.

mod row;

use std::io::Write;

use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use omok::{Board, Conflict, ConflictPolicy, Decision, Language, Reason, Rule, Win};
use omok_formats::boards::{Batch, Stripes};

use self::row::{Answers, Row};
use crate::{
    input::boards::{self, Boards, Final, Origin, Task},
    options::rule_parser,
    output::{self, terminal},
    status::Status,
    words::{games::label, input as words},
};

/// Print the winner of each board
///
/// Prints 1 (black) or 2 (white) and, on the next line, the row and column of the winning line's
/// left-most stone (its top one if it is vertical), counted from 1 at the top left. Prints 0 if
/// nobody has won. This is the output of Baekjoon problem 2615.
///
/// A board may be from 5x5 to 26x26, and written as digits (0 empty, 1 black, 2 white), CSV, an
/// array literal or a diagram. A file may hold many boards, and may start with their number. A line
/// may be up to 1 MiB long. A game, as moves or as a record, gets its result: if it is lost by a
/// forbidden move, that move's row and column are printed.
#[derive(Debug, Default, clap::Args)]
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
    pub boards: Boards,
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// The output of Baekjoon problem 2615
    #[default]
    Plain,
    /// One object for each board, with every line that is long enough to win
    Json,
    /// One row for each line that is long enough to win, or for a board that has none
    Csv,
}

pub fn run(args: &Args) -> Result<Status> {
    if args.format == Format::Csv {
        writeln!(output::stdout(), "{}", row::CSV_HEADER)?;
    }
    let mut conflicts = Conflicts {
        policy: args.conflict,
        language: args.boards.lang.language(),
        count: 0,
        first: None,
    };
    let judge = Judge { args, answers: Answers::default() };
    let status = boards::run(&judge, &args.boards, |name, found| conflicts.add(name, &found))?;
    // The boards that were not read may have conflicts.
    let is_unfinished =
        output::is_closed() && args.conflict == ConflictPolicy::Error && conflicts.count == 0;
    Ok(if is_unfinished { Status::Trouble } else { status.max(conflicts.summarize()) })
}

struct Judge<'a> {
    args: &'a Args,
    answers: Answers,
}

impl Task for Judge<'_> {
    /// The boards that have a conflict, by number.
    type Notes = Vec<(u64, Conflict)>;

    fn rules(&self) -> (Option<Rule>, Rule) {
        (self.args.rule, Rule::default())
    }

    fn boards(&self, batch: &Batch, origin: Origin<'_>, out: &mut Vec<u8>) -> Self::Notes {
        let (rule, mut conflicts) = (self.args.rule.unwrap_or_default(), Vec::new());
        if self.args.format == Format::Plain {
            let mut decisions = Vec::new();
            omok::judge_batch(batch.cells(), batch.size(), rule, &mut decisions)
                .expect("a batch holds valid boards");
            conflicts = self.answer(&decisions, origin, out);
        } else {
            for (first_board, board) in (origin.first_board..).zip(batch.boards()) {
                conflicts.extend(self.board(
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

    fn text(
        &self,
        stripes: &Stripes,
        text: &[u8],
        origin: Origin<'_>,
        out: &mut Vec<u8>,
    ) -> Option<(usize, Self::Notes)> {
        let rule = (self.args.format == Format::Plain).then(|| self.args.rule.unwrap_or_default());
        let decisions = stripes.judge(text, rule?)?;
        Some((decisions.len(), self.answer(&decisions, origin, out)))
    }

    fn game(&self, game: &Final, origin: Origin<'_>, out: &mut Vec<u8>) -> Self::Notes {
        let foul = game.ending.filter(|(outcome, _)| matches!(outcome.reason(), Reason::Foul(_)));
        let won_by_foul =
            foul.and_then(|(outcome, anchor)| Some(Win { color: outcome.winner()?, anchor }));
        self.board(&game.board, game.rule, won_by_foul, origin, out)
    }
}

impl Judge<'_> {
    fn answer(
        &self,
        decisions: &[Decision],
        origin: Origin<'_>,
        out: &mut Vec<u8>,
    ) -> Vec<(u64, Conflict)> {
        let (mut conflicts, mut done) = (Vec::new(), 0);
        // Most boards have no winner, and a branch on each would often be mispredicted.
        let mut decided = vec![0; decisions.len() + 1];
        let mut count = 0;
        for (index, decision) in decisions.iter().enumerate() {
            decided[count] = index;
            count += usize::from(!matches!(decision, Decision::NoWinner));
        }
        out.reserve(decisions.len() * Answers::LONGEST);
        for &index in &decided[..count] {
            Answers::write_none(index - done, out);
            let number = origin.first_board + index as u64;
            self.answers.write(self.settle(number, decisions[index], &mut conflicts), out);
            done = index + 1;
        }
        Answers::write_none(decisions.len() - done, out);
        conflicts
    }

    fn board(
        &self,
        board: &Board,
        rule: Rule,
        won_by_foul: Option<Win>,
        origin: Origin<'_>,
        out: &mut Vec<u8>,
    ) -> Vec<(u64, Conflict)> {
        let (verdict, mut conflicts) = (board.judge(rule), Vec::new());
        let winner = won_by_foul
            .or_else(|| self.settle(origin.first_board, verdict.decision(), &mut conflicts));
        let reason = if won_by_foul.is_some() { "foul" } else { "five" };
        let row = || Row::new(origin, board.size(), &verdict, winner.map(|win| (win, reason)));
        match self.args.format {
            Format::Plain => self.answers.write(winner, out),
            Format::Json => output::json_line(&row(), out),
            Format::Csv => row().write_csv(out),
        }
        conflicts
    }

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
    count: u64,
    /// The file and the number of the first board that has one.
    first: Option<(String, u64)>,
}

impl Conflicts {
    fn add(&mut self, name: &str, found: &[(u64, Conflict)]) {
        let file = label(name);
        self.count += found.len() as u64;
        if let (None, Some((board, _))) = (&self.first, found.first()) {
            self.first = Some((file.to_owned(), *board));
        }
        for (board, conflict) in found.iter().filter(|_| self.policy == ConflictPolicy::Error) {
            terminal::error(words::conflict(file, *board, conflict, self.language));
        }
    }

    fn summarize(self) -> Status {
        let Some((file, board)) = self.first else { return Status::Done };
        if self.policy == ConflictPolicy::Error {
            return Status::Finding;
        }
        terminal::warn(words::conflicts(
            self.count,
            &file,
            board,
            self.policy == ConflictPolicy::Count,
            self.language,
        ));
        Status::Done
    }
}
