//! `omok gen`.

use std::{
    collections::HashSet,
    fs,
    io::{self, BufWriter, Write},
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use anyhow::Result;
use omok::Board;
use omok_grade::{KATTIS_FILES, Mistake, answer, most_telling, random_boards, test_set};
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use crate::{
    output::{self, Force, Replace, Target, terminal},
    status::Status,
};

/// Make test boards for Baekjoon problem 2615
///
/// Every board is 19x19 and has at most one five. Without --out, random boards go to standard
/// output one after another; pipe them to `omok judge` for their answers.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// How many random boards to make [default: 1; with --out, the test set of 300 is written instead]
    #[arg(long, value_name = "N")]
    count: Option<usize>,

    /// Write only the N boards of the test set that catch the most wrong solutions
    #[arg(long, value_name = "N", requires = "out", conflicts_with = "count")]
    limit: Option<NonZeroUsize>,

    /// Chooses the boards. The same seed gives the same boards
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Write each board and its answer to this folder or .zip file. Without --count, they are a set
    /// of 300 that catches every mistake that `omok grade` can name
    #[arg(short, long, alias = "output", value_name = "DIR|FILE.zip")]
    out: Option<PathBuf>,

    #[command(flatten)]
    force: Force,

    /// How the files are named and arranged
    #[arg(long, value_enum, default_value_t = Layout::Oj, requires = "out")]
    layout: Layout,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Layout {
    /// NAME.in and NAME.out, as `oj test` reads them
    Oj,
    /// 1.in, 1.out, 2.in and so on, as QingdaoU needs them
    Numbered,
    /// A problem package, with a statement, a validator and a solution
    Kattis,
}

/// A name, and the board.
type Case = (String, Board);
/// A path with `/` between its parts, and the content.
type Entry = (String, String);

pub fn run(args: &Args) -> Result<Status> {
    let random = |count| random_boards(args.seed).take(count);
    let Some(path) = &args.out else {
        let mut out = BufWriter::new(output::stdout());
        random(args.count.unwrap_or(1))
            .take_while(|_| !output::is_closed())
            .try_for_each(|board| write!(out, "{board}"))?;
        out.flush()?;
        return Ok(Status::Done);
    };
    anyhow::ensure!(
        path.as_os_str() != "-",
        "--out needs a folder; without it, boards go to standard output"
    );
    let mut pairs = 0;
    let cases: Box<dyn Iterator<Item = Case>> = match (args.count, args.limit) {
        (Some(count), _) => {
            let width = count.to_string().len().max(3);
            let names = (1..).map(move |number: usize| format!("{number:0width$}-random"));
            Box::new(names.zip(random(count)))
        }
        (None, Some(limit)) => Box::new(most_telling(args.seed, limit.get()).into_iter()),
        (None, None) => Box::new(test_set(args.seed).into_iter()),
    };
    let entries = args.layout.entries(cases.inspect(|_| pairs += 1));
    if path.extension().is_some_and(|end| end.eq_ignore_ascii_case("zip")) && !path.is_dir() {
        write_zip(&Target::claim(path, args.force, None::<&Path>)?, entries)?;
    } else {
        warn_of_old_cases(path, &write_folder(path, args.force.into(), entries)?);
    }
    let answers = if args.layout == Layout::Kattis { ".ans" } else { ".out" };
    terminal::note(format_args!(
        "wrote {pairs} pairs of .in and {answers} files to {}",
        path.display()
    ));
    Ok(Status::Done)
}

/// Writes each mistake's input as `KIND.in` and its answer as `KIND.out`, over those of an earlier run.
pub fn write_cases(folder: &Path, mistakes: &[Mistake]) -> Result<()> {
    let pair = |mistake: &Mistake| {
        let kind = mistake.kind();
        [(format!("{kind}.in"), mistake.input().into()), (format!("{kind}.out"), mistake.output())]
    };
    write_folder(folder, Replace::OwnKind(&[b"0", b"1", b"2"]), mistakes.iter().flat_map(pair))
        .map(drop)
}

impl Layout {
    fn entries(self, cases: impl Iterator<Item = Case>) -> impl Iterator<Item = Entry> {
        let settings = KATTIS_FILES.into_iter().filter(move |_| self == Layout::Kattis);
        let settings = settings.map(|(name, text)| (name.into(), text.into()));
        // The samples are the first board with a winner and the first without.
        let mut sampled = HashSet::new();
        let pair = move |(number, (name, board)): (usize, Case)| {
            let answer = answer(&board);
            let (stem, extension) = match self {
                Layout::Oj => (name, "out"),
                Layout::Numbered => (number.to_string(), "out"),
                Layout::Kattis if sampled.insert(answer.0.is_some()) => {
                    (format!("data/sample/{name}"), "ans")
                }
                Layout::Kattis => (format!("data/secret/{name}"), "ans"),
            };
            [
                (format!("{stem}.in"), board.to_string()),
                (format!("{stem}.{extension}"), answer.to_string()),
            ]
        };
        settings.chain((1..).zip(cases).flat_map(pair))
    }
}

/// Returns the paths that it wrote.
fn write_folder(
    folder: &Path,
    replace: Replace,
    entries: impl Iterator<Item = Entry>,
) -> Result<HashSet<PathBuf>> {
    output::write_folder(folder, replace, |add| {
        entries
            .map(|(name, text)| add(&name, text.as_bytes()).map(|()| folder.join(name)))
            .collect()
    })
}

fn write_zip(target: &Target, entries: impl Iterator<Item = Entry>) -> Result<()> {
    // Some importers cannot read an archive that was written as a stream.
    let mut zip = ZipWriter::new(io::Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (name, text) in entries {
        zip.start_file(name, options)?;
        zip.write_all(text.as_bytes())?;
    }
    let bytes = zip.finish()?.into_inner();
    target.write(|out| Ok(out.write_all(&bytes)?))
}

/// A judge would run them along with the new ones.
fn warn_of_old_cases(folder: &Path, written: &HashSet<PathBuf>) {
    let places = [folder.into(), folder.join("data/sample"), folder.join("data/secret")];
    let paths =
        places.into_iter().flat_map(fs::read_dir).flatten().flatten().map(|file| file.path());
    let is_old =
        |path: &PathBuf| path.extension().is_some_and(|e| e == "in") && !written.contains(path);
    let old = Vec::from_iter(paths.filter(is_old));
    if let Some(first) = old.iter().min() {
        let (count, plural) = (old.len(), if old.len() == 1 { "" } else { "s" });
        terminal::warn(format_args!(
            "{} also holds {count} old pair{plural}, such as {}; remove them, or a judge will use them too",
            folder.display(),
            first.display()
        ));
    }
}
