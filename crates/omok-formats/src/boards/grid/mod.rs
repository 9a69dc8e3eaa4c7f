//! The vector path: boards whose text differs from an earlier one's only in its cells and notes.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
mod elastic;
mod kernel;
mod learn;
mod parts;

use std::ops::Range;

use omok::Size;

use self::{
    elastic::Elastic,
    kernel::{LANES, Template, Unpair, unpair},
    parts::{Part, Skimmer},
};
use super::{
    Batch, Stones,
    general::{Margins, Memory, Sequence},
};

/// A layout that boards repeat. See [`BoardReader::read_ahead`](super::BoardReader::read_ahead).
#[derive(Clone, Debug)]
pub struct Grid {
    /// A board's text runs from the end of the last row before it to the end of its own.
    before: Vec<Part>,
    body: Body,
    after: Vec<Part>,
    bytes: usize,
    pub(super) lines: u64,
    pub(super) size: Size,
    pub(super) margins: Margins,
    /// The labels that the start of a board's text gives to the board before it.
    pub(super) footer: Option<Sequence>,
    stones: Stones,
    /// It reads boards as a general reader with this memory does.
    pub(super) memory: Memory,
}

#[derive(Clone, Debug)]
enum Body {
    /// Each cell has one byte that tells its value.
    Fixed(Template),
    Elastic(Elastic),
}

/// Where the last of some boards starts and ends in their text.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Run {
    pub last: usize,
    pub end: usize,
}

impl Grid {
    /// How many bytes of text each board takes.
    pub fn bytes_per_board(&self) -> usize {
        self.bytes
    }

    /// Replaces the content of `batch` with the boards at the start of `text` that have this layout.
    pub fn decode(&self, text: &[u8], batch: &mut Batch) {
        batch.truncate(0);
        self.append(text, usize::MAX, batch);
    }

    /// False if titles, notes or cells make [`bytes_per_board`](Grid::bytes_per_board) only an example.
    #[doc(hidden)]
    pub fn is_even(&self) -> bool {
        self.before.is_empty() && self.after.is_empty() && matches!(self.body, Body::Fixed(_))
    }

    /// Replaces the content of `batch` with boards that start within this range of `text`, and
    /// returns where they lie. Each must be followed by another, so `text` should go on for two
    /// more. Unless the range starts at 0, the first is searched for.
    #[doc(hidden)]
    pub fn decode_stripe(
        &self,
        text: &[u8],
        stripe: Range<usize>,
        batch: &mut Batch,
    ) -> Range<usize> {
        let searched = text.get(stripe.start.saturating_sub(1)..).unwrap_or_default();
        let line_starts = memchr::memchr_iter(b'\n', searched).map(|at| stripe.start + at);
        let starts = line_starts.take(if stripe.start == 0 { 0 } else { self.lines as usize });
        for start in (stripe.start == 0).then_some(0).into_iter().chain(starts) {
            batch.truncate(0);
            let run = self.append(&text[start..], stripe.end.saturating_sub(start), batch);
            if let Some(followed) = batch.len().checked_sub(1) {
                batch.truncate(followed);
                return start..start + run.last;
            }
        }
        batch.truncate(0);
        0..0
    }

    /// Whether `text` starts with a board in this layout.
    pub(super) fn matches(&self, text: &[u8]) -> bool {
        let mut cells = [0; Size::MAX.area() + LANES];
        self.decode_one(text, &mut Skimmer::new(&self.stones), &mut cells, unpair).is_some()
    }

    /// Whether `text` is the start of a board in this layout, of which more must come.
    pub(super) fn is_begun(&self, text: &[u8]) -> bool {
        let Body::Fixed(template) = &self.body else { return false };
        Skimmer::new(&self.stones).skip(&self.before, text).is_some_and(|rest| {
            let is_short = rest.get(template.bytes..).is_none_or(|notes| {
                !self.after.is_empty() && notes.len() < self.bytes && !notes.contains(&b'\n')
            });
            is_short && template.is_begun(rest)
        })
    }

    /// Adds the boards at the start of `text` that have this layout, up to the first that starts at
    /// `limit` or later. `batch` must admit them.
    pub(super) fn append(&self, text: &[u8], limit: usize, batch: &mut Batch) -> Run {
        batch.admit(self.size, self.margins);
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = avx2::Avx2::detect() {
            return avx2.append(self, text, limit, batch);
        }
        self.append_with(text, limit, batch, unpair)
    }

    #[inline(always)]
    fn append_with(
        &self,
        text: &[u8],
        limit: usize,
        batch: &mut Batch,
        unpair: impl Unpair,
    ) -> Run {
        let (mut run, mut skimmer) = (Run::default(), Skimmer::new(&self.stones));
        while let Some(rest) = self.decode_one(
            &text[run.end..],
            &mut skimmer,
            batch.room(self.size.area() + LANES),
            unpair,
        ) {
            batch.keep();
            run = Run { last: run.end, end: text.len() - rest.len() };
            if run.last >= limit {
                break;
            }
        }
        run
    }

    /// Returns the text after the board. One that would raise a doubt is left to the general reader.
    #[inline(always)]
    fn decode_one<'t>(
        &self,
        text: &'t [u8],
        skimmer: &mut Skimmer<'_>,
        cells: &mut [u8],
        unpair: impl Unpair,
    ) -> Option<&'t [u8]> {
        let text = if self.before.is_empty() { text } else { skimmer.skip(&self.before, text)? };
        let rest = match &self.body {
            Body::Fixed(template) => {
                template.decode(text, cells, unpair).then(|| &text[template.bytes..])?
            }
            Body::Elastic(elastic) => elastic.decode(text, cells)?,
        };
        if self.memory.watch.check(&cells[..self.size.area()]).is_some() {
            return None;
        }
        if self.after.is_empty() { Some(rest) } else { skimmer.skip(&self.after, rest) }
    }
}
