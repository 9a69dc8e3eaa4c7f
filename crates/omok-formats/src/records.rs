//! Game records: every common format in, and SGF, psq, move strings and JSON Lines out.
//!
//! ```
//! use omok::AuditStatus;
//! use omok_formats::records::{self, Options, Origin, OutputFormat, Reader};
//!
//! let sgf = "(;GM[4]SZ[15]RE[B+R];B[hh];W[hg];B[ih])";
//! for entry in Reader::new(sgf.as_bytes(), "game.sgf", Options::default())? {
//!     let record = entry.record?;
//!     assert_eq!(record.audit(None).status(), AuditStatus::Unverifiable);
//!
//!     let written = records::write(&record, OutputFormat::Moves, Origin::Bottom);
//!     assert_eq!(written.text, "h8h9i8\n");
//!     assert_eq!(written.losses, [records::Loss::Result]);
//! }
//! # Ok::<(), records::ReadError>(())
//! ```
//!
//! A [`Reader`] streams one plain file. With the `compression` feature, [`open`] also reads gzip and
//! zip files.

use std::io::{Read, Seek};

use crate::{
    cause::SourceCause,
    form::{self, Holds},
    input::{self, Files, Source},
    source::Window,
};
pub use crate::{
    error::{ErrorKind, ReadError},
    games::{
        Batch, Entry, OutputFormat, Reader, Text, Written, contradicted_property, parse_moves,
        write, write_file,
    },
    loss::Loss,
    options::{Encoding, Options, Origin},
};

/// Opens a record, a gzip file or a zip archive, told apart by their content.
///
/// Only zip needs to seek. If the source cannot, as a pipe cannot, the archive is held in memory.
///
/// ```
/// use std::io::Cursor;
/// use omok_formats::records::{self, Options};
///
/// let mut games = records::open(Cursor::new("h8i9\nh8h9h10\n"), "two.txt", Options::default()).entries();
/// assert_eq!(games.nth(1).expect("a second game").record?.moves().count(), 3);
/// # Ok::<(), records::ReadError>(())
/// ```
pub fn open(source: impl Read + Seek + Send + 'static, name: &str, options: Options) -> Files {
    input::files(Source::seekable(source, name), options)
}

impl<R: Read> Reader<R> {
    /// Starts to read. `name` labels the entries, helps to tell the form, and gives the result for
    /// programs that keep it there; it may be empty. The source needs no buffering.
    ///
    /// # Errors
    ///
    /// If the source holds no games, or fails before its form shows.
    pub fn new(source: R, name: &str, options: Options) -> Result<Reader<R>, ReadError> {
        let mut window = Window::new(source, false);
        match form::detect(&mut window, name, &options)? {
            Holds::Games(form) => Reader::of(window, name, form, options),
            Holds::Boards(_) => Err(ReadError::anywhere(SourceCause::NotGames)),
        }
    }
}
