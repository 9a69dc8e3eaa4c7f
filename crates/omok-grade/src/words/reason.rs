//! Why a submission has no verdict.

use std::{error::Error, fmt};

use omok::{Language, say};

use crate::reason::{
    EXPORT_ITEMS, PATH_BYTES, Reason, WORK_BYTES, WORK_SOURCES, WORK_ZIP_BYTES, WORK_ZIPS,
};

const SHOWN_FILES: usize = 6;

pub fn listed(files: &[String]) -> String {
    let rest = if files.len() > SHOWN_FILES { ", ..." } else { "" };
    files[..files.len().min(SHOWN_FILES)].join(", ") + rest
}

impl Reason {
    /// As a sentence without a full stop. It quotes names as they are.
    #[rustfmt::skip]
    pub fn message(&self, language: Language) -> String {
        const EXTENSIONS: &str = ".py, .ipynb, .java, .kt, .c, .cpp, .js";
        let files = match self {
            Reason::UnknownLanguage(files) | Reason::NoEntry(files) | Reason::Unclear(files) => listed(files),
            _ => String::new(),
        };
        let (sources, zips) = (WORK_BYTES >> 20, WORK_ZIP_BYTES >> 20);
        match self {
            Reason::Empty => say!(language, "the folder or archive is empty", "폴더나 압축 파일이 비어 있습니다"),
            Reason::UnknownLanguage(_) => say!(language,
                "cannot tell the language of {files}: only {EXTENSIONS} and .rs files are graded",
                "{files} 파일의 언어를 알 수 없습니다. {EXTENSIONS}, .rs 파일만 채점합니다"),
            Reason::NoEntry(_) => say!(language,
                "there is no entry point: no solution starts in {files}. Tests, build output and clean-up scripts are never run",
                "시작점이 없습니다. 풀이가 시작되는 파일이 아닙니다: {files}. 테스트, 빌드 결과물, 정리용 스크립트는 실행하지 않습니다"),
            Reason::Unclear(_) => say!(language,
                "the entry point is unclear: it could be any of {files}",
                "시작점이 분명하지 않습니다. 후보가 여럿입니다: {files}"),
            Reason::Cargo(file) => say!(language,
                "{file} uses the library of its Cargo package, and only rustc is run",
                "{file} 파일이 Cargo 패키지의 라이브러리를 쓰는데, 채점은 rustc로만 합니다"),
            Reason::Outside(file) => say!(language,
                "{file} is a link or a path that may lead outside the submission, so it is not followed",
                "{file}: 제출물 바깥을 가리킬 수 있는 링크나 경로라서 따라가지 않습니다"),
            Reason::Unreadable(file, error) => format!("{file}: {}", error.reason(language)),
            Reason::Undecoded(file) => say!(language,
                "{file} has identifiers in another encoding than UTF-8",
                "{file} 파일에 UTF-8이 아닌 인코딩으로 적힌 변수나 함수 이름이 있습니다"),
            Reason::Notebook(file) => say!(language,
                "{file} is no Jupyter notebook, or a damaged one",
                "{file} 파일은 주피터 노트북이 아니거나 손상되었습니다"),
            Reason::FileTooLarge(file, limit) => {
                let limit = limit >> 20;
                say!(language,
                    "{file} is larger than {limit} MiB, the limit for such a file",
                    "{file} 파일이 크기 제한인 {limit} MiB를 넘습니다")
            }
            Reason::WorkTooLarge => say!(language,
                "the submission is over the limit of {WORK_SOURCES} sources of {sources} MiB in all, or of \
                 {WORK_ZIPS} zip archives of {zips} MiB in all",
                "제출물이 한도를 넘습니다. 소스는 {WORK_SOURCES}개, 합계 {sources} MiB까지, zip 파일은 \
                 {WORK_ZIPS}개, 합계 {zips} MiB까지입니다"),
            Reason::ExportTooLarge => say!(language,
                "it is over the limit of {EXPORT_ITEMS} files, or of {PATH_BYTES} bytes for a path",
                "한도를 넘습니다. 파일은 {EXPORT_ITEMS}개, 경로 하나는 {PATH_BYTES}바이트까지입니다"),
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message(Language::English))
    }
}

impl Error for Reason {}
