//! This module's own sentences, in English and Korean.

use omok::{Language, say};

/// Why a text is not a board of the problem.
pub enum Objection {
    Rows(usize),
    Line(usize),
    Fives(usize),
}

impl Objection {
    pub fn message(&self, language: Language) -> String {
        match self {
            Objection::Rows(rows) => say!(
                language,
                "A board has 19 lines, not {rows}.",
                "바둑판은 19줄이어야 하는데 {rows}줄입니다."
            ),
            Objection::Line(line) => say!(
                language,
                "Line {line} needs 19 numbers, each 0, 1 or 2.",
                "{line}번째 줄에는 0, 1, 2 중 하나인 숫자가 19개 있어야 합니다."
            ),
            Objection::Fives(fives) => say!(
                language,
                "This board has {fives} winning lines. The problem's have at most one.",
                "이기는 줄이 {fives}개 있습니다. 이 문제의 판에는 많아야 하나입니다."
            ),
        }
    }
}
