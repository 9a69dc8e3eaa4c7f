//! What compilers and interpreters are called, and how to ask for one.

use omok::{Language, say};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tool {
    Python,
    Javac,
    Java,
    Kotlin,
    C,
    Cpp,
    Node,
    Rust,
}

impl Tool {
    fn title(self, language: Language) -> String {
        match self {
            Tool::Python => say!(language, "a Python 3 interpreter", "파이썬 3"),
            Tool::Javac => say!(language, "a Java compiler (a JDK)", "자바 컴파일러(JDK)"),
            Tool::Java => say!(language, "a Java runtime", "자바 실행 환경"),
            Tool::Kotlin => say!(language, "a Kotlin compiler", "코틀린 컴파일러"),
            Tool::C => say!(language, "a C compiler", "C 컴파일러"),
            Tool::Cpp => say!(language, "a C++ compiler", "C++ 컴파일러"),
            Tool::Node => "Node.js".into(),
            Tool::Rust => say!(language, "a Rust compiler", "러스트 컴파일러"),
        }
    }

    /// The names that it goes by, from the most wanted.
    pub fn names(self) -> &'static [&'static str] {
        match self {
            Tool::Python => &["python3", "python", "py"],
            Tool::Javac => &["javac"],
            Tool::Java => &["java"],
            Tool::Kotlin => &["kotlinc"],
            Tool::C => &["gcc", "cc", "clang"],
            Tool::Cpp => &["g++", "c++", "clang++"],
            Tool::Node => &["node", "nodejs"],
            Tool::Rust => &["rustc"],
        }
    }
}

/// What was found in place of a tool that works.
#[derive(Clone, Debug)]
pub enum Lack {
    Nothing,
    StorePlaceholder,
    /// With the program's name, and what it printed.
    Broken(String),
}

pub fn missing(tool: Tool, lack: &Lack, language: Language) -> String {
    let (title, names) =
        (tool.title(language), tool.names().join(&say!(language, " or ", " 또는 ")));
    let or = match tool {
        Tool::Javac | Tool::Java => {
            say!(language, ", or set JAVA_HOME", ". JAVA_HOME을 지정해도 됩니다")
        }
        _ => String::new(),
    };
    let found = match lack {
        Lack::Nothing => String::new(),
        Lack::StorePlaceholder => say!(
            language,
            " (the python.exe that is there only opens the Microsoft Store; get Python there or \
             from python.org)",
            " (지금 있는 python.exe는 Microsoft Store를 여는 바로 가기일 뿐입니다. Store나 \
             python.org에서 파이썬을 설치하세요)"
        ),
        Lack::Broken(complaint) => format!(" ({complaint})"),
    };
    say!(
        language,
        "this source needs {title}: install one, so that {names} is on the PATH{or}{found}",
        "이 소스를 채점하려면 {title} 설치가 필요합니다. PATH에 {names} 명령이 있어야 합니다{or}{found}"
    )
}
