//! `omok grade`: builds solutions, runs them for the grader, and prints its feedback.

mod control;
mod desk;
mod examination;
mod hint;
mod isolation;
mod process;
mod roster;
mod runner;
mod table;
mod toolchain;
mod tools;
mod warm;

use std::{
    ffi::OsString,
    io::{self, Write},
    path::{Component, Path, PathBuf},
    time::Duration,
};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use omok::Language;
use omok_formats::text::Encoding;
use omok_grade::{Feedback, Report, SourceLanguage, Tally};
use omok_process::Orphans;

use self::{
    control::Controls, examination::Examination, isolation::Isolation, roster::Submission,
    runner::Limits, table::Table, tools::Tools,
};
use super::generate;
use crate::{
    options::{Lang, Threads},
    output::{self, Format, TableArgs, terminal},
    status::{INTERRUPTED, Status},
    words::{grade as words, trouble::Trouble},
};

/// Test solutions to Baekjoon problem 2615, and name their mistakes
///
/// Builds the source with your own toolchain, runs it on some 2,700 boards, and shows a smallest
/// failing board for each mistake. Several files give a table with a row for each. So does a class's
/// folder or zip from Moodle, Canvas, Google Classroom or GitHub Classroom, for each student.
///
/// On Linux, a source is built and run in a sandbox, away from your files and the network. Elsewhere
/// one file runs with your own rights, and a class is refused.
#[derive(Debug, clap::Args)]
#[command(
    override_usage = "omok grade [OPTIONS] <SOURCE>...\n       omok grade [OPTIONS] -- <COMMAND>...",
    after_help = "Exit codes: 0 accepted, 1 wrong or does not compile, 2 bad usage or no verdict."
)]
pub struct Args {
    /// Python, Java, Kotlin, C, C++, JavaScript or Rust files, notebooks, or a class's folder or zip
    #[arg(value_name = "SOURCE", required_unless_present = "command", conflicts_with = "command")]
    sources: Vec<PathBuf>,

    /// Any command that reads a board from standard input and prints the answer. It runs with your own rights
    #[arg(last = true)]
    command: Vec<OsString>,

    #[command(flatten)]
    table: TableArgs,

    /// The encoding of sources and zipped names that are not UTF-8, such as cp949
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,

    #[command(flatten)]
    lang: Lang,

    /// Chooses the boards. The same seed gives the same report
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Add 10,000 random boards
    #[arg(long)]
    thorough: bool,

    /// Look for the line at fault, by trying small edits of a copy of the source
    #[arg(long, conflicts_with = "command")]
    hint: bool,

    /// The problem that the solution is for
    #[arg(long, value_enum, default_value_t = Problem::Baekjoon)]
    problem: Problem,

    /// Write each mistake's board and answer to this folder, as KIND.in and KIND.out
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,

    /// Run every board of C and C++ under the address and undefined-behaviour sanitizers
    #[arg(long, conflicts_with = "command")]
    sanitize: bool,

    /// Grade nothing, not even one file or a command, unless it is in the sandbox
    #[arg(long, conflicts_with = "no_sandbox")]
    sandbox: bool,

    /// Build and run with your own rights: a solution can then read, change and send your files
    #[arg(long)]
    no_sandbox: bool,

    /// How long one run may take
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    time_limit: Duration,

    /// How much memory one run may use. Only Linux enforces it
    #[arg(long, value_name = "MIB", default_value_t = 1024)]
    #[arg(value_parser = clap::value_parser!(u32).range(16..))]
    memory_limit: u32,

    #[command(flatten)]
    threads: Threads,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Problem {
    /// Baekjoon 2615: one board
    #[value(name = "2615")]
    Baekjoon,
    /// POJ 1970: a count, and then that many boards
    #[value(name = "poj-1970")]
    Poj,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok();
    let seconds = seconds.filter(|seconds| (0.001..=3600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give seconds from 0.001 to 3600, such as 2 or 0.5")
}

pub fn run(args: &Args) -> Result<Status> {
    let language = args.lang.language();
    let (submissions, listed) = submissions(args);
    let paths = submissions.iter().map(Submission::path).chain(args.sources.iter().cloned());
    let paths = paths.chain(
        args.table.path().filter(|path| roster::holds(&args.sources, path)).map(PathBuf::from),
    );
    let table = args.table.claim(paths.chain(args.command.iter().map(PathBuf::from)))?;
    if submissions.is_empty() && args.command.is_empty() {
        return Ok(listed);
    }
    let examination = match set_up(args) {
        Ok(examination) => examination,
        Err(trouble) => return Ok(complain(&trouble, language)),
    };
    let session = Session { args, language, examination, table: &table };
    // A file is written once the report is whole, so that Ctrl-C leaves none behind.
    let (mut kept, mut stdout) = (Vec::new(), output::stdout());
    let out: &mut dyn Write = if table.is_in_file() { &mut kept } else { &mut stdout };
    let status = if args.is_class() {
        session.class(&submissions, out)
    } else {
        session.alone(submissions.first(), out)
    }?;
    if !kept.is_empty() {
        table.write(|out| Ok(out.write_all(&kept)?))?;
    }
    Ok(status.max(listed))
}

impl Args {
    fn is_class(&self) -> bool {
        self.sources.len() > 1 || self.sources.iter().any(|path| roster::is_export(path))
    }

    fn isolation(&self) -> Result<Isolation, Trouble> {
        // A command is the user's own, and may need anything that they have.
        if self.no_sandbox || !self.sandbox && self.sources.is_empty() {
            return Ok(Isolation::UNCONFINED);
        }
        match Isolation::confined() {
            Err(_) if !self.sandbox && !self.is_class() => Ok(Isolation::UNCONFINED),
            confined => confined,
        }
    }
}

fn submissions(args: &Args) -> (Vec<Submission>, Status) {
    let (mut submissions, mut worst, language) = (Vec::new(), Status::Done, args.lang.language());
    for path in &args.sources {
        match Submission::all_in(path, args.encoding) {
            Ok(more) => submissions.extend(more),
            Err(trouble) => worst = complain(&trouble, language),
        }
    }
    // What an earlier grading wrote into the class's folder is nobody's work.
    let results = Vec::from_iter(args.table.path().into_iter().chain(args.save.as_deref()));
    submissions.retain(|submission| {
        let is_result =
            |path: &&Path| same_file::is_same_file(path, submission.path()).unwrap_or(false);
        !submission.is_of_export()
            || !results.iter().any(is_result)
            || submission.read(args.encoding).is_ok()
    });
    if submissions
        .iter()
        .any(|submission| submission.is_of_export() && submission.name().contains('\u{fffd}'))
    {
        terminal::note(words::garbled_names(language));
    }
    (submissions, worst)
}

fn set_up(args: &Args) -> Result<Examination, Trouble> {
    if let Some(path) = args.save.as_ref().filter(|path| path.exists() && !path.is_dir()) {
        return Err(Trouble::SaveIsFile(path.clone()));
    }
    omok_process::catch_signals()?;
    let isolation = args.isolation()?;
    let limits = Limits {
        time: args.time_limit,
        memory: u64::from(args.memory_limit) << 20,
        threads: args.threads.count(),
    };
    // It is drawn on standard error, if that is a terminal.
    let style = ProgressStyle::with_template("[{bar:30}] {pos}/{len} {elapsed} {wide_msg}");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> ");
    let progress = ProgressBar::new(1).with_style(style).with_finish(ProgressFinish::AndClear);
    progress.enable_steady_tick(Duration::from_millis(200));
    Ok(Examination {
        seed: args.seed,
        thorough: args.thorough,
        problem: match args.problem {
            Problem::Baekjoon => omok_grade::Problem::Baekjoon2615,
            Problem::Poj => omok_grade::Problem::Poj1970,
        },
        hint: args.hint,
        language: args.lang.language(),
        sanitize: args.sanitize,
        limits,
        progress,
        tools: Tools::default(),
        controls: Controls::default(),
        // Where the system refuses, what a run starts still ends with its group.
        orphans: (args.sandbox || args.command.is_empty())
            .then(Orphans::adopt)
            .and_then(Result::ok),
        isolation,
    })
}

fn complain(trouble: &Trouble, language: Language) -> Status {
    terminal::note(words::error(trouble, language));
    Status::Trouble
}

struct Session<'a> {
    args: &'a Args,
    language: Language,
    examination: Examination,
    table: &'a output::Table,
}

impl Session<'_> {
    /// Grades one file, or else the command, and prints the whole report.
    fn alone(&self, file: Option<&Submission>, out: &mut dyn Write) -> Result<Status> {
        let (language, examination) = (self.language, &self.examination);
        let feedback = match file {
            None => examination.of_command(&self.args.command[0], &self.args.command[1..]),
            Some(file) => file.read(self.args.encoding).and_then(|(path, source)| {
                let is_c = matches!(source.language(), SourceLanguage::C | SourceLanguage::Cpp);
                if self.args.sanitize && !is_c {
                    return Err(Trouble::NothingToSanitize(path));
                }
                examination
                    .progress
                    .suspend(|| source.repairs(language).iter().for_each(terminal::note));
                examination.of_source(&path, &source)
            }),
        };
        self.exit_if_interrupted();
        examination.progress.finish_and_clear();
        let feedback = match feedback {
            Ok(feedback) => feedback,
            Err(trouble) => return Ok(complain(&trouble, language)),
        };
        let saved = self.save(&feedback, Path::new(""));
        self.print(
            out,
            &match self.table.format {
                Format::Plain => for_terminal(&feedback.text(language), self.table.has_color()),
                Format::Json => feedback.json(language) + "\n",
                Format::Csv => Feedback::CSV_HEADER.to_owned() + &feedback.csv_row(language),
            },
        )?;
        Ok(saved.max(status(&feedback)))
    }

    /// Grades each in turn, and prints its row as soon as it is known.
    fn class(&self, submissions: &[Submission], out: &mut dyn Write) -> Result<Status> {
        let (language, examination, mut worst) = (self.language, &self.examination, Status::Done);
        let (table, mut tally) = (Table::new(submissions, language), Tally::default());
        self.print(
            out,
            &match self.table.format {
                Format::Plain => table.header(),
                Format::Json => String::new(),
                Format::Csv => Feedback::CSV_HEADER.into(),
            },
        )?;
        for (number, submission) in (1..).zip(submissions) {
            let (name, mut path) = (submission.name(), submission.path());
            let shown = terminal::harmless(&name);
            examination.progress.set_message(format!("({number}/{}) {shown}", submissions.len()));
            let feedback = submission.read(self.args.encoding).and_then(|(entry, source)| {
                path = entry;
                examination.of_source(&path, &source)
            });
            self.exit_if_interrupted();
            let feedback = feedback.unwrap_or_else(|trouble| {
                examination.labelled(
                    Feedback::error(trouble.message(language)).file(path.to_string_lossy()),
                )
            });
            let feedback = feedback.student(&name);
            worst = worst.max(self.save(&feedback, &submission.path())).max(status(&feedback));
            tally.count(&feedback);
            self.print(
                out,
                &match self.table.format {
                    Format::Plain => table.row(&name, &feedback),
                    Format::Json => feedback.json(language) + "\n",
                    Format::Csv => feedback.csv_row(language),
                },
            )?;
        }
        examination.progress.finish_and_clear();
        if self.table.format == Format::Plain {
            self.print(out, &format!("\n{}", tally.summary(language)))?;
        }
        if self.table.format != Format::Plain || self.table.is_in_file() {
            tally.summary(language).lines().for_each(terminal::note);
        }
        Ok(worst)
    }

    /// Under `--save`, writes the mistakes' boards to a folder with the submission's path below it.
    fn save(&self, feedback: &Feedback, submission: &Path) -> Status {
        let mistakes = feedback.report().map_or(&[][..], Report::mistakes);
        let is_wanted = !mistakes.is_empty() || submission.as_os_str().is_empty();
        let Some(mut folder) = self.args.save.clone().filter(|_| is_wanted) else {
            return Status::Done;
        };
        folder.extend(submission.components().filter(|part| matches!(part, Component::Normal(_))));
        match generate::write_cases(&folder, mistakes) {
            Ok(()) => Status::Done,
            Err(error) => complain(&Trouble::Save(folder, error), self.language),
        }
    }

    fn print(&self, out: &mut dyn Write, text: &str) -> io::Result<()> {
        self.examination.progress.suspend(|| out.write_all(text.as_bytes()))
    }

    fn exit_if_interrupted(&self) {
        if omok_process::is_interrupted() {
            self.examination.progress.finish_and_clear();
            terminal::note(words::interrupted(self.language));
            std::process::exit(INTERRUPTED);
        }
    }
}

fn status(feedback: &Feedback) -> Status {
    match feedback.verdict() {
        "accepted" => Status::Done,
        "error" => Status::Trouble,
        _ => Status::Finding,
    }
}

/// Escapes what the solution printed, and on a terminal puts the numbered headings in bold.
fn for_terminal(text: &str, is_colored: bool) -> String {
    let shown = |line: &str| {
        let is_heading =
            line.split_once(". ").is_some_and(|(number, _)| number.parse::<u8>().is_ok());
        let line = terminal::harmless(line);
        if is_heading && is_colored {
            format!("\x1b[1m{line}\x1b[0m\n")
        } else {
            format!("{line}\n")
        }
    };
    text.lines().map(shown).collect()
}
