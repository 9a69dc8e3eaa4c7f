//! The loop of `judgeBatch`.

use omok::{CellsError, Size, judge_batch};
use wasm_bindgen::prelude::*;

use crate::{Result, error::Error, rules::named};

/// Judges the boards of a batch from `first` on. They are in `cells` or in `signed`, and the other is
/// empty.
///
/// Gives four columns, one after another: the winners, the rows, the columns and the conflicts.
#[wasm_bindgen]
pub fn judge_block(
    cells: &[u8],
    signed: &[i8],
    size: usize,
    rule: &str,
    conflict: &str,
    first: usize,
) -> Result<Vec<i8>> {
    let (size, rule, policy) = (Size::new(size)?, named(rule)?, named(conflict)?);
    let mut decisions = Vec::new();
    let judged = if signed.is_empty() {
        judge_batch(cells, size, rule, &mut decisions)
    } else {
        judge_batch(signed, size, rule, &mut decisions)
    };
    let count = decisions.len();
    let mut columns = vec![0; 4 * count];
    for (index, decision) in decisions.into_iter().enumerate() {
        let board = first + index;
        let win = decision.try_settle(policy).map_err(|both| {
            Error::new("conflict", format!("board {board}: {both}")).with("board", board)
        })?;
        let [winner, row, col] = win.map_or([0, -1, -1], |win| {
            [win.color.number(), win.anchor.row, win.anchor.col].map(u8::cast_signed)
        });
        for (column, value) in [winner, row, col, decision.is_conflict().into()].iter().enumerate()
        {
            columns[column * count + index] = *value;
        }
    }
    judged.map(|()| columns).map_err(|error| match error.after(first) {
        error @ CellsError::Value { board, .. } => Error::from(error).with("board", board),
        error => error.into(),
    })
}
