//! Splits a file of boards that repeat one layout across threads.

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    ops::ControlFlow,
    sync::{Condvar, Mutex, PoisonError},
};

use omok_formats::boards::{Batch, Grid};

use super::{Origin, Task};
use crate::parallel;

/// The text that a thread takes at once. It stays in the processor's cache, with its cells.
const STRIPE_BYTES: usize = 384 * 1024;
/// Output grows with the boards, however small they are.
const STRIPE_BOARDS: usize = 512;
const OUTPUT_BYTES: usize = 32 * 1024;
/// How much longer than the learnt ones the titles and notes at the end of a stripe may be.
const SLACK_BYTES: usize = 1024;

/// The rest of a file, on the guess that every board in it has the same layout. Then each thread
/// finds where its boards start without reading what comes before.
pub struct Stripes<'a> {
    pub file: &'a File,
    pub grid: &'a Grid,
    pub offset: u64,
    pub length: u64,
    pub origin: Origin<'a>,
}

impl Stripes<'_> {
    /// Prints the output. Returns the boards and the bytes that were delivered before the guess failed, and whether
    /// writing did.
    pub fn run<T: Task>(
        &self,
        task: &T,
        threads: usize,
        mut take: impl FnMut(T::Notes) + Send,
    ) -> ((u64, u64), io::Result<()>) {
        let (each, is_even) = (self.grid.bytes_per_board(), self.grid.is_even());
        let boards = (STRIPE_BYTES / each).min(STRIPE_BOARDS);
        let (bytes, relay) = (boards * each, Relay::default());
        let work = |(text, batch): &mut (Vec<u8>, Batch), stripe: u64| {
            // The byte before a stripe shows whether a line starts with it.
            let lead = usize::from(stripe > 0 && !is_even);
            let start = stripe * bytes as u64 - lead as u64;
            text.resize(if is_even { bytes + each } else { bytes + 2 * each + SLACK_BYTES }, 0);
            // A short or failed read ends the stripes, and the reader that goes on reports it.
            let read = read_at(self.file, text, self.offset + start).unwrap_or(0);
            let span = self.grid.decode_stripe(&text[..read], lead..lead + bytes, batch);
            let before = if is_even {
                stripe * boards as u64
            } else {
                relay.pass(stripe, batch.len() as u64)
            };
            let origin = Origin { first_board: self.origin.first_board + before, ..self.origin };
            let mut out = Vec::new();
            let notes = task.process(batch, origin, &mut out);
            let is_whole = span.end >= lead + bytes;
            (start + span.start as u64..start + span.end as u64, batch.len(), is_whole, out, notes)
        };
        let (mut delivered, mut due) = (0, 0);
        // A write for each stripe would take longer than formatting its answers does.
        let mut stdout = BufWriter::with_capacity(OUTPUT_BYTES, io::stdout());
        let stripes = 0..(self.length - self.offset).div_ceil(bytes as u64);
        let end =
            parallel::in_order(threads, stripes, work, |(span, decoded, is_whole, out, notes)| {
                if span.start != due || decoded == 0 {
                    return ControlFlow::Break(Ok(()));
                }
                (delivered, due) = (delivered + decoded as u64, span.end);
                match stdout.write_all(&out).map(|()| take(notes)) {
                    Ok(()) if is_whole => ControlFlow::Continue(()),
                    written => ControlFlow::Break(written),
                }
            });
        ((delivered, due), end.break_value().unwrap_or(Ok(())).and_then(|()| stdout.flush()))
    }
}

/// Hands the count of boards from each stripe to the next, as soon as they are decoded.
#[derive(Default)]
struct Relay {
    /// The stripes that have been counted, and their boards.
    counted: Mutex<(u64, u64)>,
    advanced: Condvar,
}

impl Relay {
    /// Adds a stripe's boards, and returns how many come before them.
    fn pass(&self, stripe: u64, boards: u64) -> u64 {
        let counted = self.counted.lock().unwrap_or_else(PoisonError::into_inner);
        let waited = self.advanced.wait_while(counted, |counted| counted.0 < stripe);
        let mut counted = waited.unwrap_or_else(PoisonError::into_inner);
        let before = counted.1;
        *counted = (stripe + 1, before + boards);
        self.advanced.notify_all();
        before
    }
}

fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    #[cfg(unix)]
    return std::os::unix::fs::FileExt::read_at(file, buffer, offset);
    #[cfg(windows)]
    return std::os::windows::fs::FileExt::seek_read(file, buffer, offset);
}
