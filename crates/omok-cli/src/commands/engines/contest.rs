use std::{
    fs::File,
    io::Read,
    ops::ControlFlow,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use omok_match::{Config, Event, Match};

use super::{
    match_file::MatchFile,
    screen::Screen,
    setup::{self, Format},
};
use crate::{
    options::{engine_rule_parser, origin_parser},
    output::{self, Target, terminal},
    status::Status,
    words::engines::flags,
};

/// Referee games between engines that speak the Gomocup protocol
///
/// Every two engines play each opening twice, with colours reversed. An engine that is late, crashes or
/// gives an illegal move loses that game, and the reason is printed. An engine that cannot start is an
/// error.
#[derive(Debug, clap::Args)]
#[command(mut_arg("rule", |flag| flag.value_parser(engine_rule_parser())))]
#[command(mut_arg("origin", |flag| flag.value_parser(origin_parser())))]
#[command(after_help = "Examples:
  omok match --engine ./pbrain-new --engine ./pbrain-old --games 100 --seed 1 --move-time 0.1
  omok match --config engines.toml --openings openings.txt --sprt 0,10 -o games.sgf --resume")]
pub struct Args {
    /// An engine; give two or more. It is split into words as a shell would, and no shell runs it
    #[arg(long, value_name = "COMMAND")]
    engine: Vec<String>,
    /// A setting for engine N, or for all: name, folder, env.NAME, info.KEY or a limit, as in 1:name=new
    #[arg(long, value_name = "[N:]KEY=VALUE")]
    set: Vec<String>,
    /// Read engines and settings from this TOML file. Flags overrule its settings, and --engine adds to its engines
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Save each game as it finishes: in JSON Lines if the name ends in .jsonl, else in SGF
    #[arg(short, long, alias = "output", value_name = "FILE")]
    out: Option<PathBuf>,
    /// Count the games that the file of -o holds, and play the rest
    #[arg(long, requires = "out")]
    resume: bool,
    /// Add every line that is sent or heard to this file
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// What to print
    #[arg(long, value_enum, default_value_t = Format::Plain)]
    format: Format,
    #[command(flatten)]
    settings: Config,
}

impl Args {
    fn config(&self) -> Result<Config> {
        let mut config = self.config.as_deref().map(read_config).transpose()?.unwrap_or_default();
        self.engine.iter().try_for_each(|command| config.add_engine(command))?;
        config.overlay(self.settings.clone());
        setup::apply_sets(&mut config, &self.set)?;
        Ok(config)
    }
}

fn read_config(path: &Path) -> Result<Config> {
    // More than the library takes, so that it can refuse a huge file without all of it being read.
    const MOST_BYTES: u64 = 2 << 20;
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes));
    read.with_context(|| format!("cannot read {}", path.display()))?;
    Ok(Config::from_toml(&bytes, path)?)
}

pub fn run(args: &Args) -> Result<Status> {
    let mut config = args.config()?;
    let inputs =
        Vec::from_iter(args.config.iter().map(PathBuf::as_path).chain(config.openings.as_deref()));
    for output in [&args.out, &args.log].into_iter().flatten() {
        Target::check_is_no_input(Some(output), &inputs)?;
    }
    if let (Some(out), Some(log)) = (&args.out, &args.log)
        && (out == log || same_file::is_same_file(out, log).unwrap_or(false))
    {
        bail!("--log and -o name the same file, {}", out.display());
    }
    if args.out.as_ref().is_some_and(|out| out.as_os_str() == "-") {
        bail!("the results go to standard output, so -o needs a file");
    }
    setup::with_children(|| {
        let mut file =
            args.out.as_deref().map(|path| MatchFile::open(path, args.resume)).transpose()?;
        setup::open_log(&mut config, args.log.as_deref())?;
        let mut contest = Match::start(&config)?;
        contest.warnings().iter().for_each(|warning| terminal::warn(warning.with_hint(flags)));
        if let Some(file) = &mut file {
            file.recall(&mut contest)?;
        }
        let mut screen = Screen::new(args.format, config.test.sprt()?, &contest);
        let (mut written, mut is_cut_short) = (Ok(()), false);
        let played = contest.play(|event| {
            if let Event::Finished { game, standings, earliest_unfinished, .. } = event {
                let saved = file.iter_mut().try_for_each(|file| file.save(game.record()));
                written = saved.and_then(|()| screen.show(game, standings, earliest_unfinished));
            }
            // A file is still wanted when the reader of the results has gone.
            is_cut_short = output::is_closed() && file.is_none();
            if written.is_ok() && !is_cut_short {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        // What was played stands, also if the match has broken off.
        let shown = screen.finish(contest.standings(), played.is_ok() && written.is_ok());
        written?;
        played?;
        shown?;
        Ok(if is_cut_short { Status::Trouble } else { Status::Done })
    })
}
