//! What the command says of its input.

use std::{fmt::Display, io};

use omok::{Language, say};
use omok_formats::input::{ReadError, Setting};

use super::games::count;

/// The keys that end what is typed or pasted.
const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };

/// A reader's error or warning, with the flag that would help.
pub fn error(error: &ReadError, language: Language) -> String {
    let is_safe = |c: char| c.is_alphanumeric() || !c.is_ascii() || ",.-+_@".contains(c);
    error.message_with(language, |setting| match (setting, setting.value()) {
        (Setting::Form, _) => "--from".to_owned(),
        (_, None) => format!("--{}", setting.name()),
        (_, Some(value)) if value.chars().all(is_safe) => format!("--{} {value}", setting.name()),
        (_, Some(value)) => format!("--{} '{value}'", setting.name()),
    })
}

pub fn in_file(name: &str, why: &ReadError, language: Language) -> String {
    format!("{}: {}", super::games::label(name), error(why, language))
}

/// A file's first game needs no number, since its line or its move is named.
pub fn place(file: &str, game: u64, language: Language) -> String {
    let file = super::games::label(file);
    if game == 1 {
        file.to_owned()
    } else {
        say!(language, "{file}: game {game}", "{file}: {game}번째 대국")
    }
}

pub fn cannot_open(name: &str, error: &io::Error, language: Language) -> String {
    let name = super::games::label(name);
    say!(language, "cannot open {name}: {error}", "{name} 파일을 열 수 없습니다: {error}")
}

pub fn no_member(language: Language) -> String {
    say!(
        language,
        "the archive has no file of that name",
        "압축 파일 안에 그런 이름의 파일이 없습니다"
    )
}

#[rustfmt::skip]
pub fn prompt(wants_boards: bool, language: Language) -> String {
    if wants_boards {
        say!(language,
            "paste a board, such as 19 lines of 19 numbers (0 empty, 1 black, 2 white), or moves; {END_OF_INPUT} ends the input",
            "숫자 19개씩 19줄(0 빈칸, 1 흑, 2 백) 같은 바둑판이나 수순을 붙여 넣으세요. 입력을 끝내려면 {END_OF_INPUT}")
    } else {
        say!(language,
            "reading games from the terminal until {END_OF_INPUT}; name a file or folder instead, or see --help",
            "{END_OF_INPUT} 키를 누를 때까지 터미널에서 기보를 읽습니다. 파일이나 폴더를 지정하려면 --help 참고")
    }
}

pub fn skipped(number: u64, language: Language) -> String {
    let files = count(number, "file");
    say!(
        language,
        "skipped {files} without a board or a game",
        "바둑판도 기보도 없는 파일 {number}개는 건너뛰었습니다"
    )
}

pub fn nothing_found(language: Language) -> String {
    say!(language, "found no board and no game", "바둑판도 기보도 찾지 못했습니다")
}

pub fn conflict(file: &str, board: u64, conflict: impl Display, language: Language) -> String {
    say!(
        language,
        "{file}: board {board}: conflict: {conflict}",
        "{file}: {board}번째 바둑판: 흑과 백 모두 이기는 줄이 있습니다"
    )
}

/// `is_by_count` tells which policy settled them.
#[rustfmt::skip]
pub fn conflicts(number: u64, file: &str, board: u64, is_by_count: bool, language: Language) -> String {
    let policy = if is_by_count {
        say!(language, "the colour with more of them wins, and a tie prints 0", "줄이 더 많은 쪽이 이기고, 같으면 0을 출력합니다")
    } else {
        say!(language, "the first in reading order wins", "읽는 순서로 먼저 나오는 줄이 이깁니다")
    };
    let (boards, first) = (count(number, "board"), if number == 1 { "" } else { "first: " });
    say!(language,
        "both colours have a winning line on {boards} ({first}board {board} of {file}); {policy} (see --conflict)",
        "흑과 백 모두 이기는 줄이 있는 바둑판이 {number}개입니다(처음: {file}의 {board}번째). {policy}(--conflict 참고)")
}

pub fn no_fouls(rule: omok::Rule, language: Language) -> String {
    say!(
        language,
        "the game's own rule, {rule}, forbids nothing; --rule chooses another",
        "이 대국의 규칙({rule})에는 금수가 없습니다. 다른 규칙은 --rule 옵션으로 고르세요"
    )
}
