//! `omok solve`: a forced win in each position.

mod answer;
mod check;
mod questions;

use std::{io::Write, num::NonZero, ops::ControlFlow, path::PathBuf};

use anyhow::{Context, Result, ensure};
use omok::{Color, Language, Rule, solve::Solver};
use omok_formats::records::{self, Origin, OutputFormat};

use crate::{
    input::found,
    options::{self, Lang, Naming, Reading, Search, Threads},
    output::{self, Force, Target, terminal},
    status::Status,
    words::solve as words,
};
use answer::Answer;
use questions::{Job, Question};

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
    inputs: Vec<PathBuf>,
    /// The rule to play by [default: the record's own, or else standard]
    #[arg(long, value_parser = options::rule_parser())]
    rule: Option<Rule>,
    #[command(flatten)]
    search: Search,
    /// Also list every move that stops the opponent's win by fours. The picture of a single position
    /// has them anyway
    #[arg(long, alias = "defenses", conflicts_with = "attacker")]
    defences: bool,
    /// Look for a win of this colour, even if the other one is to move [default: the side to move]
    #[arg(long, value_name = "COLOR", value_parser = options::color_parser())]
    attacker: Option<Color>,
    /// The side to move [default: a game's own. On a board, White if Black has more stones]
    #[arg(long, value_name = "COLOR", value_parser = options::color_parser())]
    turn: Option<Color>,
    /// Solve only this game or board of each argument, counted from 1
    #[arg(long, visible_alias = "board", value_name = "N")]
    game: Option<NonZero<usize>>,
    /// Solve each game as it stands after this move [default: the last]
    #[arg(long = "move", value_name = "M")]
    moves: Option<usize>,
    /// Check the proof of each win, and save them all in this SGF file
    #[arg(short, long = "out", alias = "output", value_name = "OUT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// Search nothing, and check the proofs that were saved in the files. One that does not hold makes
    /// the exit code 1
    #[arg(long, conflicts_with_all = [
        "rule", "Search", "defences", "attacker", "turn", "game", "moves", "output", "labels"
    ])]
    check: bool,
    /// How to name the points
    #[arg(long, value_enum)]
    labels: Option<Naming>,
    /// What to print
    #[arg(long, value_enum, default_value_t = Format::Plain)]
    format: Format,
    #[command(flatten)]
    lang: Lang,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// A picture and words for a single position, or else one line for each
    Plain,
    /// One object for each position
    Json,
}

/// What became of one job.
#[derive(Default)]
struct Done {
    warnings: Vec<String>,
    error: Option<String>,
    text: Vec<u8>,
    /// In SGF.
    proof: Option<String>,
}

pub fn run(args: &Args) -> Result<Status> {
    let language = args.lang.language();
    if args.check {
        return check::run(args, language);
    }
    let Some(path) = &args.output else { return solve_all(args, language, &mut |_| Ok(())) };
    ensure!(path.as_os_str() != "-", "the answers go to standard output, so -o needs a file");

    let target = Target::claim(
        path,
        args.force,
        found::paths(&args.inputs, args.reading.options(args.rule)),
    )?;
    let (mut status, mut is_empty) = (Status::Done, false);
    let saved = target.write(|out| {
        let mut proofs = 0;
        status = solve_all(args, language, &mut |proof| {
            proofs += 1;
            out.write_all(proof.as_bytes())
                .with_context(|| format!("cannot write {}", path.display()))
        })?;
        // Failing keeps whatever the file held before.
        is_empty = proofs == 0;
        ensure!(!is_empty, words::nothing_saved(path, language));
        Ok(())
    });
    match saved {
        Err(why) if is_empty => terminal::warn(why),
        saved => saved?,
    }
    Ok(status)
}

/// Prints each answer whole, as soon as it is due, so that Ctrl-C loses none that was finished.
fn solve_all(
    args: &Args,
    language: Language,
    save: &mut dyn FnMut(&str) -> Result<()>,
) -> Result<Status> {
    let has_color = output::wants_color();
    let work = |solver: &mut Option<Solver>, Job { warnings, question }| {
        let solver = solver.get_or_insert_with(|| args.search.solver());
        let done =
            question.and_then(|question| solve(&question, solver, args, language, has_color));
        let done = done
            .unwrap_or_else(|error| Done { error: Some(format!("{error:#}")), ..Done::default() });
        Done { warnings, ..done }
    };
    let mut status = Status::Done;
    let mut deliver = |done: Done| {
        done.warnings.into_iter().for_each(terminal::warn);
        if let Some(error) = done.error {
            terminal::error(error);
            status = Status::Trouble;
        }
        output::stdout().write_all(&done.text)?;
        done.proof.map_or(Ok(()), |proof| save(&proof))
    };
    let jobs = questions::read(args, language);
    let end = output::in_order(args.threads.count(), jobs, work, |done| {
        let delivered = deliver(done);
        // The proofs are still wanted when the reader of the answers has gone.
        let is_over = delivered.is_err() || output::is_closed() && args.output.is_none();
        if is_over { ControlFlow::Break(delivered) } else { ControlFlow::Continue(()) }
    });
    end.break_value().unwrap_or(Ok(())).map(|()| status)
}

fn solve(
    question: &Question,
    solver: &mut Solver,
    args: &Args,
    language: Language,
    has_color: bool,
) -> Result<Done> {
    let game = &question.game;
    let solution = solver.solve_for(game, args.attacker.unwrap_or(game.turn()));
    let is_drawn = question.is_alone && args.format == Format::Plain;
    let wants_defences =
        args.defences || is_drawn && solution.win().is_none() && solution.attacker() == game.turn();
    let defences = wants_defences.then(|| solver.defences(game));

    let mut done = Done::default();
    if let Some(win) = solution.win().filter(|_| args.output.is_some()) {
        win.proof().check().context("the proof does not hold, which is a fault in omok")?;
        let record = win.proof().to_record();
        done.proof = Some(records::write(&record, OutputFormat::Sgf, Origin::default()).text);
    }
    let answer = Answer { question, solution, defences, language };
    match args.format {
        Format::Json => answer.json(&mut done.text),
        Format::Plain if is_drawn => answer.picture(args.defences, has_color, &mut done.text)?,
        Format::Plain => answer.line(&mut done.text)?,
    }
    Ok(done)
}
