use std::{fs::File, io, sync::Arc};

use omok::{Decision, Labels, Rule};

use super::{batch::Batch, fast::Layout};

/// The text that a thread takes at once. It stays in the processor's cache.
const STRIPE_BYTES: usize = 512 << 10;
const CACHE_LINE: usize = 64;
/// Output grows with the boards, however small they are. With the next, they fill whole groups of a scan.
const STRIPE_BOARDS: usize = 703;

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

    /// The text of a stripe, counted from 0, and of the board after it. `room` is there to be reused.
    pub fn read<'a>(&self, stripe: u64, room: &'a mut Vec<u8>) -> &'a [u8] {
        let (boards, each) = (self.boards_in_each(), self.layout.bytes());
        let (offset, bytes) = (self.offset + stripe * (boards * each) as u64, (boards + 1) * each);
        room.resize(bytes + CACHE_LINE, 0);
        // The system copies faster between the same places of two cache lines.
        let text = (offset as usize).wrapping_sub(room.as_ptr().addr()) % CACHE_LINE;
        let text = &mut room[text..][..bytes];
        // A short or failed read ends the stripes, and the reader that goes on reports it.
        let read = read_at(&self.file, text, offset).unwrap_or(0);
        &text[..read]
    }

    /// The decisions on the boards of a stripe's text, if [`omok::judge_text`] takes it.
    pub fn judge(&self, text: &[u8], rule: Rule) -> Option<Vec<Decision>> {
        let mut decisions = Vec::new();
        let is_judged =
            self.layout.is_plain && omok::judge_text(text, self.layout.size, rule, &mut decisions);
        decisions.pop();
        is_judged.then_some(decisions)
    }

    /// Replaces the content of `batch` with the boards of a stripe's text.
    pub fn decode(&self, text: &[u8], batch: &mut Batch) {
        batch.truncate(0);
        batch.admit(self.layout.size, self.labels);
        let span = self.layout.append(text, batch);
        // What follows a board may show that it is misread, so each must be followed by another.
        let followed = batch.len().saturating_sub(1);
        batch.truncate(if span.last == followed * self.layout.bytes() { followed } else { 0 });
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
