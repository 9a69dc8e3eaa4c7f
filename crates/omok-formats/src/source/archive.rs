//! The files inside gzip and zip files, read without unpacking them.

use std::{
    io::{self, BufRead, BufReader, Cursor, Read, Seek, SeekFrom},
    iter, mem,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use flate2::bufread::GzDecoder;

use super::{
    stream::{Source, Stream},
    window::Window,
    zip::{Zip, damaged},
};
use crate::{
    cause::SourceCause,
    limits::{ARCHIVE_NESTING, GAME_BYTES, UNPACKED_BYTES, UNPACKED_RATIO},
    options::Encoding,
};

type Member = (String, io::Result<Window<Stream>>);
type Members = Box<dyn Iterator<Item = Member> + Send>;

const GZIP: &[u8] = b"\x1f\x8b\x08";
const ZIP: [&[u8]; 2] = [b"PK\x03\x04", b"PK\x05\x06"];

/// Every file in a source, in the order of their names. A source that is no zip archive is one file.
pub fn members(source: Source, encoding: Option<Encoding>) -> impl Iterator<Item = Member> + Send {
    let unpacker = Unpacker { budget: Arc::default(), depth: 0, encoding };
    unpacker.unpack(source.name.clone(), Ok(source.into_window()))
}

#[derive(Clone)]
struct Unpacker {
    budget: Arc<Budget>,
    depth: usize,
    /// Of the members' names, where they are not UTF-8.
    encoding: Option<Encoding>,
}

impl Unpacker {
    fn unpack(mut self, name: String, window: io::Result<Window<Stream>>) -> Members {
        let one = |name, window| Box::new(iter::once((name, window)));
        let Ok(mut window) = window else { return one(name, window) };
        window.fill_to(1);
        if matches!(window.unread(), [0x1f | b'P', ..]) {
            window.fill_to(4);
        }
        let is_gzip = window.unread().starts_with(GZIP);
        if !is_gzip && !ZIP.iter().any(|sign| window.unread().starts_with(sign)) {
            return one(name, Ok(window));
        } else if self.depth == ARCHIVE_NESTING {
            return one(name, Err(SourceCause::TooDeep.into()));
        }
        self.depth += 1;
        if is_gzip {
            let budget = Arc::clone(&self.budget);
            let packed = Counted { stream: window, budget, is_packed: self.depth == 1 };
            let part = GzDecoder::new(BufReader::new(Stream::forward(packed)));
            let window = self.window(Gunzip(part));
            return self.unpack(name, Ok(window));
        }
        self.zip(&name, window).unwrap_or_else(|error| one(name, Err(error)))
    }

    fn window(&self, stream: impl Read + Send + 'static) -> Window<Stream> {
        let counted = Counted { stream, budget: Arc::clone(&self.budget), is_packed: false };
        Window::new(Stream::forward(counted), false)
    }

    fn zip(self, name: &str, mut window: Window<Stream>) -> io::Result<Members> {
        let source = if window.source().seek(SeekFrom::End(0)).is_ok() {
            mem::replace(window.source(), Stream::forward(io::empty()))
        } else {
            let mut bytes = Vec::new();
            if Read::take(window, GAME_BYTES as u64 + 1).read_to_end(&mut bytes)? > GAME_BYTES {
                return Err(SourceCause::TooLargeToHold.into());
            }
            Stream::seekable(Cursor::new(bytes))
        };
        let zip = Zip::of_stream(source)?;
        if self.depth == 1 {
            self.budget.packed.store(zip.packed_size(), Ordering::Relaxed);
        }

        let (mut listed, mut unpacked) = (Vec::new(), 0_u64);
        let outside = zip.list(|entry| {
            unpacked = unpacked.saturating_add(entry.size);
            let encoding = self.encoding.filter(|_| str::from_utf8(&entry.path).is_err());
            let member = encoding.unwrap_or(Encoding::UTF_8).decode_part(&entry.path).0;
            let member = format!("{name}/{member}");
            listed.extend((!entry.is_folder()).then_some((member, Ok(entry))));
        })?;
        self.budget.check(unpacked)?;
        listed.sort_by(|a, b| a.0.cmp(&b.0));
        if let bytes @ 1.. = outside {
            listed.push((name.to_owned(), Err(SourceCause::Outside { bytes })));
        }

        // Once the limit is passed and reported, the other members would only repeat it.
        let budget = Arc::clone(&self.budget);
        let listed = listed.into_iter().take_while(move |_| budget.check(0).is_ok());
        Ok(Box::new(listed.flat_map(move |(name, found)| {
            let stream = found.map_err(io::Error::from).and_then(|entry| entry.open());
            self.clone().unpack(name, stream.map(|stream| self.window(stream)))
        })))
    }
}

/// A gzip file of any number of parts. As with `gzip`, zeros may pad it.
struct Gunzip(GzDecoder<BufReader<Stream>>);

impl Read for Gunzip {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.0.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            let source = self.0.get_mut();
            while let zeros @ 1.. = source.fill_buf()?.iter().take_while(|&&byte| byte == 0).count()
            {
                source.consume(zeros);
            }
            if source.fill_buf()?.is_empty() {
                return Ok(0);
            }
            let nothing = BufReader::with_capacity(0, Stream::forward(io::empty()));
            self.0 = GzDecoder::new(mem::replace(source, nothing));
        }
    }
}

/// How much one source has unpacked to, against its own size.
#[derive(Default)]
struct Budget {
    packed: AtomicU64,
    unpacked: AtomicU64,
}

impl Budget {
    /// Fails if `more` unpacked bytes would pass the limit.
    fn check(&self, more: u64) -> io::Result<()> {
        let limit = self.packed.load(Ordering::Relaxed).saturating_mul(UNPACKED_RATIO);
        let unpacked = self.unpacked.load(Ordering::Relaxed).saturating_add(more);
        if unpacked > limit.max(UNPACKED_BYTES) {
            Err(SourceCause::TooLarge.into())
        } else {
            Ok(())
        }
    }
}

/// Books the bytes that pass, and tells what an unpacker found wrong from a failure of its source.
struct Counted<R> {
    stream: R,
    budget: Arc<Budget>,
    is_packed: bool,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        use io::ErrorKind::{InvalidData, InvalidInput, UnexpectedEof};
        let count = self.stream.read(buffer).map_err(|error| match error.kind() {
            InvalidData | InvalidInput | UnexpectedEof => damaged(error),
            _ => error,
        })?;
        let counter = if self.is_packed { &self.budget.packed } else { &self.budget.unpacked };
        counter.fetch_add(count as u64, Ordering::Relaxed);
        self.budget.check(0).map(|()| count)
    }
}
