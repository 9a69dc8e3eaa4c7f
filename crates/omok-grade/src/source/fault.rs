//! Reads the error, and its line, out of what a runtime, a sanitizer or a compiler printed.

use super::{
    language::SourceLanguage::{self, *},
    path::file_name,
    tokens::is_word,
};

/// An exception or a sanitizer's finding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub message: String,
    /// In the solution's own source.
    pub line: Option<usize>,
    /// Whether it is undefined behaviour, which only a sanitizer reports.
    pub is_undefined: bool,
}

/// The errors about which there is something to add.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flavor {
    Index,
    /// This method was called on an empty container.
    Empty(&'static str),
    NoReturn,
    Name,
    Module,
    Input,
    File,
    Recursion,
}

const FLAVORS: [(Flavor, &[&str]); 7] = [
    (Flavor::NoReturn, &["without returning a value", "[-Wreturn-type]"]),
    (Flavor::Recursion, &["RecursionError", "stack-overflow", "StackOverflow", "call stack size"]),
    (
        Flavor::Index,
        &[
            "IndexError",
            "OutOfBounds",
            "out of bounds",
            "buffer-overflow",
            "buffer-underflow",
            "size()'",
            "out_of_range",
        ],
    ),
    (Flavor::Name, &["NameError", "UnboundLocalError", "ReferenceError"]),
    (Flavor::Module, &["ModuleNotFoundError", "Cannot find module"]),
    (Flavor::Input, &["EOFError", "invalid literal for int", "NumberFormat", "InputMismatch"]),
    (Flavor::File, &["FileNotFound", "NoSuchFile", "ENOENT"]),
];

/// The warnings that can explain a crash or an endless loop. The first few also explain wrong answers.
const WARNINGS: [&str; 9] = [
    "return-type",
    "uninitialized",
    "aggressive-loop-optimizations",
    "maybe-uninitialized",
    "sometimes-uninitialized",
    "array-bounds",
    "format",
    "infinite-recursion",
    "div-by-zero",
];
const WARNINGS_FOR_ANSWERS: usize = 3;

impl Flavor {
    pub fn of(message: &str) -> Option<Flavor> {
        let methods = ["pop_front", "pop_back", "front", "back", "top", "pop"];
        let called = methods.into_iter().find(|method| message.starts_with(&format!("{method}()")));
        let known = FLAVORS.iter().find(|(_, marks)| marks.iter().any(|m| message.contains(m)));
        called.filter(|_| message.contains("empty")).map(Flavor::Empty).or(known.map(|k| k.0))
    }
}

impl Fault {
    /// Its line is the innermost one in this file.
    pub fn of(stderr: &str, language: SourceLanguage, file: &str) -> Option<Fault> {
        let line_number = |line| line_number(line, file);
        let exception = |message: &str, line| Fault {
            message: message.trim().into(),
            line,
            is_undefined: false,
        };
        let lines = || stderr.lines();
        match language {
            Python => {
                let trace = stderr.rsplit_once("Traceback (most recent call last):\n")?.1;
                let message = trace.lines().find(|line| !line.starts_with(' '))?;
                Some(exception(message, trace.lines().rev().find_map(line_number)))
            }
            Java | Kotlin => {
                let (_, trace) = stderr.split_once("Exception in thread \"")?;
                let trace = trace.split_once("\" ")?.1;
                // What a static initialiser throws comes wrapped.
                let trace = trace.rsplit("\nCaused by: ").next()?;
                let mut own = trace.lines().filter(|line| !is_library_frame(line));
                Some(exception(own.next()?, own.find_map(line_number)))
            }
            JavaScript => {
                let is_error = |line: &&str| {
                    line.split([':', ' ']).next().is_some_and(|w| w.ends_with("Error"))
                };
                Some(exception(lines().find(is_error)?, lines().find_map(line_number)))
            }
            Rust => {
                let (place, rest) = stderr.split_once(" panicked at ")?.1.split_once('\n')?;
                Some(exception(rest.lines().next()?, line_number(place)))
            }
            C | Cpp => {
                let line = lines().find_map(line_number);
                if let Some((_, thrown)) = stderr.split_once("terminate called after throwing ") {
                    let thrown = Vec::from_iter(thrown.lines().take(2).map(str::trim)).join(" ");
                    return Some(exception(thrown.trim_start_matches("an instance of "), line));
                }
                Some(Fault {
                    message: lines().find_map(sanitizer_message)?,
                    line,
                    is_undefined: true,
                })
            }
        }
    }
}

fn sanitizer_message(line: &str) -> Option<String> {
    if let Some((_, message)) = line.split_once("runtime error: ") {
        // An address differs from run to run.
        let words =
            message.split(' ').map(|word| if word.starts_with("0x") { "0x..." } else { word });
        Some(Vec::from_iter(words).join(" "))
    } else if let Some((function, test)) = line.split_once(": Assertion '") {
        // The library names the function with all its template arguments.
        let name = function.split(" [with ").next()?.rsplit_once('(')?.0.rsplit("::").next()?;
        Some(format!("{name}(): assertion '{test}"))
    } else {
        let finding = line.split_once("ERROR: AddressSanitizer: ")?.1.split(' ').next()?;
        // An abort is the program's own doing.
        (finding != "ABRT").then(|| format!("AddressSanitizer: {finding}"))
    }
}

/// Whether this line of a stack trace is in the language's own library.
pub fn is_library_frame(line: &str) -> bool {
    let is_library = |place: &str| {
        place.contains("node:")
            || ["java.", "jdk.", "sun.", "kotlin."].iter().any(|p| place.starts_with(p))
    };
    line.trim_start().strip_prefix("at ").is_some_and(is_library)
}

/// The number of the line of this file that this line of a message points to.
pub fn line_number(line: &str, file: &str) -> Option<usize> {
    let name = Some(file_name(file)).filter(|name| !name.is_empty())?;
    line.match_indices(name).find_map(|(at, _)| {
        let rest = Some(&line[at + name.len()..]).filter(|_| !line[..at].ends_with(is_word))?;
        let rest = rest.strip_prefix(':').or(rest.strip_prefix("\", line "))?;
        rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
    })
}

/// The line in this file of the first error in a compiler's message.
pub fn line_of_compile_error(message: &str, file: &str) -> Option<usize> {
    // An error inside a template is the fault of the line that asks for the template.
    let marks = ["error:", "required from", "requested here"];
    let errors = message.lines().filter(|line| marks.iter().any(|mark| line.contains(mark)));
    errors.chain(message.lines()).find_map(|line| line_number(line, file))
}

/// The compiler's warnings that could explain a wrong answer or, if `is_erratic`, a breakdown.
pub fn warnings<'a>(compiler_output: &'a str, file: &str, is_erratic: bool) -> Vec<&'a str> {
    let flags = &WARNINGS[..if is_erratic { WARNINGS.len() } else { WARNINGS_FOR_ANSWERS }];
    let bears = |line: &&str| {
        line_number(line, file).is_some()
            && flags.iter().any(|flag| line.contains(&format!("[-W{flag}")))
    };
    let mut warnings = Vec::from_iter(compiler_output.lines().filter(bears));
    warnings.dedup();
    warnings.truncate(3);
    warnings
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_in_a_template_is_at_the_line_that_uses_it() {
        let start = "In file included from main.cpp:1:\n/usr/fill.h:9:3: error: not assignable\n";
        for end in [
            "main.cpp:7:9:   required from here",
            "main.cpp:7:3: note: in instantiation of 'fill' requested here",
        ] {
            assert_eq!(
                line_of_compile_error(&format!("{start}{end}\nmain.cpp:8:1: error: x"), "main.cpp"),
                Some(7)
            );
        }
    }

    #[test]
    fn each_runtime_gives_its_message_and_the_solutions_own_line() {
        let cases = [
            (
                Python,
                "debug\nTraceback (most recent call last):\n  File \"main.py\", line 9, in <module>\n    f()\n  \
                 File \"main.py\", line 4, in f\n  File \"/lib/random.py\", line 70\nIndexError: no\n",
                ("IndexError: no", 4, Flavor::Index),
            ),
            (
                Java,
                "Exception in thread \"main\" java.lang.ExceptionInInitializerError\nCaused by: \
                 java.util.InputMismatchException\n\tat java.base/java.util.Scanner.next(Scanner.java:9)\n\t\
                 at NotMain.read(NotMain.java:7)\n\tat Main.<clinit>(Main.java:3)\n",
                ("java.util.InputMismatchException", 3, Flavor::Input),
            ),
            (
                JavaScript,
                "main.js:7\nrow;\n^\n\nReferenceError: row is not defined\n    at f (main.js:7:1)\n",
                ("ReferenceError: row is not defined", 7, Flavor::Name),
            ),
            (
                Rust,
                "thread 'main' (5) panicked at main.rs:2:5:\nindex out of bounds: 19\nnote: run\n",
                ("index out of bounds: 19", 2, Flavor::Index),
            ),
            (
                Cpp,
                "/usr/stl_vector.h:12: T& std::vector<T, A>::front() [with T = int]: Assertion \
                 '!this->empty()' failed.\n==1==ERROR: AddressSanitizer: ABRT on\n #5 0x1 in main main.cpp:15\n",
                ("front(): assertion '!this->empty()' failed.", 15, Flavor::Empty("front")),
            ),
        ];
        for (language, stderr, (message, line, flavor)) in cases {
            let file = &crate::Source::new("", language).file();
            let fault = Fault::of(stderr, language, file).unwrap();
            assert_eq!((&*fault.message, fault.line), (message, Some(line)));
            assert_eq!(Flavor::of(&fault.message), Some(flavor));
            assert_eq!(Fault::of("checking row 3\n", language, file), None);
        }
    }
}
