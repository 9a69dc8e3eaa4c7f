//! Reads a stream into batches of games, holding only a window of it.

use std::{
    fmt,
    io::{Chain, Cursor, Read},
    mem,
};

use super::{
    batch::{Batch, Frame},
    detect,
    splitter::{After, BATCH_BYTES, Splitter, Stop, Window},
};
use crate::{
    records::{
        cause::Cause,
        entry::Entry,
        error::ReadError,
        formats::Format,
        limits::{GAME_BYTES, LOOKAHEAD},
        lines,
        options::Options,
    },
    text::{self, Detector, Utf8Reader},
};

/// Longer than any `.pos` file, so that one is seen whole.
const BINARY_HEAD: u64 = 512;

/// What is known of the bytes after the buffer.
enum Rest {
    More,
    Nothing,
    Failed(ReadError),
    /// Every byte has been accounted for.
    Finished,
}

/// The games of one uncompressed file, in any [`Format`]. It reads only as far as it is asked to,
/// and goes on after a broken game.
pub struct Reader<R: Read> {
    source: Utf8Reader<Chain<Cursor<Vec<u8>>, R>>,
    file: String,
    format: Format,
    options: Options,
    detector: Detector,
    splitter: Splitter,
    buffer: Vec<u8>,
    /// Where the bytes that no batch has taken begin.
    start: usize,
    rest: Rest,
    next_game: u64,
    current: Option<Batch>,
}

impl Format {
    /// The format of a file, by its content first and its name (which may be empty) second.
    /// `None` if it is no record, as a board in any spelling is not.
    pub fn detect(bytes: &[u8], name: &str) -> Option<Format> {
        Format::detect_with(bytes, name, Options::default())
    }

    pub(crate) fn detect_with(bytes: &[u8], name: &str, options: Options) -> Option<Format> {
        Reader::with_format_only(bytes, name, options).ok().map(|reader| reader.format())
    }
}

/// Adds up to `wanted` bytes to the buffer.
fn fill(buffer: &mut Vec<u8>, source: &mut dyn Read, wanted: usize) -> Rest {
    match source.take(wanted as u64).read_to_end(buffer) {
        Ok(count) if count == wanted => Rest::More,
        Ok(_) => Rest::Nothing,
        Err(error) => Rest::Failed(error.into()),
    }
}

impl<R: Read> Reader<R> {
    /// Starts to read. `name` labels the entries, helps to tell the format, and gives the result
    /// for programs that keep it there; it may be empty. The source needs no buffering.
    ///
    /// # Errors
    ///
    /// If the source is no record, or fails before its format shows.
    pub fn new(source: R, name: &str, options: Options) -> Result<Reader<R>, ReadError> {
        let mut reader = Reader::with_format_only(source, name, options)?;
        reader.observe();
        Ok(reader)
    }

    /// A reader that has not guessed its code page yet, which costs far more than telling the format.
    fn with_format_only(
        mut source: R,
        name: &str,
        mut options: Options,
    ) -> Result<Reader<R>, ReadError> {
        let mut head = Vec::with_capacity(BINARY_HEAD as usize);
        source.by_ref().take(BINARY_HEAD).read_to_end(&mut head)?;
        if detect::is_tar(&head) {
            return Err(ReadError::not_a_record(Cause::Tar));
        }
        let binary = detect::binary(&head, name);
        if binary.is_none() {
            let has_mark = encoding_rs::Encoding::for_bom(&head).is_some();
            let utf16_mark = options.encoding.and_then(|encoding| encoding.utf16_mark());
            if let Some(mark) = utf16_mark.filter(|_| !has_mark) {
                head.splice(..0, mark);
            }
            options.encoding.take_if(|_| has_mark || utf16_mark.is_some());
        }
        let source = Cursor::new(head).chain(source);
        let mut source =
            if binary.is_some() { Utf8Reader::raw(source) } else { Utf8Reader::new(source) };
        let mut buffer = Vec::with_capacity(4 << 10);
        let rest = fill(&mut buffer, &mut source, BATCH_BYTES);
        let format = match (binary.or_else(|| detect::text(&buffer, name)), &rest) {
            (Some(format), _) => format,
            (None, Rest::Failed(error)) => return Err(error.clone()),
            (None, _) => return Err(ReadError::not_a_record(Cause::NotARecord)),
        };
        Ok(Reader {
            source,
            file: name.to_owned(),
            format,
            options,
            detector: Detector::new(options.encoding),
            splitter: Splitter::new(format, binary.is_none(), lines::terminator(&buffer)),
            buffer,
            start: 0,
            rest,
            next_game: 1,
            current: None,
        })
    }

    /// The format that was detected. Files in other formats that were joined on are read too.
    pub const fn format(&self) -> Format {
        self.format
    }

    /// The next games, to be parsed elsewhere. Cutting them out is several times faster than parsing.
    pub fn next_batch(&mut self) -> Option<Batch> {
        if let Some(begun) = self.current.take().filter(|batch| batch.size_hint().0 > 0) {
            return Some(begun);
        }
        loop {
            let after = match self.rest {
                Rest::More => Some(After::More),
                Rest::Nothing => Some(After::Nothing),
                Rest::Failed(_) => Some(After::Failure),
                Rest::Finished => None,
            };
            let Some(after) = after.filter(|_| !self.splitter.has_many_extra()) else {
                let (frames, bytes) = mem::take(&mut self.splitter.extra);
                return (!frames.is_empty()).then(|| self.batch(frames, bytes));
            };
            let (length, stop) = self.splitter.split(&Window {
                bytes: &self.buffer[self.start..],
                after,
                decoder: self.detector.decoder(),
                is_transcoded: self.source.is_transcoding(),
            });
            let is_overlong = self.buffer.len() - self.start - length >= GAME_BYTES + LOOKAHEAD;
            if stop == Stop::Short && (after != After::More || is_overlong) {
                self.finish();
            }
            if !self.splitter.frames.is_empty() {
                let (frames, bytes) = (mem::take(&mut self.splitter.frames), self.take(length));
                return Some(self.batch(frames, bytes));
            }
            self.start += length;
            match (stop, &self.rest) {
                (Stop::WideText, _) => self.decode_anew(),
                (Stop::Short, Rest::More) => self.read_more(),
                (Stop::Short | Stop::Full, _) => {}
            }
        }
    }

    fn finish(&mut self) {
        match mem::replace(&mut self.rest, Rest::Finished) {
            Rest::More => self.splitter.fail(self.splitter.error(Cause::TooLong)),
            Rest::Failed(error) => self.splitter.fail(error),
            Rest::Nothing => self.splitter.finish(self.next_game - 1),
            Rest::Finished => {}
        }
    }

    /// Reads a batch, or doubles the buffer, so that searching a long game anew stays linear.
    fn read_more(&mut self) {
        self.buffer.drain(..mem::take(&mut self.start));
        let held = self.buffer.len();
        let wanted = held.max(BATCH_BYTES).min(GAME_BYTES + LOOKAHEAD - held);
        self.buffer.reserve_exact(wanted + 1);
        self.rest = fill(&mut self.buffer, &mut self.source, wanted);
        self.observe();
    }

    fn decode_anew(&mut self) {
        self.source.restart(self.buffer.split_off(self.start));
        (self.options.encoding, self.detector) = (None, Detector::new(None));
        let failure = mem::replace(&mut self.rest, Rest::More);
        self.read_more();
        if let (Rest::Failed(_), Rest::Nothing) = (&failure, &self.rest) {
            self.rest = failure;
        }
    }

    fn observe(&mut self) {
        let whole = match self.rest {
            Rest::Nothing => self.buffer.len(),
            Rest::More | Rest::Failed(_) | Rest::Finished => {
                self.buffer.iter().rposition(|&byte| text::is_boundary(byte)).unwrap_or(0)
            }
        };
        self.detector.observe(&self.buffer[..whole]);
    }

    fn take(&mut self, length: usize) -> Vec<u8> {
        if self.start == 0 && length > self.buffer.len() / 2 {
            // Another thread may read on. If it had to grow a small buffer of this thread's, glibc
            // would hand it that block again and again, and both would queue for one lock.
            let room = if matches!(self.rest, Rest::More) { BATCH_BYTES + 1 } else { 0 };
            let mut rest = Vec::with_capacity(self.buffer.len() - length + room);
            rest.extend(self.buffer.drain(length..));
            mem::replace(&mut self.buffer, rest)
        } else {
            self.start += length;
            self.buffer[self.start - length..self.start].to_vec()
        }
    }

    fn batch(&mut self, frames: Vec<Frame>, bytes: Vec<u8>) -> Batch {
        let next_game = self.next_game;
        self.next_game += frames.len() as u64;
        Batch {
            // Each batch counts its own references, so that threads do not fight over one counter.
            file: self.file.as_str().into(),
            options: self.options,
            decoder: self.detector.decoder(),
            is_only_game: matches!(self.rest, Rest::Finished) && self.next_game == 2,
            bytes,
            frames: frames.into_iter(),
            next_game,
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        self.current.as_mut().and_then(Batch::next).or_else(|| {
            self.current = self.next_batch();
            self.current.as_mut()?.next()
        })
    }
}

impl<R: Read> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader")
            .field("file", &self.file)
            .field("format", &self.format)
            .finish_non_exhaustive()
    }
}
