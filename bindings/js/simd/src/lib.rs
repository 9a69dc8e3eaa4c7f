//! The loop of `judgeBatch`, built with `simd128`.
//!
//! An engine without SIMD refuses a whole module for one vector instruction, so this one stands apart
//! from the package's main module, which has the same loop and all the error messages.

#[path = "../../rust/src/batch/block.rs"]
#[expect(dead_code, reason = "only the main module says why a block was refused")]
mod block;

use omok::Size;
use wasm_bindgen::prelude::*;

/// As the main module's `judge_block`. `None` where that one throws.
#[wasm_bindgen]
pub fn judge_block(
    cells: &[u8],
    signed: &[i8],
    size: usize,
    rule: &str,
    conflict: &str,
) -> Option<Vec<i8>> {
    let size = Size::new(size).ok()?;
    block::judge(cells, signed, size, rule.parse().ok()?, conflict.parse().ok()?).ok()
}
