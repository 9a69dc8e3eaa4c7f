use omok::{Board, CellsDoubt, Color, Size};
use wasm_bindgen::prelude::*;

use super::{actions, json, named};
use crate::{Result, error::Error};

/// The board whose cells these are. Their count gives its size.
pub fn board(cells: &[i8]) -> Result<Board> {
    let side = cells.len().isqrt();
    if side * side != cells.len() {
        return Err(Error::new(
            "bad-board",
            format!("{} cells do not make a square board", cells.len()),
        ));
    }
    Ok(Board::from_cells(cells, Size::new(side).map_err(|error| Error::new("bad-board", error))?)?)
}

pub fn cells(board: &Board) -> Vec<i8> {
    board.to_cells().into_iter().map(u8::cast_signed).collect()
}

#[wasm_bindgen]
pub fn board_check(of: &[i8]) -> Result<Vec<i8>> {
    Ok(cells(&board(of)?))
}

/// Refuses one board's cells if their -1 may not be White.
#[wasm_bindgen]
pub fn check_values(of: &[i8]) -> Result<()> {
    let Some(doubt) = CellsDoubt::of(of) else { return Ok(()) };
    let example = doubt.stones().unwrap_or("1,2,-1");
    let message =
        format!("{doubt}; name the values, Black's first, as in {{ stones: \"{example}\" }}");
    let error = Error::new("bad-board", message).with("setting", json::name(Some("stones")));
    Err(doubt
        .stones()
        .into_iter()
        .fold(error, |error, one| error.with("stones", json::name(Some(one)))))
}

/// A colour's value in the cells.
#[wasm_bindgen]
pub fn cell_of(color: &str) -> Result<u8> {
    named(color).map(Color::number)
}

#[wasm_bindgen]
pub fn board_text(of: &[i8]) -> Result<String> {
    Ok(board(of)?.to_string())
}

#[wasm_bindgen]
pub fn board_judge(of: &[i8], rule: &str, conflict: &str) -> Result<String> {
    let board = board(of)?;
    let verdict = board.judge(named(rule)?);
    Ok(json::verdict(&verdict, board.size(), verdict.decision().try_settle(named(conflict)?)?))
}

#[wasm_bindgen]
pub fn board_forbidden(of: &[i8], rule: &str, color: &str) -> Result<Vec<u16>> {
    let board = board(of)?;
    Ok(actions(board.forbidden(named(rule)?, named(color)?), board.size()))
}
