//! Every game in some files and folders, worked on by several threads and delivered in order.

mod jobs;
mod progress;
mod walk;
mod warnings;
pub mod words;

use std::{
    fs::File,
    io::{self, Read},
    ops::ControlFlow,
    path::Path,
    sync::Arc,
};

use anyhow::Result;
use omok::Language;
use omok_formats::records::{self, Entry, ErrorKind, Options, ReadError, Reader};

use crate::{parallel, status::Status, terminal};
use jobs::{Job, Jobs};
use progress::Progress;
pub use walk::{Source, walk};
use warnings::Warnings;

/// How to go through the games.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub options: Options,
    pub threads: usize,
    pub language: Language,
    pub names_passed_over: bool,
}

/// What was found on the way.
#[derive(Clone, Copy, Debug, Default)]
pub struct Survey {
    pub games: u64,
    pub files: u64,
    /// Files in folders and archives that are no records.
    pub passed_over: u64,
    /// Files that could not be opened, or were named and are no records. Each has been reported.
    pub troubles: u64,
    /// Whether the reader of the output left before the end.
    pub is_cut_short: bool,
}

impl Survey {
    pub fn status(self) -> Status {
        if self.troubles > 0 { Status::Trouble } else { Status::Done }
    }

    pub fn passed_over_note(self, language: Language) -> Option<String> {
        (self.passed_over > 0).then(|| words::passed_over(self.passed_over, language))
    }
}

/// Folds a run of games into a `Made` with `work`, on any thread, and hands each `Made` to `take`
/// in the order of the files. A file that cannot be read is reported, and stops nothing.
pub fn for_each<Made: Default + Send>(
    sources: impl Iterator<Item = Result<Source>> + Send,
    plan: Plan,
    work: impl Fn(&mut Made, Entry) + Sync,
    mut take: impl FnMut(Made) -> Result<()> + Send,
) -> Result<Survey> {
    let run = |buffer: &mut Vec<u8>, job| Done::of(job, plan, buffer, &work);
    let mut warnings = Warnings::new(plan.language);
    let (mut survey, mut progress) = (Survey::default(), Progress::new());
    let mut deliver = |done: Done<Made>| {
        survey.games += done.survey.games;
        survey.files += done.survey.files;
        survey.passed_over += done.survey.passed_over;
        survey.troubles += done.survey.troubles;
        progress.update(survey, || {
            for message in done.messages {
                match message {
                    Message::Line(print, line) => print(line),
                    Message::Warning(file, warning) => warnings.print(file, warning),
                }
            }
            take(done.made)
        })?;
        anyhow::Ok(done.put_off)
    };
    let end = parallel::in_order(plan.threads, Jobs::new(sources, plan.options), run, |done| {
        let finished = deliver(done).and_then(|put_off| {
            let mut jobs =
                Jobs::new(put_off.into_iter().map(|source| Ok(source.streamed())), plan.options);
            jobs.try_for_each(|job| deliver(run(&mut Vec::new(), job)).map(drop))
        });
        finished.map_or_else(ControlFlow::Break, ControlFlow::Continue)
    });
    progress.update(survey, || warnings.sum_up(0));
    match end.break_value() {
        Some(error) if terminal::is_closed_pipe(&error) => {
            Ok(Survey { is_cut_short: true, ..survey })
        }
        Some(error) => Err(error),
        None => Ok(survey),
    }
}

/// Something for standard error.
enum Message {
    /// A line, and the function that prints it.
    Line(fn(String), String),
    Warning(Arc<str>, ReadError),
}

/// What became of one job.
#[derive(Default)]
struct Done<Made> {
    made: Made,
    survey: Survey,
    messages: Vec<Message>,
    /// The job's files from one on that only looked small. They must be streamed to bound memory.
    put_off: Vec<Source>,
}

impl<Made: Default> Done<Made> {
    fn of(
        job: Job,
        plan: Plan,
        buffer: &mut Vec<u8>,
        work: &impl Fn(&mut Made, Entry),
    ) -> Done<Made> {
        let mut done = Done::default();
        match job {
            Job::Games(batch) => batch.for_each(|entry| done.add(entry, work)),
            Job::Refused { name, error, is_named } => {
                done.refuse(&name, error, is_named, plan, work)
            }
            Job::Special(path) => {
                done.pass_over(&path.to_string_lossy(), &words::special_file(plan.language), plan)
            }
            Job::Partial(path) => {
                let warning = words::partial_file(&path.to_string_lossy(), plan.language);
                done.messages.push(Message::Line(terminal::warn, warning));
            }
            Job::Trouble(error) => done.trouble(format!("{error:#}")),
            Job::SmallFiles(sources) => {
                let mut sources = sources.into_iter();
                while let Some(source) = sources.next() {
                    let name = source.path.to_string_lossy();
                    match read_small(&source.path, buffer) {
                        Ok(true) => match Reader::new(buffer.as_slice(), &name, plan.options) {
                            Ok(reader) => reader.for_each(|entry| done.add(entry, work)),
                            Err(error) => done.refuse(&name, error, source.is_named, plan, work),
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
        for warning in &entry.warnings {
            self.messages.push(Message::Warning(Arc::clone(&entry.file), warning.clone()));
        }
        work(&mut self.made, entry);
    }

    fn refuse(
        &mut self,
        name: &str,
        error: ReadError,
        is_named: bool,
        plan: Plan,
        work: &impl Fn(&mut Made, Entry),
    ) {
        match error.kind() {
            ErrorKind::NotARecord if is_named => self.trouble(format!(
                "{}: {}",
                crate::files::label(name),
                error.message(plan.language)
            )),
            ErrorKind::NotARecord => self.pass_over(name, &error.message(plan.language), plan),
            _ => self.add(Entry::unreadable(name, 1, error), work),
        }
    }

    fn pass_over(&mut self, name: &str, why: &str, plan: Plan) {
        self.survey.passed_over += 1;
        if plan.names_passed_over {
            self.messages.push(Message::Line(
                terminal::note,
                words::passed_over_file(name, why, plan.language),
            ));
        }
    }

    fn trouble(&mut self, message: String) {
        self.survey.troubles += 1;
        self.messages.push(Message::Line(terminal::error, message));
    }
}

/// Reads a whole file, unless it has grown or is compressed, and says whether it did.
fn read_small(path: &Path, buffer: &mut Vec<u8>) -> io::Result<bool> {
    buffer.clear();
    buffer.reserve(jobs::SMALL_BYTES as usize + 1);
    let length = File::open(path)?.take(jobs::SMALL_BYTES + 1).read_to_end(buffer)?;
    Ok(length as u64 <= jobs::SMALL_BYTES && !records::is_compressed(buffer))
}
