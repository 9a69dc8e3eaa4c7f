//! `omok solve`: a forced win in each position.

mod answer;
mod args;
mod check;
mod questions;

use std::{io::Write, ops::ControlFlow};

use anyhow::{Context, Result, ensure};
use omok::{Language, solve::Solver};
use omok_formats::records::{self, Origin, OutputFormat};

use crate::{
    input::found,
    options::check_solvable,
    output::{self, Target, terminal},
    status::Status,
    words::solve as words,
};
use answer::Answer;
pub use args::Args;
use args::Format;
use questions::{Job, Question};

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
    check_solvable(game.rule(), language)?;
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
