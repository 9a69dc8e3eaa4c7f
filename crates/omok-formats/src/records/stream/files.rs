//! The records in a source that may be compressed.

use std::{
    fmt,
    io::{Read, Seek},
    vec,
};

use super::{
    members::{self, Members},
    reader::Reader,
    unpack::Stream,
};
use crate::records::{
    cause::Cause,
    entry::Entry,
    error::{ErrorKind, ReadError},
    options::Options,
};

/// Opens a record, a gzip file or a zip archive, told apart by their content.
///
/// Only zip needs to seek. If the source cannot, as a pipe cannot, the archive is held in memory.
///
/// ```
/// use std::io::Cursor;
/// use omok_formats::records::{self, Options};
///
/// let mut games = records::open(Cursor::new("h8i9\nh8h9h10\n"), "two.txt", Options::default()).entries();
/// assert_eq!(games.nth(1).expect("a second game").record?.moves().count(), 3);
/// # Ok::<(), records::ReadError>(())
/// ```
pub fn open(source: impl Read + Seek + Send + 'static, name: &str, options: Options) -> Files {
    Files { members: members::members(source, name), name: name.to_owned(), options }
}

/// The files that [`open`] finds, in the order of their names: each one's name, and its reader or
/// why it has none. A source that is no zip archive is one file.
pub struct Files {
    members: Members,
    name: String,
    options: Options,
}

impl Files {
    /// The games of every file. What is no record is passed over, unless that leaves nothing: then
    /// the only entry holds an error of the kind [`ErrorKind::NotARecord`].
    pub fn entries(self) -> Entries {
        let if_empty = Entry::unreadable(&self.name, 1, ReadError::not_a_record(Cause::NotARecord));
        Entries { files: Some(self), ..Entries::ready(vec![if_empty]) }
    }
}

impl Iterator for Files {
    type Item = (String, Result<Reader<Box<dyn Read + Send>>, ReadError>);

    fn next(&mut self) -> Option<Self::Item> {
        let (name, stream) = self.members.next()?;
        let reader = stream.and_then(|stream| Reader::new(stream, &name, self.options));
        Some((name, reader))
    }
}

impl fmt::Debug for Files {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Files").finish_non_exhaustive()
    }
}

/// Every game in a source. See [`Files::entries`].
#[derive(Debug)]
pub struct Entries {
    reader: Option<Reader<Stream>>,
    files: Option<Files>,
    /// What there is if no file is a record.
    ready: vec::IntoIter<Entry>,
}

impl Entries {
    pub(crate) fn ready(entries: Vec<Entry>) -> Entries {
        Entries { reader: None, files: None, ready: entries.into_iter() }
    }

    /// The game with this number, counted from 1 through the whole source. If the source breaks
    /// off before that game, the entry is unreadable and holds the damage.
    ///
    /// # Errors
    ///
    /// The number of games, if the source is sound and has fewer.
    pub fn game(self, number: u64) -> Result<Entry, u64> {
        let (mut count, mut damage) = (0, None);
        for entry in self {
            count += 1;
            if count == number {
                return Ok(entry);
            }
            damage = entry
                .damage()
                .map(|error| Entry::unreadable(&entry.file, entry.game, error.clone()));
        }
        damage.ok_or(count)
    }
}

impl Iterator for Entries {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        loop {
            if let Some(entry) = self.reader.as_mut().and_then(Reader::next) {
                return Some(entry);
            }
            match self.files.as_mut().and_then(Files::next) {
                None => return self.ready.next(),
                Some((_, Err(error))) if error.kind() == ErrorKind::NotARecord => {}
                Some((name, reader)) => {
                    self.ready = vec::IntoIter::default();
                    match reader {
                        Ok(reader) => self.reader = Some(reader),
                        Err(error) => return Some(Entry::unreadable(&name, 1, error)),
                    }
                }
            }
        }
    }
}
