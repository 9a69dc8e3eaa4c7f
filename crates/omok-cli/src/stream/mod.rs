//! Streams the boards and games of many inputs through a command, on several threads where a file
//! allows it.

mod games;
mod source;
mod stripes;

use std::{
    cell::Cell,
    io::{self, Cursor, Read, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow};
use omok::{Board, Labels, Language, Rule};
use omok_formats::{
    boards::{Batch, BoardError, BoardReader, Grid},
    input::{self, Input},
};

pub use self::games::early_end;
use self::{source::Rewind, stripes::Stripes};
use crate::{
    files,
    options::{Lang, Reading, Symbols, Threads},
    status::Status,
    terminal,
};

/// Each thread holds a stripe and a few results, so this bounds memory. More would not be faster.
const MOST_THREADS: usize = 16;
/// Threads are started only for this much input, and not again before as much has been read.
const WORTH_SPLITTING: u64 = 1024 * 1024;

/// The arguments of a command that reads boards.
#[derive(Debug, clap::Args)]
pub struct Boards {
    #[command(flatten)]
    symbols: Symbols,

    #[command(flatten)]
    reading: Reading,

    #[command(flatten)]
    pub lang: Lang,

    #[command(flatten)]
    threads: Threads,

    /// Files of boards or games, or moves such as h8i9j10. No file, or -, means standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
}

/// Where a batch comes from.
#[derive(Clone, Copy, Debug)]
pub struct Origin<'a> {
    /// The file as typed; `-` for standard input.
    pub name: &'a str,
    /// The number of its first board or game in the file, from 1.
    pub first_board: u64,
}

/// What a command does with boards.
pub trait Task: Sync {
    /// What it has to say about a batch beyond its output.
    type Notes: Send;

    /// The rule to apply where a game has this one of its own.
    fn rule(&self, own: Option<Rule>) -> Rule;

    /// Appends the output for a batch. This runs on any thread, in any order.
    fn process(&self, batch: &Batch, origin: Origin<'_>, out: &mut Vec<u8>) -> Self::Notes;

    /// The same for one board.
    fn process_one(
        &self,
        board: &Board,
        rule: Rule,
        labels: Option<Labels>,
        origin: Origin<'_>,
        out: &mut Vec<u8>,
    ) -> Self::Notes;
}

/// Prints the output of `task` for every board in order, and hands its notes to `take` likewise,
/// with the name of their file. A bad file is reported, and the others are still read.
pub fn run<T: Task>(
    task: &T,
    boards: &Boards,
    take: impl FnMut(&str, T::Notes) + Send,
) -> Result<Status> {
    let mut session = Session {
        task,
        args: boards,
        language: boards.lang.language(),
        take,
        status: Status::Done,
    };
    for path in files::Input::paths(&boards.files) {
        let done = session.argument(path);
        session.go_on_after(done).context("cannot write the output")?;
    }
    Ok(session.status)
}

pub fn write_json_line(value: &impl serde::Serialize, out: &mut Vec<u8>) {
    serde_json::to_writer(&mut *out, value).expect("plain data has a JSON form");
    out.push(b'\n');
}

enum Stop {
    Input(anyhow::Error),
    Output(io::Error),
}

struct Session<'a, T, F> {
    task: &'a T,
    args: &'a Boards,
    language: Language,
    take: F,
    status: Status,
}

impl<T: Task, F: FnMut(&str, T::Notes) + Send> Session<'_, T, F> {
    fn argument(&mut self, path: &Path) -> Result<(), Stop> {
        let options = self.args.reading.options();
        if let Some(text) = files::typed(path, options, &self.args.symbols.stones()) {
            return self.other(Cursor::new(text.to_owned()), "argument");
        }
        let input = files::Input::open(path).map_err(Stop::Input)?;
        if input.is_terminal() {
            terminal::note(prompt(self.language));
        }
        let has_boards = Cell::new(false);
        let mut source = Rewind::new(&input.file, &input.name, options, &has_boards);
        match self.boards(&mut source, &input, &has_boards) {
            Err(Stop::Input(error)) => match source.into_other() {
                Some(source) => self.other(source, &input.name),
                None => Err(Stop::Input(error)),
            },
            done => done,
        }
    }

    fn reader<R: Read>(&self, source: R) -> BoardReader<R> {
        BoardReader::new(source).with_stones(self.args.symbols.stones())
    }

    fn deliver(&mut self, name: &str, out: &[u8], notes: T::Notes) -> io::Result<()> {
        // Every batch ends with a newline, so standard output passes it on at once.
        io::stdout().write_all(out).map(|()| (self.take)(name, notes))
    }

    fn bad_board(&self, name: &str, error: &BoardError) -> Stop {
        Stop::Input(anyhow!("{}: {}", files::label(name), error.message(self.language)))
    }

    /// Prints the next batch, and returns whether there was one.
    fn next_batch(
        &mut self,
        reader: &mut BoardReader<impl Read>,
        (batch, out): &mut (Batch, Vec<u8>),
        origin: &mut Origin<'_>,
    ) -> Result<bool, Stop> {
        if !reader.read_batch(batch).map_err(|error| self.bad_board(origin.name, &error))? {
            return Ok(false);
        }
        for warning in reader.take_warnings() {
            terminal::warn(format_args!(
                "{}: {}",
                files::label(origin.name),
                warning.message(self.language)
            ));
        }
        out.clear();
        let notes = self.task.process(batch, *origin, out);
        self.deliver(origin.name, out, notes).map_err(Stop::Output)?;
        origin.first_board += batch.len() as u64;
        Ok(true)
    }

    fn boards(
        &mut self,
        source: &mut Rewind<'_>,
        input: &files::Input,
        has_boards: &Cell<bool>,
    ) -> Result<(), Stop> {
        let metadata = input.file.metadata().ok().filter(|metadata| metadata.is_file());
        let length = metadata.map_or(0, |metadata| metadata.len());
        let (mut reader, mut scratch) = (self.reader(source), Default::default());
        let mut origin = Origin { name: &input.name, first_board: 1 };
        let mut split_from = 0;
        while self.next_batch(&mut reader, &mut scratch, &mut origin)? {
            has_boards.set(true);
            if length < WORTH_SPLITTING {
                continue;
            }
            let mut written = Ok(());
            let split = |grid: &Grid, offset: u64| {
                if offset < split_from || length.saturating_sub(offset) < WORTH_SPLITTING {
                    return (0, 0);
                }
                split_from = offset + WORTH_SPLITTING;
                let stripes = Stripes { file: &input.file, grid, offset, length, origin };
                let (task, threads) = (self.task, self.args.threads.count().min(MOST_THREADS));
                let done;
                (done, written) =
                    stripes.run(task, threads, |notes| (self.take)(&input.name, notes));
                origin.first_board += done.0;
                done
            };
            reader.read_stripes(split).map_err(|error| self.bad_board(&input.name, &error))?;
            written.map_err(Stop::Output)?;
        }
        Ok(())
    }

    /// Reads games, an archive or an argument, none of which is split across threads.
    fn other(&mut self, source: impl Read + Send + 'static, name: &str) -> Result<(), Stop> {
        let files =
            input::files(source, name, self.args.reading.options(), self.args.symbols.stones());
        for (name, input) in files {
            let done = match input {
                Ok(Input::Records { entries, format, .. }) => self.games(*entries, format, &name),
                Ok(Input::Boards(boards)) => self.few_boards(boards, &name),
                Err(error) => Err(Stop::Input(anyhow!(
                    "{}: {}",
                    files::label(&name),
                    error.message(self.language)
                ))),
            };
            self.go_on_after(done).map_err(Stop::Output)?;
        }
        Ok(())
    }

    fn few_boards(&mut self, mut boards: input::Boards, name: &str) -> Result<(), Stop> {
        let mut origin = Origin { name, first_board: 1 };
        while let Some(board) = boards.next() {
            let (board, mut out) =
                (board.map_err(|error| self.bad_board(name, &error))?, Vec::new());
            for warning in boards.take_warnings() {
                terminal::warn(format_args!(
                    "{}: {}",
                    files::label(name),
                    warning.message(self.language)
                ));
            }
            let notes = self.task.process_one(
                &board,
                self.task.rule(None),
                boards.labels(),
                origin,
                &mut out,
            );
            self.deliver(name, &out, notes).map_err(Stop::Output)?;
            origin.first_board += 1;
        }
        Ok(())
    }

    /// Reports a bad file, so that the others are still read.
    fn go_on_after(&mut self, done: Result<(), Stop>) -> io::Result<()> {
        match done {
            Ok(()) => {}
            Err(Stop::Output(error)) => return Err(error),
            Err(Stop::Input(error)) => {
                terminal::error(format_args!("{error:#}"));
                self.status = Status::Trouble;
            }
        }
        Ok(())
    }
}

fn prompt(language: Language) -> String {
    let end = terminal::END_OF_INPUT;
    match language {
        Language::Korean => format!(
            "숫자 19개씩 19줄(0 빈칸, 1 흑, 2 백) 같은 바둑판이나 수순을 붙여 넣으세요. 입력을 끝내려면 {end}"
        ),
        _ => format!(
            "paste a board, such as 19 lines of 19 numbers (0 empty, 1 black, 2 white), or moves; {end} ends the input"
        ),
    }
}
