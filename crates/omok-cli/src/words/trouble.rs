//! Why a grading could not take place.

use std::{
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use omok::{Language, say};
use omok_grade::Reason;

use super::tools::{Lack, Tool, missing};

#[derive(Debug)]
pub enum Trouble {
    Open(PathBuf, io::Error),
    Export(PathBuf, Reason),
    Work(Reason),
    /// Of a file that was named.
    UnknownLanguage(Reason),
    NothingToSanitize(PathBuf),
    SaveIsFile(PathBuf),
    Save(PathBuf, anyhow::Error),
    Missing(Tool, Lack),
    NoSandbox(io::Error),
    /// Even a program that is right fails, with this message.
    Toolchain {
        is_confined: bool,
        message: String,
    },
    Run(PathBuf, io::Error),
    /// With the limit in seconds.
    SlowBuild(u64),
    /// With temporary files, threads or signals.
    System(io::Error),
}

impl From<io::Error> for Trouble {
    fn from(error: io::Error) -> Trouble {
        Trouble::System(error)
    }
}

impl Trouble {
    pub fn message(&self, language: Language) -> String {
        let path = self.path().display();
        let cause = self.cause().map(|error| cause(error, language)).unwrap_or_default();
        match self {
            Trouble::Open(..) => say!(
                language,
                "cannot open {path}: {cause}",
                "{path} 파일을 열 수 없습니다: {cause}"
            ),
            Trouble::Export(_, reason) => format!("{path}: {}", reason.message(language)),
            Trouble::Work(reason @ Reason::Undecoded(_)) => {
                let reason = reason.message(language);
                say!(
                    language,
                    "{reason}; give --encoding, such as cp949",
                    "{reason}. --encoding cp949처럼 지정하세요"
                )
            }
            Trouble::Work(reason) => reason.message(language),
            Trouble::UnknownLanguage(reason) => {
                let reason = reason.message(language);
                say!(
                    language,
                    "{reason}; run anything else with `omok grade -- COMMAND...`",
                    "{reason}. 다른 언어라면 `omok grade -- 실행 명령`을 쓰세요"
                )
            }
            Trouble::NothingToSanitize(_) => say!(
                language,
                "--sanitize is for C and C++, and {path} is neither",
                "--sanitize는 C와 C++ 전용이라 {path} 파일에는 쓸 수 없습니다"
            ),
            Trouble::SaveIsFile(_) => say!(
                language,
                "--save needs a folder, and {path} is a file",
                "--save에는 폴더를 지정해야 하는데, 같은 이름의 파일이 있습니다: {path}"
            ),
            Trouble::Save(_, error) => {
                say!(language, "{error:#}", "{path} 폴더에 반례를 저장할 수 없습니다: {cause}")
            }
            Trouble::Missing(tool, lack) => missing(*tool, lack, language),
            Trouble::NoSandbox(error) => {
                let cause = match error.kind() {
                    ErrorKind::Unsupported => say!(
                        language,
                        "it needs Linux 5.13 or later, with Landlock",
                        "Landlock이 켜진 리눅스 5.13 이상이 필요합니다"
                    ),
                    _ => self::cause(error, language),
                };
                say!(
                    language,
                    "there is no sandbox on this computer: {cause}. Use omok's web page (grade.html), \
                     where the browser confines the code, or give --no-sandbox to run it with your own rights",
                    "이 컴퓨터에서는 샌드박스를 쓸 수 없습니다: {cause}. 브라우저가 코드를 격리하는 omok 웹 \
                     페이지(grade.html)를 쓰거나, 내 권한으로 실행하려면 --no-sandbox를 붙이세요"
                )
            }
            Trouble::Toolchain { is_confined: true, message } => say!(
                language,
                "the toolchain fails in the sandbox even on a program that is right: {message}. If it \
                 works elsewhere, --no-sandbox runs it with your own rights",
                "샌드박스 안에서는 올바른 프로그램도 컴파일이나 실행에 실패합니다: {message}. 다른 곳에서는 \
                 잘 된다면 --no-sandbox를 붙여 내 권한으로 실행할 수 있습니다"
            ),
            Trouble::Toolchain { message, .. } => say!(
                language,
                "the toolchain fails even on a program that is right: {message}",
                "올바른 프로그램도 컴파일이나 실행에 실패합니다: {message}"
            ),
            Trouble::Run(..) => say!(
                language,
                "cannot run {path}: {cause}",
                "{path} 명령을 실행할 수 없습니다: {cause}"
            ),
            Trouble::SlowBuild(seconds) => say!(
                language,
                "the build took more than {seconds} s",
                "컴파일이 {seconds}초 안에 끝나지 않았습니다"
            ),
            Trouble::System(_) => say!(
                language,
                "cannot set up a run in the temporary folder: {cause}",
                "임시 폴더에서 실행을 준비할 수 없습니다: {cause}"
            ),
        }
    }

    fn path(&self) -> &Path {
        use Trouble::*;
        match self {
            Open(path, _) | Save(path, _) | Run(path, _) | SaveIsFile(path) => path,
            Export(path, _) | NothingToSanitize(path) => path,
            _ => Path::new(""),
        }
    }

    fn cause(&self) -> Option<&io::Error> {
        match self {
            Trouble::Open(_, error) | Trouble::Run(_, error) | Trouble::System(error) => {
                Some(error)
            }
            Trouble::Save(_, error) => error.downcast_ref(),
            _ => None,
        }
    }
}

/// The system's own words are English.
fn cause(error: &io::Error, language: Language) -> String {
    match (error.kind(), error.raw_os_error()) {
        (ErrorKind::NotFound, _) => say!(language, "{error}", "그런 파일이나 폴더가 없습니다"),
        (ErrorKind::PermissionDenied, _) => say!(language, "{error}", "권한이 없습니다"),
        (ErrorKind::NotADirectory, _) => {
            say!(language, "{error}", "경로 중간에 폴더가 아닌 것이 있습니다")
        }
        (ErrorKind::StorageFull, _) => say!(language, "{error}", "디스크 공간이 부족합니다"),
        (_, Some(code)) => say!(language, "{error}", "운영체제 오류 {code}"),
        (_, None) => error.to_string(),
    }
}
