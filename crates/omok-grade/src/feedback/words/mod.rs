//! The report's sentences, in English and Korean.

mod advice;
mod conditions;
mod kinds;

use std::time::Duration;

use omok::Language;

pub use self::{
    advice::{advice, summary},
    conditions::conditions,
};
use crate::{Ending, Feedback, Report, note::Note};

/// English also stands in for a language that has no words here.
pub fn pick<T>(language: Language, english: T, korean: T) -> T {
    if language == Language::Korean { korean } else { english }
}

/// Explains the Korean word for an overline where it first appears.
pub fn with_gloss(text: &str) -> String {
    text.replacen("장목", "장목(육목)", 1)
}

pub fn verdict(report: &Report, language: Language) -> String {
    let (boards, mistakes) = (report.boards(), report.mistakes().len());
    let plural = if mistakes == 1 { "" } else { "s" };
    let (english, korean) = match mistakes {
        0 => (
            format!("Accepted: right on all {boards} boards."),
            format!("맞았습니다: 바둑판 {boards}개에서 모두 정답입니다."),
        ),
        _ => (
            format!("Wrong: {mistakes} mistake{plural} found."),
            format!("틀렸습니다: 실수 {mistakes}가지를 찾았습니다."),
        ),
    };
    pick(language, english, korean)
}

pub fn stopped_early(language: Language) -> &'static str {
    pick(
        language,
        "Grading stopped early, as too many boards fail. Fix this and grade again.",
        "틀리는 바둑판이 너무 많아 채점을 중간에 멈췄습니다. 고친 뒤 다시 채점해 보세요.",
    )
}

pub fn paste_this(language: Language) -> &'static str {
    pick(
        language,
        "Give your program this input, and step through it:",
        "이 반례를 넣고 한 줄씩 실행해 보세요.",
    )
}

pub fn at_line(number: usize, code: &str, language: Language) -> String {
    pick(language, format!("line {number}: {code}"), format!("{number}번째 줄: {code}"))
}

pub fn note(note: &Note, language: Language) -> String {
    let (english, korean) = match note {
        Note::Encoding(name) => (
            format!("the source is in {name}; the temporary copy was converted to UTF-8"),
            format!("소스의 인코딩이 {name}입니다. 임시 복사본을 UTF-8로 바꿔 채점합니다"),
        ),
        Note::ByteOrderMark => (
            "the source starts with a byte order mark (BOM); it was left out of the temporary copy".into(),
            "소스가 BOM으로 시작합니다. 임시 복사본에서는 BOM을 뺐습니다".into(),
        ),
        Note::Spaces => (
            "the source has no-break or other unusual spaces, as code pasted from a web page does; \
             the temporary copy has plain ones, but a judge may refuse the original"
                .into(),
            "소스에 줄 바꿈 없는 공백(NBSP) 같은 특수 공백이 있습니다. 임시 복사본에서는 보통 공백으로 \
             바꿨지만, 원본은 채점 사이트에서 컴파일되지 않을 수 있습니다"
                .into(),
        ),
        Note::InputFile(name) => (
            format!(
                "the program reads {name}, so each board was put there. An online judge gives the \
                 board on standard input: remove the line that opens the file before you submit"
            ),
            format!(
                "프로그램이 {name} 파일을 읽으므로 바둑판을 그 파일에 넣어 채점했습니다. 채점 사이트는 바둑판을 \
                 표준 입력으로 주니, 제출하기 전에 파일을 여는 줄을 지우세요"
            ),
        ),
        Note::OutputFile(name) => (
            format!(
                "the program writes {name}, so its answer was read from there. An online judge reads \
                 standard output: remove the line that opens the file before you submit"
            ),
            format!(
                "프로그램이 답을 {name} 파일에 쓰므로 그 파일을 읽어 채점했습니다. 채점 사이트는 표준 출력을 \
                 읽으니, 제출하기 전에 파일을 여는 줄을 지우세요"
            ),
        ),
        Note::CountFirst => (
            "the program reads a count of boards first, so each board was given after a line with 1. \
             POJ 1970 wants that, but problem 2615 has no count"
                .into(),
            "프로그램이 테스트 케이스 개수를 먼저 읽으므로 첫 줄에 1을 넣어 채점했습니다. POJ 1970은 그런 \
             형식이지만, 2615번의 입력에는 개수가 없습니다"
                .into(),
        ),
        Note::Layout => (
            "the problem asks for two lines: the winner, then the row and the column. The same numbers \
             on other lines pass here, but a strict judge may refuse them"
                .into(),
            "문제는 첫째 줄에 승자, 둘째 줄에 행과 열, 이렇게 두 줄을 요구합니다. 여기서는 줄 나눔이 달라도 \
             맞은 것으로 보지만, 채점 사이트에서는 틀릴 수 있습니다"
                .into(),
        ),
        Note::VisualStudio(name) => {
            let (english, korean) = match name.strip_suffix("_s") {
                Some("gets") => ("use fgets".into(), "대신 fgets 함수를 쓰세요".into()),
                Some(plain) => (format!("use {plain}"), format!("대신 {plain} 함수를 쓰세요")),
                None => ("remove that line".into(), String::from("그 줄을 지우세요")),
            };
            (
                format!("{name} belongs to Visual Studio, and online judges lack it too; {english}"),
                format!("{name}: Visual Studio 전용이라 채점 사이트에서도 컴파일되지 않습니다. {korean}"),
            )
        }
    };
    pick(language, english, korean)
}

/// How a run ended, unless it just finished.
pub fn ending(ending: &Ending, limit: Option<Duration>, language: Language) -> Option<String> {
    let mebibytes = Feedback::OUTPUT_LIMIT >> 20;
    let (english, korean) = match (ending, limit.map(|limit| limit.as_secs_f64())) {
        (Ending::Finished, _) => return None,
        (Ending::Crashed(how), _) => (
            format!("crashed, {how}"),
            format!(
                "런타임 에러, {}",
                how.replace("exit code", "종료 코드").replace("signal", "시그널")
            ),
        ),
        (Ending::TimedOut, Some(seconds)) => {
            (format!("stopped after {seconds} s"), format!("{seconds}초가 지나 중단"))
        }
        (Ending::TimedOut, None) => ("stopped at the time limit".into(), "시간 초과로 중단".into()),
        (Ending::Flooded, _) => (
            format!("stopped after printing {mebibytes} MiB"),
            format!("출력이 {mebibytes} MiB를 넘어 중단"),
        ),
        (Ending::OutOfMemory, _) => {
            ("stopped at the memory limit".into(), "메모리 초과로 중단".into())
        }
    };
    Some(pick(language, english, korean))
}
