//! `omok gen`.

use std::{
    fs,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use omok::Board;
use omok_grade::{answer, random_boards, test_set};

use crate::{files, status::Status, terminal};

/// Make test boards for Baekjoon problem 2615
///
/// Every board is 19x19 and has at most one five. Without --out, random boards go to standard
/// output one after another; pipe them to `omok judge` for their answers.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// How many random boards to make [default: 1, or with --out the test set]
    #[arg(long, value_name = "N")]
    count: Option<usize>,

    /// Chooses the random boards. The same seed gives the same boards
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Write NAME.in and NAME.out files to this folder, as `oj test` reads them. Without --count,
    /// they are a set of 100 that catches every mistake that `omok grade` can name
    #[arg(short, long, alias = "output", value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<Status> {
    let random = |count| random_boards(args.seed).take(count);
    let Some(folder) = &args.out else {
        let mut out = BufWriter::new(io::stdout().lock());
        random(args.count.unwrap_or(1)).try_for_each(|board| write!(out, "{board}"))?;
        out.flush()?;
        return Ok(Status::Done);
    };
    let written = match args.count {
        Some(count) => {
            let width = count.to_string().len().max(3);
            let names = (1..).map(|number: usize| format!("{number:0width$}-random"));
            write_cases(folder, names.zip(random(count)))?
        }
        None => write_cases(folder, test_set(args.seed))?,
    };
    terminal::note(format_args!(
        "wrote {written} pairs of .in and .out files to {}",
        folder.display()
    ));
    Ok(Status::Done)
}

/// Writes each board as `NAME.in` and its answer as `NAME.out`, and returns how many there were.
pub fn write_cases(
    folder: &Path,
    cases: impl IntoIterator<Item = (String, Board)>,
) -> Result<usize> {
    fs::create_dir_all(folder)
        .with_context(|| format!("cannot make the folder {}", folder.display()))?;
    let mut count = 0;
    for (name, board) in cases {
        for (extension, text) in [("in", board.to_string()), ("out", answer(&board).to_string())] {
            let path = folder.join(format!("{name}.{extension}"));
            files::write_whole(&path, |out| Ok(out.write_all(text.as_bytes())?))?;
        }
        count += 1;
    }
    Ok(count)
}
