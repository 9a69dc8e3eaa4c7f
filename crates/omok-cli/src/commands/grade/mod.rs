//! `omok grade`: builds a solution, runs it for the grader, and reports.

mod clue;
mod java;
mod process;
mod report;
mod runner;
mod source;
mod toolchain;
mod words;

use std::{
    ffi::OsString,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result, bail};
use omok_grade::Grader;
use omok_process::Launch;

use self::{
    report::{Grading, Outcome},
    runner::Runner,
    source::Source,
    toolchain::{Build, Toolchain},
};
use super::generate;
use crate::{
    options::{Lang, Threads},
    status::Status,
    terminal,
};

/// What a shell reports for a command that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

/// Test a solution to Baekjoon problem 2615, and name its mistakes
///
/// Builds the source with your own toolchain, runs it once on each of about 300 boards, and shows
/// a smallest failing board for each mistake.
///
/// The solution runs with your own rights and is not sandboxed. Grade only code that you would run
/// yourself.
#[derive(Debug, clap::Args)]
#[command(
    override_usage = "omok grade [OPTIONS] <SOURCE>\n       omok grade [OPTIONS] -- <COMMAND>...",
    after_help = "The solution runs unsandboxed, with your own rights.\n\
        Exit codes: 0 accepted, 1 wrong or does not compile, 2 bad usage or a missing compiler."
)]
pub struct Args {
    /// A Python, Java, C, C++, JavaScript or Rust file
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    source: Option<PathBuf>,

    /// Any command that reads a board from standard input and prints the answer
    #[arg(last = true)]
    command: Vec<OsString>,

    /// How to print the report
    #[arg(long, value_enum, default_value_t = Format::Plain)]
    format: Format,

    #[command(flatten)]
    lang: Lang,

    /// Chooses the random boards. The same seed gives the same report
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Also try a five in each of its 1,020 placements
    #[arg(long)]
    thorough: bool,

    /// Write each mistake's board and answer to this folder, as KIND.in and KIND.out
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,

    /// Build C and C++ with the address and undefined-behaviour sanitizers
    #[arg(long, conflicts_with = "command")]
    sanitize: bool,

    /// How long one run may take
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    time_limit: Duration,

    #[command(flatten)]
    threads: Threads,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Format {
    Plain,
    Json,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok();
    let seconds = seconds.filter(|seconds| (0.001..=3600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give seconds from 0.001 to 3600, such as 2 or 0.5")
}

pub fn run(args: &Args) -> Result<Status> {
    if let Some(folder) = args.save.as_ref().filter(|path| path.exists() && !path.is_dir()) {
        bail!("--save needs a folder, and {} is a file", folder.display());
    }
    omok_process::catch_signals().context("cannot catch Ctrl-C")?;
    let folder = tempfile::Builder::new().prefix("omok-grade-").tempdir();
    let folder = folder.context("cannot make a temporary folder")?;
    let grading = grade(args, &std::path::absolute(folder.path())?);
    drop(folder);
    if omok_process::is_interrupted() {
        terminal::note("interrupted");
        std::process::exit(INTERRUPTED);
    }
    let grading = grading?;

    // Saving comes first, and its error last, so that neither a closed pipe nor a full disk loses both.
    let cases = grading.mistakes().iter().map(|m| (m.kind().to_string(), m.board().clone()));
    let saved = args.save.as_ref().map(|folder| generate::write_cases(folder, cases));
    let mut out = BufWriter::new(io::stdout().lock());
    match args.format {
        Format::Plain => grading.write_plain(&mut out, terminal::wants_color(&io::stdout()))?,
        Format::Json => grading.write_json(&mut out)?,
    }
    out.flush()?;
    saved.transpose()?;
    Ok(if grading.is_accepted() { Status::Done } else { Status::Finding })
}

fn grade(args: &Args, folder: &Path) -> Result<Grading> {
    let language = args.lang.language();
    let (build, repairs) = match (&args.source, args.command.split_first()) {
        (Some(path), _) => {
            let toolchain = Toolchain::for_source(path, args.sanitize)?;
            let source = Source::read(path)?;
            (toolchain.build(&source.text, folder)?, source.repairs)
        }
        (None, Some((program, rest))) => {
            (Build::Ready(Launch::new(program).args(rest)), Vec::new())
        }
        (None, None) => bail!("name a source file, or a command after --"),
    };
    for &repair in &repairs {
        terminal::note(words::repair(repair, language));
    }
    let outcome = match build {
        Build::Failed(message) => Outcome::CompileError(message),
        Build::Ready(launch) => {
            let grader = Grader::new().seed(args.seed).thorough(args.thorough);
            let mut runner = Runner::new(launch, folder, args.time_limit, args.threads.count());
            runner.show_progress(grader.boards());
            Outcome::Graded(grader.grade(&mut runner)?)
        }
    };
    Ok(Grading { outcome, repairs, language, seed: args.seed, time_limit: args.time_limit })
}
