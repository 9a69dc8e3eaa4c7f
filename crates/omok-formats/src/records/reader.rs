//! Cuts a stream into games, holding only a window of it.

use std::{
    fmt,
    io::{self, Chain, Cursor, Read},
    mem,
    ops::Range,
    sync::Arc,
};

use super::{
    Batch, Entry, ErrorKind, Format, Options, ReadError, batch::Frame, limits, lines, playok, psq,
    rif, sgf,
};
use crate::text::{self, Detector, Utf8Reader};

/// How much is read at once, and about how much a batch holds.
const WINDOW: usize = 128 << 10;

/// The games of one batch. This bounds what is made of a window of tiny games.
const BATCH_GAMES: usize = 1024;

/// How far past a game's end a format may look to find that end.
const LOOKAHEAD: usize = 2 << 10;

/// Longer than any `.pos` file, so that one is seen whole.
const BINARY_HEAD: u64 = 512;

enum Source<R: Read> {
    Binary(Chain<Cursor<Vec<u8>>, R>),
    Text(Utf8Reader<Chain<Cursor<Vec<u8>>, R>>),
}

/// What is known of the bytes after the buffer.
enum Rest {
    More,
    Nothing,
    Failed(ReadError),
    /// Every game and error has been handed out.
    Finished,
}

/// The games of one uncompressed file, in any [`Format`]. It reads only as far as it is asked to,
/// and goes on after a broken game.
pub struct Reader<R: Read> {
    source: Source<R>,
    file: String,
    format: Format,
    options: Options,
    detector: Detector,
    sgf: sgf::Framer,
    tables: Arc<rif::Tables>,
    buffer: Vec<u8>,
    /// Where the bytes that no batch has taken begin, and on which line.
    start: usize,
    line: u64,
    line_terminator: u8,
    rest: Rest,
    next_game: u64,
    current: Option<Batch>,
}

/// A tar file holds its members as they are, so it could pass for a damaged one of them.
fn is_tar(head: &[u8]) -> bool {
    let magic = head.get(257..).unwrap_or_default();
    magic.starts_with(b"ustar\0") || magic.starts_with(b"ustar  \0")
}

impl<R: Read> Reader<R> {
    /// Starts to read. `name` labels the entries, helps to tell the format, and gives the result
    /// for programs that keep it there; it may be empty. The source needs no buffering.
    ///
    /// # Errors
    ///
    /// If the source is no record, or fails before its format shows.
    pub fn new(mut source: R, name: &str, mut options: Options) -> Result<Reader<R>, ReadError> {
        let mut head = Vec::with_capacity(BINARY_HEAD as usize);
        source.by_ref().take(BINARY_HEAD).read_to_end(&mut head)?;
        if is_tar(&head) {
            return Err(ReadError::tar());
        }
        let binary = Format::of_binary(&head, name);
        if binary.is_none() {
            let has_mark = encoding_rs::Encoding::for_bom(&head).is_some();
            let utf16_mark = options.encoding.and_then(|encoding| encoding.utf16_mark());
            if let Some(mark) = utf16_mark.filter(|_| !has_mark) {
                head.splice(..0, mark);
            }
            options.encoding.take_if(|_| has_mark || utf16_mark.is_some());
        }
        let source = Cursor::new(head).chain(source);
        let mut reader = Reader {
            source: match binary {
                Some(_) => Source::Binary(source),
                None => Source::Text(Utf8Reader::new(source)),
            },
            file: name.to_owned(),
            format: binary.unwrap_or(Format::Moves),
            options,
            detector: Detector::new(
                options.encoding.filter(|forced| forced.utf16_mark().is_none()),
            ),
            sgf: sgf::Framer::default(),
            tables: Arc::default(),
            buffer: Vec::with_capacity(4 << 10),
            start: 0,
            line: 1,
            line_terminator: b'\n',
            rest: Rest::More,
            next_game: 1,
            current: None,
        };
        reader.read_more();
        reader.format =
            match (binary.or_else(|| Format::of_text(&reader.buffer, name)), &reader.rest) {
                (Some(format), _) => format,
                (None, Rest::Failed(error)) => return Err(error.clone()),
                (None, _) => return Err(ReadError::not_a_record()),
            };
        reader.line_terminator = lines::terminator(&reader.buffer);
        reader.observe();
        Ok(reader)
    }

    /// The format that was detected.
    pub const fn format(&self) -> Format {
        self.format
    }

    /// The next games, to be parsed elsewhere. Cutting them out is several times faster than parsing.
    pub fn next_batch(&mut self) -> Option<Batch> {
        if let Some(begun) = self.current.take().filter(|batch| batch.size_hint().0 > 0) {
            return Some(begun);
        }
        loop {
            if matches!(self.rest, Rest::Finished) {
                return None;
            }
            let frames = self.cut();
            if !frames.is_empty() {
                return Some(self.batch(frames, None));
            }
            let failure = match mem::replace(&mut self.rest, Rest::Finished) {
                Rest::More if !self.is_full() => {
                    self.rest = Rest::More;
                    self.read_more();
                    self.observe();
                    continue;
                }
                Rest::More => {
                    let limit = limits::GAME_BYTES >> 20;
                    let cause = format!("no game ends within {limit} MiB, which is the limit");
                    ReadError::new(ErrorKind::Malformed, Some(self.line), cause)
                }
                Rest::Failed(error) => error,
                Rest::Nothing if self.is_wrongly_empty() => {
                    let cause = format!("no game found, though the name says {}", self.format);
                    ReadError::new(ErrorKind::Malformed, Some(1), cause)
                }
                Rest::Nothing | Rest::Finished => return None,
            };
            return Some(self.batch(frames, Some(failure)));
        }
    }

    /// A database may be empty. Every other format is known by a game, or else by name alone.
    fn is_wrongly_empty(&self) -> bool {
        self.next_game == 1 && !rif::is_empty_database(&self.buffer)
    }

    fn is_full(&self) -> bool {
        self.buffer.len() - self.start >= limits::GAME_BYTES + LOOKAHEAD
    }

    /// Reads a window, or doubles the buffer, so that searching a long game anew stays linear.
    fn read_more(&mut self) {
        self.buffer.drain(..mem::take(&mut self.start));
        let held = self.buffer.len();
        let wanted = held.max(WINDOW).min(limits::GAME_BYTES + LOOKAHEAD - held);
        if held > 0 {
            self.buffer.reserve_exact(wanted + 1);
        }
        let source: &mut dyn Read = match &mut self.source {
            Source::Binary(source) => source,
            Source::Text(source) => source,
        };
        let result: io::Result<usize> = source.take(wanted as u64).read_to_end(&mut self.buffer);
        match result {
            Ok(count) if count == wanted => {}
            Ok(_) => self.rest = Rest::Nothing,
            Err(error) => self.rest = Rest::Failed(error.into()),
        }
    }

    fn observe(&mut self) {
        if matches!(self.source, Source::Text(_)) {
            let whole = match self.rest {
                Rest::Nothing => self.buffer.len(),
                _ => self.buffer.iter().rposition(|&byte| text::is_boundary(byte)).unwrap_or(0),
            };
            self.detector.observe(&self.buffer[..whole]);
        }
    }

    /// Finds the next whole games, at offsets from `start`.
    fn cut(&mut self) -> Vec<Frame> {
        let is_last_chance = !matches!(self.rest, Rest::More) || self.is_full();
        let bytes = &self.buffer[self.start..];
        let decoder = self.detector.decoder();
        let (mut frames, mut at) = (Vec::new(), 0);
        while frames.len() < BATCH_GAMES && at < WINDOW {
            let rest = &bytes[at..];
            let found: Option<Range<usize>> = match self.format {
                Format::Sgf => self.sgf.next(rest, decoder, is_last_chance),
                Format::Psq => psq::frame(rest),
                Format::Rif => rif::frame(rest),
                Format::PlayOk => playok::frame(rest),
                Format::Bdt | Format::Moves | Format::JsonLines => lines::next(rest, 0),
                Format::Rec | Format::RenLib | Format::Pos => {
                    (!rest.is_empty()).then_some(0..rest.len())
                }
            };
            let is_whole = |game: &Range<usize>| match self.rest {
                Rest::More => game.end + LOOKAHEAD <= rest.len(),
                Rest::Failed(_) => game.end < rest.len(),
                Rest::Nothing | Rest::Finished => true,
            };
            let Some(game) = found.filter(is_whole) else { break };
            if self.format == Format::Rif && self.next_game == 1 && frames.is_empty() {
                self.tables = Arc::new(rif::Tables::parse(&rest[..game.start], decoder));
            }
            self.line += lines::count(&rest[..game.start], self.line_terminator);
            frames.push(Frame { range: at + game.start..at + game.end, line: self.line });
            self.line += lines::count(&rest[game.clone()], self.line_terminator);
            at += game.end;
        }
        frames
    }

    fn batch(&mut self, frames: Vec<Frame>, failure: Option<ReadError>) -> Batch {
        let length = frames.last().map_or(0, |frame| frame.range.end);
        let bytes = if self.start == 0 && length > self.buffer.len() / 2 {
            // Another thread may read on. If it had to grow a small buffer of this thread's, glibc
            // would hand it that block again and again, and both would queue for one lock.
            let room = if matches!(self.rest, Rest::More) { WINDOW + 1 } else { 0 };
            let mut rest = Vec::with_capacity(self.buffer.len() - length + room);
            rest.extend(self.buffer.drain(length..));
            mem::replace(&mut self.buffer, rest)
        } else {
            self.start += length;
            self.buffer[self.start - length..self.start].to_vec()
        };
        let is_at_end = matches!(self.rest, Rest::Nothing) && self.start == self.buffer.len();
        let next_game = self.next_game;
        self.next_game += frames.len() as u64;
        Batch {
            // Each batch counts its own references, so that threads do not fight over one counter.
            file: self.file.as_str().into(),
            format: self.format,
            options: self.options,
            decoder: self.detector.decoder(),
            tables: Arc::clone(&self.tables),
            is_only_game: is_at_end && self.next_game == 2,
            bytes,
            frames: frames.into_iter(),
            next_game,
            failure,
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
