use std::{collections::BTreeMap, io::Write, path::PathBuf};

use anyhow::{Result, ensure};
use omok::{AuditStatus, Language, Record, Rule};
use omok_formats::records::{Entry, Text};
use omok_match::{Counted, Scored, SprtSettings, Standings};

use super::{report::Report, setup::Format};
use crate::{
    input::games::{self, Plan},
    options::{Reading, Threads, rule_parser},
    output::{self, terminal},
    status::Status,
    words::{games as words, input},
};

/// Print standings, a cross table and ratings from game records
///
/// Reads whatever audit reads, such as the files of a match's shards or a Gomocup folder. A game counts
/// once if it names both players and has a result. The exit code is 1 if a game cannot be read, or if
/// its board contradicts its result.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  omok rate tournament/
  omok rate --sprt 0,10 shard-*.sgf")]
pub struct Args {
    /// Files and folders [default: standard input]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Take games 1 and 2 as one opening with colours reversed, and so on. omok match marks its own pairs
    #[arg(long)]
    pairs: bool,
    /// The rule to replay under [default: the record's own, or else standard]
    #[arg(long, value_parser = rule_parser())]
    rule: Option<Rule>,
    /// Rate games that were played under different rules together
    #[arg(long)]
    mix_rules: bool,
    #[command(flatten)]
    reading: Reading,
    /// What to print
    #[arg(long, value_enum, default_value_t = Format::Plain)]
    format: Format,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    test: SprtSettings,
}

/// What the user should hear of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Remark {
    Counted(Counted),
    Unreadable,
    DecidedByBoard,
    Contradicted,
}

impl Remark {
    const fn words(self) -> &'static str {
        match self {
            Remark::Counted(Counted::NoPlayers) => "left out for not naming two players",
            Remark::Counted(Counted::NoResult) => "left out for having no result",
            Remark::Counted(Counted::Duplicate) => "left out for being given twice",
            Remark::Counted(Counted::Overlap) => "left out for being in shards that overlap",
            Remark::Counted(_) => "left out",
            Remark::Unreadable => "left out for being unreadable",
            Remark::DecidedByBoard => "decided by the board, as no result is recorded",
            Remark::Contradicted => {
                "left out for a recorded result that the board contradicts; see omok audit"
            }
        }
    }
}

/// Gives a game that records no result the one on its board.
fn settle(record: &mut Record) -> Option<Remark> {
    let audit = record.audit(None);
    match (record.recorded(), audit.outcome(), audit.status()) {
        (None, Some(outcome), AuditStatus::Confirmed) => {
            record.set_recorded(Some(outcome.into()));
            Some(Remark::DecidedByBoard)
        }
        (.., AuditStatus::Contradicted) => Some(Remark::Contradicted),
        _ => None,
    }
}

/// A game on its way to the standings.
struct Read {
    /// Its file, and its number there.
    place: (String, u64),
    game: Option<Scored>,
    remark: Option<Remark>,
    /// Why it is unreadable, as the end of a sentence.
    problem: String,
}

impl Read {
    fn of(Entry { file, game, record, .. }: Entry) -> Read {
        let mut read = Read {
            place: (file.to_string(), game),
            game: None,
            remark: None,
            problem: String::new(),
        };
        match record.map(|mut record| (settle(&mut record), Scored::of(&record))) {
            Ok((remark @ Some(Remark::Contradicted), _)) => read.remark = remark,
            Ok((remark, Ok(game))) => (read.remark, read.game) = (remark, Some(game)),
            Ok((_, Err(why))) => read.remark = Some(Remark::Counted(why)),
            Err(error) => {
                read.remark = Some(Remark::Unreadable);
                read.problem = format!(": {}", input::error(&error, Language::English));
            }
        }
        read
    }
}

pub fn run(args: &Args) -> Result<Status> {
    let sprt = args.test.sprt()?;
    let mut standings =
        if args.pairs { Standings::new().with_neighbor_pairs() } else { Standings::new() };
    // How many games each remark is about, and the first of them.
    let mut remarks = BTreeMap::<Remark, (u64, String)>::new();
    let mut last_file = 0;
    let mut count = |file: usize, Read { place, game, remark, problem }: Read| {
        if std::mem::replace(&mut last_file, file) != file {
            standings.begin_file(&place.0);
        }
        let counted = game.map(|game| standings.count(game)).filter(|&how| how != Counted::Yes);
        if let Some(remark) = counted.map(Remark::Counted).or(remark) {
            let first = || (0, words::game(&place.0, place.1, Language::English) + &problem);
            remarks.entry(remark).or_insert_with(first).0 += 1;
        }
    };
    let (mut files, mut waiting) = (0, Vec::new());
    let sort = |games: Vec<Read>| {
        for read in games {
            files += usize::from(read.place.1 == 1);
            match &read.game {
                Some(game) if !game.is_from_match() => waiting.push((files, read)),
                _ => count(files, read),
            }
        }
        Ok(())
    };
    let (options, threads) = (args.reading.options(args.rule), args.threads.count());
    let plan = Plan {
        options,
        text: Text::Names,
        threads,
        language: Language::English,
        names_passed_over: false,
    };
    let survey = games::for_each(
        &args.paths,
        plan,
        |games: &mut Vec<Read>, entry| games.push(Read::of(entry)),
        sort,
    )?;
    waiting.into_iter().for_each(|(file, read)| count(file, read));
    survey.passed_over_note(Language::English).into_iter().for_each(terminal::note);
    for (remark, (games, first)) in &remarks {
        terminal::warn(format_args!(
            "{} {} (the first is {first})",
            words::count(*games, "game"),
            remark.words()
        ));
    }
    standings.warnings().iter().for_each(terminal::warn);
    ensure!(standings.games() > 0, "no game names two players and has a result");
    let rules = standings.rules().map(|(rule, games)| format!("{games} {rule}"));
    ensure!(
        args.mix_rules || rules.len() < 2,
        "the games were played under different rules ({}); rate each rule's files alone, or give --mix-rules",
        Vec::from_iter(rules).join(", ")
    );
    let players = standings.players().len();
    ensure!(
        sprt.is_none() || players == 2,
        "--sprt compares two players, and these games have {players}"
    );

    let left_out = remarks.iter().filter(|&(&remark, _)| remark != Remark::DecidedByBoard);
    let report =
        Report::new(&standings, sprt).leaving_out(left_out.map(|(_, (games, _))| games).sum());
    if report.groups() > 1 {
        terminal::warn(format_args!(
            "the players form {} groups that no game links; ratings compare only within a group",
            report.groups()
        ));
    }
    match args.format {
        Format::Plain => write!(output::stdout(), "{}{}", report.text(), report.legend())?,
        Format::Json => writeln!(output::stdout(), "{}", serde_json::to_string(&report)?)?,
    }
    report.into_result()?;
    let is_damaged = [Remark::Unreadable, Remark::Contradicted]
        .iter()
        .any(|remark| remarks.contains_key(remark));
    Ok(survey.status().max(if is_damaged { Status::Finding } else { Status::Done }))
}
