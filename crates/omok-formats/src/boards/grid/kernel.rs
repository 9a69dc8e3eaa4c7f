//! Validates and packs text in arrays of a fixed length, which compile to vector instructions on
//! any processor.

use super::Grid;

/// The bytes that are checked, and the cells that are written, at once.
pub(super) const LANES: usize = 32;
/// How far past its board the text is read.
pub(super) const OVERREAD: usize = 2 * LANES;

/// Decodes boards until one does not fit the grid, and returns how many did.
///
/// `text` has [`OVERREAD`] bytes to spare after its last board, and `cells` has [`LANES`].
#[inline(always)]
pub(super) fn decode(grid: &Grid, text: &[u8], cells: &mut [u8]) -> usize {
    let boards = (text.len() - OVERREAD) / grid.bytes;
    for board in 0..boards {
        let text = &text[board * grid.bytes..];
        if !fits(grid, text) {
            return board;
        }
        let cells = &mut cells[board * grid.size.area()..];
        // A run writes all its lanes; the next one overwrites the surplus.
        if grid.is_spaced {
            for &(from, to) in &grid.runs {
                let (pairs, _) = text[from..from + 2 * LANES].as_chunks::<2>();
                let mut run = [0; LANES];
                for lane in 0..LANES {
                    run[lane] = (u16::from_le_bytes(pairs[lane]) & 3) as u8;
                }
                cells[to..to + LANES].copy_from_slice(&run);
            }
        } else {
            for &(from, to) in &grid.runs {
                let digits = &text[from..from + LANES];
                let run: [u8; LANES] = std::array::from_fn(|lane| digits[lane] & 3);
                cells[to..to + LANES].copy_from_slice(&run);
            }
        }
    }
    boards
}

#[inline(always)]
fn fits(grid: &Grid, text: &[u8]) -> bool {
    let ((text, _), (template, _), (leeway, _)) = (
        text.as_chunks::<LANES>(),
        grid.template.as_chunks::<LANES>(),
        grid.leeway.as_chunks::<LANES>(),
    );
    let mut excess = [0; LANES];
    for ((text, template), leeway) in text.iter().zip(template).zip(leeway) {
        for lane in 0..LANES {
            excess[lane] |= (text[lane] ^ template[lane]).saturating_sub(leeway[lane]);
        }
    }
    excess == [0; LANES]
}
