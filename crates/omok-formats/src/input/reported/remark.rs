//! What the readers of reported moves have to say, as a warning or an error.

use omok::{Language, Size};

use crate::records::ReadError;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Remark {
    pub line: u64,
    pub topic: Topic,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Topic {
    PairsFromZero,
    RowsFromZero,
    Mixed,
    PassedOver { text: String, more: usize },
    UnknownRule(String),
    FirstStoneIsBlack,
    BadSize(String),
    NoPoint(String),
    ListedTwice(String),
    BadCommand(String),
    BadField(String),
    NewerLink(String),
    Unfinished,
    TooLong { mebibytes: u64 },
}

/// The start of some text from the input.
pub(super) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

impl Remark {
    pub fn worded(&self) -> ReadError {
        ReadError::worded(Some(self.line), |language| self.topic.message(language))
    }
}

impl Topic {
    pub fn at(self, line: u64) -> Remark {
        Remark { line, topic: self }
    }

    fn message(&self, language: Language) -> String {
        match language {
            Language::Korean => self.korean(),
            _ => self.english(),
        }
    }

    fn english(&self) -> String {
        let (min, max) = (Size::MIN, Size::MAX);
        match self {
            Topic::PairsFromZero => "each pair of numbers is taken as x,y (column, then row), from 0 at the top left".into(),
            Topic::RowsFromZero => "rows and columns are taken to count from 0 at the top left".into(),
            Topic::Mixed => "the text starts as a list of moves, but goes on as something else".into(),
            Topic::PassedOver { text, more: 0 } => format!("{text:?} is skipped, as it is not part of the moves"),
            Topic::PassedOver { text, more } => format!("{text:?} and {more} more of the lines are skipped, as they are not part of the moves"),
            Topic::UnknownRule(name) => format!("the rule {name:?} is not known; give one with --rule"),
            Topic::FirstStoneIsBlack => "the stone counts do not tell who is Black, so the first stone is taken to be Black's".into(),
            Topic::BadSize(text) => format!("{text:?} is not the size of a square board from {min} to {max}"),
            Topic::NoPoint(text) => format!("{text:?} is no point of the board (see --size)"),
            Topic::ListedTwice(text) => format!("{text:?} is listed twice"),
            Topic::BadCommand(text) => format!("{text:?} does not fit the Gomocup protocol here"),
            Topic::BadField(text) => format!("the link is damaged at {text:?}"),
            Topic::NewerLink(version) => format!("a link of version {version:?} needs a later omok"),
            Topic::Unfinished => "the list of stones has no DONE, so it may have been cut short".into(),
            Topic::TooLong { mebibytes } => format!("a log or a list of moves may be {mebibytes} MiB long at most"),
        }
    }

    fn korean(&self) -> String {
        let (min, max) = (Size::MIN, Size::MAX);
        match self {
            Topic::PairsFromZero => {
                "숫자 쌍은 x,y(열, 행) 순서이고 왼쪽 위에서 0부터 세는 것으로 읽었습니다".into()
            }
            Topic::RowsFromZero => "행과 열은 왼쪽 위에서 0부터 세는 것으로 읽었습니다".into(),
            Topic::Mixed => "수순 목록으로 시작하지만 뒤에 다른 내용이 이어집니다".into(),
            Topic::PassedOver { text, more: 0 } => {
                format!("수순이 아니어서 건너뛰었습니다: {text:?}")
            }
            Topic::PassedOver { text, more } => {
                format!("수순이 아니어서 건너뛰었습니다: {text:?} 외 {more}줄")
            }
            Topic::UnknownRule(name) => {
                format!("알 수 없는 규칙입니다({name:?}). --rule로 규칙을 정해 주세요")
            }
            Topic::FirstStoneIsBlack => {
                "돌의 개수로는 누가 흑인지 알 수 없어서 첫 돌을 흑으로 보았습니다".into()
            }
            Topic::BadSize(text) => {
                format!("판은 한 변이 {min}줄에서 {max}줄인 정사각형이어야 합니다({text:?})")
            }
            Topic::NoPoint(text) => {
                format!("판에 없는 자리입니다({text:?}). 판의 크기는 --size로 정합니다")
            }
            Topic::ListedTwice(text) => format!("같은 자리가 두 번 적혀 있습니다({text:?})"),
            Topic::BadCommand(text) => format!("Gomocup 프로토콜에 맞지 않는 줄입니다({text:?})"),
            Topic::BadField(text) => format!("링크가 손상되었습니다({text:?})"),
            Topic::NewerLink(version) => {
                format!("이 링크(버전 {version:?})를 열려면 최신 버전의 omok이 필요합니다")
            }
            Topic::Unfinished => "돌 목록 끝에 DONE이 없습니다. 중간에 잘렸을 수 있습니다".into(),
            Topic::TooLong { mebibytes } => {
                format!("로그나 수순 목록은 {mebibytes} MiB까지만 읽습니다")
            }
        }
    }
}
