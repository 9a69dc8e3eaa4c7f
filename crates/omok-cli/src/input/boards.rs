//! Streams the boards and games of the arguments through a command, on several threads where a file
//! allows it.

use std::{
    array,
    io::{BufWriter, Write},
    ops::ControlFlow,
    path::PathBuf,
};

use anyhow::Result;
use omok::{Board, Illegal, Language, Outcome, Point, Rule};
use omok_formats::{
    boards::{Batch, BoardReader, Stripes},
    input::{Input, ReadError, Stream},
    records::{Entry, Text},
};

use super::{
    found::{self, Content, Opened},
    warnings::Warnings,
};
use crate::{
    options::{Lang, Reading, Threads},
    output::{self, terminal},
    status::Status,
    words::{games, input as words},
};

/// Each thread holds a stripe and a few results, so this bounds memory. More would not be faster.
const MOST_THREADS: usize = 16;
/// Handing a job over wakes a thread, which takes a good part of the time of one stripe.
const STRIPES_IN_A_JOB: usize = 4;
/// Threads are started only for this much input.
const WORTH_SPLITTING: u64 = 1 << 20;
/// A write for each stripe would take longer than formatting its answers does.
const OUTPUT_BYTES: usize = 128 << 10;

/// The arguments of a command that reads boards.
#[derive(Debug, Default, clap::Args)]
pub struct Boards {
    #[command(flatten)]
    reading: Reading,

    #[command(flatten)]
    pub lang: Lang,

    #[command(flatten)]
    threads: Threads,

    /// Files and folders of boards or games, or moves such as h8i9j10. No file, or -, means standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
}

/// Where a batch comes from.
#[derive(Clone, Copy, Debug)]
pub struct Origin<'a> {
    /// The file as typed; `-` for standard input.
    pub name: &'a str,
    /// The number of its first board or game in the file, from 1.
    pub first_board: u64,
}

/// The end of a game.
pub struct Final {
    pub board: Board,
    pub rule: Rule,
    /// How it ended, and the point of its last move.
    pub ending: Option<(Outcome, Point)>,
}

/// What a command does with boards.
pub trait Task: Sync {
    /// What it has to say about a batch beyond its output.
    type Notes: Send;

    /// The rule that was given, and the one for a board or a game that states none.
    fn rules(&self) -> (Option<Rule>, Rule);

    /// Appends the output for a batch. This runs on any thread, in any order.
    fn boards(&self, batch: &Batch, origin: Origin<'_>, out: &mut Vec<u8>) -> Self::Notes;

    /// The same for a stripe's text, with the number of its boards, if the task has a quicker way.
    fn text(
        &self,
        _: &Stripes,
        _text: &[u8],
        _: Origin<'_>,
        _out: &mut Vec<u8>,
    ) -> Option<(usize, Self::Notes)> {
        None
    }

    fn game(&self, game: &Final, origin: Origin<'_>, out: &mut Vec<u8>) -> Self::Notes;
}

/// Prints the output of `task` for every board in order, and hands its notes to `take` likewise, with the
/// name of their file. A bad file is reported, and the others are still read. A closed pipe ends it.
pub fn run<T: Task>(task: &T, args: &Boards, take: impl FnMut(&str, T::Notes)) -> Result<Status> {
    let (options, language) = (args.reading.options(task.rules().0), args.lang.language());
    let mut session = Session { task, args, language, take, status: Status::Done };
    let (mut skipped, mut read) = (0, 0);
    for Opened { name, content } in found::open_all(&args.files, options, language) {
        read += u64::from(!matches!(content, Content::Skipped(_)));
        match content {
            Content::Input(Input::Boards(boards)) => session.boards(*boards, &name)?,
            Content::Input(Input::Records { entries }) => session.games(entries)?,
            Content::Skipped(_) => skipped += 1,
            Content::Broken(error) => session.refuse(&name, &error),
            Content::Refused(why) => session.complain(why),
        }
        if output::is_closed() {
            return Ok(session.status);
        }
    }
    if skipped > 0 {
        terminal::note(words::skipped(skipped, language));
    }
    if read == 0 {
        session.complain(words::nothing_found(language));
    }
    Ok(session.status)
}

struct Session<'a, T, F> {
    task: &'a T,
    args: &'a Boards,
    language: Language,
    take: F,
    status: Status,
}

impl<T: Task, F: FnMut(&str, T::Notes)> Session<'_, T, F> {
    fn complain(&mut self, why: String) {
        terminal::error(why);
        self.status = Status::Trouble;
    }

    fn refuse(&mut self, place: &str, error: &ReadError) {
        self.complain(words::in_file(place, error, self.language));
    }

    fn boards(&mut self, mut reader: BoardReader<Stream>, name: &str) -> Result<()> {
        let (mut batch, mut out, mut stdout) = (Batch::default(), Vec::new(), output::stdout());
        let (mut origin, mut split_from) = (Origin { name, first_board: 1 }, 0);
        while !output::is_closed() {
            match reader.read_batch(&mut batch) {
                Ok(true) => out.clear(),
                Ok(false) => break,
                Err(error) => {
                    self.refuse(name, &error);
                    break;
                }
            }
            let notes = self.task.boards(&batch, origin, &mut out);
            stdout.write_all(&out)?;
            (self.take)(name, notes);
            origin.first_board += batch.len() as u64;
            let stripes = (origin.first_board >= split_from).then(|| reader.stripes()).flatten();
            if let Some(stripes) = stripes.filter(|stripes| stripes.bytes() >= WORTH_SPLITTING) {
                let boards = self.stripes(&stripes, origin)?;
                origin.first_board += boards;
                // Where the layout keeps changing, starting threads costs more than it gains.
                split_from = origin.first_board
                    + if boards < 2048 { origin.first_board.max(2048) } else { 0 };
                reader.skip_stripes(&stripes, boards)?;
            }
        }
        Ok(())
    }

    /// Returns how many boards were answered before one had another layout.
    fn stripes(&mut self, stripes: &Stripes, origin: Origin<'_>) -> Result<u64> {
        let (task, each, mut answered) = (self.task, stripes.boards_in_each(), 0);
        let work = |(room, batch): &mut (Vec<u8>, Batch), stripe: u64| {
            let (text, mut out) = (stripes.read(stripe, room), Vec::new());
            let origin =
                Origin { first_board: origin.first_board + stripe * each as u64, ..origin };
            let (boards, notes) = task.text(stripes, text, origin, &mut out).unwrap_or_else(|| {
                stripes.decode(text, batch);
                (batch.len(), task.boards(batch, origin, &mut out))
            });
            (boards, out, notes)
        };
        let job = |scratch: &mut _, job: u64| -> [_; STRIPES_IN_A_JOB] {
            array::from_fn(|index| work(scratch, job * STRIPES_IN_A_JOB as u64 + index as u64))
        };
        let mut stdout = BufWriter::with_capacity(OUTPUT_BYTES, output::stdout());
        let threads = self.args.threads.count().min(MOST_THREADS);
        let mut take = |(boards, out, notes): (usize, Vec<u8>, T::Notes)| {
            answered += boards as u64;
            match stdout.write_all(&out).map(|()| (self.take)(origin.name, notes)) {
                Ok(()) if boards == each && !output::is_closed() => ControlFlow::Continue(()),
                written => ControlFlow::Break(written),
            }
        };
        let end =
            output::in_order(threads, 0.., job, |done| done.into_iter().try_for_each(&mut take));
        end.break_value().unwrap_or(Ok(()))?;
        stdout.flush()?;
        Ok(answered)
    }

    fn games(&mut self, entries: impl Iterator<Item = Entry>) -> Result<()> {
        let (language, mut warnings, mut out) =
            (self.language, Warnings::new(self.language), Vec::new());
        for entry in
            entries.map(|entry| entry.relying_on(Text::None)).take_while(|_| !output::is_closed())
        {
            let place = || words::place(&entry.file, entry.game, language);
            let (given, usual) = self.task.rules();
            let (record, audit) = match &entry.record {
                Ok(record) => (record, record.audit(given.or(record.rule()).or(Some(usual)))),
                Err(error) => {
                    self.refuse(&place(), error);
                    continue;
                }
            };
            let (rule, ending) = (audit.rule(), audit.outcome().zip(audit.point()));
            let board = match entry.impossible(&audit) {
                Some(_) if audit.illegal() == Some(&Illegal::Conflict) && audit.moves() == 0 => {
                    record.start()
                }
                Some(error) => {
                    self.refuse(&place(), &error);
                    continue;
                }
                None => record.game(rule, usize::MAX).board().clone(),
            };
            warnings.print_all(&entry);
            if let Some(at) = audit.at().filter(|_| audit.played_on()) {
                terminal::warn(format_args!("{}: {}", place(), games::played_on(at, language)));
            }
            out.clear();
            let notes = self.task.game(
                &Final { board, rule, ending },
                Origin { name: &entry.file, first_board: entry.game },
                &mut out,
            );
            output::stdout().write_all(&out)?;
            (self.take)(&entry.file, notes);
        }
        warnings.sum_up(0);
        Ok(())
    }
}
