//! The vector path: boards whose text differs from the last one's only in its digits.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
mod kernel;

use omok::Size;

use super::{Batch, tokens::SHORTEST_BOARD_LINE};
use kernel::{LANES, OVERREAD};

/// A board that takes more text than this is left to the general reader.
const MOST_BYTES: usize = 4096;
/// The most boards that are decoded before room is made for more.
const ROUND: usize = 64;

/// The byte-for-byte layout of a regular grid of digits. See [`BoardReader::read_ahead`](super::BoardReader::read_ahead).
#[derive(Clone, Debug)]
pub struct Grid {
    /// The text of an empty board, padded to whole vectors.
    template: Vec<u8>,
    /// How far each byte may be from the template: 2 for a cell, 255 for padding, otherwise 0.
    leeway: Vec<u8>,
    /// Where each run of up to [`LANES`] cells starts, in the text and in the board.
    runs: Vec<(usize, usize)>,
    /// Whether a separator stands between the digits.
    is_spaced: bool,
    bytes: usize,
    lines: u64,
    size: Size,
}

/// A line of digits, with one separator or none between them.
#[derive(Clone, Copy)]
struct DigitLine {
    indent: usize,
    cells: usize,
    is_spaced: bool,
}

impl DigitLine {
    fn parse(line: &[u8]) -> Option<DigitLine> {
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        let indent = line.iter().take_while(|&&byte| byte == b' ').count();
        let trailing = line[indent..].iter().rev().take_while(|&&byte| byte == b' ').count();
        let text = &line[indent..line.len() - trailing];
        let is_digit = |byte: u8| matches!(byte, b'0'..=b'2');
        let (cells, is_spaced) = match *text {
            [_, separator @ (b' ' | b'\t' | b',' | b';'), .., last] => {
                let (pairs, [_]) = text.as_chunks::<2>() else { return None };
                let is_regular = pairs.iter().all(|pair| is_digit(pair[0]) && pair[1] == separator);
                (is_regular && is_digit(last)).then_some((pairs.len() + 1, true))?
            }
            _ => text.iter().all(|&byte| is_digit(byte)).then_some((text.len(), false))?,
        };
        Some(DigitLine { indent, cells, is_spaced })
    }
}

impl Grid {
    /// The layout of the board at the start of `text`, with any blank lines before it.
    pub(super) fn detect(text: &[u8]) -> Option<Grid> {
        let text = &text[..text.len().min(MOST_BYTES)];
        let mut ends = memchr::memchr_iter(b'\n', text);
        let (mut bytes, mut lines) = (0, 0);
        let mut next_line = || {
            let (start, end) = (bytes, ends.next()?);
            (bytes, lines) = (end + 1, lines + 1);
            Some((start, DigitLine::parse(&text[start..end])?))
        };

        let mut line = next_line()?;
        while line.1.cells == 0 {
            line = next_line()?;
        }
        let DigitLine { cells: width, is_spaced, .. } = line.1;
        let size =
            Size::new(if width >= SHORTEST_BOARD_LINE { width.isqrt() } else { width }).ok()?;
        let rows = Some(size.area() / width).filter(|rows| rows * width == size.area())?;
        let mut starts = vec![line.0 + line.1.indent];
        while starts.len() < rows {
            let (start, line) = next_line()
                .filter(|(_, line)| (line.cells, line.is_spaced) == (width, is_spaced))?;
            starts.push(start + line.indent);
        }
        Some(Grid::new(&text[..bytes], &starts, is_spaced, lines, size))
    }

    fn new(text: &[u8], row_starts: &[usize], is_spaced: bool, lines: u64, size: Size) -> Grid {
        let (width, pitch) = (size.area() / row_starts.len(), 1 + usize::from(is_spaced));
        let padded = text.len().next_multiple_of(LANES);
        let (mut template, mut leeway) = (text.to_vec(), vec![0; text.len()]);
        template.resize(padded, 0);
        leeway.resize(padded, u8::MAX);
        for at in row_starts.iter().flat_map(|&start| (start..).step_by(pitch).take(width)) {
            (template[at], leeway[at]) = (b'0', 2);
        }

        // Rows that follow without a break in the pitch are decoded as one long row.
        let is_unbroken = row_starts.windows(2).all(|pair| pair[1] - pair[0] == width * pitch);
        let (row_starts, width) =
            if is_unbroken { (&row_starts[..1], size.area()) } else { (row_starts, width) };
        let runs = row_starts.iter().enumerate().flat_map(|(row, &start)| {
            (0..width).step_by(LANES).map(move |cell| (start + cell * pitch, row * width + cell))
        });
        Grid { template, leeway, runs: runs.collect(), is_spaced, bytes: text.len(), lines, size }
    }

    /// How many bytes of text each board takes.
    pub fn bytes_per_board(&self) -> usize {
        self.bytes
    }

    /// Replaces the content of `batch` with the boards at the start of `text` that have this layout.
    pub fn decode(&self, text: &[u8], batch: &mut Batch) {
        batch.clear();
        self.append(text, batch);
    }

    pub(super) fn lines_per_board(&self) -> u64 {
        self.lines
    }

    pub(super) fn size(&self) -> Size {
        self.size
    }

    /// Whether `text` starts with a board in this layout.
    pub(super) fn matches(&self, text: &[u8]) -> bool {
        let fits = |((byte, expected), leeway): ((&u8, &u8), &u8)| byte ^ expected <= *leeway;
        text.len() >= self.bytes && text.iter().zip(&self.template).zip(&self.leeway).all(fits)
    }

    /// Adds the boards at the start of `text` that have this layout, and returns how many.
    pub(super) fn append(&self, text: &[u8], batch: &mut Batch) -> usize {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = avx2::Avx2::detect() {
            return self.append_with(text, batch, |text, cells| avx2.decode(self, text, cells));
        }
        self.append_with(text, batch, |text, cells| kernel::decode(self, text, cells))
    }

    fn append_with(
        &self,
        mut text: &[u8],
        batch: &mut Batch,
        decode: impl Fn(&[u8], &mut [u8]) -> usize,
    ) -> usize {
        let before = batch.len();
        let mut last_board;
        while text.len() >= self.bytes {
            let mut wanted = (text.len().saturating_sub(OVERREAD) / self.bytes).min(ROUND);
            let mut source = text;
            if wanted == 0 {
                last_board = [0; MOST_BYTES + OVERREAD];
                last_board[..self.bytes].copy_from_slice(&text[..self.bytes]);
                (source, wanted) = (&last_board, 1);
            }
            let source = &source[..wanted * self.bytes + OVERREAD];
            if batch
                .append(self.size, wanted * self.size.area() + LANES, |cells| decode(source, cells))
                < wanted
            {
                break;
            }
            text = &text[wanted * self.bytes..];
        }
        batch.len() - before
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The tests of the public reader cover whichever kernel this processor picks.
    #[test]
    fn the_portable_kernel_decodes_every_size_and_stops_at_any_stray_byte() {
        let mut rng = fastrand::Rng::with_seed(1);
        for size in Size::all() {
            for (separator, ending) in [(" ", "\n"), (",", " \r\n"), ("", "\n")] {
                let cells: Vec<u8> = (0..3 * size.area()).map(|_| rng.u8(0..3)).collect();
                let line = |row: &[u8]| {
                    Vec::from_iter(row.iter().map(u8::to_string)).join(separator) + ending
                };
                let mut text =
                    String::from_iter(cells.chunks(size.get().into()).map(line)).into_bytes();
                let grid = Grid::detect(&text).unwrap();
                let decoded = |text: &[u8]| {
                    let mut batch = Batch::default();
                    grid.append_with(text, &mut batch, |text, cells| {
                        kernel::decode(&grid, text, cells)
                    });
                    batch.cells().to_vec()
                };
                assert_eq!(decoded(&text), cells);

                let at = rng.usize(..text.len());
                text[at] = b'3';
                assert_eq!(decoded(&text), cells[..at / grid.bytes * size.area()]);
            }
        }
    }
}
