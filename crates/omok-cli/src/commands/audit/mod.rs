mod prove;
mod rows;

use std::{io::Write, ops::ControlFlow, path::PathBuf};

use anyhow::{Result, ensure};
use omok::{OpeningCheck, OpeningRule, Rule, solve::Solver};
use omok_explain::AuditReport;
use omok_formats::records::{Entry, Text};

use crate::{
    input::{
        found,
        games::{self, Plan},
    },
    options::{Lang, Reading, Threads, check_solvable, one_of, rule_parser},
    output::{self, Format, Table, TableArgs, csv, terminal},
    status::Status,
    words::{games as words, input},
};
use rows::Tally;

/// Replay game records, and check that they are legal and their results true
///
/// Reads every game that `omok judge` reads, also in folders, gzip and zip files. Each game is
/// reported as confirmed, unverifiable (legal, but it
/// does not end on the board), contradicted (the recorded result is wrong), irregular (an illegal
/// move, or a move after the end) or unreadable. Any of the last three makes the exit code 1.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  omok audit tournament/
  omok audit --rule renju games.sgf.gz -o audit.csv
  omok audit --rule renju --prove resigned.sgf")]
pub struct Args {
    /// Files and folders, or the moves themselves [default: standard input]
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
    #[command(flatten)]
    table: TableArgs,
    /// Name each file that is skipped because it is not a record, on standard error
    #[arg(short, long)]
    verbose: bool,
    #[command(flatten)]
    lang: Lang,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Default)]
struct Audited {
    text: Vec<u8>,
    tally: Tally,
}

pub fn run(args: &Args) -> Result<Status> {
    if let Some(rule) = args.rule.filter(|_| args.proving.is_wanted()) {
        check_solvable(rule, args.lang.language())?;
    }
    let table = args.table.claim(found::paths(&args.paths, args.reading.options(args.rule)))?;
    table.write(|out| audit_all(args, &table, out))
}

fn audit_all(args: &Args, table: &Table, out: &mut (dyn Write + Send)) -> Result<Status> {
    let (language, has_color) = (args.lang.language(), table.has_color());
    if table.format == Format::Csv {
        let mut header = Vec::new();
        csv::row(AuditReport::KEYS.iter().chain(args.proving.keys()), &mut header);
        out.write_all(&header)?;
    }
    let audit = |audited: &mut Audited, entry: Entry, solver: Option<&mut Solver>| {
        let read = entry.record.as_ref().map_err(|error| input::error(error, language));
        let report = AuditReport::new(read, args.rule, args.opening, language);
        audited.tally.count(&report);
        audited.tally.result_unclear +=
            u64::from(entry.record.as_ref().is_ok_and(|record| record.has_unclear_result()));
        if let (Some(check), Ok(record)) = (args.opening, &entry.record) {
            audited.tally.opening_unknown += u64::from(check.rule_for(record).is_none());
        }
        let audited_record = entry.record.as_ref().ok().zip(report.audit.as_ref());
        let proved = solver.map(|solver| args.proving.search(solver, audited_record));
        let (proved, out) = (proved.as_ref(), &mut audited.text);
        proved.into_iter().for_each(|proved| audited.tally.proofs.count(proved));
        match table.format {
            Format::Plain => rows::finding(&entry, &report, language, has_color, out)
                .and_then(|()| rows::remarks(&entry, &report, proved, language, out)),
            Format::Json => rows::json(&entry, &report, proved, out),
            Format::Csv => rows::csv(&entry, &report, proved, out),
        }
        .expect("writing to memory cannot fail");
    };
    let mut tally = Tally::default();
    let mut print = |audited: Audited| {
        tally.add(&audited.tally);
        Ok(out.write_all(&audited.text)?)
    };
    let plan = Plan {
        options: args.reading.options(args.rule),
        text: Text::Result,
        threads: args.threads.count(),
        language,
        names_passed_over: args.verbose,
    };
    let survey = if args.proving.is_wanted() {
        // A search takes far longer than reading, so here the threads share out single games.
        let work = |solver: &mut Option<Solver>, entry| {
            let mut audited = Audited::default();
            audit(&mut audited, entry, Some(solver.get_or_insert_with(|| args.proving.solver())));
            audited
        };
        games::for_each(&args.paths, Plan { threads: 1, ..plan }, Vec::push, |entries| {
            let end = output::in_order(plan.threads, entries.into_iter(), work, |audited| {
                let printed = print(audited);
                if printed.is_err() || output::is_closed() {
                    ControlFlow::Break(printed)
                } else {
                    ControlFlow::Continue(())
                }
            });
            end.break_value().unwrap_or(Ok(()))
        })?
    } else {
        games::for_each(&args.paths, plan, |audited, entry| audit(audited, entry, None), print)?
    };
    let status =
        survey.status().max(if tally.has_findings() { Status::Finding } else { Status::Done });
    if output::is_closed() {
        // The games that were not read may have faults.
        return Ok(if status == Status::Done { Status::Trouble } else { status });
    }
    ensure!(survey.games > 0 || survey.troubles > 0 && !table.is_in_file(), {
        let skipped = survey.passed_over_note(language).map(|note| format!("; {note}"));
        words::nothing_to_audit(language) + &skipped.unwrap_or_default()
    });
    if table.format == Format::Plain && survey.games > 0 {
        rows::summary(&tally, survey, language, has_color, out)?;
    }
    if table.is_in_file() {
        rows::summary(&tally, survey, language, output::wants_color(), &mut output::stdout())?;
    } else if table.format != Format::Plain {
        survey.passed_over_note(language).into_iter().for_each(terminal::note);
        if tally.opening_unknown > 0 {
            terminal::warn(words::opening_unknown(tally.opening_unknown, language));
        }
    }
    Ok(status)
}
