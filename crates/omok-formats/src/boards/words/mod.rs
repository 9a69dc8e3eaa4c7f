//! Faults and doubts as sentences.

mod english;
mod korean;

use omok::{Language, Size};

use super::{error::Fault, warning::Doubt};

/// From this many cells on, a line was meant as a whole board rather than as a row.
const WHOLE_BOARD_CELLS: usize = 8 * 8;

pub fn line(line: u64, language: Language) -> String {
    if language == Language::Korean {
        format!("{line}번째 줄: ")
    } else {
        format!("line {line}: ")
    }
}

pub fn fault(fault: &Fault, language: Language) -> String {
    if language == Language::Korean { korean::fault(fault) } else { english::fault(fault) }
}

pub fn doubt(doubt: &Doubt, language: Language) -> String {
    let flag = doubt.stones().map_or("--stones".to_owned(), |stones| stones.flag());
    if language == Language::Korean {
        korean::doubt(doubt, &flag)
    } else {
        english::doubt(doubt, &flag)
    }
}

/// Whether a wrong count may have been meant as the size of the one board.
fn may_be_size(promised: u64, found: u64) -> bool {
    found == 1 && Size::new(promised as usize).is_ok()
}

/// Whether this is what NumPy, pandas and PyTorch print for the cells that they leave out.
fn is_ellipsis(cell: &str) -> bool {
    matches!(cell, "..." | ".." | "…")
}
