//! A solution's source as people save or paste it, made fit for a compiler.

pub mod fault;
mod files;
mod java;
mod language;
pub mod tokens;

use self::{fault::Fault, files::Files};
pub use self::{java::JavaNames, language::SourceLanguage};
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
        Source { text, original, language, files, repairs }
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

    /// The code to build. Except in Java, call its file `main` with the language's extension, as
    /// that is how its lines are found in error messages.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Its language.
    pub const fn language(&self) -> SourceLanguage {
        self.language
    }

    /// For Java and Kotlin, the name of its file and its main class.
    pub fn java_names(&self) -> JavaNames {
        match self.language {
            SourceLanguage::Kotlin => java::kotlin_names(&self.text),
            _ => java::names(&self.text),
        }
    }

    /// What an online judge would refuse in it, however it runs.
    pub(crate) fn departures(&self) -> Vec<Note> {
        match self.language {
            SourceLanguage::Java => self.java_names().departures(),
            _ => Vec::new(),
        }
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
        let fault = Fault::of(message, Some(self.language)).and_then(|fault| fault.line);
        fault.or_else(|| fault::line_of_compile_error(message))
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
