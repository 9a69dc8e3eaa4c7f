use std::{
    collections::BTreeMap,
    fs,
    io::{self, Write},
    path::{self, Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result, bail};
use omok::{Language, Rule};
use omok_formats::records::{self, Entry, ErrorKind, Loss, Origin, OutputFormat, Written};
use same_file::Handle;

use crate::{
    files,
    games::{self, Plan, Source, words},
    options::{Lang, Reading, Threads, one_of, origin_parser, rule_parser},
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
    /// The format to write [default: as the extension of OUT says, or else sgf]
    #[arg(long, value_name = "FORMAT")]
    #[arg(value_parser = one_of::<OutputFormat>(OutputFormat::ALL.iter().map(|format| format.name())))]
    to: Option<OutputFormat>,
    /// A file to hold all the games, or an empty folder (DIR/) to hold a file for each game
    /// [default: standard output]
    #[arg(short, long = "out", alias = "output", value_name = "OUT")]
    output: Option<PathBuf>,
    /// Convert only this game of each file, counted from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    game: Option<u64>,
    /// The rule to write into every game [default: the record's own]
    #[arg(long, value_parser = rule_parser())]
    rule: Option<Rule>,
    #[command(flatten)]
    reading: Reading,
    /// Whether row 1 is at the bottom or the top in the move strings that are written
    #[arg(long, value_name = "EDGE", default_value = "bottom", value_parser = origin_parser())]
    to_origin: Origin,
    #[command(flatten)]
    lang: Lang,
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
    let conversion = Conversion {
        args,
        format,
        language: args.lang.language(),
        is_file_a_game: folder.is_some(),
    };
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
    language: Language,
    is_file_a_game: bool,
}

/// A run of converted games.
#[derive(Default)]
struct Converted {
    text: String,
    /// For each game, its length in `text` and how the name of a file of its own must end.
    games: Vec<(usize, String)>,
    errors: Vec<String>,
    /// How many games keep an inferred rule or result as a hint.
    hinted: u64,
    /// With `--game`, each file's latest damage before that game; `None` once the game is found.
    damage: Vec<(Arc<str>, Option<String>)>,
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
        let (mut written, mut left_out, mut hinted) = (0, 0, 0);
        let (mut losses, mut damage) = (BTreeMap::<Loss, (u64, String)>::new(), BTreeMap::new());
        let take = |mut converted: Converted| {
            left_out += converted.errors.len();
            converted.errors.drain(..).for_each(terminal::error);
            write(&converted)?;
            written += converted.games.len();
            hinted += converted.hinted;
            damage.extend(converted.damage);
            for (loss, (games, first)) in converted.losses {
                losses.entry(loss).or_insert((0, first)).0 += games;
            }
            Ok(())
        };
        let (language, Args { reading, threads, .. }) = (self.language, self.args);
        let plan = Plan {
            options: reading.options(),
            threads: threads.count(),
            language,
            names_passed_over: false,
        };
        let convert = |converted: &mut Converted, entry| self.convert(entry, converted);
        let survey = games::for_each(sources.into_iter().map(Ok), plan, convert, take)?;
        for error in damage.into_values().flatten().filter(|_| !survey.is_cut_short) {
            terminal::error(error);
            left_out += 1;
        }
        let status = survey.status().max(if left_out > 0 { Status::Finding } else { Status::Done });
        if survey.is_cut_short {
            return Ok(status);
        }

        for (loss, (games, first)) in losses {
            let what = words::cannot_hold(self.format, loss, language);
            terminal::warn(words::lost_from(&what, &first, games - 1, language));
        }
        if hinted > 0 {
            terminal::warn(words::not_stated(hinted, language));
        }
        if self.format == OutputFormat::Psq && written > 1 && !self.is_file_a_game {
            terminal::warn(words::many_in_psq(language));
        }
        survey.passed_over_note(language).into_iter().for_each(terminal::note);
        match self.args.game {
            _ if written > 0 || survey.troubles > 0 => Ok(status),
            Some(game) if left_out == 0 => bail!(words::no_such_game(game, language)),
            Some(_) | None => bail!(words::nothing_to_convert(language)),
        }
    }

    /// Whether a game is the one that `--game` asks for. Of another, only the damage matters.
    fn is_wanted(&self, entry: &Entry, converted: &mut Converted) -> bool {
        let Some(wanted) = self.args.game else { return true };
        let damage = entry.damage().map(|error| {
            let place = words::game(&entry.file, entry.game, self.language);
            (error.kind(), words::damaged(&place, &error.message(self.language), self.language))
        });
        match damage {
            _ if entry.game == wanted => converted.damage.push((Arc::clone(&entry.file), None)),
            // A checksum that fails casts doubt on the games before it.
            Some((ErrorKind::Io, error)) => converted.errors.push(error),
            Some((_, error)) if entry.game < wanted => {
                converted.damage.push((Arc::clone(&entry.file), Some(error)))
            }
            Some(_) | None => {}
        }
        entry.game == wanted
    }

    fn convert(&self, entry: Entry, converted: &mut Converted) {
        if !self.is_wanted(&entry, converted) {
            return;
        }
        let language = self.language;
        let place = || words::game(&entry.file, entry.game, language);
        let mut record = match entry.record {
            Ok(record) => record,
            Err(error) => {
                return converted.errors.push(words::left_out(
                    &place(),
                    &error.message(language),
                    language,
                ));
            }
        };
        if self.args.rule.is_some() {
            record.set_rule(self.args.rule);
        }
        let (Written { text, losses, .. }, ending) = if self.is_file_a_game {
            records::write_file(&record, self.format, self.args.to_origin)
        } else {
            (records::write(&record, self.format, self.args.to_origin), String::new())
        };
        if losses.contains(&Loss::Game) {
            let why = words::cannot_hold(self.format, Loss::Game, language);
            return converted.errors.push(words::left_out(&place(), &why, language));
        }
        // The other formats keep the clue itself, or report a loss.
        let is_hinted = matches!(self.format, OutputFormat::Sgf | OutputFormat::JsonLines);
        converted.hinted +=
            u64::from(is_hinted && record.rule_clue().or(record.recorded_clue()).is_some());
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
