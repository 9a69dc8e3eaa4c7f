//! Finds the file that starts a student's solution, and the files that go with it.

use std::collections::HashSet;

use super::work::Program;
use crate::{
    reason::Reason,
    source::{
        Source,
        SourceLanguage::{self, *},
        path::{file_name, stem_and_extension},
        tokens::{is_word, tokens},
    },
};

/// How the names of solutions start, in lower case. The problem's number may stand anywhere.
const USUAL_NAMES: [&str; 7] = ["main", "__main__", "index", "solution", "omok", "gomoku", "오목"];
/// The names of tests and of their folders, or their first or last words.
const TEST_NAMES: [&str; 6] = ["test", "tests", "__tests__", "conftest", "spec", "specs"];
const TEST_WORDS: [&str; 7] =
    ["assert", "def test", "@Test", "expect(", "StringIO", "setIn(", "mock"];
/// Words of a program that tests, starts or tidies up after another.
const CHORE_WORDS: [&str; 14] = [
    "unittest",
    "pytest",
    "junit",
    "subprocess",
    "child_process",
    "ProcessBuilder",
    "setuptools",
    "shutil",
    "os.remove",
    "os.system",
    "unlink",
    "rmdir",
    "rmSync",
    "cargo:",
];

/// A source in a student's work.
pub struct File {
    /// Its path as the student had it, and in the export.
    own: String,
    path: String,
    source: Source,
    /// What other files would call it.
    names: Vec<String>,
    /// The words with which it may call for others.
    mentions: HashSet<String>,
    is_blank: bool,
    has_main: bool,
    reads_input: bool,
}

pub struct Found {
    pub program: Program,
    pub reads_input: bool,
}

/// For a file that can only be a part of a program.
pub fn language_of_part(path: &str) -> Option<SourceLanguage> {
    match stem_and_extension(path) {
        (_, "h" | "hpp" | "hh" | "hxx") => Some(Cpp),
        ("package", "json") => Some(JavaScript),
        _ => None,
    }
}

impl File {
    pub fn new(own: &str, path: &str, source: Source) -> File {
        let (language, text) = (source.language(), source.text());
        let words = Vec::from_iter(tokens(text, language).into_iter().map(|token| token.text));
        let has = |run: &str| {
            let run = Vec::from_iter(run.split(' '));
            words.windows(run.len()).any(|window| window == run)
        };
        let (main, input, import): (_, &[_], &[_]) = match language {
            Python => ("__name__ ==", &["input", "fileinput", "open ( 0"], &["import", "from"]),
            JavaScript => {
                ("require . main", &["readFileSync", "readline"], &["require", "import", "from"])
            }
            Java => ("void main (", &["System . in"], &[]),
            Kotlin => ("fun main (", &["readLine", "readln", "System"], &[]),
            C | Cpp => {
                ("main (", &["scanf", "scanf_s", "cin", "getchar", "gets", "read"], &["include"])
            }
            Rust => ("fn main (", &[], &["mod"]),
        };
        let (stem, folder) = (stem_and_extension(own).0, own.rsplit('/').nth(1));
        let (names, mentions): (Vec<&str>, Vec<&str>) = match language {
            Java => (top_level_types(&words), words.clone()),
            _ => {
                let code = text.lines().filter_map(|line| line.split(comment(language)).next());
                let lines = code.map(|line| Vec::from_iter(line.split(|c| !is_name(c))));
                let imports = lines.filter(|line| line.iter().any(|word| import.contains(word)));
                let name = match (language, stem) {
                    (Python, "__init__") | (JavaScript, "index") | (Rust, "mod") => folder,
                    _ => None,
                };
                let stem = stem.rsplit(|c| !is_name(c)).next();
                (stem.into_iter().chain(name).collect(), imports.flatten().collect())
            }
        };
        File {
            own: own.into(),
            path: path.into(),
            names: names.into_iter().filter(|name| !name.is_empty()).map(String::from).collect(),
            mentions: mentions.into_iter().map(String::from).collect(),
            is_blank: words.is_empty(),
            has_main: has(main),
            reads_input: input.iter().any(|run| has(run))
                || text.contains("stdin")
                || !source.input_files().is_empty(),
            source,
        }
    }

    fn stem(&self) -> String {
        stem_and_extension(&self.own).0.to_lowercase()
    }

    fn is_script(&self) -> bool {
        matches!(self.source.language(), Python | JavaScript)
    }

    fn is_part(&self) -> bool {
        language_of_part(&self.own).is_some()
    }

    fn is_notebook(&self) -> bool {
        self.own.to_lowercase().ends_with(".ipynb")
    }

    fn is_named_as_test(&self) -> bool {
        let stem = stem_and_extension(&self.own).0;
        let ends = [stem.split(['_', '.', '-']).next(), stem.rsplit(['_', '.', '-']).next()];
        let mut names = self.own.rsplit('/').skip(1).chain(ends.into_iter().flatten());
        names.any(|name| TEST_NAMES.contains(&&*name.to_lowercase()))
            || stem.starts_with("Test")
            || stem.trim_end_matches('s').ends_with("Test")
    }

    fn looks_like_test(&self) -> bool {
        let is_among_tests = self.own.rsplit('/').skip(1).any(|folder| folder.contains("tests"));
        is_among_tests
            || self.does_chores()
            || TEST_WORDS.iter().any(|word| self.source.text().contains(word))
    }

    fn does_chores(&self) -> bool {
        CHORE_WORDS.iter().any(|word| self.source.text().contains(word))
    }

    fn is_akin(&self, other: &File) -> bool {
        let kin = |file: &File| Some(file.source.language()).filter(|&own| own != C).unwrap_or(Cpp);
        kin(self) == kin(other)
    }

    /// How many folders their paths begin with alike.
    fn nearness(&self, other: &File) -> usize {
        self.own.split('/').zip(other.own.split('/')).take_while(|(a, b)| a == b).count()
    }
}

const fn comment(language: SourceLanguage) -> &'static str {
    if matches!(language, Python) { "#" } else { "//" }
}

fn is_name(c: char) -> bool {
    is_word(c) || c == '-'
}

fn top_level_types<'a>(words: &[&'a str]) -> Vec<&'a str> {
    let (mut types, mut depth) = (Vec::new(), 0);
    for pair in words.windows(2) {
        match pair[0] {
            "{" => depth += 1,
            "}" => depth -= 1,
            "class" | "interface" | "enum" | "record" if depth == 0 => types.push(pair[1]),
            _ => {}
        }
    }
    types
}

/// The file, and those that it calls for, directly or not. A name stands for the nearest that have it.
fn reach<'a>(start: &'a File, files: &[&'a File]) -> Vec<&'a File> {
    let (mut reached, mut next) = (vec![start], 0);
    while let Some(&user) = reached.get(next) {
        let named = files.iter().filter(|file| file.is_akin(start) && !file.is_notebook());
        let named = named.flat_map(|&file| file.names.iter().map(move |name| (name, file)));
        let named = named.filter(|(name, _)| user.mentions.contains(*name));
        // A Java file's own class hides another of that name. In C, `board.c` includes `board.h`.
        let is_java = start.source.language() == Java;
        let named =
            Vec::from_iter(named.filter(|(name, _)| !is_java || !user.names.contains(name)));
        for &(name, file) in &named {
            let mut rivals = named.iter().filter(|(own, rival)| {
                *own == name && stem_and_extension(&rival.own).1 == stem_and_extension(&file.own).1
            });
            let is_nearest = rivals.all(|(_, rival)| user.nearness(rival) <= user.nearness(file));
            if is_nearest && !holds(&reached, file) {
                reached.push(file);
            }
        }
        next += 1;
    }
    reached
}

fn holds(files: &[&File], file: &File) -> bool {
    files.iter().any(|&other| std::ptr::eq(other, file))
}

/// A file that starts a program, and then what it [reaches](reach).
struct Candidate<'a>(Vec<&'a File>);

impl<'a> Candidate<'a> {
    fn entry(&self) -> &'a File {
        self.0[0]
    }

    fn reads_input(&self) -> bool {
        self.0.iter().any(|file| file.reads_input)
    }

    fn texts(&self) -> Vec<&str> {
        self.0.iter().map(|file| file.source.text()).collect()
    }
}

/// `is_all` says that the student handed in nothing but these sources.
pub fn find(sources: &[File], is_all: bool) -> Result<Found, Reason> {
    let among = |is_kept: &dyn Fn(&&File) -> bool| {
        find_among(sources, Vec::from_iter(sources.iter().filter(is_kept)), is_all)
    };
    let found = among(&|file| !file.is_named_as_test() || is_all && sources.len() == 1);
    if matches!(found, Ok(Found { reads_input: false, .. }) | Err(Reason::NoEntry(_))) {
        // Beginners call their solution `test.py` or `OmokTest.java`.
        let other = among(&|file| !file.is_named_as_test() || !file.looks_like_test());
        return other.ok().filter(|other| other.reads_input).map_or(found, Ok);
    }
    found
}

fn find_among(sources: &[File], files: Vec<&File>, is_all: bool) -> Result<Found, Reason> {
    let wholes = sources.iter().filter(|file| !file.is_part()).count();
    let all =
        files.iter().filter(|file| !file.is_part()).map(|&file| Candidate(reach(file, &files)));
    let all = Vec::from_iter(all);
    let starts = |candidate: &&Candidate| {
        let file = candidate.entry();
        let is_library =
            all.iter().any(|user| holds(&user.0, file) && !holds(&candidate.0, user.entry()));
        let is_chore = file.does_chores() && !candidate.reads_input();
        wholes == 1 && (is_all || !is_chore)
            || (file.has_main || file.is_script() && !is_library && !file.is_blank) && !is_chore
    };
    let programs = Vec::from_iter(all.iter().filter(starts));

    let mut left = programs.clone();
    narrow(&mut left, |candidate| candidate.reads_input());
    let readers = left.clone();
    narrow(&mut left, |candidate| !candidate.entry().does_chores());
    // A notebook may come with its export, and a file with a zip archive of itself.
    let scripts =
        readers.iter().map(|other| other.entry()).filter(|file| file.own.ends_with(".py"));
    let exports = Vec::from_iter(scripts.map(File::stem));
    narrow(&mut left, |candidate| {
        !candidate.entry().is_notebook() || !exports.contains(&candidate.entry().stem())
    });
    let mut seen = HashSet::new();
    left.retain(|candidate| seen.insert(candidate.texts()));
    narrow(&mut left, |candidate| {
        let stem = candidate.entry().stem();
        stem.contains("2615") || USUAL_NAMES.iter().any(|name| stem.starts_with(name))
    });
    let named = left.clone();
    narrow(&mut left, |candidate| {
        candidate.entry().stem() == "main"
            && named.iter().all(|other| holds(&candidate.0, other.entry()))
    });

    let names =
        |files: &mut dyn Iterator<Item = &File>| files.map(|file| file.own.clone()).collect();
    match left[..] {
        [] if sources.is_empty() => Err(Reason::Empty),
        [] => Err(Reason::NoEntry(names(&mut sources.iter()))),
        [chosen] => {
            let others = readers.iter().filter(|other| other.texts() != chosen.texts());
            let others =
                names(&mut others.map(|other| other.entry()).filter(|f| !holds(&chosen.0, f)));
            let source = assemble(chosen, &programs, &files)?.preferred_to(others);
            let program = Program { path: chosen.entry().path.clone(), source };
            Ok(Found { program, reads_input: chosen.reads_input() })
        }
        _ => Err(Reason::Unclear(names(&mut left.iter().map(|candidate| candidate.entry())))),
    }
}

/// Keeps those that pass the test, unless none does.
fn narrow<'a, 'b>(left: &mut Vec<&'a Candidate<'b>>, test: impl Fn(&'a Candidate<'b>) -> bool) {
    if left.iter().any(|candidate| test(candidate)) {
        left.retain(|candidate| test(candidate));
    }
}

fn assemble(
    chosen: &Candidate,
    programs: &[&Candidate],
    files: &[&File],
) -> Result<Source, Reason> {
    let (entry, language) = (chosen.entry(), chosen.entry().source.language());
    let is_part = |file: &&File| {
        let is_reached = holds(&chosen.0, file);
        let is_nearest =
            programs.iter().all(|other| other.entry().nearness(file) <= entry.nearness(file));
        match language {
            Java | Rust => is_reached,
            // A script runs only what it imports, so more do no harm.
            Python | JavaScript => chosen.0.len() > 1 && !file.is_notebook(),
            // A file that nothing names may still hold what the linker wants.
            C | Cpp | Kotlin => !file.has_main && (is_reached || is_nearest),
        }
    };
    let is_library = |file: &&File| file_name(&file.own) == "lib.rs" && !holds(&chosen.0, file);
    let is_needed = |library: &&File| {
        let (code, functions) =
            (entry.source.text(), library.source.text().split("pub fn ").skip(1));
        let mut names = functions.filter_map(|rest| rest.split(['(', '<']).next());
        chosen.0.len() == 1 && !entry.reads_input
            || names.any(|name| {
                code.contains(&format!("{name}(")) && !code.contains(&format!("fn {name}"))
            })
    };
    if language == Rust && files.iter().any(|file| is_library(file) && is_needed(file)) {
        return Err(Reason::Cargo(entry.own.clone()));
    }
    let others = files.iter().copied().filter(|file| file.is_akin(entry) && !holds(&[entry], file));
    let parts = Vec::from_iter(others.filter(is_part));
    if parts.is_empty() {
        return Ok(entry.source.clone());
    }
    let placed = |file: &File| file.source.clone().at(place(file, files));
    Ok(placed(entry).with_parts(parts.into_iter().map(placed).collect()))
}

/// Its path, made fit for any system and any compiler.
fn place(file: &File, files: &[&File]) -> String {
    let folder = &file.own[..file.own.len() - file_name(&file.own).len()];
    let (stem, extension) = stem_and_extension(&file.own);
    let name = match file.source.language() {
        Java if file.source.file() != "Main.java" || file.names.contains(&"Main".into()) => {
            file.source.file()
        }
        Python => format!("{stem}.py"),
        // On Windows, `#include "Omok.h"` finds `omok.h`.
        C | Cpp if file.is_part() => {
            let name = file_name(&file.own);
            let quoted = files.iter().flat_map(|file| file.source.text().split(['"', '/']));
            let spellings = Vec::from_iter(quoted.filter(|text| text.eq_ignore_ascii_case(name)));
            spellings.first().filter(|_| !spellings.contains(&name)).unwrap_or(&name).to_string()
        }
        _ => format!("{stem}.{extension}"),
    };
    format!("{folder}{name}").replace(|c: char| c.is_control() || ":;*?\"<>|".contains(c), "_")
}
