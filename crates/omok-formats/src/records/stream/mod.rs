//! From a source of bytes to entries: archives, files, and batches of games.

mod batch;
mod detect;
#[cfg(feature = "compression")]
mod files;
#[cfg(feature = "compression")]
mod members;
mod reader;
mod splitter;
#[cfg(feature = "compression")]
mod unpack;
#[cfg(feature = "compression")]
mod zip;

pub use batch::Batch;
#[cfg(feature = "compression")]
pub use files::{Entries, Files, open};
#[cfg(feature = "compression")]
pub use members::{is_compressed, members};
pub use reader::Reader;
