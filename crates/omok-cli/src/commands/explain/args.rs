use std::{num::NonZero, path::PathBuf};

use clap::{
    ArgGroup,
    builder::{PathBufValueParser, TypedValueParser},
};
use omok::{Color, Rule};
use omok_explain::Coordinates;

use super::picture::Picture;
use crate::options::{self, Lang, Reading, Search};

/// Draw a board or a game, and say in words who won or what is forbidden, and why
#[derive(Debug, clap::Args)]
#[command(group = ArgGroup::new("searching").args(["solve", "defences"]).conflicts_with("at"))]
#[command(mut_group("Search", |flags| flags.requires("searching")))]
pub struct Args {
    /// A file with a board, a game record or a list of moves, or the moves themselves, such as h8i9j10
    /// [default: standard input]
    #[arg(value_name = "FILE")]
    pub(super) inputs: Vec<PathBuf>,
    /// The rule to judge by [default: the record's own, or else standard]
    #[arg(long, value_parser = options::rule_parser())]
    pub(super) rule: Option<Rule>,
    /// Explain one point, given as h8 or as ROW,COLUMN. The board's own labels apply if it has any.
    /// Otherwise ROW and COLUMN count from 1 at the top left
    #[arg(long, value_name = "POINT")]
    pub(super) at: Option<String>,
    /// The colour to explain that point for [default: each colour that would make something there]
    #[arg(long, requires = "at", value_parser = options::color_parser())]
    pub(super) color: Option<Color>,
    /// Look for a forced win of the side to move, and draw its line as numbered stones
    #[arg(long)]
    pub(super) solve: bool,
    /// Mark every move that stops the opponent's win by fours
    #[arg(long, alias = "defenses", conflicts_with = "mode")]
    pub(super) defences: bool,
    #[command(flatten)]
    pub(super) search: Search,
    /// The side to move in that search [default: a game's own. On a board, White if Black has more stones]
    #[arg(long, value_name = "COLOR", requires = "searching", value_parser = options::color_parser())]
    pub(super) turn: Option<Color>,
    /// Which game or board of the file to show, counted from 1 [default: the first]
    #[arg(long, visible_alias = "board", value_name = "N")]
    pub(super) game: Option<NonZero<usize>>,
    /// Show the game after this move [default: the last]
    #[arg(long = "move", value_name = "M")]
    pub(super) moves: Option<usize>,
    #[command(flatten)]
    pub(super) lang: Lang,
    /// Write the picture to an .svg or .png file, and print only the words
    #[arg(short, long = "out", alias = "output", value_name = "OUT", value_parser = PathBufValueParser::new().try_map(Picture::new))]
    pub(super) output: Option<Picture>,
    /// How to name points [default: the board's own labels if it has any, row-col for other boards
    /// under a rule without forbidden moves, and otherwise notation]
    #[arg(long, value_name = "KIND")]
    #[arg(value_parser = options::one_of::<Coordinates>(Coordinates::ALL.iter().map(|kind| kind.name())))]
    pub(super) coordinates: Option<Coordinates>,
    /// Leave the move numbers out
    #[arg(long)]
    pub(super) no_numbers: bool,
    #[command(flatten)]
    pub(super) reading: Reading,
}
