//! Why a grading could not take place.

use std::{
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use omok::{Language, say};

use super::tools::{Lack, Tool, missing};

#[derive(Debug)]
pub enum Trouble {
    Open(PathBuf, io::Error),
    TooLarge(PathBuf),
    UnknownLanguage(PathBuf),
    NoSources(PathBuf),
    NothingToSanitize(PathBuf),
    SaveIsFile(PathBuf),
    Save(PathBuf, anyhow::Error),
    Missing(Tool, Lack),
    /// With what bubblewrap printed, if it is there.
    NoSandbox(Option<String>),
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
        const EXTENSIONS: &str = ".py, .java, .kt, .c, .cpp, .js";
        let path = self.path().display();
        let cause = self.cause().map(|error| cause(error, language)).unwrap_or_default();
        match self {
            Trouble::Open(..) => say!(
                language,
                "cannot open {path}: {cause}",
                "{path} 파일을 열 수 없습니다: {cause}"
            ),
            Trouble::TooLarge(_) => say!(
                language,
                "{path} is larger than 1 MiB, the limit for a source file",
                "{path} 파일이 소스 크기 제한인 1 MiB를 넘습니다"
            ),
            Trouble::UnknownLanguage(file)
                if file.extension().is_some_and(|end| end.eq_ignore_ascii_case("zip")) =>
            {
                say!(
                    language,
                    "{path} is an archive: unpack it, and grade the folder",
                    "{path} 파일은 압축을 푼 뒤 그 폴더를 채점하세요"
                )
            }
            Trouble::UnknownLanguage(_) => say!(
                language,
                "cannot tell the language of {path}: give a {EXTENSIONS} or .rs file, or run \
                 anything else with `omok grade -- COMMAND...`",
                "{path} 파일의 언어를 알 수 없습니다. {EXTENSIONS}, .rs 파일을 주거나, 다른 언어라면 \
                 `omok grade -- 실행 명령`을 쓰세요"
            ),
            Trouble::NoSources(_) => say!(
                language,
                "{path} has no {EXTENSIONS} or .rs file",
                "{path} 폴더에 {EXTENSIONS}, .rs 파일이 없습니다"
            ),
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
            Trouble::NoSandbox(None) => say!(
                language,
                "--sandbox needs bubblewrap, which runs on Linux: install it, so that bwrap is on the PATH",
                "--sandbox를 쓰려면 리눅스용 bubblewrap이 필요합니다. PATH에 bwrap 명령이 있어야 합니다"
            ),
            Trouble::NoSandbox(Some(complaint)) => say!(
                language,
                "--sandbox needs bubblewrap, which does not work here: {complaint}",
                "--sandbox에 필요한 bubblewrap이 이 컴퓨터에서 동작하지 않습니다: {complaint}"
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
            TooLarge(path) | UnknownLanguage(path) | NoSources(path) | NothingToSanitize(path) => {
                path
            }
            Missing(..) | NoSandbox(_) | SlowBuild(_) | System(_) => Path::new(""),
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
