/// The programming language of a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SourceLanguage {
    /// `.py`.
    Python,
    /// `.java`.
    Java,
    /// `.kt`.
    Kotlin,
    /// `.c`.
    C,
    /// `.cpp`, `.cc`, `.cxx`, `.c++` or `.C`.
    Cpp,
    /// `.js`, `.cjs` or `.mjs`.
    JavaScript,
    /// `.rs`.
    Rust,
}

use SourceLanguage::*;

impl SourceLanguage {
    /// Every language.
    pub const ALL: &[SourceLanguage] = &[Python, Java, Kotlin, C, Cpp, JavaScript, Rust];

    /// Its name in lower case, with `cpp` for C++.
    pub const fn name(self) -> &'static str {
        match self {
            Python => "python",
            Java => "java",
            Kotlin => "kotlin",
            C => "c",
            Cpp => "cpp",
            JavaScript => "javascript",
            Rust => "rust",
        }
    }

    pub(super) const fn extension(self) -> &'static str {
        match self {
            Python => "py",
            Kotlin => "kt",
            JavaScript => "js",
            Rust => "rs",
            Java | C | Cpp => self.name(),
        }
    }

    /// The language of a file with this extension, given without its dot.
    pub fn from_extension(extension: &str) -> Option<SourceLanguage> {
        Some(match extension.to_ascii_lowercase().as_str() {
            "c" if extension == "c" => C,
            "c" | "cc" | "cpp" | "cxx" | "c++" => Cpp,
            "py" => Python,
            "java" => Java,
            "kt" => Kotlin,
            "js" | "cjs" | "mjs" => JavaScript,
            "rs" => Rust,
            _ => return None,
        })
    }
}
