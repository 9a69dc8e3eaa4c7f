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
//! A [`Reader`] streams one plain file. With the `compression` feature, `open` also reads gzip and
//! zip files.

#[cfg(feature = "compression")]
mod archive;
mod batch;
mod bdt;
mod error;
mod flat;
mod format;
mod hint;
mod jsonl;
mod limits;
mod lines;
mod moves;
mod options;
mod playok;
mod pos;
mod psq;
mod reader;
mod rec;
mod renlib;
mod rif;
mod sgf;
#[cfg(feature = "compression")]
mod unpack;
mod writer;

pub use crate::text::{Encoding, ParseEncodingError};
#[cfg(feature = "compression")]
pub use archive::{Entries, Files, is_compressed, open};
pub use batch::{Batch, Entry};
pub use error::{ErrorKind, ReadError};
pub use format::Format;
pub use moves::parse_moves;
pub use options::{Options, Origin, ParseOriginError};
pub use reader::Reader;
pub use writer::{Loss, OutputFormat, ParseOutputFormatError, Written, write, write_file};

/// Room for most games. A list that grows in every game makes threads queue for the allocator's lock.
const USUAL_MOVES: usize = 128;
