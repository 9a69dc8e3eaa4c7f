use std::{
    collections::BTreeMap,
    fs,
    io::{self, Write},
    path::{self, Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use omok::Rule;
use omok_formats::records::{self, Entry, Loss, Origin, OutputFormat, Written};
use same_file::Handle;

use crate::{
    files,
    games::{self, Source, count},
    options::{Reading, Threads, one_of, origin_parser, rule_parser},
    status::Status,
    terminal,
};

/// Write game records in another format
///
/// Reads whatever `omok audit` reads, and warns of anything that the new format cannot hold.
/// A game that cannot be read or written is left out, and makes the exit code 1.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  omok convert openings.lib -o openings.sgf
  omok convert --to moves tournament.zip > games.txt
  omok convert --to psq games.sgf -o games/")]
pub struct Args {
    /// Files and folders [default: standard input]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The format to write [default: by the extension of OUT, else sgf]
    #[arg(long, value_name = "FORMAT")]
    #[arg(value_parser = one_of::<OutputFormat>(OutputFormat::ALL.iter().map(|format| format.name())))]
    to: Option<OutputFormat>,
    /// A file for all games, or an empty folder (DIR/) for one file a game [default: standard output]
    #[arg(short, long = "out", alias = "output", value_name = "OUT")]
    output: Option<PathBuf>,
    /// Only this game of each file, counted from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    game: Option<u64>,
    /// The rule to write into every game [default: the record's]
    #[arg(long, value_parser = rule_parser())]
    rule: Option<Rule>,
    #[command(flatten)]
    reading: Reading,
    /// The edge at which written move strings have row 1
    #[arg(long, value_name = "EDGE", default_value = "bottom", value_parser = origin_parser())]
    to_origin: Origin,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(args: &Args) -> Result<Status> {
    let output = args.output.as_deref().filter(|&path| path != Path::new("-"));
    let folder = output.filter(|path| is_folder(path, args.to));
    let file = output.filter(|_| folder.is_none());
    let format = args.to.map_or_else(|| format_of(file), Ok)?;
    // Listed before anything is written, so that the output cannot become an input.
    let sources = games::walk(&args.paths).collect::<Result<Vec<Source>>>()?;
    if folder.is_none() {
        check_is_no_input(file, &sources)?;
    }
    let conversion = Conversion { args, format, is_file_a_game: folder.is_some() };
    match (folder, file) {
        (Some(folder), _) => conversion.run_into_folder(sources, folder),
        (_, Some(file)) => files::write_whole(file, |out| {
            let status = conversion.run_into(sources, out, &file.display().to_string())?;
            if status == Status::Trouble {
                bail!("{} was not written", file.display());
            }
            Ok(status)
        }),
        _ => conversion.run_into(sources, &mut io::stdout(), "standard output"),
    }
}

/// A psq file holds one game, so there a bare name means a folder too.
fn is_folder(path: &Path, format: Option<OutputFormat>) -> bool {
    path.is_dir()
        || path.to_string_lossy().ends_with(path::is_separator)
        || format == Some(OutputFormat::Psq) && path.extension().is_none() && !path.exists()
}

fn format_of(file: Option<&Path>) -> Result<OutputFormat> {
    match file.and_then(Path::extension).map(|extension| extension.to_string_lossy()) {
        None => Ok(OutputFormat::default()),
        Some(extension) if extension == "txt" => Ok(OutputFormat::Moves),
        Some(extension) => {
            extension.parse().context("the output's name gives no format, so choose one with --to")
        }
    }
}

/// `None` is standard output, which the shell may have pointed at a file.
fn check_is_no_input(output: Option<&Path>, sources: &[Source]) -> Result<()> {
    let of_file = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let is_file =
        |handle: &Handle| handle.as_file().metadata().is_ok_and(|metadata| metadata.is_file());
    let Some(output) = output.map_or_else(|| Handle::stdout().ok().filter(is_file), of_file) else {
        return Ok(());
    };
    for Source { path, .. } in sources {
        let input = if path == Path::new("-") { Handle::stdin().ok() } else { of_file(path) };
        if input.as_ref() == Some(&output) {
            let name = path.display().to_string();
            bail!("the output is also an input ({}); write it somewhere else", files::label(&name));
        }
    }
    Ok(())
}

struct Conversion<'a> {
    args: &'a Args,
    format: OutputFormat,
    is_file_a_game: bool,
}

/// A run of converted games.
#[derive(Default)]
struct Converted {
    text: String,
    /// For each game, its length in `text` and how the name of a file of its own must end.
    games: Vec<(usize, String)>,
    errors: Vec<String>,
    /// How many games suffered each loss, and which was the first.
    losses: BTreeMap<Loss, (u64, String)>,
}

impl Conversion<'_> {
    fn run_into(
        &self,
        sources: Vec<Source>,
        out: &mut (dyn Write + Send),
        name: &str,
    ) -> Result<Status> {
        let failed = || format!("cannot write {name}");
        self.run(sources, |converted| out.write_all(converted.text.as_bytes()).with_context(failed))
    }

    fn run_into_folder(&self, sources: Vec<Source>, folder: &Path) -> Result<Status> {
        if fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some()) {
            bail!("{} is not empty; name a new folder, or a file", folder.display());
        }
        let mut number = 0_u64;
        self.run(sources, |converted| {
            let mut rest = converted.text.as_bytes();
            for (length, ending) in &converted.games {
                if number == 0 {
                    fs::create_dir_all(folder)
                        .with_context(|| format!("cannot make {}", folder.display()))?;
                }
                number += 1;
                let text = rest.split_off(..*length).unwrap_or_default();
                files::write_whole(&folder.join(format!("{number:06}{ending}")), |out| {
                    Ok(out.write_all(text)?)
                })?;
            }
            Ok(())
        })
    }

    fn run(
        &self,
        sources: Vec<Source>,
        mut write: impl FnMut(&Converted) -> Result<()> + Send,
    ) -> Result<Status> {
        let (mut written, mut left_out, mut losses) =
            (0, 0, BTreeMap::<Loss, (u64, String)>::new());
        let take = |converted: Converted| {
            write(&converted)?;
            written += converted.games.len();
            left_out += converted.errors.len();
            converted.errors.into_iter().for_each(terminal::error);
            for (loss, (games, first)) in converted.losses {
                losses.entry(loss).or_insert((0, first)).0 += games;
            }
            Ok(())
        };
        let Args { reading, threads, .. } = self.args;
        let convert = |converted: &mut Converted, entry| self.convert(entry, converted);
        let survey = games::for_each(
            sources.into_iter().map(Ok),
            reading.options(),
            threads.count(),
            false,
            convert,
            take,
        )?;

        for (loss, (games, first)) in losses {
            let others = if games > 1 {
                format!(" and {}", count(games - 1, "other game"))
            } else {
                String::new()
            };
            terminal::warn(format_args!(
                "{} cannot hold {loss}: lost from {first}{others}",
                self.format
            ));
        }
        if self.format == OutputFormat::Psq && written > 1 && !self.is_file_a_game {
            terminal::warn(
                "other programs read only the first game of a psq file; -o DIR/ writes one file a game",
            );
        }
        survey.passed_over_note().into_iter().for_each(terminal::note);
        match self.args.game {
            _ if survey.troubles > 0 => Ok(Status::Trouble),
            Some(game) if written + left_out == 0 => bail!("no file has a game {game}"),
            _ if written == 0 => bail!("found no game to convert"),
            _ => Ok(if left_out > 0 { Status::Finding } else { Status::Done }),
        }
    }

    fn convert(&self, entry: Entry, converted: &mut Converted) {
        if self.args.game.is_some_and(|wanted| wanted != entry.game) {
            return;
        }
        let place = || format!("{}, game {}", files::label(&entry.file), entry.game);
        let mut record = match entry.record {
            Ok(record) => record,
            Err(error) => {
                return converted.errors.push(format!("{} is left out: {error}", place()));
            }
        };
        record.set_rule(self.args.rule.or(record.rule()));
        let (Written { text, losses, .. }, ending) = if self.is_file_a_game {
            records::write_file(&record, self.format, self.args.to_origin)
        } else {
            (records::write(&record, self.format, self.args.to_origin), String::new())
        };
        if losses.contains(&Loss::Game) {
            return converted.errors.push(format!(
                "{} is left out: {} cannot hold {}",
                place(),
                self.format,
                Loss::Game
            ));
        }
        for loss in losses {
            converted.losses.entry(loss).or_insert_with(|| (0, place())).0 += 1;
        }
        converted.games.push((text.len(), ending));
        if converted.text.is_empty() {
            // A library's text is too large to copy for nothing.
            converted.text = text;
        } else {
            converted.text += &text;
        }
    }
}
