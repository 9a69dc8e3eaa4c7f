//! A zip archive, whose entries are listed first and opened in any order.

use std::{
    io::{self, BufReader, Read, Seek, SeekFrom},
    sync::{Arc, Mutex, PoisonError},
};

use flate2::read::DeflateDecoder;
use rawzip::{
    CompressionMethod, RangeReader, ReaderAt, ZipArchive, ZipArchiveEntryWayfinder, ZipLocator,
};

use super::stream::{Source, Stream};
use crate::cause::SourceCause;

/// An open zip archive. Its errors convert to a [`ReadError`](crate::input::ReadError).
#[derive(Clone, Debug)]
pub struct Zip(Arc<ZipArchive<Shared>>);

/// Lets an entry be read without borrowing its archive.
#[derive(Clone, Debug)]
struct Shared(Arc<Mutex<Stream>>);

impl ReaderAt for Shared {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        let mut stream = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        stream.seek(SeekFrom::Start(offset))?;
        stream.read(buffer)
    }
}

/// A file, a folder or a link in a [`Zip`].
#[derive(Clone, Debug)]
pub struct ZipEntry {
    /// As it is stored, in no known encoding. It may lead anywhere, and a folder's ends with a slash.
    pub path: Vec<u8>,
    /// The size that it claims to have when unpacked.
    pub size: u64,
    /// Whether it is a symbolic link.
    pub is_link: bool,
    zip: Zip,
    /// With whether it is deflated.
    place: Result<(ZipArchiveEntryWayfinder, bool), SourceCause>,
}

impl Zip {
    /// Opens a source that can seek.
    ///
    /// # Errors
    ///
    /// If it is no zip archive.
    pub fn open(source: Source) -> io::Result<Zip> {
        Zip::of_stream(source.stream)
    }

    pub(super) fn of_stream(mut stream: Stream) -> io::Result<Zip> {
        let mut buffer = vec![0; rawzip::RECOMMENDED_BUFFER_SIZE];
        let (end, shared) = (stream.seek(SeekFrom::End(0))?, Shared(Arc::new(stream.into())));
        let archive = ZipLocator::new().locate_in_reader(shared, &mut buffer, end);
        Ok(Zip(Arc::new(archive.map_err(|(_, error)| damaged(error))?)))
    }

    pub(super) fn packed_size(&self) -> u64 {
        self.0.end_offset()
    }

    /// Hands over each entry in turn. Returns how many bytes of the source lie outside the archive.
    ///
    /// # Errors
    ///
    /// If its list is damaged.
    pub fn list(&self, mut visit: impl FnMut(ZipEntry)) -> io::Result<u64> {
        let mut buffer = vec![0; rawzip::RECOMMENDED_BUFFER_SIZE];
        let (mut entries, mut before) = (self.0.entries(&mut buffer), self.0.directory_offset());
        while let Some(entry) = entries.next_entry().map_err(damaged)? {
            before = before.min(entry.local_header_offset());
            visit(ZipEntry {
                path: entry.file_path().as_ref().into(),
                size: entry.uncompressed_size_hint(),
                is_link: entry.mode().is_symlink(),
                zip: self.clone(),
                place: match entry.compression_method() {
                    _ if entry.flags().is_encrypted() => Err(SourceCause::Encrypted),
                    CompressionMethod::STORE => Ok((entry.wayfinder(), false)),
                    CompressionMethod::DEFLATE => Ok((entry.wayfinder(), true)),
                    _ => Err(SourceCause::Method),
                },
            });
        }
        let after = RangeReader::new(self.0.get_ref(), self.0.end_offset()..u64::MAX);
        let after = BufReader::new(after).bytes().map_while(Result::ok).filter(|&byte| byte != 0);
        Ok(before + after.count() as u64)
    }
}

impl ZipEntry {
    /// Whether it is a folder.
    pub fn is_folder(&self) -> bool {
        matches!(self.path.last(), Some(b'/' | b'\\'))
    }

    /// Its content, of which there may be any amount.
    ///
    /// # Errors
    ///
    /// If it is encrypted or damaged, or packed by another method than deflate.
    pub fn open(&self) -> io::Result<impl Read + Send + use<>> {
        let (place, is_deflated) = self.place.clone()?;
        let entry = self.zip.0.get_entry(place).map_err(damaged)?;
        let (start, end) = entry.compressed_data_range();
        let packed = RangeReader::new(self.zip.0.get_ref().clone(), start..end);
        let stream: Box<dyn Read + Send> =
            if is_deflated { Box::new(DeflateDecoder::new(packed)) } else { Box::new(packed) };
        Ok(entry.verifying_reader(stream))
    }
}

pub fn damaged(error: impl ToString) -> io::Error {
    SourceCause::Damaged(error.to_string()).into()
}
