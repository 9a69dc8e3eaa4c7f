//! Every game of the arguments, worked on by several threads and delivered in order. Small files are
//! shared out in groups, and large ones in batches of games.

use std::{iter, ops::ControlFlow, path::PathBuf};

use anyhow::Result;
use omok::Language;
use omok_formats::{
    input::{Input, Options},
    records::{Batch, Entry, Text},
};

use super::{
    found::{self, Content, Found, Opened, Skip},
    progress::Progress,
    warnings::Warnings,
};
use crate::{
    output::{self, terminal},
    status::Status,
    words::{games as words, input},
};

/// Opening a small file takes longer than auditing it, so the threads do that too.
const GROUP_BYTES: u64 = 64 << 10;
const GROUP_FILES: usize = 64;
/// A small archive may hold a great many games. Those after so many are streamed, to bound memory.
const GROUP_GAMES: u64 = 4096;

/// How to go through the games.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub options: Options,
    pub text: Text,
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
}

impl Survey {
    pub fn status(self) -> Status {
        if self.troubles > 0 { Status::Trouble } else { Status::Done }
    }

    pub fn passed_over_note(self, language: Language) -> Option<String> {
        (self.passed_over > 0).then(|| words::passed_over(self.passed_over, language))
    }
}

enum Job {
    Games(Batch),
    Other(Opened),
    Group(Vec<Found>),
}

type Jobs = Box<dyn Iterator<Item = Job> + Send>;

fn jobs_of(found: Found, plan: Plan) -> Jobs {
    Box::new(found.open(plan.options, false, plan.language).flat_map(|opened| -> Jobs {
        match opened.content {
            Content::Input(Input::Records { mut entries }) => {
                Box::new(iter::from_fn(move || entries.next_batch()).map(Job::Games))
            }
            _ => Box::new(iter::once(Job::Other(opened))),
        }
    }))
}

fn jobs(arguments: &[PathBuf], plan: Plan) -> impl Iterator<Item = Job> {
    let mut all = found::find(arguments, plan.options).peekable();
    let next = move || -> Option<Jobs> {
        let mut room = GROUP_BYTES;
        let mut fits = |found: &Found| {
            found
                .bytes()
                .and_then(|bytes| room.checked_sub(bytes))
                .inspect(|&left| room = left)
                .is_some()
        };
        let group = Vec::from_iter(iter::from_fn(|| all.next_if(&mut fits)).take(GROUP_FILES));
        Some(if group.is_empty() {
            jobs_of(all.next()?, plan)
        } else {
            Box::new(iter::once(Job::Group(group)))
        })
    };
    iter::from_fn(next).flatten()
}

/// Folds a run of games into a `Made` with `work`, on any thread, and hands each `Made` to `take` in the
/// order of the files. A file that cannot be read is reported, and stops nothing. A closed pipe ends it.
pub fn for_each<Made: Default + Send>(
    arguments: &[PathBuf],
    plan: Plan,
    work: impl Fn(&mut Made, Entry) + Sync,
    mut take: impl FnMut(Made) -> Result<()>,
) -> Result<Survey> {
    let run = |(): &mut (), job| {
        let mut done = Done::default();
        done.add(job, plan, &work);
        done
    };
    let (mut survey, mut progress, mut warnings) =
        (Survey::default(), Progress::new(), Warnings::new(plan.language));
    let mut deliver = |done: Done<Made>| {
        survey.games += done.survey.games;
        survey.files += done.survey.files;
        survey.passed_over += done.survey.passed_over;
        survey.troubles += done.survey.troubles;
        let taken = progress.update(survey.games, survey.files, || {
            for message in done.messages {
                match message {
                    Message::Line(print, line) => print(line),
                    Message::Warnings(entry) => warnings.print_all(&entry),
                }
            }
            take(done.made)
        });
        if taken.is_err() || output::is_closed() {
            ControlFlow::Break(taken)
        } else {
            ControlFlow::Continue(done.put_off)
        }
    };
    let end = output::in_order(plan.threads, jobs(arguments, plan), run, |done| {
        deliver(done)?
            .into_iter()
            .flatten()
            .try_for_each(|job| deliver(run(&mut (), job)).map_continue(drop))
    });
    progress.update(survey.games, survey.files, || warnings.sum_up(0));
    end.break_value().unwrap_or(Ok(())).map(|()| survey)
}

/// Something for standard error.
enum Message {
    /// A line, and the function that prints it.
    Line(fn(String), String),
    Warnings(Box<Entry>),
}

/// What became of one job.
#[derive(Default)]
struct Done<Made> {
    made: Made,
    survey: Survey,
    messages: Vec<Message>,
    put_off: Option<Jobs>,
}

impl<Made> Done<Made> {
    fn add(&mut self, job: Job, plan: Plan, work: &impl Fn(&mut Made, Entry)) {
        let language = plan.language;
        match job {
            Job::Games(batch) => {
                batch.for_each(|entry| self.add_game(entry.relying_on(plan.text), work))
            }
            Job::Group(group) => {
                let mut jobs = group.into_iter().flat_map(move |found| jobs_of(found, plan));
                while let Some(job) = jobs.next() {
                    self.add(job, plan, work);
                    if self.survey.games > GROUP_GAMES {
                        self.put_off = Some(Box::new(jobs));
                        break;
                    }
                }
            }
            Job::Other(Opened { name, content }) => match content {
                Content::Broken(error) => self.add_game(Entry::new(&name, 1, Err(error)), work),
                Content::Refused(why) => {
                    self.survey.troubles += 1;
                    self.messages.push(Message::Line(terminal::error, why));
                }
                Content::Skipped(Skip::Partial) => self
                    .messages
                    .push(Message::Line(terminal::warn, words::partial_file(&name, language))),
                Content::Skipped(skip) => {
                    self.survey.passed_over += 1;
                    let why = if let Skip::Other(error) = skip {
                        input::error(&error, language)
                    } else {
                        words::special_file(language)
                    };
                    let note = Message::Line(
                        terminal::note,
                        words::passed_over_file(&name, &why, language),
                    );
                    self.messages.extend(plan.names_passed_over.then_some(note));
                }
                Content::Input(_) => {
                    unreachable!("games become batches, and boards were not asked for")
                }
            },
        }
    }

    fn add_game(&mut self, entry: Entry, work: &impl Fn(&mut Made, Entry)) {
        self.survey.games += 1;
        self.survey.files += u64::from(entry.game == 1);
        if !entry.warnings.is_empty() {
            self.messages.push(Message::Warnings(Box::new(entry.clone())));
        }
        work(&mut self.made, entry);
    }
}
