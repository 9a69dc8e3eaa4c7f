//! Shares out the work: small files in groups, and large ones in batches of games.

use std::{io::Read, iter::Peekable, path::PathBuf};

use anyhow::Result;
use omok_formats::records::{self, Batch, Files, Options, ReadError, Reader};

use super::walk::{Kind, Source};
use crate::{files::Input, terminal};

/// Opening a small file takes longer than auditing it, so the threads do that too.
pub const SMALL_BYTES: u64 = 64 << 10;
const GROUP_FILES: usize = 64;

pub enum Job {
    SmallFiles(Vec<Source>),
    Games(Batch),
    Refused { name: String, error: ReadError, is_named: bool },
    Special(PathBuf),
    Partial(PathBuf),
    Trouble(anyhow::Error),
}

pub struct Jobs<Sources: Iterator> {
    sources: Peekable<Sources>,
    options: Options,
    /// What is left of the open source, and its name if it was named.
    files: Option<(Files, Option<String>)>,
    reader: Option<Reader<Box<dyn Read + Send>>>,
}

impl<Sources: Iterator<Item = Result<Source>>> Jobs<Sources> {
    pub fn new(sources: Sources, options: Options) -> Jobs<Sources> {
        Jobs { sources: sources.peekable(), options, files: None, reader: None }
    }

    fn small_files(&mut self) -> Vec<Source> {
        let (mut group, mut room) = (Vec::new(), SMALL_BYTES);
        while group.len() < GROUP_FILES
            && let Some(Ok(next)) = self.sources.peek()
            && let Kind::File(bytes) = next.kind
            && bytes <= room
            && next.path.extension().is_none_or(|extension| extension != "gz" && extension != "zip")
        {
            room -= bytes;
            group.extend(self.sources.next().and_then(Result::ok));
        }
        group
    }

    fn open(&mut self, source: Source) -> Result<()> {
        let input = Input::open(&source.path)?;
        if input.is_terminal() {
            terminal::note(
                "reading games from the terminal; name a file or folder instead, or see --help",
            );
        }
        let files = records::open(input.file, &input.name, self.options);
        self.files = Some((files, source.is_named.then_some(input.name)));
        Ok(())
    }
}

impl<Sources: Iterator<Item = Result<Source>>> Iterator for Jobs<Sources> {
    type Item = Job;

    fn next(&mut self) -> Option<Job> {
        loop {
            if let Some(batch) = self.reader.as_mut().and_then(Reader::next_batch) {
                return Some(Job::Games(batch));
            }
            self.reader = None;
            if let Some((files, named)) = &mut self.files {
                match files.next() {
                    Some((_, Ok(reader))) => self.reader = Some(reader),
                    Some((name, Err(error))) => {
                        let is_named = named.as_ref() == Some(&name);
                        return Some(Job::Refused { name, error, is_named });
                    }
                    None => self.files = None,
                }
                continue;
            }
            let group = self.small_files();
            if !group.is_empty() {
                return Some(Job::SmallFiles(group));
            }
            let opened = match self.sources.next()? {
                Ok(Source { kind: Kind::Special, path, .. }) => return Some(Job::Special(path)),
                Ok(Source { kind: Kind::Partial, path, .. }) => return Some(Job::Partial(path)),
                source => source.and_then(|source| self.open(source)),
            };
            if let Err(error) = opened {
                return Some(Job::Trouble(error));
            }
        }
    }
}
