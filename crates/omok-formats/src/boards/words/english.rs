use omok::Size;

use super::{WHOLE_BOARD_CELLS, is_ellipsis, may_be_size};
use crate::boards::{MAX_LINE_BYTES, error::Fault, general::SHORTEST_BOARD_LINE, warning::Doubt};

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn fault(fault: &Fault) -> String {
    match fault {
        Fault::Io(error) => format!("cannot read: {error}"),
        Fault::NoBoard => "no board found: the input is empty, or has no rows of 0, 1 and 2".into(),
        Fault::SeveralBoards(count) => format!("found {count} boards where one is expected"),
        Fault::LongLine => format!("the line is longer than the limit of {} MiB", MAX_LINE_BYTES >> 20),
        Fault::NotText => "this is binary data, not text; save the board as text or CSV".into(),
        Fault::BadCell { position, cell, .. } if is_ellipsis(cell) => {
            format!("cell {position} is `{cell}`, so the board was shortened when it was printed")
        }
        Fault::BadCell { position, cell, is_given: true } => {
            format!("cell {position} is `{cell}`, which is none of the symbols given with --stones")
        }
        Fault::BadCell { position, cell, is_given: false } => format!(
            "cell {position} is `{cell}`, which is not 0 (empty), 1 (black), 2 (white) or the like; if it is meant, name the symbols with --stones"
        ),
        Fault::BadLabel(label) if label.is_empty() => "this row has no label, but those above it do".into(),
        Fault::BadLabel(label) => {
            format!("the row label `{label}` is out of sequence, so a row is missing or repeated")
        }
        Fault::TwoSpellings { color, first, second } => format!(
            "this board writes {color} both as `{first}` and as `{second}`; if they differ, name the symbols with --stones"
        ),
        Fault::Zero(stones) => format!(
            "`0` could be a player or an empty point here; name Black's and White's symbols, as in {}",
            stones.flag()
        ),
        Fault::SideBySide => "these look like boards side by side; put one under the other".into(),
        Fault::MixedEmpties => {
            "this board leaves some empty points blank and writes others out; if those are stones, name them with --stones".into()
        }
        Fault::PartOfBoard => {
            "the row labels count from neither 0, 1 nor a, so this is only part of a board".into()
        }
        Fault::BadSize(cells @ WHOLE_BOARD_CELLS..) => format!(
            "this line has {cells} cells, but a board on one line has a square number from {SHORTEST_BOARD_LINE} to {}",
            Size::MAX.area()
        ),
        Fault::BadSize(cells) => format!(
            "a first row of {} is too {}; boards are {min}x{min} to {max}x{max}",
            counted(*cells as u64, "cell"),
            if *cells < usize::from(Size::MIN.get()) { "short" } else { "long" },
            min = Size::MIN,
            max = Size::MAX,
        ),
        Fault::RowLength { found, size, first_line } => format!(
            "this row has {}, but the board's first row (line {first_line}) has {size}",
            counted(*found as u64, "cell")
        ),
        Fault::MissingRows { found, size, first_line } => format!(
            "the board from line {first_line} ends after {}, but its {size} columns need {size} rows",
            counted(*found as u64, "row")
        ),
        Fault::ExtraRows { found, size, first_line } => format!(
            "the board from line {first_line} has {found} rows, but its {size} columns need {size} rows"
        ),
        &Fault::Count { promised, found } => format!(
            "the count promises {}, but the input holds {found}{}",
            counted(promised, "board"),
            if may_be_size(promised, found) { " (if this is the board's size, leave it out)" } else { "" }
        ),
    }
}

pub fn doubt(doubt: &Doubt, flag: &str) -> String {
    match doubt {
        Doubt::Order => format!(
            "O has one stone more than X, as if it moved first, but X was read as Black; if O is Black, use {flag}"
        ),
        Doubt::MinusOne => format!(
            "-1 fills most of the board, but was read as White; if it is empty, use {flag} (Black, White, empty)"
        ),
        Doubt::Crowd(color) => format!(
            "no point is empty and most were read as {color}; if those are empty, name the symbols with {flag}"
        ),
        Doubt::Guess { symbol, color: Some(color), .. } => {
            format!("`{symbol}` was read as {color}, the only meaning left; {flag} confirms it")
        }
        Doubt::Guess { symbol, color: None, .. } => {
            format!("`{symbol}` was read as an empty point; if it is a player, use {flag}")
        }
    }
}
