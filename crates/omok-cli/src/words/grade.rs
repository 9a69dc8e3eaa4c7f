//! What `grade` says around the report.

use omok::{Language, say};

use super::trouble::Trouble;

pub fn error(trouble: &Trouble, language: Language) -> String {
    let why = trouble.message(language);
    say!(language, "error: {why}", "오류: {why}")
}

pub fn garbled_names(language: Language) -> String {
    say!(
        language,
        "warning: some names are not UTF-8; to read them, give --encoding, such as cp949",
        "경고: UTF-8이 아닌 이름이 있습니다. 제대로 보려면 --encoding cp949처럼 인코딩을 지정하세요"
    )
}

pub fn progress(done: u64, planned: u64, language: Language) -> String {
    if done < planned {
        say!(
            language,
            "ran {done} of {planned} boards",
            "바둑판 {planned}개 중 {done}개를 실행했습니다"
        )
    } else {
        say!(
            language,
            "ran {done} boards; checking the results",
            "바둑판 {done}개를 실행하고 결과를 확인하는 중입니다"
        )
    }
}

pub fn untried(edits: usize, language: Language) -> String {
    say!(
        language,
        "the search for a hint ran out of time; edits left untried: {edits}",
        "힌트를 찾을 시간이 다 되어 수정 {edits}가지는 시도하지 못했습니다"
    )
}

pub fn interrupted(language: Language) -> String {
    say!(language, "interrupted", "채점을 중단했습니다")
}

pub fn columns(has_students: bool, language: Language) -> [String; 3] {
    [
        if has_students {
            say!(language, "Student", "학생")
        } else {
            say!(language, "File", "파일")
        },
        say!(language, "Verdict", "결과"),
        say!(language, "Mistakes", "실수"),
    ]
}
