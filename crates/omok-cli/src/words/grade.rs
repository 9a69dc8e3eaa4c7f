//! What `grade` says around the report.

use std::path::Path;

use omok::{Language, say};

use super::trouble::Trouble;

pub fn error(trouble: &Trouble, language: Language) -> String {
    let why = trouble.message(language);
    say!(language, "error: {why}", "오류: {why}")
}

pub fn skipped(path: &Path, language: Language) -> String {
    let path = path.display();
    say!(
        language,
        "warning: skipped {path}, which is in no language that can be graded",
        "경고: {path} 파일은 채점할 수 있는 언어가 아니라서 건너뜁니다"
    )
}

pub fn interrupted(language: Language) -> String {
    say!(language, "interrupted", "채점을 중단했습니다")
}

pub fn columns(language: Language) -> [String; 3] {
    [
        say!(language, "File", "파일"),
        say!(language, "Verdict", "결과"),
        say!(language, "Mistakes", "실수"),
    ]
}

pub fn verdict(name: &str, language: Language) -> String {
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
        let verdict = verdict(name, language);
        say!(language, "{count} {verdict}", "{verdict} {count}개")
    });
    let (each, plural) = (Vec::from_iter(each).join(", "), if total == 1 { "" } else { "s" });
    say!(language, "{total} submission{plural}: {each}.", "제출 {total}개: {each}.")
}
