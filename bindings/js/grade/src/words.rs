//! This module's own sentences, in English and Korean.

use omok::{Language, say};
use omok_grade::Reason;
use serde::Deserialize;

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

/// Something that a solution uses, and that a browser cannot be trusted to run.
#[derive(Clone, Deserialize)]
pub struct Lack {
    name: String,
    /// Only if it is not the entry point.
    file: Option<String>,
    line: Option<usize>,
}

/// Why a submission gets no verdict.
#[derive(Clone)]
pub enum Refusal {
    Work(Reason),
    Lack(Lack),
    /// With the name of its entry point.
    Unavailable(String),
    /// With what the runtime said.
    Runtime(String),
}

impl Refusal {
    #[rustfmt::skip]
    pub fn message(&self, language: Language) -> String {
        match self {
            Refusal::Work(reason) => reason.message(language),
            Refusal::Lack(Lack { name, file, line }) => {
                let line = line.map(|line| say!(language, "line {line}", "{line}번째 줄"));
                let place = Vec::from_iter(file.iter().cloned().chain(line)).join(", ");
                let place = if place.is_empty() { place } else { format!(" ({place})") };
                say!(language,
                    "The page cannot run `{name}`{place}, so it gives no verdict. Remove it if it is not needed, or use the command omok grade.",
                    "이 페이지에서는 실행할 수 없는 기능이라 채점하지 않았습니다: `{name}`{place}. 필요 없다면 지우고, 필요하다면 omok grade 명령으로 채점하세요.")
            }
            Refusal::Unavailable(name) => say!(language,
                "The page cannot run the language of {name}. The command omok grade can.",
                "이 페이지에서는 {name} 파일의 언어를 실행할 수 없습니다. omok grade 명령으로는 채점할 수 있습니다."),
            Refusal::Runtime(detail) => say!(language,
                "The runtime failed in this browser: {detail}",
                "이 브라우저에서 실행 환경이 멈췄습니다: {detail}"),
        }
    }
}
