//! Input of unknown kind: boards in any spelling, records in any format, or moves as people report
//! them.
//!
//! ```
//! use omok_formats::{input::{self, Input}, records::Options};
//!
//! let open = |text: &'static str| input::open(text.as_bytes(), "", Options::default());
//! assert!(matches!(open("h8i9j10")?, Input::Records { .. }));
//! assert!(matches!(open("Position: h8 g6")?, Input::Records { .. }));
//! assert!(matches!(open("xo...\n.....\n.....\n.....\n.....")?, Input::Boards(_)));
//! assert!(open("hello").is_err());
//! # Ok::<(), input::InputError>(())
//! ```

mod error;
mod reported;

use std::{
    fmt,
    io::{self, Cursor, Read, Seek, SeekFrom},
    iter,
};

use error::Cause;
pub use error::{InputError, slip};
use omok::{Board, Labels};
use reported::{Reading, Report, Topic};

use crate::{
    boards::{BoardError, BoardReader, BoardWarning, Stones},
    records::{self, Entries, Entry, Format, Options},
    text,
};

/// Reported moves are read whole, so they have a limit.
const REPORT_MEBIBYTES: u64 = 16;

/// More than any format needs to be told by, even in UTF-32.
const HEAD_BYTES: u64 = 64 << 10;

/// What [`open`] found. Either kind is read only as far as it is asked to be.
#[derive(Debug)]
pub enum Input {
    /// One board or more.
    Boards(Boards),
    /// Games.
    #[non_exhaustive]
    Records {
        /// The format; `None` for a gzip or zip file. Reported moves count as [`Format::Moves`].
        format: Option<Format>,
        /// The games, of which there is at least one, though it may be unreadable.
        entries: Box<Entries>,
    },
}

/// Tells boards from records by their content first, and their file's `name` (which may be empty)
/// second. The `options` are for records only.
///
/// # Errors
///
/// If the source fails, holds neither kind, or starts with a faulty board.
pub fn open(
    source: impl Read + Send + 'static,
    name: &str,
    options: Options,
) -> Result<Input, InputError> {
    open_with_stones(source, name, options, Stones::default())
}

/// As [`open`], for boards with these symbols.
///
/// # Errors
///
/// As for that.
pub fn open_with_stones(
    mut source: impl Read + Send + 'static,
    name: &str,
    options: Options,
    stones: Stones,
) -> Result<Input, InputError> {
    let mut head = Vec::new();
    source.by_ref().take(HEAD_BYTES).read_to_end(&mut head).map_err(failed)?;
    let kind = Kind::of(&head, name, options, &stones);
    let whole: Box<dyn Read + Send> = Box::new(Cursor::new(head).chain(source));
    let (format, entries) = match kind {
        Kind::Records(format) => (format, records::open(Forward(whole), name, options).entries()),
        Kind::Reported(read) => (Some(Format::Moves), read_reported(whole, name, options, read)?),
        Kind::Boards => {
            let mut rest = Box::new(BoardReader::new(whole).with_stones(stones));
            let first = rest.next().transpose().map_err(|error| {
                InputError(if error.is_no_board() { Cause::Nothing } else { Cause::Board(error) })
            })?;
            return Ok(Input::Boards(Boards { first: first.map(Box::new), rest }));
        }
    };
    Ok(Input::Records { format, entries: Box::new(entries) })
}

/// [`open_with_stones`] for each file of a zip or gzip archive, with its name, so that an archive may
/// hold boards too. Any other source is one file.
///
/// Files that hold neither boards nor games are passed over, unless that leaves nothing.
pub fn files<R: Read + Send + 'static>(
    source: R,
    name: &str,
    options: Options,
    stones: Stones,
) -> impl Iterator<Item = (String, Result<Input, InputError>)> + Send + use<R> {
    let mut members = records::members(Forward(Box::new(source)), name);
    let mut if_nothing = Some((name.to_owned(), Err(InputError(Cause::Nothing))));
    let length = name.len();
    let is_member = move |member: &str| member.len() > length;
    iter::from_fn(move || {
        for (name, stream) in members.by_ref() {
            let stream = stream.map_err(|error| InputError(Cause::Read(error)));
            let input =
                stream.and_then(|stream| open_with_stones(stream, &name, options, stones.clone()));
            // An answer such as `3 2` in a test set looks like the start of a faulty board.
            let is_answer =
                is_member(&name) && [".out", ".ans"].iter().any(|end| name.ends_with(end));
            if !input.as_ref().is_err_and(|error| is_answer || matches!(error.0, Cause::Nothing)) {
                if_nothing = None;
                return Some((name, input));
            }
        }
        if_nothing.take()
    })
}

fn failed(error: io::Error) -> InputError {
    InputError(Cause::Read(error.into()))
}

/// What the start of some input shows it to be.
enum Kind {
    Boards,
    Records(Option<Format>),
    Reported(fn(&str, Options) -> Reading),
}

impl Kind {
    fn of(head: &[u8], name: &str, options: Options, stones: &Stones) -> Kind {
        if records::is_compressed(head) {
            return Kind::Records(None);
        }
        let format = Format::detect_with(head, name, options);
        let by_content = Format::detect(head, "");
        if by_content.is_some_and(Format::has_own_sign) {
            return Kind::Records(format);
        }
        let text = text::decode(head).text;
        let whole_lines = if head.len() as u64 == HEAD_BYTES {
            text.rsplit_once('\n').map_or(&*text, |(lines, _)| lines)
        } else {
            &text
        };
        let is_board =
            || matches!(BoardReader::new(head).with_stones(stones.clone()).next(), Some(Ok(_)));
        if reported::read_transcript(whole_lines, options).is_some() {
            Kind::Reported(reported::read_transcript)
        } else if by_content.is_none() && is_board() {
            // A board saved as `board.pos` is a board still.
            Kind::Boards
        } else if matches!(format, None | Some(Format::Moves))
            && reported::read_moves(whole_lines, options).is_some()
        {
            Kind::Reported(reported::read_moves)
        } else {
            format.map_or(Kind::Boards, |format| Kind::Records(Some(format)))
        }
    }
}

fn read_reported(
    source: impl Read,
    name: &str,
    options: Options,
    read: fn(&str, Options) -> Reading,
) -> Result<Entries, InputError> {
    let (mut bytes, limit) = (Vec::new(), REPORT_MEBIBYTES << 20);
    source.take(limit + 1).read_to_end(&mut bytes).map_err(failed)?;
    let reports = if bytes.len() as u64 > limit {
        Err(Topic::TooLong { mebibytes: REPORT_MEBIBYTES }.at(1))
    } else {
        read(&text::decode(&bytes).text, options).unwrap_or_else(|| Err(Topic::Mixed.at(1)))
    };
    let entry = |(number, Report { record, remarks })| {
        remarks.iter().fold(Entry::new(name, number, record), |entry, remark| {
            entry.with_warning(remark.worded())
        })
    };
    let reports = reports.map_err(|remark| InputError(Cause::Reported(remark)))?;
    Ok(Entries::ready((1..).zip(reports).map(entry).collect()))
}

/// The boards of an [`Input`]. The first has been read, and is sound.
pub struct Boards {
    first: Option<Box<Board>>,
    rest: Box<BoardReader<Box<dyn Read + Send>>>,
}

impl Boards {
    /// As [`BoardReader::labels`].
    pub fn labels(&self) -> Option<Labels> {
        self.rest.labels()
    }

    /// As [`BoardReader::take_warnings`].
    pub fn take_warnings(&mut self) -> Vec<BoardWarning> {
        self.rest.take_warnings()
    }
}

impl Iterator for Boards {
    type Item = Result<Board, BoardError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.first.take().map(|board| Ok(*board)).or_else(|| self.rest.next())
    }
}

impl fmt::Debug for Boards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Boards").finish_non_exhaustive()
    }
}

/// A source that says, as a pipe does, that it cannot seek.
struct Forward(Box<dyn Read + Send>);

impl Read for Forward {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl Seek for Forward {
    fn seek(&mut self, _: SeekFrom) -> io::Result<u64> {
        Err(io::ErrorKind::NotSeekable.into())
    }
}
