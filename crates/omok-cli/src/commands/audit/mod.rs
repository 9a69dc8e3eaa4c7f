mod output;

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::Result;
use omok::{OpeningCheck, OpeningRule, Rule};
use omok_explain::AuditReport;
use omok_formats::records::Entry;

use crate::{
    games::{self, Plan, words},
    options::{Lang, Reading, Threads, one_of, rule_parser},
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
  omok audit --rule renju --format csv games.sgf.gz > audit.csv")]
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
        writeln!(io::stdout(), "{}", output::KEYS.join(","))?;
    }
    let audit = |audited: &mut Audited, entry: Entry| {
        let read = entry.record.as_ref().map_err(|error| error.message(language));
        let report = AuditReport::with_opening(read, args.rule, args.opening, language);
        audited.tally.count(&report);
        if let (Some(check), Ok(record)) = (args.opening, &entry.record) {
            audited.tally.opening_unknown += u64::from(check.rule_for(record).is_none());
        }
        match args.format {
            Format::Plain => {
                output::finding(&entry, &report, language, has_color, &mut audited.text)
            }
            Format::Json => output::json(&entry, &report, &mut audited.text),
            Format::Csv => output::csv(&entry, &report, &mut audited.text),
        }
        .expect("writing to memory cannot fail");
    };
    let mut tally = Tally::default();
    let print = |audited: Audited| {
        tally.add(&audited.tally);
        Ok(terminal::stdout().write_all(&audited.text)?)
    };
    let plan = Plan {
        options: args.reading.options(),
        threads: args.threads.count(),
        language,
        names_passed_over: args.verbose,
    };
    let survey = games::for_each(games::walk(&args.paths), plan, audit, print)?;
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
