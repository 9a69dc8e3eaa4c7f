//! Reads a stream into batches of games, and accounts for every byte of it: it is a game, a part of its
//! form, a title, or it is named in an error.

use std::{fmt, io::Read, mem};

use super::{
    batch::{Batch, Content, Frame},
    cut::{Cut, Cutter, Fault, Finish, Parsed, Scope},
    entry::Entry,
    list,
};
use crate::{
    cause::{GameCause, SourceCause, excerpt},
    error::ReadError,
    limits::{GAME_BYTES, HEAD_BYTES, LOOKAHEAD, TYPED_BYTES},
    lines,
    options::{Encoding, Form, Options},
    source::Window,
};

/// About how many bytes a batch holds.
const BATCH_BYTES: usize = 128 << 10;
/// This bounds what is made of a window of tiny games.
const BATCH_GAMES: usize = 1024;

/// The games of one uncompressed file, in any [`Form`]. It reads only as far as it is asked to, and
/// goes on after a broken game.
pub struct Reader<R> {
    window: Window<R>,
    splitter: Box<Splitter>,
    current: Option<Batch>,
}

/// Games that are not yet in a batch, and their bytes.
#[derive(Default)]
struct Frames {
    frames: Vec<Frame>,
    bytes: Vec<u8>,
}

impl Frames {
    fn is_full(&self) -> bool {
        self.frames.len() >= BATCH_GAMES || self.bytes.len() >= BATCH_BYTES
    }
}

struct Splitter {
    file: String,
    form: Form,
    options: Options,
    encoding: Option<Encoding>,
    cutter: Box<dyn Cutter>,
    is_text: bool,
    is_line_start: bool,
    tabs_before: usize,
    line: u64,
    terminator: u8,
    /// Whether an error has named what lies between the last game and here. Once is enough.
    is_reported: bool,
    is_finished: bool,
    next: Frames,
    later: Frames,
    games: u64,
}

impl<R: Read> Reader<R> {
    pub(crate) fn of(
        mut window: Window<R>,
        file: &str,
        form: Form,
        options: Options,
    ) -> Result<Reader<R>, ReadError> {
        let is_text = !matches!(form, Form::RenLib | Form::Pos);
        let encoding = if is_text { window.start_text(options.encoding) } else { options.encoding };
        if form == Form::Pairs || !window.is_live {
            window.fill_to(HEAD_BYTES);
        }
        let head = &window.unread()[..window.unread().len().min(HEAD_BYTES)];
        let text = if form.is_typed() {
            encoding.unwrap_or(Encoding::UTF_8).decode_part(head).0
        } else {
            "".into()
        };
        let splitter = Splitter {
            file: file.to_owned(),
            form,
            options,
            encoding,
            cutter: list::cutter(form, &text, options.form.is_some(), &options)?,
            is_text,
            is_line_start: true,
            tabs_before: 0,
            line: 1,
            terminator: lines::terminator(head),
            is_reported: false,
            is_finished: false,
            next: Frames::default(),
            later: Frames::default(),
            games: 0,
        };
        Ok(Reader { window, splitter: Box::new(splitter), current: None })
    }

    /// The form that the file is read in.
    pub fn form(&self) -> Form {
        self.splitter.form
    }

    /// The next games, to be parsed elsewhere. Cutting them out is several times faster than parsing.
    pub fn next_batch(&mut self) -> Option<Batch> {
        if let Some(begun) = self.current.take().filter(|batch| batch.size_hint().0 > 0) {
            return Some(begun);
        }
        let (window, splitter) = (&mut self.window, &mut *self.splitter);
        while !splitter.is_finished && !splitter.later.is_full() {
            let lookahead = if window.is_last() {
                0
            } else if window.has_failed() {
                1
            } else {
                LOOKAHEAD
            };
            let (length, is_full) =
                splitter.split(window.unread(), lookahead, window.is_live || window.has_failed());
            window.skip(length);
            let is_typed = splitter.form.is_typed()
                || matches!(splitter.form, Form::Json | Form::JsonLines | Form::Csv);
            let limit = if is_typed { TYPED_BYTES } else { GAME_BYTES };
            if is_full {
                break;
            } else if window.is_last() {
                splitter.finish();
            } else if window.unread().len() > limit + LOOKAHEAD {
                splitter.fail(ReadError::at(splitter.line, SourceCause::TooLong { limit }));
            } else if !splitter.next.frames.is_empty() {
                break;
            } else if let Err(error) = window.fill() {
                splitter.fail(error);
            }
        }
        splitter.batch()
    }
}

impl Splitter {
    /// Takes the whole games at the start of `bytes`. Returns how many bytes that took, and whether it
    /// stopped because a batch is full.
    fn split(&mut self, bytes: &[u8], lookahead: usize, is_live: bool) -> (usize, bool) {
        let mut at = 0;
        loop {
            if self.is_text {
                let blanks = &bytes[at..lines::skip_blanks(bytes, at)];
                self.is_line_start |= blanks.contains(&self.terminator);
                self.line += lines::count(blanks, self.terminator);
                if !blanks.is_empty() {
                    self.tabs_before =
                        blanks.iter().rev().take_while(|&&byte| byte == b'\t').count();
                }
                at += blanks.len();
            }
            let rest = &bytes[at..];
            if rest.is_empty() || self.next.is_full() || self.later.is_full() {
                return (at, !rest.is_empty());
            }
            let (options, encoding, is_line_start) =
                (&self.options, self.encoding, self.is_line_start);
            let tabs_before = self.tabs_before;
            let scope = Scope {
                options,
                encoding,
                is_last: lookahead == 0,
                is_live,
                tabs_before,
                lookahead,
            };
            let length = match self.cutter.cut(rest, &scope) {
                Cut::More if lookahead > 0 => return (at, false),
                Cut::Game(length @ 1.., parser) => {
                    // So that the numbers of the other games stay those of their lines.
                    let is_later = self.form == Form::Bdt && !is_line_start;
                    let Frames { frames, bytes } =
                        if is_later { &mut self.later } else { &mut self.next };
                    let content = Content::Unparsed(bytes.len()..bytes.len() + length, parser);
                    let warning = is_later.then(|| ReadError::at(self.line, GameCause::SharedLine));
                    if bytes.is_empty() {
                        bytes.reserve(rest.len().min(BATCH_BYTES + LOOKAHEAD));
                    }
                    bytes.extend_from_slice(&rest[..length]);
                    frames.push(Frame { line: self.line, content, warning });
                    self.is_reported = false;
                    length
                }
                Cut::Read(length @ 1.., read) => {
                    self.add(*read, rest);
                    length
                }
                Cut::Skip(length @ 1..) => length,
                Cut::Stray(length @ 1..) => self.stray(&rest[..length]),
                // Whatever a cutter makes of some bytes, the input must go on.
                _ => self.stray(&rest[..lines::end(rest, 0).max(1)]),
            };
            self.line += lines::count(&rest[..length], self.terminator);
            self.is_line_start = rest[..length].last() == Some(&self.terminator);
            (at, self.tabs_before) = (at + length, 0);
        }
    }

    fn add(&mut self, read: Result<Parsed, Fault>, bytes: &[u8]) {
        let (mut line, mut counted) = (self.line, 0);
        let mut line_at = |offset: usize| {
            let offset = offset.clamp(counted, bytes.len());
            line +=
                lines::count(&bytes[mem::replace(&mut counted, offset)..offset], self.terminator);
            line
        };
        self.is_reported = read.is_err();
        let content = match read {
            Ok(Parsed { record, move_offsets }) => {
                Content::Parsed(Box::new(record), move_offsets.into_iter().map(line_at).collect())
            }
            Err(Fault { offset, cause }) => Content::Broken(ReadError::at(line_at(offset), cause)),
        };
        self.next.frames.push(Frame { line: self.line, content, warning: None });
    }

    #[cold]
    fn stray(&mut self, bytes: &[u8]) -> usize {
        let text = self.encoding.unwrap_or(Encoding::UTF_8).decode_part(bytes).0;
        let is_ruler = text.chars().all(|c| c.is_whitespace() || "-=_*~+.,;|─━═".contains(c));
        if !(self.is_reported || is_ruler || lines::is_comment(&text) || lines::is_title(&text)) {
            self.add(
                Err(Fault {
                    offset: 0,
                    cause: SourceCause::Stray { form: self.form, text: excerpt(&text) }.into(),
                }),
                &[],
            );
        }
        bytes.len()
    }

    fn fail(&mut self, error: ReadError) {
        self.next.frames.push(Frame {
            line: self.line,
            content: Content::Broken(error),
            warning: None,
        });
        self.is_finished = true;
    }

    fn finish(&mut self) {
        self.is_finished = true;
        match (self.cutter.finish(), self.next.frames.last_mut()) {
            (Finish::Game(read), _) => self.add(*read, &[]),
            (Finish::Lacks(cause), Some(last)) => {
                last.warning = Some(ReadError::at(self.line, cause))
            }
            (Finish::Lacks(cause), None) => self.fail(ReadError::at(self.line, cause)),
            (Finish::Nothing, None) if self.games == 0 => {
                self.fail(ReadError::at(1, GameCause::NoGame(self.form)))
            }
            (Finish::Nothing | Finish::Whole, _) => {}
        }
    }

    fn batch(&mut self) -> Option<Batch> {
        let Frames { frames, bytes } =
            mem::take(if self.next.frames.is_empty() { &mut self.later } else { &mut self.next });
        let next_game = self.games + 1;
        self.games += frames.len() as u64;
        (!frames.is_empty()).then(|| Batch {
            // Each batch counts its own references, so that threads do not fight over one counter.
            file: self.file.as_str().into(),
            form: self.form,
            options: self.options,
            encoding: self.encoding,
            is_only_game: self.is_finished && self.games == 1,
            bytes,
            frames: frames.into_iter(),
            next_game,
        })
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

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("file", &self.splitter.file).finish_non_exhaustive()
    }
}
