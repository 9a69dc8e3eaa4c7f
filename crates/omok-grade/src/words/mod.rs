//! The report's sentences, in English and Korean.

mod advice;
mod conditions;
mod kinds;
mod reason;

use std::time::Duration;

use omok::{Language, say};

pub use self::{
    advice::{advice, summary},
    conditions::conditions,
};
use crate::{Ending, Report, Source, note::Note, running::OUTPUT_LIMIT};

/// Explains the Korean word for an overline where it first appears in a text made of this crate's
/// sentences. English comes back as it is.
pub fn with_gloss(text: &str) -> String {
    text.replacen("장목", "장목(육목)", 1)
}

pub fn verdict(report: &Report, language: Language) -> String {
    let (boards, mistakes) = (report.boards(), report.mistakes().len());
    let plural = if mistakes == 1 { "" } else { "s" };
    match mistakes {
        0 => say!(
            language,
            "Accepted: right on all {boards} boards.",
            "맞았습니다: 바둑판 {boards}개에서 모두 정답입니다."
        ),
        _ => say!(
            language,
            "Wrong: {mistakes} mistake{plural} found.",
            "틀렸습니다: 실수 {mistakes}가지를 찾았습니다."
        ),
    }
}

pub fn verdict_name(name: &str, language: Language) -> String {
    match name {
        "accepted" => say!(language, "{name}", "맞음"),
        "wrong" => say!(language, "{name}", "틀림"),
        "compile-error" => say!(language, "{name}", "컴파일 에러"),
        _ => say!(language, "{name}", "채점 불가"),
    }
}

/// How many submissions there were, and how many got each verdict.
pub fn totals(counts: &[(&str, usize)], language: Language) -> String {
    let total: usize = counts.iter().map(|(_, count)| count).sum();
    let each = counts.iter().map(|(name, count)| {
        let verdict = verdict_name(name, language);
        say!(language, "{count} {verdict}", "{verdict} {count}개")
    });
    let (each, plural) = (Vec::from_iter(each).join(", "), if total == 1 { "" } else { "s" });
    say!(language, "{total} submission{plural}: {each}.", "제출 {total}개: {each}.")
}

pub fn suspects(lines: &[usize], language: Language) -> String {
    let lines = Vec::from_iter(lines.iter().map(usize::to_string)).join(", ");
    say!(language, "suspect lines: {lines}", "의심되는 줄: {lines}")
}

/// The fixed parts of a report as text.
#[derive(Clone, Copy)]
pub enum Label {
    CompileError,
    Note,
    Nothing,
    Expected,
    Got,
    Error,
    Stderr,
    Warning,
    Conditions,
    EmptyBoard,
    Fails,
    Passes,
    Legend,
    PasteThis,
    StoppedEarly,
}

impl Label {
    pub fn say(self, language: Language) -> String {
        match self {
            Label::CompileError => say!(language, "Compile error:", "컴파일 에러:"),
            Label::Note => say!(language, "Note:", "참고:"),
            Label::Nothing => say!(language, "(nothing)", "(출력 없음)"),
            Label::Expected => say!(language, "Expected:", "정답:"),
            Label::Got => say!(language, "Got:", "출력:"),
            Label::Error => say!(language, "Error:", "오류:"),
            Label::Stderr => say!(language, "Stderr:", "오류:"),
            Label::Warning => say!(language, "Warning:", "경고:"),
            Label::Conditions => say!(
                language,
                "When this board is varied, it fails:",
                "이 반례를 조금씩 바꾸어 보면:"
            ),
            Label::EmptyBoard => {
                say!(language, "The board is empty.", "반례는 돌이 하나도 없는 바둑판입니다.")
            }
            Label::Fails => say!(language, "Fails", "반례"),
            Label::Passes => say!(language, "Passes", "맞게 푸는 바둑판"),
            Label::Legend => {
                say!(language, "    X Black (1)   O White (2)", "    X 흑(1)   O 백(2)")
            }
            Label::PasteThis => say!(
                language,
                "Give your program this input, and step through it:",
                "이 반례를 넣고 한 줄씩 실행해 보세요."
            ),
            Label::StoppedEarly => say!(
                language,
                "Grading stopped early, as too many boards fail. Fix this and grade again.",
                "틀리는 바둑판이 너무 많아 채점을 중간에 멈췄습니다. 고친 뒤 다시 채점해 보세요."
            ),
        }
    }
}

pub fn at_line(number: usize, code: &str, language: Language) -> String {
    say!(language, "line {number}: {code}", "{number}번째 줄: {code}")
}

/// What goes before this many suspect lines.
pub fn hint(lines: usize, language: Language) -> String {
    match lines {
        1 => say!(
            language,
            "Hint: a small change to this line cures the mistake.",
            "힌트: 이 줄을 조금만 고치면 이 실수가 없어집니다."
        ),
        _ => say!(
            language,
            "Hint: a small change to any one of these lines cures the mistake. The first is the likeliest.",
            "힌트: 다음 중 한 줄만 조금 고치면 이 실수가 없어집니다. 맨 위 줄일 가능성이 가장 큽니다."
        ),
    }
}

impl Source {
    /// A sentence for each repair.
    pub fn repairs(&self, language: Language) -> Vec<String> {
        self.repairs.iter().map(|repair| note(repair, language)).collect()
    }
}

pub fn note(note: &Note, language: Language) -> String {
    match note {
        Note::Encoding(name) => say!(
            language,
            "the source is in {name}; the temporary copy was converted to UTF-8",
            "소스의 인코딩이 {name}입니다. 임시 복사본을 UTF-8로 바꿔 채점합니다"
        ),
        Note::ByteOrderMark => say!(
            language,
            "the source starts with a byte order mark (BOM); it was left out of the temporary copy",
            "소스가 BOM으로 시작합니다. 임시 복사본에서는 BOM을 뺐습니다"
        ),
        Note::Spaces => say!(
            language,
            "the source has no-break or other unusual spaces, as code pasted from a web page does; \
             the temporary copy has plain ones, but a judge may refuse the original",
            "소스에 줄 바꿈 없는 공백(NBSP) 같은 특수 공백이 있습니다. 임시 복사본에서는 보통 공백으로 \
             바꿨지만, 원본은 채점 사이트에서 컴파일되지 않을 수 있습니다"
        ),
        Note::InputFile(name) => say!(
            language,
            "the program reads {name}, so each board was put there. An online judge gives the \
                 board on standard input: remove the line that opens the file before you submit",
            "프로그램이 {name} 파일을 읽으므로 바둑판을 그 파일에 넣어 채점했습니다. 채점 사이트는 바둑판을 \
                 표준 입력으로 주니, 제출하기 전에 파일을 여는 줄을 지우세요"
        ),
        Note::OutputFile(name) => say!(
            language,
            "the program writes {name}, so its answer was read from there. An online judge reads \
                 standard output: remove the line that opens the file before you submit",
            "프로그램이 답을 {name} 파일에 쓰므로 그 파일을 읽어 채점했습니다. 채점 사이트는 표준 출력을 \
                 읽으니, 제출하기 전에 파일을 여는 줄을 지우세요"
        ),
        Note::CountFirst => say!(
            language,
            "the program reads a count of boards first, so each board was given after a line with 1. \
             POJ 1970 wants that, but problem 2615 has no count",
            "프로그램이 테스트 케이스 개수를 먼저 읽으므로 첫 줄에 1을 넣어 채점했습니다. POJ 1970은 그런 \
             형식이지만, 2615번의 입력에는 개수가 없습니다"
        ),
        Note::NoCount => say!(
            language,
            "the program reads no count of boards, so each board was given without one. Problem 2615 \
             wants that, but POJ 1970 has a count first",
            "프로그램이 테스트 케이스 개수를 읽지 않으므로 바둑판만 넣어 채점했습니다. 2615번은 그런 \
             형식이지만, POJ 1970의 입력은 개수로 시작합니다"
        ),
        Note::ClassName(name) => say!(
            language,
            "the class is called {name}. Baekjoon builds and starts only a class called Main: rename \
             it before you submit",
            "클래스 이름이 {name}입니다. 백준은 Main 클래스만 컴파일하고 실행하니, 제출하기 전에 이름을 바꾸세요"
        ),
        Note::Package => say!(
            language,
            "the source has a package line, so Baekjoon would not find Main: remove that line before \
             you submit",
            "소스에 package 줄이 있으면 백준이 Main 클래스를 찾지 못합니다. 제출하기 전에 그 줄을 지우세요"
        ),
        Note::PassedOver(files) => {
            let files = reason::listed(files);
            say!(
                language,
                "the submission has other programs, which were not run: {files}",
                "제출물에 있는 다른 프로그램은 실행하지 않았습니다: {files}"
            )
        }
        Note::Layout => say!(
            language,
            "the problem asks for two lines: the winner, then the row and the column. The same numbers \
             on other lines pass here, but a strict judge may refuse them",
            "문제는 첫째 줄에 승자, 둘째 줄에 행과 열, 이렇게 두 줄을 요구합니다. 여기서는 줄 나눔이 달라도 \
             맞은 것으로 보지만, 채점 사이트에서는 틀릴 수 있습니다"
        ),
        Note::VisualStudio(name) => {
            let cure = match name
                .strip_suffix("_s")
                .map(|plain| if plain == "gets" { "fgets" } else { plain })
            {
                Some(plain) => say!(language, "use {plain}", "대신 {plain} 함수를 쓰세요"),
                None => say!(language, "remove that line", "그 줄을 지우세요"),
            };
            say!(
                language,
                "{name} belongs to Visual Studio, and online judges lack it too; {cure}",
                "{name}: Visual Studio 전용이라 채점 사이트에서도 컴파일되지 않습니다. {cure}"
            )
        }
    }
}

/// How a run ended, unless it just finished.
pub fn ending(ending: &Ending, limit: Option<Duration>, language: Language) -> Option<String> {
    let mebibytes = OUTPUT_LIMIT >> 20;
    Some(match (ending, limit.map(|limit| limit.as_secs_f64())) {
        (Ending::Finished, _) => return None,
        (Ending::Crashed(how), _) => {
            let korean = how.replace("exit code", "종료 코드").replace("signal", "시그널");
            say!(language, "crashed, {how}", "런타임 에러, {korean}")
        }
        (Ending::TimedOut, Some(seconds)) => {
            say!(language, "stopped after {seconds} s", "{seconds}초가 지나 중단")
        }
        (Ending::TimedOut, None) => say!(language, "stopped at the time limit", "시간 초과로 중단"),
        (Ending::Flooded, _) => say!(
            language,
            "stopped after printing {mebibytes} MiB",
            "출력이 {mebibytes} MiB를 넘어 중단"
        ),
        (Ending::OutOfMemory, _) => {
            say!(language, "stopped at the memory limit", "메모리 초과로 중단")
        }
    })
}
