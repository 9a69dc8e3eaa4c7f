//! The edits that are tried for a hint.

use omok_grade::Attempt;
use wasm_bindgen::prelude::*;

use crate::{
    Result,
    grading::{batch_json, runs},
};

/// One edit, and how it fares.
#[wasm_bindgen]
pub struct Edit(pub(crate) Attempt);

#[wasm_bindgen]
impl Edit {
    /// The code of the entry point.
    pub fn text(&self) -> String {
        self.0.source().text().to_owned()
    }

    /// The boards to run next, as JSON, unless it is done with.
    pub fn batch(&self) -> Option<String> {
        self.0.batch().as_ref().map(batch_json)
    }

    pub fn submit(&mut self, reported: &str) -> Result<()> {
        self.0.submit(&runs(reported)?);
        Ok(())
    }

    /// Whether it has cured a mistake's board, and broken none so far.
    pub fn is_promising(&self) -> bool {
        self.0.is_promising()
    }
}
