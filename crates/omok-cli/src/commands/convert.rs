use std::{
    collections::BTreeMap,
    fmt, fs,
    io::Write,
    path::{self, Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result, bail, ensure};
use omok::{Language, Rule};
use omok_formats::records::{self, Entry, ErrorKind, Loss, Origin, OutputFormat, Text, Written};

use crate::{
    input::{
        found,
        games::{self, Plan},
    },
    options::{Lang, Reading, Threads, one_of, origin_parser, rule_parser},
    output::{self, Force, Replace, Target, terminal},
    status::Status,
    words::{games as words, input},
};

/// Write game records in another format
///
/// Reads whatever `omok audit` reads, and warns of anything that the new format cannot hold.
/// A game that cannot be read, or written with its whole main line, is left out, and makes the exit code 1.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  omok convert openings.lib -o openings.sgf
  omok convert --to moves tournament.zip > games.txt
  omok convert --to psq games.sgf -o games/")]
pub struct Args {
    /// Files and folders, or the moves themselves [default: standard input]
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
    #[command(flatten)]
    force: Force,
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
    let inputs = Vec::from_iter(found::paths(&args.paths, args.reading.options(args.rule)));
    let conversion = Conversion {
        args,
        format,
        language: args.lang.language(),
        is_file_a_game: folder.is_some(),
    };
    // What a bad input would leave out of a file must not pass for the whole.
    let whole = |status, path: &Path| {
        ensure!(status != Status::Trouble, "{} was not written", path.display());
        Ok(status)
    };
    let ended = match (folder, file) {
        (Some(folder), _) => {
            let is_empty =
                fs::read_dir(folder).map_or(true, |mut entries| entries.next().is_none());
            ensure!(is_empty, "{} is not empty; name a new folder, or a file", folder.display());
            output::write_folder(folder, Replace::None, |add| {
                whole(conversion.run_into_files(add)?, folder)
            })
        }
        (_, Some(file)) => Target::claim(file, args.force, inputs)?.write(|out| {
            let failed = || format!("cannot write {}", file.display());
            whole(
                conversion.run(|converted| {
                    out.write_all(converted.text.as_bytes()).with_context(failed)
                })?,
                file,
            )
        }),
        _ => {
            Target::check_is_no_input(None, inputs)?;
            conversion.run(|converted| Ok(output::stdout().write_all(converted.text.as_bytes())?))
        }
    };
    ended.or_else(|error| error.downcast().map(|NothingFits| Status::Finding))
}

/// Every game was left out, as has been said. This makes no file, and is no further error.
#[derive(Debug)]
struct NothingFits;

impl fmt::Display for NothingFits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the format can hold no game")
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

/// A game of one move is marked with ` *`, or a file of such games would be read as one. That takes
/// only so many marks that half of the lines are plainly whole games.
#[derive(Default)]
struct MoveLines {
    all: u64,
    bare: u64,
}

impl MoveLines {
    fn without_needless_marks(&mut self, text: &str) -> String {
        let mut out = String::with_capacity(text.len());
        for line in text.lines() {
            self.all += 1;
            let bare = line.strip_suffix(" *").filter(|_| 2 * (self.bare + 1) <= self.all.max(2));
            self.bare += u64::from(bare.is_some());
            out.extend([bare.unwrap_or(line), "\n"]);
        }
        out
    }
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
    /// Whether a game was read that the format cannot hold.
    has_unfit: bool,
    /// How many games keep an inferred rule or result as a hint.
    hinted: u64,
    /// With `--game`, each file's latest damage before that game; `None` once the game is found.
    damage: Vec<(Arc<str>, Option<String>)>,
    /// How many games suffered each loss, and which was the first.
    losses: BTreeMap<Loss, (u64, String)>,
}

impl Conversion<'_> {
    fn run_into_files(&self, add: &mut dyn FnMut(&str, &[u8]) -> Result<()>) -> Result<Status> {
        let mut number = 0_u64;
        self.run(|converted| {
            let mut rest = converted.text.as_bytes();
            converted.games.iter().try_for_each(|(length, ending)| {
                number += 1;
                add(&format!("{number:06}{ending}"), rest.split_off(..*length).unwrap_or_default())
            })
        })
    }

    fn run(&self, mut write: impl FnMut(&Converted) -> Result<()>) -> Result<Status> {
        let (mut written, mut left_out, mut hinted, mut has_unfit) = (0, 0, 0, false);
        let mut lines = MoveLines::default();
        let (mut losses, mut damage) = (BTreeMap::<Loss, (u64, String)>::new(), BTreeMap::new());
        let take = |mut converted: Converted| {
            left_out += converted.errors.len();
            has_unfit |= converted.has_unfit;
            converted.errors.drain(..).for_each(terminal::error);
            if self.format == OutputFormat::Moves && !self.is_file_a_game {
                converted.text = lines.without_needless_marks(&converted.text);
            }
            write(&converted)?;
            written += converted.games.len();
            hinted += converted.hinted;
            damage.extend(converted.damage);
            for (loss, (games, first)) in converted.losses {
                losses.entry(loss).or_insert((0, first)).0 += games;
            }
            Ok(())
        };
        let (language, Args { reading, threads, rule, paths, .. }) = (self.language, self.args);
        let plan = Plan {
            options: reading.options(*rule),
            // A move string holds no text.
            text: if self.format == OutputFormat::Moves { Text::None } else { Text::All },
            threads: threads.count(),
            language,
            names_passed_over: false,
        };
        let convert = |converted: &mut Converted, entry| self.convert(entry, converted);
        let survey = games::for_each(paths, plan, convert, take)?;
        for error in damage.into_values().flatten().filter(|_| !output::is_closed()) {
            terminal::error(error);
            left_out += 1;
        }
        let status = survey.status().max(if left_out > 0 { Status::Finding } else { Status::Done });
        if output::is_closed() {
            return Ok(status);
        }

        for (loss, (games, first)) in losses {
            let what = loss.refusal(self.format, language);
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
            _ if has_unfit => bail!(NothingFits),
            Some(game) if left_out == 0 => bail!(words::no_such_game(game, language)),
            Some(_) | None => bail!(words::nothing_to_convert(language)),
        }
    }

    /// Whether a game is the one that `--game` asks for. Of another, only the damage matters.
    fn is_wanted(&self, entry: &Entry, converted: &mut Converted) -> bool {
        let Some(wanted) = self.args.game else { return true };
        let damage = entry.damage().map(|error| {
            let place = words::game(&entry.file, entry.game, self.language);
            (
                error.kind(),
                words::damaged(&place, &input::error(error, self.language), self.language),
            )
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
        let record = match entry.record {
            Ok(record) => record,
            Err(error) => {
                return converted.errors.push(words::left_out(
                    &place(),
                    &input::error(&error, language),
                    language,
                ));
            }
        };
        let (Written { text, losses, .. }, ending) = if self.is_file_a_game {
            records::write_file(&record, self.format, self.args.to_origin)
        } else {
            (records::write(&record, self.format, self.args.to_origin), String::new())
        };
        if let Some(&loss) = losses.iter().find(|loss| loss.is_fatal()) {
            let why = loss.refusal(self.format, language);
            converted.has_unfit = true;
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
