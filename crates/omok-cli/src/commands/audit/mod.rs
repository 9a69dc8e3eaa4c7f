mod output;
mod prove;

use std::{
    io::{self, Write},
    ops::ControlFlow,
    path::PathBuf,
};

use anyhow::Result;
use omok::{OpeningCheck, OpeningRule, Rule, solve::Solver};
use omok_explain::AuditReport;
use omok_formats::records::Entry;

use crate::{
    games::{self, Plan, words},
    options::{Lang, Reading, Threads, one_of, rule_parser},
    parallel,
    status::Status,
    terminal,
};
use output::Tally;

/// Replay game records, and check that they are legal and their results true
///
/// Reads SGF, psq, rec, RIF, PlayOK, bdt, RenLib, pos, move strings and JSON Lines, also in
/// folders, gzip and zip files. Each game is reported as confirmed, unverifiable (legal, but it
/// does not end on the board), contradicted (the recorded result is wrong), irregular (an illegal
/// move, or a move after the end) or unreadable. Any of the last three makes the exit code 1.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  omok audit tournament/
  omok audit --rule renju --format csv games.sgf.gz > audit.csv
  omok audit --rule renju --prove resigned.sgf")]
pub struct Args {
    /// Files and folders [default: standard input]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The rule to replay under [default: the record's own, or else standard]
    #[arg(long, value_parser = rule_parser())]
    rule: Option<Rule>,
    /// Also check the first moves against this opening rule. With `recorded`, use the opening rule
    /// that each game states
    #[arg(long, value_name = "NAME")]
    #[arg(value_parser = one_of::<OpeningCheck>(OpeningRule::ALL.iter().map(|rule| rule.name()).chain(["recorded"])))]
    opening: Option<OpeningCheck>,
    #[command(flatten)]
    proving: prove::Args,
    #[command(flatten)]
    reading: Reading,
    /// What to print
    #[arg(long, value_enum, default_value_t = Format::Plain)]
    format: Format,
    /// Name each file that is skipped because it is not a record, on standard error
    #[arg(short, long)]
    verbose: bool,
    #[command(flatten)]
    lang: Lang,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// The games that have a problem, and then a summary
    Plain,
    /// One object for each game
    Json,
    /// One row for each game
    Csv,
}

#[derive(Default)]
struct Audited {
    text: Vec<u8>,
    tally: Tally,
}

pub fn run(args: &Args) -> Result<Status> {
    let (language, has_color) = (args.lang.language(), terminal::wants_color(&io::stdout()));
    if args.format == Format::Csv {
        let keys = Vec::from_iter(output::KEYS.iter().chain(args.proving.keys()).copied());
        writeln!(io::stdout(), "{}", keys.join(","))?;
    }
    let audit = |audited: &mut Audited, entry: Entry, solver: Option<&mut Solver>| {
        let read = entry.record.as_ref().map_err(|error| error.message(language));
        let report = AuditReport::new(read, args.rule, args.opening, language);
        audited.tally.count(&report);
        if let (Some(check), Ok(record)) = (args.opening, &entry.record) {
            audited.tally.opening_unknown += u64::from(check.rule_for(record).is_none());
        }
        let proved = solver.map(|solver| {
            let record = entry.record.as_ref().ok();
            let audit =
                record.map(|record| record.audit(args.rule).with_opening(record, args.opening));
            args.proving.search(solver, record.zip(audit.as_ref()))
        });
        let (proved, out) = (proved.as_ref(), &mut audited.text);
        proved.into_iter().for_each(|proved| audited.tally.proofs.count(proved));
        match args.format {
            Format::Plain => output::finding(&entry, &report, language, has_color, out)
                .and_then(|()| output::remarks(&entry, &report, proved, language, out)),
            Format::Json => output::json(&entry, &report, proved, out),
            Format::Csv => output::csv(&entry, &report, proved, out),
        }
        .expect("writing to memory cannot fail");
    };
    let mut tally = Tally::default();
    let mut print = |audited: Audited| {
        tally.add(&audited.tally);
        Ok(terminal::stdout().write_all(&audited.text)?)
    };
    let plan = Plan {
        options: args.reading.options(),
        threads: args.threads.count(),
        language,
        names_passed_over: args.verbose,
    };
    let sources = games::walk(&args.paths);
    let survey = if args.proving.is_wanted() {
        // A search takes far longer than reading, so here the threads share out single games.
        let work = |solver: &mut Option<Solver>, entry| {
            let mut audited = Audited::default();
            audit(&mut audited, entry, Some(solver.get_or_insert_with(|| args.proving.solver())));
            audited
        };
        games::for_each(sources, Plan { threads: 1, ..plan }, Vec::push, |entries| {
            let end = parallel::in_order(plan.threads, entries.into_iter(), work, |audited| {
                print(audited).map_or_else(ControlFlow::Break, ControlFlow::Continue)
            });
            end.break_value().map_or(Ok(()), Err)
        })?
    } else {
        games::for_each(sources, plan, |audited, entry| audit(audited, entry, None), print)?
    };
    let status =
        survey.status().max(if tally.has_findings() { Status::Finding } else { Status::Done });
    if survey.is_cut_short {
        return Ok(status);
    }

    if args.format != Format::Plain {
        survey.passed_over_note(language).into_iter().for_each(terminal::note);
        if tally.opening_unknown > 0 {
            terminal::warn(words::opening_unknown(tally.opening_unknown, language));
        }
    } else if survey.games > 0 || survey.troubles == 0 {
        match output::summary(&tally, survey, language, has_color, &mut terminal::stdout()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => return Err(error.into()),
            // What was found stands, though its reader has gone.
            Ok(()) | Err(_) => {}
        }
    }
    if survey.games == 0 && survey.troubles == 0 {
        terminal::warn(words::nothing_to_audit(language));
    }
    Ok(status)
}
