//! Finds what a Java file must be called, and which class starts it or a Kotlin file.

use super::{
    language::SourceLanguage,
    path::stem_and_extension,
    tokens::{is_word, tokens},
};
use crate::note::Note;

/// What the tools for Java need to know of a source.
#[derive(Debug, PartialEq, Eq)]
pub struct JavaNames {
    /// What to call the file. `javac` wants it named after its public class.
    pub file: String,
    /// The class to start, with its package.
    pub main_class: String,
}

impl JavaNames {
    /// Where a Java source departs from the one form that online judges build and start.
    pub(super) fn departures(&self) -> Vec<Note> {
        let class = self.main_class.rsplit('.').next().unwrap_or_default();
        let names = [self.file.trim_end_matches(".java"), class];
        let other = names.into_iter().find(|&name| name != "Main");
        let mut notes = Vec::from_iter(other.map(|name| Note::ClassName(name.replace('$', "."))));
        notes.extend((class != self.main_class).then_some(Note::Package));
        notes
    }
}

pub fn names(source: &str) -> JavaNames {
    let tokens =
        Vec::from_iter(tokens(source, SourceLanguage::Java).iter().map(|token| token.text));
    let (mut package, mut public, mut mains) = (String::new(), None, Vec::new());
    // One entry for each open brace: the type's name if it opens a type.
    let mut scopes: Vec<Option<&str>> = Vec::new();
    let (mut declared, mut is_public) = (None, false);
    for at in 0..tokens.len() {
        match tokens[at..] {
            ["package", ..] if scopes.is_empty() => {
                package = tokens[at + 1..].iter().take_while(|&&t| t != ";").copied().collect();
                package.push('.');
            }
            ["public", ..] if scopes.is_empty() => is_public = true,
            ["class" | "interface" | "enum" | "record", name, ..] if name.starts_with(is_word) => {
                declared = Some(name);
                public = public.or(declared.filter(|_| is_public && scopes.is_empty()));
            }
            ["void", "main", "(", ..] => {
                mains.push(scopes.iter().flatten().copied().collect::<Vec<_>>().join("$"));
            }
            ["{", ..] => {
                scopes.push(declared.take());
                is_public = false;
            }
            ["}", ..] => drop(scopes.pop()),
            _ => {}
        }
    }
    let file = public.unwrap_or("Main");
    // A `main` outside any class, as Java 25 allows, belongs to a class named after the file.
    mains.retain(|name| !name.is_empty());
    let main = mains.iter().find(|&name| name == file).or(mains.first()).map_or(file, |name| name);
    JavaNames { file: format!("{file}.java"), main_class: format!("{package}{main}") }
}

/// Top-level functions belong to a class that is named after the file.
pub fn kotlin_class(source: &str, path: &str) -> String {
    let package = source.lines().find_map(|line| line.trim().strip_prefix("package "));
    let package = package.and_then(|rest| rest.split([';', '/']).next());
    let package = package.map(|name| name.trim().replace('`', "") + ".").unwrap_or_default();
    let mut name = stem_and_extension(path).0.replace(|c: char| !c.is_alphanumeric(), "_") + "Kt";
    name.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    let start = if name.starts_with(|c: char| c.is_ascii_digit()) { "_" } else { "" };
    format!("{package}{start}{name}")
}

#[cfg(test)]
mod tests {
    use super::names;

    #[test]
    fn the_file_and_the_main_class_are_found_among_decoys() {
        let main = "public static void main(String[] a) { char c = '{'; String s = \"\\\"}\"; }";
        let cases = [
            (format!("class Main {{ {main} }}"), "Main.java", "Main"),
            (
                format!("package a . b; public final class 오목 {{ {main} }}"),
                "오목.java",
                "a.b.오목",
            ),
            (
                format!("// package x;\n/* public class Y {{ */ class Z {{ {main} }}"),
                "Main.java",
                "Z",
            ),
            (format!("class P {{ public int x; }} public class Q {{ {main} }}"), "Q.java", "Q"),
            (format!("public class P {{ }} class Q {{ {main} }}"), "P.java", "Q"),
            (format!("public class P {{ static class Q {{ {main} }} }}"), "P.java", "P$Q"),
            (format!("class Old {{ {main} }} public class New {{ {main} }}"), "New.java", "New"),
            (format!("class A {{ Object o = A.class; enum E {{ }} {main} }}"), "Main.java", "A"),
            ("void main() { \"unclosed".into(), "Main.java", "Main"),
        ];
        for (source, file, main_class) in cases {
            let names = names(&source);
            assert_eq!((&*names.file, &*names.main_class), (file, main_class), "{source}");
        }
    }
}
