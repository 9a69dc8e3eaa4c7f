//! Validates and packs text in arrays of a fixed length, which compile to vector instructions on
//! any processor.

use std::ops::Range;

/// The bytes that are checked, and the cells that are written, at once.
pub const LANES: usize = 32;
/// How far past its board the text is read.
const OVERREAD: usize = 2 * LANES;

/// The bytes that stand for an empty point, Black and White. Each meaning may have two, such as
/// `.` and `+`.
pub type Symbols = [[u8; 2]; 3];
pub const DIGITS: Symbols = [[b'0'; 2], [b'1'; 2], [b'2'; 2]];

/// A board's text, byte for byte, with a hole for each cell.
#[derive(Clone, Debug)]
pub struct Template {
    /// Padded to whole vectors.
    text: Vec<u8>,
    /// How far each byte may be from `text`: 0 outside the holes and the padding.
    leeway: Vec<u8>,
    /// The whole vectors of `text` outside which gathering does all the checking.
    checked: Range<usize>,
    pub bytes: usize,
    first_cell: usize,
    area: usize,
    gather: Gather,
    /// `None` for digits, which are their own values and which `leeway` checks.
    symbols: Option<Symbols>,
}

#[derive(Clone, Debug)]
enum Gather {
    /// The problem's own format: digits with one byte after each, from the first to the last. One
    /// pass both checks and packs these.
    Pairs,
    /// Where each run of up to [`LANES`] cells starts, in the text and in the board.
    Packed(Vec<(usize, usize)>),
    /// The same, with a byte between every two cells.
    Spaced(Vec<(usize, usize)>),
    /// Where each cell is. There is then enough text for this to take little time a byte.
    Scattered(Vec<u16>),
}

impl Template {
    pub const MOST_BYTES: usize = 16 * 1024;

    /// `places` are those of the cells, in rising order.
    pub fn new(board: &[u8], places: &[usize], symbols: Symbols) -> Template {
        let padded = board.len().next_multiple_of(LANES);
        let (mut text, mut leeway) = (board.to_vec(), vec![0; board.len()]);
        text.resize(padded, 0);
        leeway.resize(padded, u8::MAX);
        for &at in places {
            (text[at], leeway[at]) = (b'0', if symbols == DIGITS { 2 } else { u8::MAX });
        }
        let pitch = places[1] - places[0];
        let mut runs = Vec::new();
        let mut to = 0;
        for run in places.chunk_by(|a, b| b - a == pitch).flat_map(|row| row.chunks(LANES)) {
            runs.push((run[0], to));
            to += run.len();
        }
        let pairs = places[0]..places[0] + 2 * places.len();
        let has_pairs = symbols == DIGITS
            && places.len() >= LANES
            && pairs.end <= board.len()
            && places.iter().copied().eq(pairs.clone().step_by(2));
        let needs_check =
            |&at: &usize| leeway[at] != u8::MAX && !(has_pairs && pairs.contains(&at));
        let first = (0..padded).find(needs_check).unwrap_or(0);
        let end = (0..padded).rfind(needs_check).map_or(0, |last| last + 1);
        let gather = match pitch {
            1 => Gather::Packed(runs),
            2 if has_pairs => Gather::Pairs,
            2 => Gather::Spaced(runs),
            _ => Gather::Scattered(places.iter().map(|&at| at as u16).collect()),
        };
        let symbols = Some(symbols).filter(|&symbols| symbols != DIGITS);
        Template {
            text,
            leeway,
            checked: first / LANES * LANES..end.next_multiple_of(LANES),
            bytes: board.len(),
            first_cell: places[0],
            area: places.len(),
            gather,
            symbols,
        }
    }

    /// Whether `text` is the start of such a board, up to its first stone or empty point at least.
    pub fn is_begun(&self, text: &[u8]) -> bool {
        let fits = |((byte, expected), leeway): ((&u8, &u8), &u8)| byte ^ expected <= *leeway;
        let is_cell = |cell: &u8| {
            *cell != b' ' && self.symbols.unwrap_or(DIGITS).as_flattened().contains(cell)
        };
        text.get(self.first_cell).is_some_and(is_cell)
            && text.iter().zip(&self.text).zip(&self.leeway).all(fits)
    }

    /// Writes the board at the start of `text` to `cells`, which have [`LANES`] to spare, and
    /// returns whether there is one.
    #[inline(always)]
    pub fn decode(&self, text: &[u8], cells: &mut [u8], unpair: impl Unpair) -> bool {
        let padded;
        let text = if text.len() >= self.bytes + OVERREAD {
            text
        } else if text.len() >= self.bytes {
            padded = [text, &[0; OVERREAD]].concat();
            &padded
        } else {
            return false;
        };
        if !self.checked.is_empty() && !self.fits(text) {
            return false;
        }
        match self.symbols {
            None => self.gather::<3>(text, cells, unpair),
            Some(symbols) => {
                self.gather::<{ u8::MAX }>(text, cells, unpair)
                    && translate(symbols, cells, self.area)
            }
        }
    }

    #[inline(always)]
    fn fits(&self, text: &[u8]) -> bool {
        let ((text, _), (template, _), (leeway, _)) = (
            text[self.checked.clone()].as_chunks::<LANES>(),
            self.text[self.checked.clone()].as_chunks::<LANES>(),
            self.leeway[self.checked.clone()].as_chunks::<LANES>(),
        );
        // Arrays are taken by value, or the compiler keeps `excess` in memory and tests for overlap.
        let mut excess = [0; LANES];
        for ((&text, &template), &leeway) in text.iter().zip(template).zip(leeway) {
            for lane in 0..LANES {
                excess[lane] |= (text[lane] ^ template[lane]).saturating_sub(leeway[lane]);
            }
        }
        excess == [0; LANES]
    }

    /// Copies these bits of each cell. A run writes all its lanes; the next overwrites the surplus.
    /// False if it finds that the text is no such board.
    #[inline(always)]
    fn gather<const BITS: u8>(&self, text: &[u8], cells: &mut [u8], unpair: impl Unpair) -> bool {
        match &self.gather {
            Gather::Pairs => {
                let pairs = self.first_cell..self.first_cell + 2 * self.area;
                return unpair(&text[pairs.clone()], &self.text[pairs], &mut cells[..self.area]);
            }
            Gather::Packed(runs) => {
                for &(from, to) in runs {
                    let bytes = &text[from..from + LANES];
                    let run: [u8; LANES] = std::array::from_fn(|lane| bytes[lane] & BITS);
                    cells[to..to + LANES].copy_from_slice(&run);
                }
            }
            Gather::Spaced(runs) => {
                for &(from, to) in runs {
                    let (pairs, _) = text[from..from + 2 * LANES].as_chunks::<2>();
                    let mut run = [0; LANES];
                    for lane in 0..LANES {
                        run[lane] = (u16::from_le_bytes(pairs[lane]) & u16::from(BITS)) as u8;
                    }
                    cells[to..to + LANES].copy_from_slice(&run);
                }
            }
            Gather::Scattered(places) => {
                for (cell, &at) in cells.iter_mut().zip(places) {
                    *cell = text[usize::from(at)] & BITS;
                }
            }
        }
        true
    }
}

/// A processor's version of [`unpair`]. Compilers find no good one by themselves.
pub trait Unpair: Fn(&[u8], &[u8], &mut [u8]) -> bool + Copy {}

impl<F: Fn(&[u8], &[u8], &mut [u8]) -> bool + Copy> Unpair for F {}

/// Makes a cell of each two bytes of `text`, and returns whether it differs from the text of the
/// `empty` board only by stones. There are at least [`LANES`] cells.
#[inline(always)]
pub fn unpair(text: &[u8], empty: &[u8], cells: &mut [u8]) -> bool {
    let mut excess = 0;
    for ((cell, &text), &empty) in cells.iter_mut().zip(text.as_chunks().0).zip(empty.as_chunks().0)
    {
        let pair = u16::from_le_bytes(text) ^ u16::from_le_bytes(empty);
        excess |= pair.saturating_sub(2);
        *cell = pair as u8;
    }
    excess == 0
}

/// Turns the first `area` bytes into values, and returns whether all were among the symbols.
#[inline(always)]
fn translate([empty, black, white]: Symbols, cells: &mut [u8], area: usize) -> bool {
    cells[area..area + LANES].fill(empty[0]);
    let mut is_known = [u8::MAX; LANES];
    for chunk in cells[..area.next_multiple_of(LANES)].as_chunks_mut::<LANES>().0 {
        for lane in 0..LANES {
            let byte = chunk[lane];
            let mask = |[a, b]: [u8; 2]| u8::from((byte == a) | (byte == b)).wrapping_neg();
            let (is_empty, is_black, is_white) = (mask(empty), mask(black), mask(white));
            is_known[lane] &= is_empty | is_black | is_white;
            chunk[lane] = (is_black & 1 | is_white & 2) & !is_empty;
        }
    }
    is_known == [u8::MAX; LANES]
}

#[cfg(test)]
mod tests {
    use omok::Size;

    use super::*;

    #[test]
    fn pairs_are_decoded_and_any_stray_byte_is_refused_by_each_kernel() {
        let mut rng = fastrand::Rng::with_seed(2);
        for (size, before) in Size::all().flat_map(|size| [(size, &b""[..]), (size, b"\n")]) {
            let cells = Vec::from_iter((0..size.area()).map(|_| rng.u8(0..3)));
            let board = omok::Board::from_cells(&cells, size).unwrap().to_string();
            let text = [before, board.as_bytes()].concat();
            let places = Vec::from_iter((before.len()..text.len()).step_by(2));
            let template = Template::new(&text, &places, DIGITS);
            assert_eq!(matches!(template.gather, Gather::Pairs), size != Size::MIN);
            let decode = |text: &[u8]| {
                let mut found = vec![9; size.area() + LANES];
                let is_board = template.decode(text, &mut found, unpair);
                #[cfg(target_arch = "x86_64")]
                if let Some(avx2) = super::super::avx2::Avx2::detect() {
                    let mut same = found.clone();
                    assert_eq!(template.decode(text, &mut same, avx2.unpair()), is_board);
                    assert!(!is_board || same == found);
                }
                is_board.then(|| found[..size.area()].to_vec())
            };
            assert_eq!(decode(&text), Some(cells));
            for at in 0..text.len() {
                let mut damaged = text.clone();
                let strays = [b'3', b'/', b'!', 0, 0x80, 0xa0, 0xb1, 0xff];
                damaged[at] = rng.choice(strays).unwrap();
                assert_eq!(decode(&damaged), None, "byte {at} on {size}");
            }
        }
    }

    /// The tests of the public reader cover whichever build of the kernel this processor picks.
    #[test]
    fn the_portable_kernel_decodes_every_size_and_pitch_and_refuses_any_stray_byte() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (size, pitch) in Size::all().flat_map(|size| (1..=4).map(move |pitch| (size, pitch))) {
            for symbols in [DIGITS, [*b".+", *b"xX", *b"oo"]] {
                let cells = Vec::from_iter((0..size.area()).map(|_| rng.u8(0..3)));
                let places = Vec::from_iter(
                    (0..size.area()).map(|cell| cell * pitch + cell / usize::from(size.get())),
                );
                let mut text = vec![b' '; size.area() * pitch + usize::from(size.get())];
                for (&at, &cell) in places.iter().zip(&cells) {
                    text[at] = symbols[usize::from(cell)][rng.usize(..2)];
                }
                let (template, mut found) =
                    (Template::new(&text, &places, symbols), vec![9; size.area() + LANES]);
                assert!(template.decode(&text, &mut found, unpair));
                assert_eq!(found[..size.area()], cells);

                *rng.choice(&mut text).unwrap() = b'3';
                assert!(!template.decode(&text, &mut found, unpair));
            }
        }
    }
}
