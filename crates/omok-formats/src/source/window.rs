//! The part of a stream that has arrived and is not yet read.

use std::{
    fmt,
    fs::File,
    io::{self, ErrorKind, Read},
    sync::Arc,
};

use crate::{error::ReadError, options::Encoding};

/// A single board should not pay for a large buffer.
const FIRST_BYTES: usize = 4 << 10;
/// Small enough to stay in the processor's cache between reading and decoding.
const USUAL_BYTES: usize = 256 << 10;

/// UTF-16 becomes UTF-8 here. Other encodings keep ASCII as it is, so their text is cut apart first
/// and decoded piece by piece.
pub struct Window<R> {
    source: R,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    /// How many bytes have been taken.
    offset: u64,
    has_ended: bool,
    /// Reported once the bytes before it are.
    failure: Option<ReadError>,
    utf16: Option<encoding_rs::Decoder>,
    /// What [`Window::start_text`] found.
    text: Option<Option<Encoding>>,
    /// Whether more bytes may have to wait for an answer to these.
    pub is_live: bool,
    /// The file that the bytes are in, if they are there just as they are read.
    pub file: Option<Arc<File>>,
}

impl<R: Read> Window<R> {
    pub fn new(source: R, is_live: bool) -> Window<R> {
        Window {
            source,
            buffer: Vec::new(),
            start: 0,
            end: 0,
            offset: 0,
            has_ended: false,
            failure: None,
            utf16: None,
            text: None,
            is_live,
            file: None,
        }
    }

    #[inline]
    pub fn unread(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    pub fn offset(&self) -> u64 {
        self.offset
    }

    /// The bytes from an earlier offset up to the unread ones, if they are still held.
    pub fn since(&self, offset: u64) -> Option<&[u8]> {
        let back = usize::try_from(self.offset - offset).ok()?;
        Some(&self.buffer[self.start.checked_sub(back)?..self.start])
    }

    /// Whether the unread bytes are all that is left.
    pub fn is_last(&self) -> bool {
        self.has_ended && self.failure.is_none()
    }

    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    #[inline]
    pub fn skip(&mut self, bytes: usize) {
        self.start += bytes;
        self.offset += bytes as u64;
    }

    /// Goes on after bytes that were read by other means. The source must stand there.
    pub fn jump(&mut self, bytes: u64) {
        (self.start, self.end, self.has_ended) = (0, 0, false);
        self.offset += bytes;
    }

    /// Waits for more bytes, or for the end. A terminal reports its end only once, so it is not asked
    /// again.
    pub fn fill(&mut self) -> Result<(), ReadError> {
        if self.has_ended {
            return self.failure.clone().map_or(Ok(()), Err);
        }
        // Growing with what is held keeps the search for the end of a long game linear.
        let (held, was_full) = (self.end - self.start, self.end == self.buffer.len());
        let wanted = if was_full { USUAL_BYTES.min(4 * self.buffer.len()) } else { 0 };
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, held);
        }
        let length = wanted.max(2 * held).max(FIRST_BYTES);
        if self.buffer.len() < length {
            self.buffer.resize(length, 0);
        }
        while !self.has_ended {
            match self.source.read(&mut self.buffer[self.end..]) {
                Ok(count) => (self.end, self.has_ended) = (self.end + count, count == 0),
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => (self.failure, self.has_ended) = (Some(error.into()), true),
            }
            if self.is_live && held < USUAL_BYTES || self.end == self.buffer.len() {
                break;
            }
        }
        self.transcode(held);
        Ok(())
    }

    /// Fills until so many bytes are unread, or no more can come.
    pub fn fill_to(&mut self, bytes: usize) {
        while self.unread().len() < bytes && !self.has_ended && self.fill().is_ok() {}
    }

    /// Takes the stream for text, and returns the encoding of its pieces unless they may declare it.
    pub fn start_text(&mut self, given: Option<Encoding>) -> Option<Encoding> {
        if self.text.is_none() {
            self.text = Some(self.take_mark(given));
        }
        self.text.flatten()
    }

    fn take_mark(&mut self, given: Option<Encoding>) -> Option<Encoding> {
        self.fill_to(3);
        let mark = encoding_rs::Encoding::for_bom(self.unread());
        self.skip(mark.map_or(0, |(_, length)| length));
        let encoding = mark.map(|(marked, _)| Encoding(marked)).or(given)?;
        if encoding.0.is_ascii_compatible() {
            return Some(encoding);
        }
        (self.utf16, self.file) = (Some(encoding.0.new_decoder_without_bom_handling()), None);
        self.transcode(self.start);
        Some(Encoding::UTF_8)
    }

    fn transcode(&mut self, from: usize) {
        let Some(decoder) = &mut self.utf16 else { return };
        let raw = self.buffer[from..self.end].to_vec();
        let room = from + decoder.max_utf8_buffer_length(raw.len()).unwrap_or_default();
        self.buffer.resize(room.max(self.buffer.len()), 0);
        self.end = from + decoder.decode_to_utf8(&raw, &mut self.buffer[from..], self.has_ended).2;
        // The decoder must not be used after the end.
        self.utf16.take_if(|_| self.has_ended);
    }

    /// The source, wherever it stands.
    #[cfg(feature = "compression")]
    pub fn source(&mut self) -> &mut R {
        &mut self.source
    }
}

/// For an archive, whose first bytes were needed to tell that it is one.
impl<R: Read> Read for Window<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.unread().is_empty() && !self.is_last() {
            self.fill().map_err(io::Error::other)?;
        }
        let count = self.unread().read(buffer)?;
        self.skip(count);
        Ok(count)
    }
}

impl<R> fmt::Debug for Window<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Window").field("offset", &self.offset).finish_non_exhaustive()
    }
}
