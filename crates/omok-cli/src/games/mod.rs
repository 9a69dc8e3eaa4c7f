//! Every game in some files and folders, worked on by several threads and delivered in order.

mod jobs;
mod progress;
mod walk;

use std::{
    fs::File,
    io::{self, Read},
    ops::ControlFlow,
    path::Path,
};

use anyhow::Result;
use omok_formats::records::{self, Entry, ErrorKind, Options, ReadError, Reader};

use crate::{parallel, status::Status, terminal};
use jobs::{Job, Jobs};
use progress::Progress;
pub use walk::{Source, walk};

/// What was found on the way.
#[derive(Clone, Copy, Debug, Default)]
pub struct Survey {
    pub games: u64,
    pub files: u64,
    /// Files in folders and archives that are no records.
    pub passed_over: u64,
    /// Files that could not be opened, or were named and are no records. Each has been reported.
    pub troubles: u64,
}

impl Survey {
    pub fn status(self) -> Status {
        if self.troubles > 0 { Status::Trouble } else { Status::Done }
    }

    pub fn passed_over_note(self) -> Option<String> {
        let what = if self.passed_over == 1 { "is no record" } else { "are no records" };
        (self.passed_over > 0)
            .then(|| format!("passed over {} that {what}", count(self.passed_over, "file")))
    }
}

/// `1 game`, `2 games`.
pub fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Folds a run of games into a `Made` with `work`, on any thread, and hands each `Made` to `take`
/// in the order of the files. A file that cannot be read is reported, and stops nothing.
pub fn for_each<Made: Default + Send>(
    sources: impl Iterator<Item = Result<Source>> + Send,
    options: Options,
    threads: usize,
    names_passed_over: bool,
    work: impl Fn(&mut Made, Entry) + Sync,
    mut take: impl FnMut(Made) -> Result<()> + Send,
) -> Result<Survey> {
    let run = |buffer: &mut Vec<u8>, job| Done::of(job, options, buffer, &work);
    let (mut survey, mut progress) = (Survey::default(), Progress::new());
    let mut deliver = |done: Done<Made>| {
        survey.games += done.survey.games;
        survey.files += done.survey.files;
        survey.passed_over += done.passed_over.len() as u64;
        survey.troubles += done.survey.troubles;
        progress.update(survey, || {
            done.messages.into_iter().for_each(|(print, message)| print(message));
            if names_passed_over {
                done.passed_over
                    .iter()
                    .for_each(|file| terminal::note(format_args!("passed over {file}")));
            }
            take(done.made)
        })?;
        anyhow::Ok(done.put_off)
    };
    let end = parallel::in_order(threads, Jobs::new(sources, options), run, |done| {
        let finished = deliver(done).and_then(|put_off| {
            let mut jobs =
                Jobs::new(put_off.into_iter().map(|source| Ok(source.streamed())), options);
            jobs.try_for_each(|job| deliver(run(&mut Vec::new(), job)).map(drop))
        });
        finished.map_or_else(ControlFlow::Break, ControlFlow::Continue)
    });
    end.break_value().map_or(Ok(survey), Err)
}

/// A line for standard error, and the function that prints it.
type Message = (fn(String), String);

/// What became of one job.
#[derive(Default)]
struct Done<Made> {
    made: Made,
    survey: Survey,
    messages: Vec<Message>,
    /// Each file's name, and why.
    passed_over: Vec<String>,
    /// The job's files from one on that only looked small. They must be streamed to bound memory.
    put_off: Vec<Source>,
}

impl<Made: Default> Done<Made> {
    fn of(
        job: Job,
        options: Options,
        buffer: &mut Vec<u8>,
        work: &impl Fn(&mut Made, Entry),
    ) -> Done<Made> {
        let mut done = Done::default();
        match job {
            Job::Games(batch) => batch.for_each(|entry| done.add(entry, work)),
            Job::Refused { name, error, is_named } => done.refuse(&name, error, is_named, work),
            Job::PassedOver(file) => done.passed_over.push(file),
            Job::Trouble(error) => done.trouble(format!("{error:#}")),
            Job::SmallFiles(sources) => {
                let mut sources = sources.into_iter();
                while let Some(source) = sources.next() {
                    let name = source.path.to_string_lossy();
                    match read_small(&source.path, buffer) {
                        Ok(true) => match Reader::new(buffer.as_slice(), &name, options) {
                            Ok(reader) => reader.for_each(|entry| done.add(entry, work)),
                            Err(error) => done.refuse(&name, error, source.is_named, work),
                        },
                        Ok(false) => {
                            done.put_off = [source].into_iter().chain(&mut sources).collect()
                        }
                        Err(error) => done.trouble(format!("cannot open {name}: {error}")),
                    }
                }
            }
        }
        done
    }

    fn add(&mut self, entry: Entry, work: &impl Fn(&mut Made, Entry)) {
        self.survey.games += 1;
        self.survey.files += u64::from(entry.game == 1);
        if let Some(warning) = &entry.warning {
            self.messages.push((terminal::warn, format!("{}: {warning}", entry.file)));
        }
        work(&mut self.made, entry);
    }

    fn refuse(
        &mut self,
        name: &str,
        error: ReadError,
        is_named: bool,
        work: &impl Fn(&mut Made, Entry),
    ) {
        match error.kind() {
            ErrorKind::NotARecord if is_named => {
                self.trouble(format!("{}: {error}", crate::files::label(name)))
            }
            ErrorKind::NotARecord => self.passed_over.push(format!("{name}: {error}")),
            _ => self.add(Entry::unreadable(name, 1, error), work),
        }
    }

    fn trouble(&mut self, message: String) {
        self.survey.troubles += 1;
        self.messages.push((terminal::error, message));
    }
}

/// Reads a whole file, unless it has grown or is compressed, and says whether it did.
fn read_small(path: &Path, buffer: &mut Vec<u8>) -> io::Result<bool> {
    buffer.clear();
    buffer.reserve(jobs::SMALL_BYTES as usize + 1);
    let length = File::open(path)?.take(jobs::SMALL_BYTES + 1).read_to_end(buffer)?;
    Ok(length as u64 <= jobs::SMALL_BYTES && !records::is_compressed(buffer))
}
