//! The vector path: boards whose text differs from an earlier one's only in its one-byte cells, and
//! in the numbers of its title.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
mod template;

use omok::Size;

use self::template::{DIGITS, LANES, Symbols, Template, Unpair, unpair};
use super::{batch::Batch, grid::Grid, symbol::Kind};

/// A board's text runs from the end of the line that completes the board before it to the end of
/// the line that completes it.
#[derive(Clone, Debug)]
pub struct Layout {
    /// What stands before the first row.
    before: Vec<u8>,
    template: Template,
    pub size: Size,
    pub lines: u64,
    /// Whether its digits have their usual meanings, with a space after each and no line between boards.
    pub is_plain: bool,
    /// Whether a board with more stones of one colour must go to the general reader, to be checked.
    is_unsettled: bool,
}

/// Where the last of some boards starts and ends in their text.
#[derive(Clone, Copy, Debug, Default)]
pub struct Span {
    pub last: usize,
    pub end: usize,
}

impl Layout {
    /// The layout of the grid's pending board, whose `text` starts at this offset.
    pub fn learn(grid: &Grid, text: &[u8], offset: u64) -> Option<Layout> {
        let draft = grid.pending.as_ref().filter(|_| text.len() <= Template::MOST_BYTES)?;
        let mut places = Vec::with_capacity(draft.size.area());
        for row in &draft.rows {
            let start = usize::try_from(row.offset.checked_sub(offset)?).ok()?;
            for &cell in &row.cells {
                let place = start + row.place(cell)?;
                places.push(
                    Some(place).filter(|&place| text.get(place).copied() == cell.symbol.ascii())?,
                );
            }
        }
        let mut alphabet = grid.alphabet.clone();
        let seen = draft.read(&mut alphabet, &grid.lexicon, &mut Vec::new()).ok()?;
        let spellings = |meaning| {
            let all = seen.iter().filter(|seen| seen.meaning == Some(meaning));
            match Vec::from_iter(all.filter_map(|seen| seen.symbol.ascii()))[..] {
                // No text has this byte.
                [] => Some([0; 2]),
                [only] => Some([only; 2]),
                [one, other] if [one, other].iter().any(|&sign| alphabet.is_star(sign)) => {
                    Some([one, other])
                }
                _ => None,
            }
        };
        let mut symbols: Symbols =
            [spellings(Kind::Empty)?, spellings(Kind::Black)?, spellings(Kind::White)?];
        let is_usual = |(own, usual): (&[u8; 2], [u8; 2])| *own == usual || *own == [0; 2];
        if !grid.lexicon.has_given() && symbols.iter().zip(DIGITS).all(is_usual) {
            symbols = DIGITS;
        } else if let Some(&any) = symbols.iter().find(|own| **own != [0; 2]) {
            // A colour that the board lacks must match nothing, and an empty point overrules a stone.
            Some(()).filter(|()| symbols[0] == any)?;
            symbols = symbols.map(|own| if own == [0; 2] { any } else { own });
        }
        let start = if draft.rows.len() == 1 {
            places[0]
        } else {
            (draft.rows[0].offset - offset) as usize
        };
        places.iter_mut().for_each(|place| *place -= start);
        let count = |ending| crate::lines::count(text, ending);
        Some(Layout {
            before: text[..start].to_vec(),
            template: Template::new(&text[start..], &places, symbols),
            size: draft.size,
            is_plain: symbols == DIGITS
                && text.len() == 2 * draft.size.area()
                && start == 0
                && text[1] == b' ',
            lines: count(b'\n') + count(b'\r')
                - memchr::memmem::find_iter(text, b"\r\n").count() as u64,
            is_unsettled: symbols != DIGITS && !alphabet.is_settled(&seen, &grid.lexicon),
        })
    }

    /// How many bytes each board takes if their titles are all alike.
    pub fn bytes(&self) -> usize {
        self.before.len() + self.template.bytes
    }

    /// Whether `text` starts with a board in this layout.
    pub fn matches(&self, text: &[u8]) -> bool {
        self.decode(text, &mut [0; Size::MAX.area() + LANES], unpair).is_some()
    }

    /// Whether `text` is the start of a board in this layout, of which more must come.
    pub fn is_begun(&self, text: &[u8]) -> bool {
        self.body(text)
            .is_some_and(|rest| rest.len() < self.template.bytes && self.template.is_begun(rest))
    }

    /// Adds the boards at the start of `text` that have this layout. `batch` must admit them.
    pub fn append(&self, text: &[u8], batch: &mut Batch) -> Span {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = avx2::Avx2::detect() {
            return avx2.run(
                #[inline(always)]
                || self.append_with(text, batch, avx2.unpair()),
            );
        }
        self.append_with(text, batch, unpair)
    }

    #[inline(always)]
    fn append_with(&self, text: &[u8], batch: &mut Batch, unpair: impl Unpair) -> Span {
        let mut span = Span::default();
        while let Some(rest) =
            self.decode(&text[span.end..], batch.room(self.size.area() + LANES), unpair)
        {
            batch.keep();
            span = Span { last: span.end, end: text.len() - rest.len() };
        }
        span
    }

    /// Returns the text after the board.
    #[inline(always)]
    fn decode<'t>(
        &self,
        text: &'t [u8],
        cells: &mut [u8],
        unpair: impl Unpair,
    ) -> Option<&'t [u8]> {
        let text = if self.before.is_empty() { text } else { self.body(text)? };
        let count = |cells: &[u8], value| {
            cells[..self.size.area()].iter().filter(|&&cell| cell == value).count()
        };
        let is_board = self.template.decode(text, cells, unpair)
            && !(self.is_unsettled && count(cells, 1) != count(cells, 2));
        is_board.then(|| &text[self.template.bytes..])
    }

    /// The text after the title. A line of it may have other numbers, unless it could hold labels.
    fn body<'t>(&self, mut text: &'t [u8]) -> Option<&'t [u8]> {
        if let Some(rest) = text.strip_prefix(&self.before[..]) {
            return Some(rest);
        }
        for line in self.before.split_inclusive(|&byte| byte == b'\n') {
            let parts = || line.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
            let is_title = parts().count() <= 8
                && !line.trim_ascii().iter().all(|byte| byte.is_ascii_digit() || *byte == b' ');
            for part in parts() {
                text = match text.iter().take_while(|byte| byte.is_ascii_digit()).count() {
                    digits @ 1..=9 if is_title && part[0].is_ascii_digit() => &text[digits..],
                    _ => text.strip_prefix(part)?,
                };
            }
        }
        Some(text)
    }
}
