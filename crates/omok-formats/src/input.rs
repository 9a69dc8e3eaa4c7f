//! Input of unknown kind: boards in any spelling, move strings, or records in any format.
//!
//! ```
//! use omok_formats::{input::{self, Input}, records::Options};
//!
//! let open = |text: &'static str| input::open(text.as_bytes(), "", Options::default());
//! assert!(matches!(open("h8i9j10")?, Input::Records { .. }));
//! assert!(matches!(open("xo...\n.....\n.....\n.....\n.....")?, Input::Boards(_)));
//! assert!(open("hello").is_err());
//! # Ok::<(), input::InputError>(())
//! ```

use std::{
    error::Error,
    fmt,
    io::{self, Cursor, Read, Seek, SeekFrom},
};

use omok::Board;

use crate::{
    boards::{BoardError, BoardReader},
    records::{self, Entries, Format, Options},
};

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
        /// The format; `None` for a gzip or zip file.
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
    mut source: impl Read + Send + 'static,
    name: &str,
    options: Options,
) -> Result<Input, InputError> {
    let mut head = Vec::new();
    let read = source.by_ref().take(HEAD_BYTES).read_to_end(&mut head);
    read.map_err(|error| InputError(error.into()))?;
    let format = records::Reader::new(&head[..], name, options).ok().map(|reader| reader.format());
    // A board saved as `board.pos` is a board still.
    let is_board = || {
        Format::detect(&head, "").is_none()
            && matches!(BoardReader::new(&head[..]).next(), Some(Ok(_)))
    };
    let is_record = records::is_compressed(&head) || format.is_some() && !is_board();

    let whole: Box<dyn Read + Send> = Box::new(Cursor::new(head).chain(source));
    if is_record {
        let entries = Box::new(records::open(Forward(whole), name, options).entries());
        return Ok(Input::Records { format, entries });
    }
    let mut rest = Box::new(BoardReader::new(whole));
    let first = rest.next().transpose().map_err(InputError)?;
    Ok(Input::Boards(Boards { first: first.map(Box::new), rest }))
}

/// The boards of an [`Input`]. The first has been read, and is sound.
pub struct Boards {
    first: Option<Box<Board>>,
    rest: Box<BoardReader<Box<dyn Read + Send>>>,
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

/// Why input is neither boards nor records. It displays the line and the cause.
#[derive(Debug)]
pub struct InputError(BoardError);

impl InputError {
    /// The line of the fault, from 1, if it has one.
    pub fn line(&self) -> Option<u64> {
        self.0.line()
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_no_board() {
            f.write_str("found no board, no move string such as h8i9j10, and no game record")
        } else {
            self.0.fmt(f)
        }
    }
}

impl Error for InputError {}
