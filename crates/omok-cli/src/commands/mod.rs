//! One module for each command.

mod audit;
mod convert;
mod engines;
mod explain;
mod fouls;
mod generate;
mod grade;
mod judge;
mod manual;
mod solve;

use std::env;

use clap::{CommandFactory, Parser, Subcommand};

use crate::{status::Status, words::engines::with_flags};

/// The referee for five-in-a-row (Omok, Gomoku, Renju, Caro): who won, where, and why.
#[derive(Debug, Parser)]
#[command(name = "omok", bin_name = "omok", version, max_term_width = 100)]
#[command(
    after_help = "Exit codes: 0 if all is well, 1 if the command found a problem such as a wrong solution or an illegal game, and 2 for bad input or usage."
)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    Judge(judge::Args),
    Fouls(fouls::Args),
    Explain(explain::Args),
    Solve(solve::Args),
    Grade(grade::Args),
    Gen(generate::Args),
    Audit(audit::Args),
    Convert(convert::Args),
    Match(Box<engines::contest::Args>),
    CheckEngine(engines::check::Args),
    Rate(engines::rate::Args),
    Completions(manual::CompletionsArgs),
    Man(manual::ManArgs),
}

impl Cli {
    /// Reads the arguments, or exits with help or a usage error.
    pub fn from_env() -> Cli {
        let all = Vec::from_iter(env::args_os());
        #[cfg(windows)]
        let all = crate::windows::expand_wildcards(all);
        // Building the parser takes a good part of a run on one board, and files alone need none.
        if let [_, command, files @ ..] = &all[..]
            && command == "judge"
            && files.iter().all(|file| !matches!(file.as_encoded_bytes(), [] | [b'-', ..]))
        {
            let mut args = judge::Args::default();
            args.boards.files.extend(files.iter().map(Into::into));
            return Cli { command: Command::Judge(args) };
        }
        Cli::try_parse_from(all).unwrap_or_else(|error| {
            #[cfg(windows)]
            crate::windows::wait_in_own_window(&error);
            error.exit()
        })
    }

    pub fn run(self) -> anyhow::Result<Status> {
        match self.command {
            Command::Judge(args) => judge::run(&args),
            Command::Fouls(args) => fouls::run(&args),
            Command::Explain(args) => explain::run(&args),
            Command::Solve(args) => solve::run(&args),
            Command::Grade(args) => grade::run(&args),
            Command::Gen(args) => generate::run(&args),
            Command::Audit(args) => audit::run(&args),
            Command::Convert(args) => convert::run(&args),
            Command::Match(args) => engines::contest::run(&args).map_err(with_flags),
            Command::CheckEngine(args) => engines::check::run(&args).map_err(with_flags),
            Command::Rate(args) => engines::rate::run(&args).map_err(with_flags),
            Command::Completions(args) => manual::completions(&args, Cli::command()),
            Command::Man(args) => manual::man(&args, Cli::command()),
        }
    }
}

#[test]
fn judge_has_the_same_defaults_with_and_without_the_parser() {
    let unparsed = Cli { command: Command::Judge(judge::Args::default()) };
    assert_eq!(format!("{:?}", Cli::parse_from(["omok", "judge"])), format!("{unparsed:?}"));
}
