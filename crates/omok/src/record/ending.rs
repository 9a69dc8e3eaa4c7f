//! What a record keeps of a game beside its moves: an ending off the board, and having no passes.

use crate::{Outcome, Reason, Record, Recorded};

/// Holds the [name](Reason::name) of an ending off the board. Other programs' `RE[B+R]` alone ends no
/// game, since people open such records to look at the last position.
const RESULT_BY: &str = "RESULTBY";

impl Record {
    /// The properties that spell out the result.
    pub const RESULT_KEYS: [&str; 4] = ["RE", "RESULT", "SEATRESULT", RESULT_BY];

    /// The property that marks a game without passes, and its value.
    pub const WITHOUT_PASSES: (&str, &str) = ("WITHOUT", "passes");

    /// States the result, and drops whatever spelled out another.
    pub fn correct_result(&mut self, recorded: Option<Recorded>) {
        if recorded != self.recorded || self.has_unclear_result {
            Record::RESULT_KEYS.into_iter().for_each(|key| self.set_property(key, &[]));
        }
        self.set_recorded(recorded);
        self.has_unclear_result = false;
    }

    /// States an outcome as the result. If it is [off the board](Outcome::is_off_board),
    /// [`Record::game`] gives it back.
    pub fn set_ending(&mut self, outcome: Outcome) {
        self.set_recorded(Some(outcome.into()));
        if outcome.is_off_board() {
            if let Some(winner) = outcome.winner() {
                let how = if outcome.reason() == Reason::Time { 'T' } else { 'R' };
                self.set_property("RE", &[&format!("{}+{how}", ['B', 'W'][winner.index()])]);
            }
            self.set_property(RESULT_BY, &[outcome.reason().name()]);
        }
    }

    pub(super) fn has_passes(&self) -> bool {
        self.root().property(Record::WITHOUT_PASSES.0) != Some(Record::WITHOUT_PASSES.1)
    }

    pub(super) fn ending(&self) -> Option<Outcome> {
        Outcome::off_board(self.root().property(RESULT_BY)?, self.recorded?.winner())
    }
}
