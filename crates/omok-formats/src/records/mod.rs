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

mod cause;
mod descriptor;
mod entry;
mod error;
mod flat;
mod formats;
mod hint;
mod limits;
mod lines;
mod loss;
mod name;
mod options;
mod stream;
mod vocabulary;
mod words;
mod writer;

pub use crate::text::encoding::{Encoding, ParseEncodingError};
#[cfg(feature = "compression")]
pub(crate) use descriptor::FENCE;
pub use entry::Entry;
pub use error::{ErrorKind, ReadError};
#[cfg(feature = "compression")]
pub(crate) use formats::Rounds;
pub use formats::{Format, parse_moves};
#[cfg(feature = "compression")]
pub(crate) use lines::terminator;
pub use loss::Loss;
pub use options::{Options, Origin, ParseOriginError};
#[cfg(feature = "compression")]
pub(crate) use stream::members;
pub use stream::{Batch, Reader};
#[cfg(feature = "compression")]
pub use stream::{Entries, Files, is_compressed, open};
pub use writer::{OutputFormat, ParseOutputFormatError, Written, write, write_file};
