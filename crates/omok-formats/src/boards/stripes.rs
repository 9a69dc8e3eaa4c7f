use std::{fs::File, io, sync::Arc};

use omok::Labels;

use super::{batch::Batch, fast::Layout};

/// The text that a thread takes at once. It stays in the processor's cache, with its cells.
const STRIPE_BYTES: usize = 384 << 10;
/// Output grows with the boards, however small they are.
const STRIPE_BOARDS: usize = 512;

/// The rest of a file, for as long as its boards have the layout of the last. Then threads know where
/// their boards start without reading what comes before. See
/// [`BoardReader::stripes`](super::BoardReader::stripes).
#[derive(Debug)]
pub struct Stripes {
    pub(super) file: Arc<File>,
    pub(super) layout: Layout,
    pub(super) labels: Option<Labels>,
    pub(super) offset: u64,
    pub(super) bytes: u64,
}

impl Stripes {
    /// How many bytes are left of the file.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// How many boards a whole stripe has. The first that has fewer is the last that counts.
    pub fn boards_in_each(&self) -> usize {
        (STRIPE_BYTES / self.layout.bytes()).min(STRIPE_BOARDS)
    }

    /// Replaces the content of `batch` with the boards of a stripe, counted from 0. `text` is room to reuse.
    pub fn read(&self, stripe: u64, text: &mut Vec<u8>, batch: &mut Batch) {
        let (boards, each) = (self.boards_in_each(), self.layout.bytes());
        text.resize((boards + 1) * each, 0);
        // A short or failed read ends the stripes, and the reader that goes on reports it.
        let read =
            read_at(&self.file, text, self.offset + stripe * (boards * each) as u64).unwrap_or(0);
        batch.truncate(0);
        batch.admit(self.layout.size, self.labels);
        let span = self.layout.append(&text[..read], batch);
        // What follows a board may show that it is misread, so each must be followed by another.
        let followed = batch.len().saturating_sub(1);
        batch.truncate(if span.last == followed * each { followed } else { 0 });
    }
}

#[cfg(unix)]
fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    std::os::unix::fs::FileExt::read_at(file, buffer, offset)
}

#[cfg(windows)]
fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    std::os::windows::fs::FileExt::seek_read(file, buffer, offset)
}

#[cfg(not(any(unix, windows)))]
fn read_at(_: &File, _: &mut [u8], _: u64) -> io::Result<usize> {
    Err(io::ErrorKind::Unsupported.into())
}
