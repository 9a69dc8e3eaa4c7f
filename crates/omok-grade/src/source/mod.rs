//! A solution's source as people save or paste it, made fit for a compiler.

pub mod fault;
mod files;
mod java;
mod language;
pub mod path;
pub mod tokens;

pub use self::language::SourceLanguage;
use self::{fault::Fault, files::Files};
use crate::note::Note;

/// A copy of a solution's source to build and run. It has the lines of the original.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    text: String,
    /// With the author's own paths, to quote from.
    original: String,
    language: SourceLanguage,
    files: Files,
    pub(crate) repairs: Vec<Note>,
    /// Where the name matters.
    path: Option<String>,
    parts: Vec<Source>,
    passed_over: Vec<String>,
}

impl Source {
    /// Repairs the code's spaces and line ends, and cuts the paths of its files down to their names.
    pub fn new(code: &str, language: SourceLanguage) -> Source {
        let unmarked = code.strip_prefix('\u{feff}').unwrap_or(code);
        let plain = String::from_iter(unmarked.chars().filter_map(plain));
        let mut repairs = Vec::from_iter((unmarked != code).then_some(Note::ByteOrderMark));
        repairs.extend((plain != unmarked).then_some(Note::Spaces));
        let mut original = plain.replace("\r\n", "\n").replace('\r', "\n");
        if language == SourceLanguage::Python {
            original = without_coding_line(&original);
        }
        let (text, files) = files::localize(&original);
        let (parts, passed_over) = (Vec::new(), Vec::new());
        Source { text, original, language, files, repairs, path: None, parts, passed_over }
    }

    /// Records that the code was decoded from this encoding, and whether the file had a byte order mark.
    #[must_use]
    pub fn decoded_from(mut self, encoding: &str, has_mark: bool) -> Source {
        if encoding != "UTF-8" {
            self.repairs.insert(0, Note::Encoding(encoding.into()));
        } else if has_mark && !self.repairs.contains(&Note::ByteOrderMark) {
            self.repairs.insert(0, Note::ByteOrderMark);
        }
        self
    }

    pub(crate) fn at(self, path: String) -> Source {
        Source { path: Some(path), ..self }
    }

    pub(crate) fn with_parts(mut self, parts: Vec<Source>) -> Source {
        parts.iter().for_each(|part| self.files.extend(&part.files));
        Source { parts, ..self }
    }

    pub(crate) fn preferred_to(self, passed_over: Vec<String>) -> Source {
        Source { passed_over, ..self }
    }

    /// The relative path at which to build it, by which its lines are found in error messages.
    pub fn file(&self) -> String {
        self.path.clone().unwrap_or_else(|| match self.language {
            SourceLanguage::Java => java::names(&self.text).file,
            language => format!("main.{}", language.extension()),
        })
    }

    /// The other files of a program that has several, to be put beside it.
    pub fn parts(&self) -> &[Source] {
        &self.parts
    }

    /// The paths of the parts that a compiler of C, C++ or Kotlin is given: those that nothing includes.
    pub fn units(&self) -> Vec<String> {
        let lines = self.parts.iter().chain([self]).flat_map(|source| source.text.lines());
        let includes =
            Vec::from_iter(lines.filter(|line| line.trim_start().starts_with("#include")));
        let is_unit = |path: &String| {
            let name = path::file_name(path);
            let is_included =
                |line: &&str| line.split(['"', '/', '<', '>']).any(|step| step == name);
            name.rsplit('.').next().and_then(SourceLanguage::from_extension).is_some()
                && !includes.iter().any(is_included)
        };
        self.parts.iter().map(Source::file).filter(is_unit).collect()
    }

    /// Python code that starts it as a module of its package, if it imports from there by a dot.
    pub fn starter(&self) -> Option<String> {
        let is_module = self.text.lines().any(|line| line.trim_start().starts_with("from ."));
        let path = self
            .path
            .as_deref()?
            .strip_suffix(".py")
            .filter(|path| is_module && path.contains('/'))?;
        let steps = Vec::from_iter(path.rsplit('/').take_while(|step| !step.contains('.')));
        let module = serde_json::json!(Vec::from_iter(steps.into_iter().rev()).join("."));
        Some(format!(
            "import runpy\nrunpy.run_module({module}, run_name='__main__', alter_sys=True)"
        ))
    }

    /// The code to build.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Its language.
    pub const fn language(&self) -> SourceLanguage {
        self.language
    }

    /// For Java and Kotlin, the class to start, with its package.
    pub fn main_class(&self) -> String {
        match self.language {
            SourceLanguage::Kotlin => java::kotlin_class(&self.text, &self.file()),
            _ => java::names(&self.text).main_class,
        }
    }

    /// What an online judge would refuse in it, however it runs, and what was handed in besides.
    pub(crate) fn remarks(&self) -> Vec<Note> {
        let is_java = self.language == SourceLanguage::Java;
        let mut notes = if is_java { java::names(&self.text).departures() } else { Vec::new() };
        let others = Some(self.passed_over.clone()).filter(|others| !others.is_empty());
        notes.extend(others.map(Note::PassedOver));
        notes
    }

    pub(crate) fn with_text(&self, text: String) -> Source {
        Source { text, ..self.clone() }
    }

    /// The plain names of the files that the code may read.
    pub fn input_files(&self) -> &[String] {
        &self.files.read
    }

    /// The plain names of the files that it may write.
    pub fn output_files(&self) -> &[String] {
        &self.files.written
    }

    /// The line, from 1, that a run's standard error or a compiler's message blames.
    pub fn line_of(&self, message: &str) -> Option<usize> {
        let file = &self.file();
        let fault = Fault::of(message, self.language, file).and_then(|fault| fault.line);
        fault.or_else(|| fault::line_of_compile_error(message, file))
    }

    /// Whether the line that a compiler's message blames had bytes that did not decode, outside a comment.
    pub fn is_garbled_at(&self, message: &str) -> bool {
        let line = self.line_of(message).and_then(|number| self.line(number)).unwrap_or_default();
        tokens::tokens(line, self.language).iter().any(|token| token.text == "\u{fffd}")
    }

    /// The line of this number, from 1.
    pub(crate) fn line(&self, number: usize) -> Option<&str> {
        self.original.lines().nth(number.checked_sub(1)?).map(str::trim)
    }
}

/// Web pages indent with spaces that no compiler accepts, and hide others of no width.
fn plain(c: char) -> Option<char> {
    match c {
        '\u{200b}' | '\u{2060}' | '\u{feff}' => None,
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{205f}' | '\u{3000}' => Some(' '),
        _ => Some(c),
    }
}

/// Blanks a declaration such as `# coding: cp949`, which is untrue of the copy.
fn without_coding_line(source: &str) -> String {
    let declares = |line: &str| {
        line.trim_start().starts_with('#') && (line.contains("coding:") || line.contains("coding="))
    };
    let lines = source.split_inclusive('\n').enumerate();
    lines.map(|(index, line)| if index < 2 && declares(line) { "\n" } else { line }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_the_clean_text() {
        let clean = "x = 1 # 오목\n  y\n";
        let cases: [(String, &[Note]); 4] = [
            (clean.into(), &[]),
            (clean.replace('\n', "\r\n"), &[]),
            (format!("\u{feff}{clean}"), &[Note::ByteOrderMark]),
            (clean.replace(' ', "\u{a0}\u{200b}"), &[Note::Spaces]),
        ];
        for (code, repairs) in cases {
            let source = Source::new(&code, SourceLanguage::Python);
            assert_eq!((source.text(), &source.repairs[..]), (clean, repairs));
        }
    }
}
