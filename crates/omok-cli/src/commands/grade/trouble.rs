//! Why a grading could not take place.

use std::{io, path::PathBuf};

use omok::Language;
use omok_grade::pick;

use super::tools::{Lack, Tool};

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
        let (english, korean) = match self {
            Trouble::Open(path, error) => (
                format!("cannot open {}: {error}", path.display()),
                format!("{} 파일을 열 수 없습니다: {}", path.display(), in_korean(error)),
            ),
            Trouble::TooLarge(path) => (
                format!("{} is larger than 1 MiB, the limit for a source file", path.display()),
                format!("{} 파일이 소스 크기 제한인 1 MiB를 넘습니다", path.display()),
            ),
            Trouble::UnknownLanguage(path)
                if path.extension().is_some_and(|end| end.eq_ignore_ascii_case("zip")) =>
            {
                (
                    format!("{} is an archive: unpack it, and grade the folder", path.display()),
                    format!("{} 파일은 압축을 푼 뒤 그 폴더를 채점하세요", path.display()),
                )
            }
            Trouble::UnknownLanguage(path) => (
                format!(
                    "cannot tell the language of {}: give a {EXTENSIONS} or .rs file, or run anything \
                     else with `omok grade -- COMMAND...`",
                    path.display()
                ),
                format!(
                    "{} 파일의 언어를 알 수 없습니다. {EXTENSIONS}, .rs 파일을 주거나, 다른 언어라면 \
                     `omok grade -- 실행 명령`을 쓰세요",
                    path.display()
                ),
            ),
            Trouble::NoSources(path) => (
                format!("{} has no {EXTENSIONS} or .rs file", path.display()),
                format!("{} 폴더에 {EXTENSIONS}, .rs 파일이 없습니다", path.display()),
            ),
            Trouble::NothingToSanitize(path) => (
                format!("--sanitize is for C and C++, and {} is neither", path.display()),
                format!("--sanitize는 C와 C++ 전용이라 {} 파일에는 쓸 수 없습니다", path.display()),
            ),
            Trouble::SaveIsFile(path) => (
                format!("--save needs a folder, and {} is a file", path.display()),
                format!("--save에는 폴더를 지정해야 하는데, 같은 이름의 파일이 있습니다: {}", path.display()),
            ),
            Trouble::Save(path, error) => {
                let cause = error.downcast_ref().map(in_korean).unwrap_or_default();
                (format!("{error:#}"), format!("{} 폴더에 반례를 저장할 수 없습니다: {cause}", path.display()))
            }
            Trouble::Missing(tool, lack) => missing(*tool, lack),
            Trouble::NoSandbox(None) => (
                "--sandbox needs bubblewrap, which runs on Linux: install it, so that bwrap is on the PATH".into(),
                "--sandbox를 쓰려면 리눅스용 bubblewrap이 필요합니다. PATH에 bwrap 명령이 있어야 합니다".into(),
            ),
            Trouble::NoSandbox(Some(complaint)) => (
                format!("--sandbox needs bubblewrap, which does not work here: {complaint}"),
                format!("--sandbox에 필요한 bubblewrap이 이 컴퓨터에서 동작하지 않습니다: {complaint}"),
            ),
            Trouble::Run(program, error) => (
                format!("cannot run {}: {error}", program.display()),
                format!("{} 명령을 실행할 수 없습니다: {}", program.display(), in_korean(error)),
            ),
            Trouble::SlowBuild(seconds) => (
                format!("the build took more than {seconds} s"),
                format!("컴파일이 {seconds}초 안에 끝나지 않았습니다"),
            ),
            Trouble::System(error) => (
                format!("cannot set up a run in the temporary folder: {error}"),
                format!("임시 폴더에서 실행을 준비할 수 없습니다: {}", in_korean(error)),
            ),
        };
        pick(language, english, korean)
    }
}

fn missing(tool: Tool, lack: &Lack) -> (String, String) {
    let [english, korean] = tool.title();
    let (or, or_in_korean) = match tool {
        Tool::Javac | Tool::Java => (", or set JAVA_HOME", ". JAVA_HOME을 지정해도 됩니다"),
        _ => ("", ""),
    };
    let [found, found_in_korean] = match lack {
        Lack::Nothing => Default::default(),
        Lack::StorePlaceholder => [
            " (the python.exe that is there only opens the Microsoft Store; get Python there or \
             from python.org)",
            " (지금 있는 python.exe는 Microsoft Store를 여는 바로 가기일 뿐입니다. Store나 \
             python.org에서 파이썬을 설치하세요)",
        ]
        .map(String::from),
        Lack::Broken(complaint) => [(); 2].map(|()| format!(" ({complaint})")),
    };
    (
        format!(
            "this source needs {english}: install one, so that {} is on the PATH{or}{found}",
            tool.names().join(" or ")
        ),
        format!(
            "이 소스를 채점하려면 {korean} 설치가 필요합니다. PATH에 {} 명령이 있어야 \
             합니다{or_in_korean}{found_in_korean}",
            tool.names().join(" 또는 ")
        ),
    )
}

fn in_korean(error: &io::Error) -> String {
    match (error.kind(), error.raw_os_error()) {
        (io::ErrorKind::NotFound, _) => "그런 파일이나 폴더가 없습니다".into(),
        (io::ErrorKind::PermissionDenied, _) => "권한이 없습니다".into(),
        (io::ErrorKind::NotADirectory, _) => "경로 중간에 폴더가 아닌 것이 있습니다".into(),
        (io::ErrorKind::StorageFull, _) => "디스크 공간이 부족합니다".into(),
        (_, Some(code)) => format!("운영체제 오류 {code}"),
        (_, None) => error.to_string(),
    }
}
