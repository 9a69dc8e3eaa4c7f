use std::{num::NonZero, path::PathBuf};

use omok::{Color, Rule};

use crate::{
    options::{self, Lang, Naming, Reading, Search, Threads},
    output::Force,
};

/// Prove a forced win for the side to move
///
/// Reads whatever `omok explain` reads, and answers for every board and every game's last position.
/// The answer is a win with its line, or none after an exhaustive search, or unknown when the nodes
/// have run out. It never depends on the machine or the threads, and no move is ever a guess.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  omok solve --rule renju f8j6g8k5h9l4h10a1m3
  omok solve --mode vcf --shortest --format json puzzles.txt
  omok solve --move 24 -o proof.sgf game.sgf
  omok solve --check proof.sgf")]
pub struct Args {
    /// Files with boards, game records or lists of moves, or the moves themselves, such as h8i9j10
    /// [default: standard input]
    #[arg(value_name = "FILE")]
    pub(super) inputs: Vec<PathBuf>,
    /// The rule to play by [default: the record's own, or else standard]
    #[arg(long, value_parser = options::engine_rule_parser())]
    pub(super) rule: Option<Rule>,
    #[command(flatten)]
    pub(super) search: Search,
    /// Also list every move that stops the opponent's win by fours. The picture of a single position
    /// has them anyway
    #[arg(long, alias = "defenses", conflicts_with = "attacker")]
    pub(super) defences: bool,
    /// Look for a win of this colour, even if the other one is to move [default: the side to move]
    #[arg(long, value_name = "COLOR", value_parser = options::color_parser())]
    pub(super) attacker: Option<Color>,
    /// The side to move [default: a game's own. On a board, White if Black has more stones]
    #[arg(long, value_name = "COLOR", value_parser = options::color_parser())]
    pub(super) turn: Option<Color>,
    /// Solve only this game or board of each argument, counted from 1
    #[arg(long, visible_alias = "board", value_name = "N")]
    pub(super) game: Option<NonZero<usize>>,
    /// Solve each game as it stands after this move [default: the last]
    #[arg(long = "move", value_name = "M")]
    pub(super) moves: Option<usize>,
    /// Check the proof of each win, and save them all in this SGF file
    #[arg(short, long = "out", alias = "output", value_name = "OUT")]
    pub(super) output: Option<PathBuf>,
    #[command(flatten)]
    pub(super) force: Force,
    /// Search nothing, and check the proofs that were saved in the files. One that does not hold makes
    /// the exit code 1
    #[arg(long, conflicts_with_all = [
        "rule", "Search", "defences", "attacker", "turn", "game", "moves", "output", "labels"
    ])]
    pub(super) check: bool,
    /// How to name the points
    #[arg(long, value_enum)]
    pub(super) labels: Option<Naming>,
    /// What to print
    #[arg(long, value_enum, default_value_t = Format::Plain)]
    pub(super) format: Format,
    #[command(flatten)]
    pub(super) lang: Lang,
    #[command(flatten)]
    pub(super) reading: Reading,
    #[command(flatten)]
    pub(super) threads: Threads,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// A picture and words for a single position, or else one line for each
    Plain,
    /// One object for each position
    Json,
}
