//! `judgeBatch` for engines without SIMD, and its errors for all.

mod block;

use omok::{CellsError, Size};
use wasm_bindgen::prelude::*;

use crate::{Result, error::Error, rules::named};
use block::Refusal;

/// Judges the boards of a batch from `first` on.
#[wasm_bindgen]
pub fn judge_block(
    cells: &[u8],
    signed: &[i8],
    size: usize,
    rule: &str,
    conflict: &str,
    first: usize,
) -> Result<Vec<i8>> {
    let judged = block::judge(cells, signed, Size::new(size)?, named(rule)?, named(conflict)?);
    judged.map_err(|refusal| match refusal {
        Refusal::Conflict(index, conflict) => {
            let board = first + index;
            Error::new("conflict", format!("board {board}: {conflict}")).with("board", board)
        }
        Refusal::Cells(mut error) => {
            let CellsError::Value { board, .. } = &mut error else { return error.into() };
            *board += first;
            let board = *board;
            Error::from(error).with("board", board)
        }
    })
}
