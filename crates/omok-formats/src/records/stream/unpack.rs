//! The streams that an archive is read through.

use std::{
    io::{self, BufRead, BufReader, Cursor, Read, Seek, SeekFrom, Take},
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicU64, Ordering},
    },
};

use flate2::{Crc, bufread::GzDecoder, read::DeflateDecoder};

use crate::records::{cause::Packing, limits};

pub type Stream = Box<dyn Read + Send>;

pub trait Seekable: Read + Seek + Send {}
impl<T: Read + Seek + Send> Seekable for T {}

/// One of several readers of a source, so that an archive's members need not borrow it.
#[derive(Clone)]
pub struct Shared {
    source: Arc<Mutex<Box<dyn Seekable>>>,
    /// `None` reads on from wherever the source is, and so never seeks.
    at: Option<u64>,
}

impl Shared {
    pub fn new(source: impl Seekable + 'static) -> Shared {
        Shared { source: Arc::new(Mutex::new(Box::new(source))), at: None }
    }

    pub fn in_memory(stream: Stream) -> io::Result<Shared> {
        let mut bytes = Vec::new();
        if stream.take(limits::GAME_BYTES as u64 + 1).read_to_end(&mut bytes)? > limits::GAME_BYTES
        {
            return Err(Packing::TooLargeToHold.into());
        }
        Ok(Shared::new(Cursor::new(bytes)))
    }

    pub fn starting_at(&self, at: u64) -> Shared {
        Shared { source: Arc::clone(&self.source), at: Some(at) }
    }

    pub fn length(&self) -> io::Result<u64> {
        self.starting_at(0).seek(SeekFrom::End(0))
    }
}

impl Read for Shared {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut source = self.source.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(at) = self.at {
            source.seek(SeekFrom::Start(at))?;
        }
        let count = source.read(buffer)?;
        self.at = self.at.map(|at| at + count as u64);
        Ok(count)
    }
}

impl Seek for Shared {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let mut source = self.source.lock().unwrap_or_else(PoisonError::into_inner);
        if let (SeekFrom::Current(_), Some(at)) = (to, self.at) {
            source.seek(SeekFrom::Start(at))?;
        }
        Ok(*self.at.insert(source.seek(to)?))
    }
}

/// A file in a zip archive.
pub struct Member {
    pub packed: Take<Shared>,
    pub is_deflated: bool,
    pub size: u64,
    pub checksum: u32,
}

impl Member {
    pub fn open(self) -> Stream {
        let stream: Stream = if self.is_deflated {
            Box::new(DeflateDecoder::new(self.packed))
        } else {
            Box::new(self.packed)
        };
        Box::new(Checked {
            stream: stream.take(self.size),
            seen: Crc::new(),
            checksum: self.checksum,
        })
    }
}

/// Fails at the end unless the bytes were the ones that the archive promised.
struct Checked {
    stream: Take<Stream>,
    seen: Crc,
    checksum: u32,
}

impl Read for Checked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.stream.read(buffer).map_err(damaged)?;
        self.seen.update(&buffer[..count]);
        if count == 0 && !buffer.is_empty() && self.seen.sum() != self.checksum {
            return Err(Packing::Checksum.into());
        }
        Ok(count)
    }
}

/// Tells what an unpacker found wrong from a failure of its source.
pub fn damaged(error: io::Error) -> io::Error {
    use io::ErrorKind::{InvalidData, InvalidInput, UnexpectedEof};
    let is_damage = matches!(error.kind(), InvalidData | InvalidInput | UnexpectedEof);
    if is_damage { Packing::Damaged(error.to_string()).into() } else { error }
}

pub const GZIP: &[u8] = b"\x1f\x8b\x08";

/// A gzip file of any number of parts. As in `gzip -cdf`, zeros may pad it, and whatever else
/// follows it passes unchanged.
pub struct Gunzip {
    part: GzDecoder<BufReader<Stream>>,
    is_plain: bool,
}

impl Gunzip {
    pub fn new(stream: Stream) -> Gunzip {
        Gunzip { part: GzDecoder::new(BufReader::with_capacity(32 << 10, stream)), is_plain: false }
    }
}

impl Read for Gunzip {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !self.is_plain {
            let count = self.part.read(buffer).map_err(damaged)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            let source = self.part.get_mut();
            while let zeros @ 1.. = source.fill_buf()?.iter().take_while(|&&byte| byte == 0).count()
            {
                source.consume(zeros);
            }
            self.is_plain = source.fill_buf()?.first() != GZIP.first();
            if !self.is_plain {
                let nothing = BufReader::with_capacity(0, Box::new(io::empty()) as Stream);
                self.part = GzDecoder::new(std::mem::replace(source, nothing));
            }
        }
        self.part.get_mut().read(buffer)
    }
}

/// How much one source has unpacked to, against its own size.
#[derive(Default)]
pub struct Budget {
    pub packed: AtomicU64,
    unpacked: AtomicU64,
}

impl Budget {
    /// Fails if `more` unpacked bytes would pass the limit.
    pub fn check(&self, more: u64) -> io::Result<()> {
        let by_ratio = self.packed.load(Ordering::Relaxed).saturating_mul(limits::UNPACKED_RATIO);
        if self.unpacked.load(Ordering::Relaxed).saturating_add(more)
            <= by_ratio.max(limits::UNPACKED_BYTES)
        {
            return Ok(());
        }
        Err(Packing::TooLarge.into())
    }
}

/// Books the bytes that pass, as packed or as unpacked.
pub struct Counted {
    pub stream: Stream,
    pub budget: Arc<Budget>,
    pub is_packed: bool,
}

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.stream.read(buffer)?;
        let counter = if self.is_packed { &self.budget.packed } else { &self.budget.unpacked };
        counter.fetch_add(count as u64, Ordering::Relaxed);
        self.budget.check(0).map(|()| count)
    }
}
