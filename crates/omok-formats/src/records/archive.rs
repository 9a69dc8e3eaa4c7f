//! Records inside gzip and zip files, read without unpacking them.

use std::{
    fmt,
    io::{self, Cursor, Read, Seek},
    sync::{Arc, atomic::Ordering},
    vec,
};

use flate2::read::MultiGzDecoder;
use zip::{CompressionMethod, ZipArchive};

use super::{
    Entry, ErrorKind, Options, ReadError, Reader,
    limits::ARCHIVE_NESTING,
    unpack::{Budget, Counted, Member, Shared, Stream},
};
use crate::text::Detector;

const GZIP: &[u8] = b"\x1f\x8b\x08";
const ZIP: &[u8] = b"PK\x03\x04";
const EMPTY_ZIP: &[u8] = b"PK\x05\x06";

/// Whether a file that starts with these bytes (four are enough) is gzip or zip.
pub fn is_compressed(head: &[u8]) -> bool {
    [GZIP, ZIP, EMPTY_ZIP].iter().any(|magic| head.starts_with(magic))
}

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
    let source = Shared::new(source);
    let file = Pending { name: name.to_owned(), depth: 0, content: Content::Whole(source) };
    Files { options, budget: Arc::default(), archives: vec![vec![file].into_iter()] }
}

/// The files that [`open`] finds, in the order of their names: each one's name, and its reader or
/// why it has none. A source that is no zip archive is one file.
pub struct Files {
    options: Options,
    budget: Arc<Budget>,
    archives: Vec<vec::IntoIter<Pending>>,
}

impl Files {
    /// The games of every file. What is no record is passed over, unless that leaves nothing: then
    /// the only entry holds an error of the kind [`ErrorKind::NotARecord`].
    pub fn entries(self) -> Entries {
        let name = self.archives.first().and_then(|files| files.as_slice().first());
        Entries { name_if_empty: name.map(|file| file.name.clone()), files: self, reader: None }
    }

    /// The file's content, or `None` if it is an archive, whose members then come next.
    fn unpack(&mut self, file: Pending) -> io::Result<Option<Stream>> {
        let Pending { name, mut depth, content } = file;
        let (mut stream, mut seekable): (Stream, _) = match content {
            Content::Whole(source) => (Box::new(source.clone()), Some(source)),
            Content::Member(member) => (self.unpacked(member?.open()), None),
        };
        loop {
            let mut head = Vec::with_capacity(ZIP.len());
            stream.by_ref().take(ZIP.len() as u64).read_to_end(&mut head)?;
            let (is_packed, is_gzip) = (is_compressed(&head), head.starts_with(GZIP));
            stream = Box::new(Cursor::new(head).chain(stream));
            if !is_packed {
                return Ok(Some(stream));
            }
            if depth == ARCHIVE_NESTING {
                return Err(io::Error::other(format!(
                    "archives are nested more than {ARCHIVE_NESTING} deep, which is the limit"
                )));
            }
            if depth == 0 && is_gzip {
                stream =
                    Box::new(Counted { stream, budget: Arc::clone(&self.budget), is_packed: true });
            }
            depth += 1;
            if is_gzip {
                (stream, seekable) = (self.unpacked(Box::new(MultiGzDecoder::new(stream))), None);
                continue;
            }
            let seekable = seekable.filter(|source| source.length().is_ok());
            let source = seekable.map_or_else(|| Shared::in_memory(stream), Ok)?;
            if depth == 1 {
                self.budget.packed.store(source.length()?, Ordering::Relaxed);
            }
            let members = self.members(source, &name, depth)?;
            self.archives.push(members.into_iter());
            return Ok(None);
        }
    }

    fn unpacked(&self, stream: Stream) -> Stream {
        Box::new(Counted { stream, budget: Arc::clone(&self.budget), is_packed: false })
    }

    fn members(
        &self,
        source: Shared,
        archive_name: &str,
        depth: usize,
    ) -> io::Result<Vec<Pending>> {
        let mut archive =
            ZipArchive::new(io::BufReader::with_capacity(512, source.starting_at(0)))?;
        let (mut members, mut total) = (Vec::new(), 0_u64);
        for index in 0..archive.len() {
            let file = archive.by_index_raw(index)?;
            let is_deflated = file.compression() == CompressionMethod::DEFLATE;
            let member = match file.data_start() {
                _ if file.encrypted() => Err(io::Error::other("it is encrypted")),
                Some(start) if is_deflated || file.compression() == CompressionMethod::STORE => {
                    Ok(Member {
                        packed: source.starting_at(start).take(file.compressed_size()),
                        is_deflated,
                        size: file.size(),
                        checksum: file.crc32(),
                    })
                }
                _ => Err(io::Error::other("it is packed by another method than deflate")),
            };
            total = total.saturating_add(file.size());
            if !file.is_dir() {
                members.push((file.name_raw().to_vec(), member));
            }
        }
        self.budget.check(total)?;
        members.sort_by(|a, b| a.0.cmp(&b.0));
        // Windows writes the names in its own code page.
        let mut detector = Detector::new(None);
        detector.observe(
            &members.iter().map(|(name, _)| name.as_slice()).collect::<Vec<_>>().join(&b' '),
        );
        let pending = |(name, member): (Vec<u8>, _)| Pending {
            name: format!("{archive_name}/{}", detector.decoder().decode(&name)),
            depth,
            content: Content::Member(member),
        };
        Ok(members.into_iter().map(pending).collect())
    }
}

impl Iterator for Files {
    type Item = (String, Result<Reader<Box<dyn Read + Send>>, ReadError>);

    fn next(&mut self) -> Option<Self::Item> {
        // Once the limit is passed and reported, the other members would only repeat it.
        while self.budget.check(0).is_ok() {
            let Some(file) = self.archives.last_mut()?.next() else {
                self.archives.pop();
                continue;
            };
            let name = file.name.clone();
            let reader = match self.unpack(file) {
                Ok(Some(stream)) => Reader::new(stream, &name, self.options),
                Ok(None) => continue,
                Err(error) => Err(error.into()),
            };
            return Some((name, reader));
        }
        None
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
    files: Files,
    reader: Option<Reader<Stream>>,
    name_if_empty: Option<String>,
}

impl Iterator for Entries {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        loop {
            if let Some(entry) = self.reader.as_mut().and_then(Reader::next) {
                return Some(entry);
            }
            match self.files.next() {
                None => {
                    return Some(Entry::unreadable(
                        &self.name_if_empty.take()?,
                        1,
                        ReadError::not_a_record(),
                    ));
                }
                Some((_, Err(error))) if error.kind() == ErrorKind::NotARecord => {}
                Some((name, reader)) => {
                    self.name_if_empty = None;
                    match reader {
                        Ok(reader) => self.reader = Some(reader),
                        Err(error) => return Some(Entry::unreadable(&name, 1, error)),
                    }
                }
            }
        }
    }
}

struct Pending {
    name: String,
    depth: usize,
    content: Content,
}

enum Content {
    Whole(Shared),
    Member(io::Result<Member>),
}
