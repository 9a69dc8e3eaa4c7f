//! The files inside gzip and zip files, read without unpacking them.

use std::{
    io::{self, Cursor, Read, Seek},
    sync::{Arc, atomic::Ordering},
    vec,
};

use super::{
    unpack::{Budget, Counted, GZIP, Gunzip, Member, Shared, Stream},
    zip,
};
use crate::records::{cause::Packing, error::ReadError, limits::ARCHIVE_NESTING};

const ZIP: &[u8] = b"PK\x03\x04";
const EMPTY_ZIP: &[u8] = b"PK\x05\x06";

/// Whether a file that starts with these bytes (four are enough) is gzip or zip.
pub fn is_compressed(head: &[u8]) -> bool {
    [GZIP, ZIP, EMPTY_ZIP].iter().any(|magic| head.starts_with(magic))
}

/// Every file in a source, by name and as bytes. A source that is no zip archive is one file.
pub fn members(source: impl Read + Seek + Send + 'static, name: &str) -> Members {
    let file =
        Pending { name: name.to_owned(), depth: 0, content: Content::Whole(Shared::new(source)) };
    Members { budget: Arc::default(), archives: vec![vec![file].into_iter()] }
}

pub struct Members {
    budget: Arc<Budget>,
    archives: Vec<vec::IntoIter<Pending>>,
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

impl Members {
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
                return Err(Packing::TooDeep.into());
            }
            if depth == 0 && is_gzip {
                stream =
                    Box::new(Counted { stream, budget: Arc::clone(&self.budget), is_packed: true });
            }
            depth += 1;
            if is_gzip {
                (stream, seekable) = (self.unpacked(Box::new(Gunzip::new(stream))), None);
                continue;
            }
            let seekable = seekable.filter(|source| source.length().is_ok());
            let source = seekable.map_or_else(|| Shared::in_memory(stream), Ok)?;
            if depth == 1 {
                self.budget.packed.store(source.length()?, Ordering::Relaxed);
            }
            let pending = |(member, content): (String, _)| Pending {
                name: if member.is_empty() { name.clone() } else { format!("{name}/{member}") },
                depth,
                content: Content::Member(content),
            };
            let members = zip::list(&source, &self.budget)?;
            self.archives.push(Vec::from_iter(members.into_iter().map(pending)).into_iter());
            return Ok(None);
        }
    }

    fn unpacked(&self, stream: Stream) -> Stream {
        Box::new(Counted { stream, budget: Arc::clone(&self.budget), is_packed: false })
    }
}

impl Iterator for Members {
    type Item = (String, Result<Stream, ReadError>);

    fn next(&mut self) -> Option<Self::Item> {
        // Once the limit is passed and reported, the other members would only repeat it.
        while self.budget.check(0).is_ok() {
            let Some(file) = self.archives.last_mut()?.next() else {
                self.archives.pop();
                continue;
            };
            let name = file.name.clone();
            if let Some(stream) = self.unpack(file).transpose() {
                return Some((name, stream.map_err(ReadError::from)));
            }
        }
        None
    }
}
