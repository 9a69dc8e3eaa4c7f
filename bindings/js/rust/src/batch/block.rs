//! Judges one block of a batch. The module in `simd/` compiles this file too.

use omok::{CellsError, Conflict, ConflictPolicy, Rule, Size, judge_batch};

pub enum Refusal {
    Cells(CellsError),
    /// With the board's index in the block.
    Conflict(usize, Conflict),
}

/// The block is in `cells` or in `signed`, and the other is empty.
///
/// Gives four columns, one after another: the winners, the rows, the columns and the conflicts.
pub fn judge(
    cells: &[u8],
    signed: &[i8],
    size: Size,
    rule: Rule,
    policy: ConflictPolicy,
) -> Result<Vec<i8>, Refusal> {
    let mut decisions = Vec::new();
    let judged = if signed.is_empty() {
        judge_batch(cells, size, rule, &mut decisions)
    } else {
        judge_batch(signed, size, rule, &mut decisions)
    };
    let count = decisions.len();
    let mut columns = vec![0; 4 * count];
    for (index, decision) in decisions.into_iter().enumerate() {
        let win = decision.try_settle(policy).map_err(|both| Refusal::Conflict(index, both))?;
        let [winner, row, col] = win.map_or([0, -1, -1], |win| {
            [win.color.number(), win.anchor.row, win.anchor.col].map(u8::cast_signed)
        });
        for (column, value) in [winner, row, col, decision.is_conflict().into()].iter().enumerate()
        {
            columns[column * count + index] = *value;
        }
    }
    judged.map_err(Refusal::Cells)?;
    Ok(columns)
}
