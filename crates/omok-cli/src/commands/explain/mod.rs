mod picture;
mod subject;

use std::{io::Write, num::NonZero, path::PathBuf};

use anyhow::{Context, Result, bail};
use clap::{
    ArgGroup,
    builder::{PathBufValueParser, TypedValueParser},
};
use omok::{Color, Game, Labels, Point, Rule, Size};
use omok_explain::{Coordinates, Position};

use crate::{
    input::found,
    options::{self, Lang, Reading, Search},
    output::{self, terminal},
    status::Status,
};
use picture::Picture;
use subject::Subject;

/// Draw a board or a game, and say in words who won or what is forbidden, and why
#[derive(Debug, clap::Args)]
#[command(group = ArgGroup::new("searching").args(["solve", "defences"]).conflicts_with("at"))]
#[command(mut_group("Search", |flags| flags.requires("searching")))]
pub struct Args {
    /// A file with a board, a game record or a list of moves, or the moves themselves, such as h8i9j10
    /// [default: standard input]
    #[arg(value_name = "FILE")]
    inputs: Vec<PathBuf>,
    /// The rule to judge by [default: the record's own, or else standard]
    #[arg(long, value_parser = options::rule_parser())]
    rule: Option<Rule>,
    /// Explain one point, given as h8 or as ROW,COLUMN. The board's own labels apply if it has any.
    /// Otherwise ROW and COLUMN count from 1 at the top left
    #[arg(long, value_name = "POINT")]
    at: Option<String>,
    /// The colour to explain that point for [default: each colour that would make something there]
    #[arg(long, requires = "at", value_parser = options::color_parser())]
    color: Option<Color>,
    /// Look for a forced win of the side to move, and draw its line as numbered stones
    #[arg(long)]
    solve: bool,
    /// Mark every move that stops the opponent's win by fours
    #[arg(long, alias = "defenses", conflicts_with = "mode")]
    defences: bool,
    #[command(flatten)]
    search: Search,
    /// The side to move in that search [default: a game's own. On a board, White if Black has more stones]
    #[arg(long, value_name = "COLOR", requires = "searching", value_parser = options::color_parser())]
    turn: Option<Color>,
    /// Which game or board of the file to show, counted from 1 [default: the first]
    #[arg(long, visible_alias = "board", value_name = "N")]
    game: Option<NonZero<usize>>,
    /// Show the game after this move [default: the last]
    #[arg(long = "move", value_name = "M")]
    moves: Option<usize>,
    #[command(flatten)]
    lang: Lang,
    /// Write the picture to an .svg or .png file, and print only the words
    #[arg(short, long = "out", alias = "output", value_name = "OUT", value_parser = PathBufValueParser::new().try_map(Picture::new))]
    output: Option<Picture>,
    /// How to name points [default: the board's own labels if it has any, row-col for other boards
    /// under a rule without forbidden moves, and otherwise notation]
    #[arg(long, value_name = "KIND")]
    #[arg(value_parser = options::one_of::<Coordinates>(Coordinates::ALL.iter().map(|kind| kind.name())))]
    coordinates: Option<Coordinates>,
    /// Leave the move numbers out
    #[arg(long)]
    no_numbers: bool,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(args: &Args) -> Result<Status> {
    let inputs = || found::paths(&args.inputs, args.reading.options(args.rule));
    let target = args.output.as_ref().map(|picture| picture.claim(inputs())).transpose()?;
    let language = args.lang.language();
    let Subject { mut position, labels, status } = subject::read(args, language)?;
    if let Some(turn) = args.turn {
        let game = position.game()?;
        if turn != game.turn() && game.outcome().is_none() {
            position =
                Position::from_game(&Game::from_position(game.rule(), game.board().clone(), turn)?);
        }
    }
    let (size, own) = (position.board().size(), labels.filter(|_| args.coordinates.is_none()));
    let at = args.at.as_deref().map(|text| point(text, size, own)).transpose()?;
    let chosen = args.coordinates.map(|coordinates| coordinates.labels(size));
    if let Some(labels) = chosen.or(at.map(|(_, labels)| labels)).or(own) {
        position = position.with_labels(labels);
    }
    let explanation = match at {
        Some((point, _)) => position.explain_at(point, args.color, language)?,
        None if args.solve => {
            let solution = args.search.solver().solve(&position.game()?);
            position.explain_solution(&solution, usize::MAX, language)
        }
        None if args.defences => {
            let defences = args.search.solver().defences(&position.game()?);
            position.explain_defences(&defences, language)
        }
        None => position.explain(language),
    };
    let mut diagram = explanation.diagram().clone();
    if args.no_numbers {
        diagram = diagram.without_numbers();
    }

    let mut out = output::stdout();
    match args.output.as_ref().zip(target) {
        Some((picture, target)) => picture.write(&target, &diagram)?,
        None => terminal::print_diagram(&diagram, language, output::wants_color(), &mut out)?,
    }
    for line in explanation.to_string().lines() {
        writeln!(out, "{}", terminal::harmless(line))?;
    }
    Ok(status)
}

/// The point of `--at`, and the labels that it was given in: the board's `own`, if they are of that kind.
fn point(text: &str, size: Size, own: Option<Labels>) -> Result<(Point, Labels)> {
    let is_pair = text.trim().contains([',', ' ']);
    let own = own.filter(|own| own.is_lettered() != is_pair && *own != Labels::notation(size));
    if own.is_none() && !is_pair {
        let name = text.trim().trim_start_matches('(').trim_end_matches(')');
        return Ok((Point::from_notation(name, size).context("--at")?, Labels::notation(size)));
    }
    let labels = own.unwrap_or_else(|| Labels::row_col(size));
    let [first, last] = [0, size.get() - 1].map(|index| labels.name(Point::new(index, index)));
    match labels.find(text) {
        Some(point) => Ok((point, labels)),
        None if own.is_some() => {
            bail!("--at: {text:?} is not among the board's own labels, {first} to {last}")
        }
        None => bail!("--at: {text:?} is not a row and a column from 1 to {size}"),
    }
}
