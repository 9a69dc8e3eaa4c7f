//! Builds a source file with the user's own tools.

use std::{env::consts::EXE_SUFFIX, fs, io, path::Path, process::Stdio, time::Duration};

use anyhow::{Context, Result, bail};
use omok_grade::{Ending, Run};
use omok_process::Launch;

use super::{java, process};

const BUILD_LIMIT: Duration = Duration::from_secs(180);

/// Options for a JVM that lives for a tenth of a second.
const QUICK_JVM: [&str; 3] = ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"];

const SANITIZERS: [&str; 5] = [
    "-O0",
    "-g",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
];

#[derive(Clone, Copy, Debug)]
pub enum Toolchain {
    Python,
    Java,
    C {
        sanitize: bool,
    },
    Cpp {
        sanitize: bool,
    },
    /// With the name for the copy, whose extension tells Node.js the kind of module.
    JavaScript(&'static str),
    Rust,
}

pub enum Build {
    Ready(Launch),
    /// With the compiler's message.
    Failed(String),
}

impl Toolchain {
    pub fn for_source(path: &Path, sanitize: bool) -> Result<Toolchain> {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let toolchain = match extension.to_ascii_lowercase().as_str() {
            "c" if extension == "c" => return Ok(Toolchain::C { sanitize }),
            "c" | "cc" | "cpp" | "cxx" | "c++" => return Ok(Toolchain::Cpp { sanitize }),
            "py" => Toolchain::Python,
            "java" => Toolchain::Java,
            "js" => Toolchain::JavaScript("main.js"),
            "cjs" => Toolchain::JavaScript("main.cjs"),
            "mjs" => Toolchain::JavaScript("main.mjs"),
            "rs" => Toolchain::Rust,
            _ => bail!(
                "cannot tell the language of {}: give a .py, .java, .c, .cpp, .js or .rs file, \
                 or run anything else with `omok grade -- COMMAND...`",
                path.display()
            ),
        };
        if sanitize {
            bail!("--sanitize is for C and C++, and {} is neither", path.display());
        }
        Ok(toolchain)
    }

    /// Writes a copy of the source to `folder` and builds it there.
    pub fn build(self, source: &str, folder: &Path) -> Result<Build> {
        let copy = |name: &str, text: &str| {
            fs::write(folder.join(name), text)
                .context("cannot copy the source to a temporary folder")
        };
        let binary = format!("main{EXE_SUFFIX}");
        let native = Launch::new(folder.join(&binary));
        // The build succeeds with the first of these compilations that does.
        let (compilations, launch) = match self {
            Toolchain::Python => {
                copy("main.py", &without_coding_line(source))?;
                let python = Launch::new(find_python()?).env("PYTHONUTF8", "1");
                let check = python.clone().args(["-m", "py_compile", "main.py"]);
                // A fixed hash seed keeps the order of sets, and so the report, the same.
                (vec![check], python.env("PYTHONHASHSEED", "0").args(["main.py"]))
            }
            Toolchain::Java => {
                let names = java::names(source);
                copy(&names.file, source)?;
                let javac = Launch::new(find("a Java compiler (a JDK)", &["javac"], "-version")?)
                    .args(QUICK_JVM.map(|option| format!("-J{option}")))
                    .args(["-encoding", "UTF-8", "-cp", ".", "-d", ".", &names.file]);
                let java = Launch::new(find("a Java runtime", &["java"], "-version")?);
                (vec![javac], java.args(QUICK_JVM).args(["-Xss64m", "-cp", ".", &names.main_class]))
            }
            Toolchain::C { sanitize } | Toolchain::Cpp { sanitize } => {
                let (what, compilers, file, standards) = match self {
                    Toolchain::C { .. } => {
                        ("a C compiler", ["gcc", "cc", "clang"], "main.c", &["gnu11", "gnu2x"][..])
                    }
                    _ => {
                        let standards = &["gnu++17", "gnu++20", "gnu++14"][..];
                        ("a C++ compiler", ["g++", "c++", "clang++"], "main.cpp", standards)
                    }
                };
                copy(file, source)?;
                let compiler = Launch::new(find(what, &compilers, "--version")?)
                    .args(if sanitize { &SANITIZERS[..] } else { &["-O2"] })
                    .args(["-DONLINE_JUDGE", "-DBOJ", file, "-o", &binary, "-lm"]);
                let under = |standard| compiler.clone().args([format!("-std={standard}")]);
                // Memory that is never freed is no mistake in a solution.
                (
                    standards.iter().map(under).collect(),
                    native.env("ASAN_OPTIONS", "detect_leaks=0"),
                )
            }
            Toolchain::JavaScript(file) => {
                copy(file, source)?;
                // Without this, Node.js would obey a package.json in any folder above.
                copy("package.json", "{}")?;
                let node = Launch::new(find("Node.js", &["node", "nodejs"], "--version")?);
                (vec![node.clone().args(["--check", file])], node.args([file]))
            }
            Toolchain::Rust => {
                copy("main.rs", source)?;
                let rustc = Launch::new(find("a Rust compiler", &["rustc"], "--version")?).args([
                    "-O",
                    "main.rs",
                    "-o",
                    &binary,
                    "--edition",
                ]);
                let under = |edition| rustc.clone().args([edition]);
                (["2021", "2024"].map(under).to_vec(), native.env("RUST_BACKTRACE", "0"))
            }
        };
        let mut first_message = None;
        for compilation in compilations {
            let run = process::run(&compilation.in_folder(folder), Stdio::null(), BUILD_LIMIT)?;
            match run.ending() {
                Ending::Finished => return Ok(Build::Ready(launch.in_folder(folder))),
                Ending::TimedOut => bail!("the build took more than {} s", BUILD_LIMIT.as_secs()),
                _ => first_message.get_or_insert([run.stdout(), run.stderr()].concat()),
            };
        }
        Ok(Build::Failed(first_message.unwrap_or_default()))
    }
}

/// The first of the programs that is installed and works, and what it printed.
fn first_working<'a>(what: &str, programs: &[&'a str], args: &[&str]) -> Result<(&'a str, Run)> {
    let mut complaint = String::new();
    for &program in programs {
        match process::run(&Launch::new(program).args(args), Stdio::null(), BUILD_LIMIT) {
            Ok(run) if *run.ending() == Ending::Finished => return Ok((program, run)),
            Ok(run) => complaint = format!(" ({program} fails: {})", run.stderr().trim()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(error.into()),
        }
    }
    bail!(
        "this source needs {what}: install one, so that {} is on the PATH{complaint}",
        programs.join(" or ")
    )
}

fn find<'a>(what: &str, programs: &[&'a str], version_flag: &str) -> Result<&'a str> {
    Ok(first_working(what, programs, &[version_flag])?.0)
}

/// The interpreter itself. A version manager's shim can take longer than the solution does.
fn find_python() -> Result<String> {
    let ask = "import sys; sys.stdout.buffer.write(sys.executable.encode())";
    let (name, run) =
        first_working("a Python 3 interpreter", &["python3", "python", "py"], &["-c", ask])?;
    Ok(if Path::new(run.stdout()).is_file() { run.stdout() } else { name }.to_owned())
}

/// Blanks a declaration such as `# coding: cp949`, which is untrue of the copy.
fn without_coding_line(source: &str) -> String {
    let declares = |line: &str| {
        line.trim_start().starts_with('#') && (line.contains("coding:") || line.contains("coding="))
    };
    let lines = source.split_inclusive('\n').enumerate();
    lines.map(|(index, line)| if index < 2 && declares(line) { "\n" } else { line }).collect()
}
