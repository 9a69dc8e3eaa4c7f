//! The board readers: what they accept, what they refuse, and that both have one meaning.

mod damage;
mod refusals;
mod spellings;
mod streams;

use fastrand::Rng;
use omok::{Board, Size};

fn fixtures(folder: &str) -> Vec<(String, Vec<u8>)> {
    let entries =
        std::fs::read_dir(format!("{}/tests/boards/{folder}", env!("CARGO_MANIFEST_DIR")))
            .unwrap()
            .map(Result::unwrap);
    entries
        .map(|entry| {
            (entry.file_name().into_string().unwrap(), std::fs::read(entry.path()).unwrap())
        })
        .collect()
}

/// From empty to full, since both ends are where spellings get ambiguous. As in a game, White is not
/// ahead, so no symbol is in doubt.
fn random_board(rng: &mut Rng, size: Size) -> Board {
    let density = [0.0, 0.02, 0.1, 0.3, 0.6, 0.9, 1.0][rng.usize(..7)];
    board_of(rng, size, (density * size.area() as f64) as usize)
}

fn board_of(rng: &mut Rng, size: Size, stones: usize) -> Board {
    let cell = |index| if index < stones { 1 + (index % 2) as u8 } else { 0 };
    let mut cells = Vec::from_iter((0..size.area()).map(cell));
    rng.shuffle(&mut cells);
    Board::from_cells(&cells, size).unwrap()
}

/// Each row, with these symbols for empty, Black and White.
fn rows(board: &Board, symbols: [&str; 3], separator: &str) -> Vec<String> {
    let row = |cells: &[u8]| {
        Vec::from_iter(cells.iter().map(|&cell| symbols[usize::from(cell)])).join(separator)
    };
    board.to_cells().chunks(board.size().get().into()).map(row).collect()
}

const DIGITS: [&str; 3] = ["0", "1", "2"];
