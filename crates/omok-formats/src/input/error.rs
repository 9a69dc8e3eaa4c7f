use std::{error::Error, fmt};

use omok::{Audit, Illegal, Language, Point, Size};

use super::reported::Remark;
use crate::{
    boards::{BoardError, Stones},
    records::{Format, ReadError},
};

/// Why input is neither boards nor games. It displays the line and the cause in English.
#[derive(Debug)]
pub struct InputError(pub(super) Cause);

#[derive(Debug)]
pub(super) enum Cause {
    Nothing,
    Board(BoardError),
    Read(ReadError),
    Reported(Remark),
    Taken { at: usize, point: Point, size: Size },
    NoPoint { at: usize, text: String, size: Size },
}

/// The impossible move of a game, if its `format` is one that people type. There it is a slip to
/// mend, and so bad input; in a record it is a finding about the game. Apply this where the input
/// holds just that one game.
#[doc(hidden)]
pub fn slip(format: Option<Format>, audit: &Audit) -> Option<InputError> {
    let (at, size) = (audit.at().filter(|_| format == Some(Format::Moves))?, audit.size());
    Some(InputError(match audit.illegal()? {
        &Illegal::Occupied(point) => Cause::Taken { at, point, size },
        Illegal::Malformed(text) => {
            Cause::NoPoint { at, text: text.chars().take(40).collect(), size }
        }
        _ => return None,
    }))
}

impl InputError {
    /// The line of the fault, from 1, if it has one.
    pub fn line(&self) -> Option<u64> {
        match &self.0 {
            Cause::Board(error) => error.line(),
            Cause::Read(error) => error.line(),
            Cause::Reported(remark) => Some(remark.line),
            Cause::Nothing | Cause::Taken { .. } | Cause::NoPoint { .. } => None,
        }
    }

    /// As [`BoardError::stones`].
    pub fn stones(&self) -> Option<Stones> {
        if let Cause::Board(error) = &self.0 { error.stones() } else { None }
    }

    /// Whether the input is moves or an archive, and so certainly no faulty board.
    #[doc(hidden)]
    pub fn is_about_games(&self) -> bool {
        !matches!(self.0, Cause::Nothing | Cause::Board(_))
    }

    /// The place and the cause.
    pub fn message(&self, language: Language) -> String {
        let is_korean = language == Language::Korean;
        match &self.0 {
            Cause::Nothing if is_korean => {
                "바둑판도, h8i9j10 같은 수순도, 기보도 찾지 못했습니다".into()
            }
            Cause::Nothing => {
                "found no board, no move string such as h8i9j10, and no game record".into()
            }
            Cause::Board(error) => error.message(language),
            Cause::Read(error) => error.message(language),
            Cause::Reported(remark) => remark.worded().message(language),
            Cause::Taken { at, point, size } if is_korean => {
                format!("{at}수째: {}에는 이미 돌이 있습니다", point.notation(*size))
            }
            Cause::Taken { at, point, size } => {
                format!("move {at}: {} already holds a stone", point.notation(*size))
            }
            Cause::NoPoint { at, text, size } if is_korean => {
                format!("{at}수째({text}): {size}x{size} 판에 없는 자리입니다(--size 참고)")
            }
            Cause::NoPoint { at, text, size } => {
                format!("move {at}: {text} is no point of the {size}x{size} board (see --size)")
            }
        }
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message(Language::English))
    }
}

impl Error for InputError {}
