//! Every sentence of this crate, in English and Korean. No Korean particle follows a symbol or a
//! number, since the right one depends on how that is spoken.

mod boards;
mod games;
mod source;

use omok::{Language, say};

use crate::{cause::Cause, options::Setting};

pub fn line(number: u64, language: Language) -> String {
    say!(language, "line {number}: ", "{number}번째 줄: ")
}

pub fn byte(offset: usize, language: Language) -> String {
    say!(language, "byte {offset}: ", "{offset}바이트 위치: ")
}

pub fn cause(cause: &Cause, language: Language) -> String {
    match cause {
        Cause::Source(cause) => source::cause(cause, language),
        Cause::Board(cause) => boards::cause(cause, language),
        Cause::Game(cause) => games::cause(cause, language),
    }
}

#[rustfmt::skip]
pub fn advice(setting: Setting, name: &str, language: Language) -> String {
    match setting {
        Setting::Form => say!(language, "; name the form with {name}", ". 형식을 지정해 주세요({name})"),
        Setting::Size => say!(language, "; give the board's size with {name}", ". 판의 크기를 지정해 주세요({name})"),
        Setting::Rule => say!(language, "; choose a rule with {name}", ". 규칙을 지정해 주세요({name})"),
        Setting::Encoding => say!(language, "; name the text's encoding with {name}", ". 인코딩을 지정해 주세요({name})"),
        Setting::Stones(None) => say!(language,
            "; if it is meant, name the symbols with {name}",
            ". 맞게 쓴 것이라면 기호를 지정해 주세요({name})"),
        Setting::Stones(Some(_)) => say!(language,
            "; name the symbols, Black's first, as in {name}",
            ". 흑, 백의 순서로 기호를 지정해 주세요(예: {name})"),
    }
}
