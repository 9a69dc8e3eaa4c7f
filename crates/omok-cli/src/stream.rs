//! Streams the boards of many files through a command, on several threads where a file allows it.

use std::{
    fs::File,
    io::{self, Write},
    ops::ControlFlow,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow};
use omok_formats::{
    boards::{Batch, BoardError, BoardReader, Grid},
    records::Format,
};

use crate::{files::Input, options::Threads, parallel, status::Status, terminal};

/// The text that a thread takes at once. It stays in the processor's cache, with its cells.
const STRIPE_BYTES: usize = 192 * 1024;
/// Each thread holds a stripe and a few results, so this bounds memory. More would not be faster.
const MOST_THREADS: usize = 16;
/// Threads are started only for this much input, and not again before as much has been read.
const WORTH_SPLITTING: u64 = 2 * 1024 * 1024;

/// The arguments of a command that reads boards.
#[derive(Debug, clap::Args)]
pub struct Boards {
    #[command(flatten)]
    threads: Threads,

    /// Files of boards; none, or -, is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
}

/// Where a batch comes from.
#[derive(Clone, Copy, Debug)]
pub struct Origin<'a> {
    pub input: &'a Input,
    /// The number of its first board in the file, from 1.
    pub first_board: u64,
}

/// What a command does with boards.
pub trait Task: Sync {
    /// What it has to say about a batch beyond its output.
    type Notes: Send;

    /// Appends the output for a batch. This runs on any thread, in any order.
    fn process(&self, batch: &Batch, origin: Origin<'_>, out: &mut Vec<u8>) -> Self::Notes;
}

/// Prints the output of `task` for every board in order, and hands its notes to `take` likewise.
/// A bad file is reported, and the others are still read.
pub fn run<T: Task>(
    task: &T,
    boards: &Boards,
    mut take: impl FnMut(&Input, T::Notes) + Send,
) -> Result<Status> {
    let mut status = Status::Done;
    for path in Input::paths(&boards.files) {
        match run_file(task, path, boards.threads, &mut take) {
            Ok(()) => {}
            Err(Stop::Output(error)) => return Err(error).context("cannot write the output"),
            Err(Stop::Input(error)) => {
                terminal::error(format_args!("{error:#}"));
                status = Status::Trouble;
            }
        }
    }
    Ok(status)
}

pub fn write_json_line(value: &impl serde::Serialize, out: &mut Vec<u8>) {
    serde_json::to_writer(&mut *out, value).expect("plain data has a JSON form");
    out.push(b'\n');
}

enum Stop {
    Input(anyhow::Error),
    Output(io::Error),
}

fn run_file<T: Task>(
    task: &T,
    path: &Path,
    threads: Threads,
    take: &mut (impl FnMut(&Input, T::Notes) + Send),
) -> Result<(), Stop> {
    let input = &Input::open(path).map_err(Stop::Input)?;
    if input.is_terminal() {
        let end = terminal::END_OF_INPUT;
        terminal::note(format_args!(
            "paste a board, such as 19 lines of 19 numbers (0 empty, 1 black, 2 white); {end} ends the input"
        ));
    }
    let bad_input = |error: BoardError| {
        let is_record = error.is_no_board() && Format::detect(b"", &input.name).is_some();
        let hint =
            if is_record { "; for a game record use `omok audit` or `omok explain`" } else { "" };
        Stop::Input(anyhow!("{}: {error}{hint}", input.label()))
    };
    let length = input
        .file
        .metadata()
        .ok()
        .filter(|metadata| metadata.is_file())
        .map_or(0, |metadata| metadata.len());
    let mut deliver = |out: &[u8], notes| {
        // Every batch ends with a newline, so standard output passes it on at once.
        io::stdout().write_all(out).map(|()| take(input, notes))
    };

    let mut reader = BoardReader::new(&input.file);
    let (mut batch, mut out) = (Batch::default(), Vec::new());
    let mut origin = Origin { input, first_board: 1 };
    let mut split_from = 0;
    while reader.read_batch(&mut batch).map_err(bad_input)? {
        out.clear();
        let notes = task.process(&batch, origin, &mut out);
        deliver(&out, notes).map_err(Stop::Output)?;
        origin.first_board += batch.len() as u64;

        if length >= WORTH_SPLITTING {
            let mut written = Ok(());
            let split = |grid: &Grid, offset: u64| {
                if offset < split_from || length.saturating_sub(offset) < WORTH_SPLITTING {
                    return 0;
                }
                split_from = offset + WORTH_SPLITTING;
                let stripes = Stripes { grid, offset, length, origin };
                let boards;
                (boards, written) =
                    stripes.run(task, threads.count().min(MOST_THREADS), &mut deliver);
                origin.first_board += boards;
                boards
            };
            reader.read_ahead(split).map_err(bad_input)?;
            written.map_err(Stop::Output)?;
        }
    }
    Ok(())
}

/// The rest of a file, on the guess that every board in it has the same layout. Then each thread
/// knows where its boards start, and what their numbers are, without reading what comes before.
struct Stripes<'a> {
    grid: &'a Grid,
    offset: u64,
    length: u64,
    origin: Origin<'a>,
}

impl Stripes<'_> {
    /// Returns how many boards were delivered before the guess failed, and whether writing did.
    fn run<T: Task>(
        &self,
        task: &T,
        threads: usize,
        mut deliver: impl FnMut(&[u8], T::Notes) -> io::Result<()> + Send,
    ) -> (u64, io::Result<()>) {
        // Output grows with the boards, however small they are.
        let boards = (STRIPE_BYTES / self.grid.bytes_per_board()).min(512);
        let bytes = boards * self.grid.bytes_per_board();
        let work = |(text, batch): &mut (Vec<u8>, Batch), stripe: u64| {
            text.resize(bytes, 0);
            // A short or failed read ends the stripes, and the reader that goes on reports it.
            let read = read_at(&self.origin.input.file, text, self.offset + stripe * bytes as u64)
                .unwrap_or(0);
            self.grid.decode(&text[..read], batch);
            let origin = Origin {
                first_board: self.origin.first_board + stripe * boards as u64,
                ..self.origin
            };
            let mut out = Vec::new();
            let notes = task.process(batch, origin, &mut out);
            (batch.len(), out, notes)
        };
        let mut delivered = 0;
        let stripes = 0..(self.length - self.offset).div_ceil(bytes as u64);
        let end = parallel::in_order(threads, stripes, work, |(decoded, out, notes)| {
            delivered += decoded as u64;
            match deliver(&out, notes) {
                Ok(()) if decoded == boards => ControlFlow::Continue(()),
                written => ControlFlow::Break(written),
            }
        });
        (delivered, end.break_value().unwrap_or(Ok(())))
    }
}

fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    #[cfg(unix)]
    return std::os::unix::fs::FileExt::read_at(file, buffer, offset);
    #[cfg(windows)]
    return std::os::windows::fs::FileExt::seek_read(file, buffer, offset);
}
