//! Accounts for every byte of a file: it is a game, a part of its format, the start of a file that
//! was joined on, or it is named in a warning or an error.

use std::mem;

use super::{
    batch::Frame,
    detect::{self, Joined},
};
use crate::{
    records::{
        cause::{Cause, excerpt},
        descriptor::{Cut, Cutter, Scope},
        error::{Place, ReadError},
        formats::Format,
        limits::LOOKAHEAD,
        lines,
    },
    text::Decoder,
};

/// About how many bytes a batch holds.
pub const BATCH_BYTES: usize = 128 << 10;

/// The games of one batch. This bounds what is made of a window of tiny games.
const BATCH_GAMES: usize = 1024;

/// The bytes that have been read and not yet split.
pub struct Window<'a> {
    pub bytes: &'a [u8],
    pub after: After,
    pub decoder: Decoder,
    /// Whether they came from UTF-16 or UTF-32.
    pub is_transcoded: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum After {
    More,
    Nothing,
    Failure,
}

/// Why a split stopped where it did.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    Full,
    /// What is left is too little to tell, or nothing.
    Short,
    /// UTF-16 or UTF-32 starts here.
    WideText,
}

/// How the text since the last game has been reported. Once is enough.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reported {
    Not,
    AsWarning,
    AsError,
}

pub struct Splitter {
    format: Format,
    cutter: Box<dyn Cutter>,
    /// Whether the cutter has yet to take a byte.
    is_fresh: bool,
    /// Whether blanks between games can be skipped.
    is_text: bool,
    is_line_start: bool,
    pub line: u64,
    pub line_terminator: u8,
    reported: Reported,
    /// Warnings that wait for a game to carry them.
    waiting: Vec<ReadError>,
    pub frames: Vec<Frame>,
    /// Games that come after the others, and their bytes.
    pub extra: (Vec<Frame>, Vec<u8>),
}

impl Splitter {
    pub fn new(format: Format, is_text: bool, line_terminator: u8) -> Splitter {
        Splitter {
            format,
            cutter: (format.descriptor().reader)(),
            is_fresh: false,
            is_text,
            is_line_start: true,
            line: 1,
            line_terminator,
            reported: Reported::Not,
            waiting: Vec::new(),
            frames: Vec::new(),
            extra: Default::default(),
        }
    }

    /// Adds the next whole games to `frames`, and returns how many bytes that took.
    pub fn split(&mut self, window: &Window<'_>) -> (usize, Stop) {
        let (bytes, mut at) = (window.bytes, 0);
        loop {
            if self.is_text {
                let blanks = &bytes[at..lines::skip_blanks(bytes, at)];
                self.is_line_start |= blanks.contains(&self.line_terminator);
                self.line += lines::count(blanks, self.line_terminator);
                at += blanks.len();
            }
            let rest = &bytes[at..];
            let is_whole = |length: usize| match window.after {
                After::More => length + LOOKAHEAD <= rest.len(),
                After::Nothing => true,
                After::Failure => length < rest.len(),
            };
            if rest.is_empty() || !is_whole(0) {
                return (at, Stop::Short);
            }
            let own = Some(self.format);
            let scope = Scope {
                decoder: window.decoder,
                is_last: window.after != After::More,
                is_line_start: self.is_line_start || self.is_fresh,
                other_start: &|bytes| detect::start(bytes, own).map(|(start, _)| start),
                other_resumes: &|bytes| detect::resumed(bytes, own).is_some(),
            };
            let cut = match self.cutter.cut(rest, &scope) {
                // Whatever a cutter makes of some bytes, the file must go on.
                Cut::Game(0) | Cut::Extra(0) | Cut::Skip(0) | Cut::Lost(0, _) => {
                    Cut::Stray(lines::first_length(rest))
                }
                cut => cut,
            };
            let length = match cut {
                Cut::Undecided => return (at, Stop::Short),
                Cut::Game(length) | Cut::Extra(length) if !is_whole(length) => {
                    return (at, Stop::Short);
                }
                // Stopping only before a game lets the one before it carry what lies between them.
                Cut::Game(_) | Cut::Extra(_) if self.is_full(at) => return (at, Stop::Full),
                Cut::Game(length) => {
                    let frame = self.frame(at, length);
                    self.frames.push(frame);
                    length
                }
                Cut::Extra(length) => {
                    self.waiting.push(self.error(Cause::SharedLine));
                    let frame = self.frame(self.extra.1.len(), length);
                    self.extra.0.push(frame);
                    self.extra.1.extend(&rest[..length]);
                    length
                }
                Cut::Skip(length) => length,
                Cut::Lost(length, cause) => {
                    self.report(Reported::AsError, || cause);
                    length
                }
                Cut::Stray(length) => match self.stray(rest, length, window) {
                    Some(0) => continue,
                    Some(length) => length,
                    None => return (at, Stop::WideText),
                },
            };
            self.line += lines::count(&rest[..length], self.line_terminator);
            self.is_line_start = rest[..length].last() == Some(&self.line_terminator);
            self.is_fresh = false;
            at += length;
        }
    }

    fn is_full(&self, taken: usize) -> bool {
        let is_long = taken >= BATCH_BYTES && !self.frames.is_empty();
        is_long || self.frames.len() >= BATCH_GAMES || self.has_many_extra()
    }

    /// Whether the extra games should not wait for the end of the file.
    pub fn has_many_extra(&self) -> bool {
        self.extra.0.len() >= BATCH_GAMES || self.extra.1.len() >= BATCH_BYTES
    }

    #[inline]
    fn frame(&mut self, start: usize, length: usize) -> Frame {
        self.reported = Reported::Not;
        Frame {
            range: start..start + length,
            line: self.line,
            parser: Ok(self.cutter.parser()),
            warnings: mem::take(&mut self.waiting),
        }
    }

    /// Deals with bytes that are not the format's, and returns how many it took: none if another
    /// format takes over. `None` if they must be decoded anew.
    #[cold]
    fn stray(&mut self, bytes: &[u8], length: usize, window: &Window<'_>) -> Option<usize> {
        let start = detect::start_within(bytes, length, None);
        let joined = match start {
            Some((0, joined)) => Some(joined),
            _ if bytes[0] == b'#' && self.is_text => return Some(length),
            _ if length < lines::first_length(bytes) => None,
            _ => detect::resumed(bytes, Some(self.format)).map(Joined::Format),
        };
        match joined {
            Some(Joined::WideText) if !window.is_transcoded => {
                self.is_text = true;
                return None;
            }
            Some(Joined::Format(format)) if !self.is_fresh => {
                self.close();
                (self.format, self.cutter) = (format, (format.descriptor().reader)());
                (self.is_fresh, self.is_text) = (true, true);
                return Some(0);
            }
            Some(_) | None => {}
        }
        let length = start.map_or(length, |(start, _)| start).max(1);
        let text = &bytes[..length];
        if window.is_transcoded && is_narrow_text(text) {
            self.report(Reported::AsError, || Cause::OtherEncoding);
        } else if length > 1 && lines::is_binary(text) && text.iter().any(|&byte| byte != 0) {
            self.report(Reported::AsError, || Cause::Binary);
        } else {
            self.report(Reported::AsWarning, || {
                Cause::Stray(excerpt(&window.decoder.decode(text)))
            });
        }
        Some(length)
    }

    fn report(&mut self, how: Reported, cause: impl FnOnce() -> Cause) {
        if self.reported < how {
            self.reported = how;
            let error = self.error(cause());
            if how == Reported::AsError { self.fail(error) } else { self.warn(error) }
        }
    }

    pub fn error(&self, cause: Cause) -> ReadError {
        ReadError::malformed(if self.is_text { Place::Line(self.line) } else { Place::File }, cause)
    }

    fn warn(&mut self, warning: ReadError) {
        self.frames.last_mut().map_or(&mut self.waiting, |frame| &mut frame.warnings).push(warning);
    }

    /// Adds an unreadable game.
    pub fn fail(&mut self, error: ReadError) {
        let warnings = mem::take(&mut self.waiting);
        self.frames.push(Frame { range: 0..0, line: self.line, parser: Err(error), warnings });
    }

    /// Ends the format's part of the file.
    fn close(&mut self) {
        if let Some(cause) = self.cutter.lacks() {
            self.warn(self.error(cause));
        }
    }

    /// Ends a file that was read to its end, and of which `games` have been handed out.
    pub fn finish(&mut self, games: u64) {
        let is_empty = games == 0 && self.frames.is_empty() && self.extra.0.is_empty();
        if is_empty && self.cutter.lacks().is_none() && !self.cutter.may_be_empty() {
            self.waiting.clear();
            let format = self.format.name();
            return self.fail(ReadError::malformed(Place::Line(1), Cause::NoGame { format }));
        }
        self.close();
        // With no game left to carry it, a warning must stand as an entry of its own.
        if let Some(last) = self.waiting.pop() {
            self.fail(last);
        }
    }
}

/// Whether this is what becomes of ASCII, or of UTF-16 in the other byte order, that is decoded as
/// UTF-16: characters whose first byte is printable, and whose second is printable or zero.
fn is_narrow_text(text: &[u8]) -> bool {
    let text = String::from_utf8_lossy(text);
    let is_printable = |byte| matches!(byte, b'\n' | b'\r' | b' '..=b'~');
    let is_pair = |c: char| matches!(u32::from(c).to_be_bytes(), [0, 0, high, low] if is_printable(high) && (low == 0 || is_printable(low)));
    let pairs = text.chars().filter(|&c| is_pair(c)).count();
    pairs >= 2 && 4 * pairs >= 3 * text.chars().count()
}
