//! What is wrong with a record.

use omok::{Clue, Illegal, Language, OpeningError, Recorded, say};

use super::{opening::refusal, terms::side};
use crate::coordinates::Names;

pub fn illegal(number: usize, illegal: &Illegal, language: Language, names: Names) -> String {
    let why = match illegal {
        Illegal::Malformed(text) => {
            let text = String::from_iter(text.chars().take(40));
            say!(language, "{text:?} is no point of the board", "판에 없는 자리입니다({text:?})")
        }
        Illegal::Occupied(point) => {
            let point = names.point(*point);
            say!(language, "{point} already holds a stone", "{point}에는 이미 돌이 있습니다")
        }
        Illegal::OutOfTurn(color) => {
            let side = side(*color, language);
            say!(language, "it is not {side}'s turn", "{side}의 차례가 아닙니다")
        }
        Illegal::Opening(error) => {
            let why = refusal(*error, language);
            return match matches!(error, OpeningError::TooSmall { .. }) {
                true => say!(
                    language,
                    "The record's board is too small: {why}.",
                    "기보의 판이 너무 작습니다. {why}."
                ),
                false => say!(
                    language,
                    "The record's move {number} breaks the opening rule: {why}.",
                    "기보의 {number}수째는 오프닝 규칙에 어긋납니다. {why}."
                ),
            };
        }
        Illegal::Conflict => {
            return say!(
                language,
                "The record's set-up stones give both colours a winning line.",
                "기보에 미리 놓인 돌만으로 흑과 백 모두 이긴 줄이 생깁니다."
            );
        }
    };
    say!(
        language,
        "The record's move {number} is illegal: {why}.",
        "기보의 {number}수째는 둘 수 없는 수입니다. {why}."
    )
}

pub fn contradicted(recorded: Recorded, clue: Option<Clue>, language: Language) -> String {
    let claim = claim(recorded, language);
    match clue.map(|clue| source(clue, language)) {
        None => say!(
            language,
            "The record says that {claim}, which the board contradicts.",
            "기보에는 {claim} 적혀 있어 판의 결과와 다릅니다."
        ),
        Some(source) => say!(
            language,
            "No result is stated; that {claim} was inferred from {source}, and the board \
             contradicts it.",
            "기보에 결과가 없어서 {source}을 보고 {claim} 추정했는데, 판의 결과와 다릅니다."
        ),
    }
}

pub fn unverifiable(recorded: Recorded, clue: Option<Clue>, language: Language) -> String {
    let claim = claim(recorded, language);
    match clue.map(|clue| source(clue, language)) {
        None => say!(
            language,
            "The record says that {claim}, which the board cannot confirm.",
            "기보에는 {claim} 적혀 있지만 판만으로는 확인할 수 없습니다."
        ),
        Some(source) => say!(
            language,
            "No result is stated; that {claim} was inferred from {source}, and the board cannot \
             confirm it.",
            "기보에 결과가 없어서 {source}을 보고 {claim} 추정했지만, 판만으로는 확인할 수 없습니다."
        ),
    }
}

pub fn source(clue: Clue, language: Language) -> String {
    match clue {
        Clue::Title => say!(language, "the game's title", "대국 제목"),
        Clue::Event => say!(language, "the event's name", "대회 이름"),
        Clue::FileName => say!(language, "the file's name", "파일 이름"),
    }
}

fn claim(recorded: Recorded, language: Language) -> String {
    match recorded.winner().map(|color| side(color, language)) {
        Some(side) => say!(language, "{side} won", "{side}이 이겼다고"),
        None => say!(language, "the game was drawn", "비겼다고"),
    }
}
