mod args;
mod picture;
mod subject;

use std::io::Write;

use anyhow::{Context, Result, bail};
use omok::{Game, Labels, Point, Size};
use omok_explain::Position;

use crate::{
    input::found,
    options::check_solvable,
    output::{self, terminal},
    status::Status,
};
pub use args::Args;
use subject::Subject;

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
    if args.solve || args.defences {
        check_solvable(position.rule(), language)?;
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
