//! Builds a source with the user's own tools.

use std::{
    env::{self, consts::EXE_SUFFIX},
    fs, io, iter,
    path::{Path, PathBuf},
    process::Stdio,
    time::Duration,
};

use omok_grade::{Ending, Feedback, Run, Source, SourceLanguage};
use omok_process::Launch;

use super::{
    desk::{self, Fixture},
    isolation::Isolation,
    process,
    tools::Tools,
    warm,
};
use crate::words::{tools::Tool, trouble::Trouble};

const BUILD_LIMIT: Duration = Duration::from_secs(180);
/// A compiler may need far more than a solution, but not all that there is.
const BUILD_MEMORY: u64 = 4 << 30;

/// Options for a JVM that lives for a tenth of a second. On Windows it would not print UTF-8 unasked.
const JVM: [&str; 6] = [
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
];

/// What Baekjoon sets, as it defines the same names for C and C++.
const JUDGE_PROPERTIES: [&str; 2] = ["-DONLINE_JUDGE=1", "-DBOJ=1"];

/// Our own files and a build's results are in a hidden folder, as no file of a submission is.
const CLASSES: &str = ".omok/classes";
const JAVAC_OPTIONS: [&str; 7] =
    ["-encoding", "UTF-8", "-proc:none", "-cp", CLASSES, "-d", CLASSES];

/// Whether the linker can put `stack.c` in front of `main`.
const WRAPS_MAIN: bool = cfg!(target_os = "linux");
const C_STANDARDS: [&str; 2] = ["gnu11", "gnu2x"];
const CPP_STANDARDS: [&str; 3] = ["gnu++17", "gnu++20", "gnu++14"];

const SANITIZERS: [&str; 5] = [
    "-O0",
    "-g",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
];

/// A solution that is ready to run.
pub struct Program {
    pub launch: Launch,
    /// Whether it runs in a folder of its own. A user's command runs in the current one.
    pub has_own_folder: bool,
    pub isolation: Isolation,
    /// A script's files, of which the first is started.
    pub fixtures: Vec<Fixture>,
    /// A [`warm::Server`] for it.
    pub server: Option<Launch>,
    /// How much longer the server's first run may take, in multiples of the time to start it.
    pub first_run: u32,
    pub compiler_output: String,
    /// The command that compiled it.
    pub compilation: Option<Launch>,
}

impl Program {
    pub fn new(launch: Launch) -> Program {
        let compiler_output = String::new();
        Program {
            launch,
            has_own_folder: true,
            isolation: Isolation::UNCONFINED,
            fixtures: Vec::new(),
            server: None,
            first_run: 0,
            compiler_output,
            compilation: None,
        }
    }
}

pub enum Build {
    Ready(Box<Program>),
    /// With the compiler's message.
    Failed(String),
}

/// What a build is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim<'a> {
    Verdict,
    /// To find undefined behaviour.
    Inspection,
    /// To be built again after each of many edits, and for C and C++ with the folder that holds what
    /// was [precompiled](Builder::precompile).
    Edits(Option<&'a Path>),
}

/// A source, and where and how to build it.
#[derive(Clone, Copy)]
pub struct Builder<'a> {
    pub source: &'a Source,
    pub folder: &'a Path,
    pub aim: Aim<'a>,
    pub sanitize: bool,
    pub isolation: &'a Isolation,
    pub memory_limit: u64,
    pub tools: &'a Tools,
}

impl Builder<'_> {
    pub fn build(self) -> Result<Build, Trouble> {
        fs::create_dir_all(self.folder.join(".omok"))?;
        // The build succeeds with the first of these compilations that does.
        let (compilations, mut program) = match self.source.language() {
            SourceLanguage::Python => self.python()?,
            SourceLanguage::Java => self.java()?,
            SourceLanguage::Kotlin => self.kotlin()?,
            SourceLanguage::C => self.c(Tool::C, &C_STANDARDS)?,
            SourceLanguage::Cpp => self.c(Tool::Cpp, &CPP_STANDARDS)?,
            SourceLanguage::JavaScript => self.javascript()?,
            SourceLanguage::Rust => self.rust()?,
        };
        // The sanitizers read their own process's map of memory.
        let processes = self.has_sanitizers().then_some("/proc");
        program.isolation = self.toolchain().reading([self.folder]).reading(processes);
        for (name, text) in self.fixtures().iter().chain(&program.fixtures) {
            self.write(name, text)?;
        }
        let mut first_message = None;
        for compilation in compilations {
            let run = self.compile(compilation.clone())?;
            let folder = self.folder.join("").display().to_string();
            let message = [run.stdout(), run.stderr()].concat().replace(&folder, "");
            if *run.ending() == Ending::Finished {
                (program.compiler_output, program.compilation) = (message, Some(compilation));
                return Ok(Build::Ready(Box::new(program)));
            }
            first_message.get_or_insert(message);
        }
        Ok(Build::Failed(first_message.unwrap_or_default()))
    }

    /// The one that starts the program, and its parts.
    fn sources(&self) -> impl Iterator<Item = &Source> {
        iter::once(self.source).chain(self.source.parts())
    }

    fn toolchain(self) -> Isolation {
        self.isolation.clone().reading(self.tools.installations(self.source.language()))
    }

    fn has_sanitizers(self) -> bool {
        matches!(self.source.language(), SourceLanguage::C | SourceLanguage::Cpp)
            && (self.sanitize || self.aim == Aim::Inspection)
    }

    fn binary(self) -> PathBuf {
        self.folder.join(".omok").join(format!("main{EXE_SUFFIX}"))
    }

    /// Compiles what no edit of a C or C++ source changes, since the library's headers take most of the
    /// time of a build. Returns whether there is such a thing.
    pub fn precompile(self) -> Result<bool, Trouble> {
        let (tool, standard, header) = match self.source.language() {
            SourceLanguage::C => (Tool::C, C_STANDARDS[0], "c-header"),
            SourceLanguage::Cpp => (Tool::Cpp, CPP_STANDARDS[0], "c++-header"),
            _ => return Ok(false),
        };
        let is_library =
            |line: &&str| line.trim_start().starts_with("#include") && line.contains('<');
        let lines = self.source.text().lines().filter(is_library);
        self.write("library.h", &String::from_iter(lines.map(|line| format!("{line}\n"))))?;
        let compiler = self.c_compiler(tool)?.args([format!("-std={standard}")]);
        let stack = self.write_stack()?;
        let header = compiler.clone().args(["-x", header, "library.h", "-o", "library.h.gch"]);
        Ok(*self.compile(header)?.ending() == Ending::Finished
            && *self.compile(compiler.args(["-c", &stack]))?.ending() == Ending::Finished)
    }

    /// A Java compiler that stays warm. For each request it compiles the source in this folder.
    pub fn warm_javac(self) -> Result<Launch, Trouble> {
        self.write(".omok/Compiler.java", warm::JAVAC)?;
        let java = self.tools.find(Tool::Java)?.args(JVM).args([".omok/Compiler.java"]);
        self.isolated(java.args(JAVAC_OPTIONS).args([argument(self.source.file())]))
    }

    fn isolated(self, compiler: Launch) -> Result<Launch, Trouble> {
        let precompiled = if let Aim::Edits(ready) = self.aim { ready } else { None };
        let isolation = self.toolchain().reading(precompiled);
        isolation.apply(compiler.memory_limit(BUILD_MEMORY), self.folder, self.folder)
    }

    pub fn compile(self, compiler: Launch) -> Result<Run, Trouble> {
        let run = process::run(&self.isolated(compiler)?, Stdio::null(), BUILD_LIMIT)?;
        // A confined linker cannot mark its result as a program.
        #[cfg(unix)]
        if self.binary().is_file() {
            fs::set_permissions(
                self.binary(),
                std::os::unix::fs::PermissionsExt::from_mode(0o700),
            )?;
        }
        match run.ending() {
            Ending::TimedOut => Err(Trouble::SlowBuild(BUILD_LIMIT.as_secs())),
            _ => Ok(run),
        }
    }

    fn write(self, name: &str, text: &str) -> io::Result<()> {
        desk::supply(&self.folder.join(name), text)
    }

    fn fixtures(self) -> Vec<Fixture> {
        self.sources().map(|source| (source.file(), source.text().into())).collect()
    }

    fn python(self) -> Result<(Vec<Launch>, Program), Trouble> {
        let (python, file) = (self.tools.find(Tool::Python)?, self.source.file());
        // With `-I`, no file of the submission's can stand in for the library's.
        let check = ["-I", "-X", "utf8", "-m", "py_compile", &argument(self.source.file())];
        // An IDE lets a script import from any folder above it.
        let above = Path::new(&file).ancestors().skip(1).map(|at| Path::new(desk::OWN).join(at));
        let folders = env::join_paths(above).map_err(io::Error::other)?;
        // A fixed hash seed keeps the order of sets, and so the report, the same.
        let run = python.clone().args(["-B"]).env("PYTHONUTF8", "1").env("PYTHONHASHSEED", "0");
        let (run, mut fixtures) = (run.env("PYTHONPATH", folders), self.fixtures());
        let mut script = format!("{}/{file}", desk::OWN);
        if let Some(start) = self.source.starter() {
            fixtures.push((".start.py".into(), start));
            script = format!("{}/.start.py", desk::OWN);
        }
        let limit = Feedback::OUTPUT_LIMIT.to_string();
        let program = Program {
            fixtures,
            server: cfg!(unix).then(|| run.clone().args(["-c", warm::PYTHON, &limit, &script])),
            ..Program::new(run.args([script]))
        };
        Ok((vec![python.args(check)], program))
    }

    fn java(self) -> Result<(Vec<Launch>, Program), Trouble> {
        let javac = self.javac()?.args(self.sources().map(Source::file).map(argument));
        Ok((vec![javac], self.on_jvm(&self.folder.join(CLASSES))?))
    }

    fn kotlin(self) -> Result<(Vec<Launch>, Program), Trouble> {
        let kotlinc =
            self.tools.find(Tool::Kotlin)?.args(["-include-runtime", "-d", ".omok/main.jar"]);
        let kotlinc = kotlinc.args(["-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData"]);
        let kotlinc = kotlinc.args(["-J-Dfile.encoding=UTF-8", "-J-Djava.io.tmpdir=.omok"]);
        let mut program = self.on_jvm(&self.folder.join(".omok/main.jar"))?;
        // Kotlin needs no Java compiler, but the server does.
        program.server.take_if(|_| {
            let built = self.javac().and_then(|javac| self.compile(javac));
            !built.is_ok_and(|run| *run.ending() == Ending::Finished)
        });
        Ok((self.with_parts_or_without(&kotlinc), program))
    }

    /// A file that nothing names may be a part of the program, or a broken draft.
    fn with_parts_or_without(self, compiler: &Launch) -> Vec<Launch> {
        let units = Vec::from_iter(self.source.units().into_iter().map(argument));
        let alone = compiler.clone().args([argument(self.source.file())]);
        let together = (!units.is_empty()).then(|| alone.clone().args(units));
        together.into_iter().chain([alone]).collect()
    }

    /// The command that compiles the server, to which a solution can be added.
    fn javac(self) -> Result<Launch, Trouble> {
        fs::create_dir_all(self.folder.join(CLASSES))?;
        self.write(".omok/Server.java", warm::JAVA)?;
        let javac = self.tools.find(Tool::Javac)?.args(JVM.map(|option| format!("-J{option}")));
        Ok(javac.args(JAVAC_OPTIONS).args([".omok/Server.java"]))
    }

    fn on_jvm(self, class_path: &Path) -> Result<Program, Trouble> {
        let main_class = &self.source.main_class();
        // With a heap below the limit, garbage is collected before it counts against the solution.
        let heap = format!("-Xmx{}k", (self.memory_limit >> 10) * 3 / 4);
        let java = self.tools.find(Tool::Java)?.args(JVM).args(JUDGE_PROPERTIES);
        let java = java.args(["-Djava.io.tmpdir=.", "-Xss64m", &heap, "-cp"]);
        let server = java.clone().args([self.folder.join(CLASSES)]);
        let server = server.args(["omokwarm.Server", &Feedback::OUTPUT_LIMIT.to_string()]);
        // These reach the process's own streams, or outlast a class loader.
        let is_unfit = ["FileDescriptor", "/dev/", "Runtime.getRuntime", "setProperty"]
            .iter()
            .any(|name| self.sources().any(|source| source.text().contains(name)));
        Ok(Program {
            first_run: 4,
            server: (!is_unfit).then(|| server.args([class_path]).args([main_class])),
            ..Program::new(java.args([class_path]).args([main_class]))
        })
    }

    /// Returns the file's name, which has the solution's own extension.
    fn write_stack(self) -> io::Result<String> {
        let name = format!(".omok/stack.{}", self.source.language().name());
        self.write(&name, include_str!("stack.c")).map(|()| name)
    }

    fn c_compiler(self, tool: Tool) -> Result<Launch, Trouble> {
        let options = match self.aim {
            _ if self.has_sanitizers() => &SANITIZERS[..],
            Aim::Edits(_) if self.source.language() == SourceLanguage::Cpp => &["-O0"],
            _ => &["-O2"],
        };
        // A black stone, unless the question is whether zeros would cure the solution.
        let stack_word = format!("-DOMOK_STACK_WORD={}", u8::from(self.aim != Aim::Inspection));
        // The warnings are picked out by their English form.
        let compiler = self.tools.find(tool)?.env("LC_ALL", "C").args(options);
        let compiler = compiler.args(WRAPS_MAIN.then_some("-DOMOK_WRAPS_MAIN"));
        Ok(compiler.args(["-Wall", "-DONLINE_JUDGE", "-DBOJ", &stack_word]))
    }

    fn c(self, tool: Tool, standards: &[&str]) -> Result<(Vec<Launch>, Program), Trouble> {
        let folders = self.source.parts().iter().map(|part| Path::new(".").join(part.file()));
        let folders = Vec::from_iter(folders.filter_map(|file| file.parent().map(PathBuf::from)));
        let compiler = folders.iter().fold(self.c_compiler(tool)?, |compiler, folder| {
            compiler.args([Path::new("-iquote"), folder, Path::new("-idirafter"), folder])
        });
        let compiler = if let Aim::Edits(Some(ready)) = self.aim {
            compiler.args([ready.join("stack.o"), "-include".into(), ready.join("library.h")])
        } else {
            compiler.args([self.write_stack()?])
        };
        let compiler = compiler.args(["-o".into(), self.binary()]);
        let compiler = compiler.args(WRAPS_MAIN.then_some("-Wl,--wrap=main"));
        let under = |compiler: Launch| {
            standards
                .iter()
                .map(move |name| compiler.clone().args(["-lm", &format!("-std={name}")]))
        };
        // Memory that is never freed is no mistake in a solution, and a failed assertion has a line.
        let launch =
            Launch::new(self.binary()).env("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1");
        let compilations = self.with_parts_or_without(&compiler).into_iter().flat_map(under);
        Ok((compilations.collect(), Program::new(launch)))
    }

    fn javascript(self) -> Result<(Vec<Launch>, Program), Trouble> {
        let script = &*format!("{}/{}", desk::OWN, self.source.file());
        let node = self.tools.find(Tool::Node)?;
        let mut fresh = node.clone();
        if cfg!(windows) {
            self.write(".omok/devices.cjs", include_str!("devices.cjs"))?;
            fresh = fresh.args(["--require"]).args([self.folder.join(".omok/devices.cjs")]);
        }
        self.write(".omok/server.cjs", warm::NODE)?;
        let server = node.clone().args([self.folder.join(".omok/server.cjs")]);
        let mut fixtures = self.fixtures();
        // Without a package.json, Node.js would obey one in any folder above.
        if !fixtures.iter().any(|(name, _)| name == "package.json") {
            fixtures.push(("package.json".into(), "{}".into()));
        }
        let program = Program {
            fixtures,
            first_run: 1,
            server: (!script.ends_with(".mjs"))
                .then(|| server.args([&Feedback::OUTPUT_LIMIT.to_string(), script])),
            ..Program::new(fresh.args([script]))
        };
        Ok((vec![node.args(["--check", &argument(self.source.file())])], program))
    }

    fn rust(self) -> Result<(Vec<Launch>, Program), Trouble> {
        let quick = ["-Cdebug-assertions=off", "-Cstrip=debuginfo"];
        let options = if self.aim == Aim::Verdict { &["-O"][..] } else { &quick };
        let rustc = self.tools.find(Tool::Rust)?.args(options).args(["-o".into(), self.binary()]);
        let rustc = rustc.args([&argument(self.source.file()), "--crate-name=main", "--edition"]);
        let compilations = ["2021", "2024"].map(|edition| rustc.clone().args([edition]));
        Ok((compilations.to_vec(), Program::new(Launch::new(self.binary()))))
    }
}

/// A path that no compiler takes for an option.
fn argument(file: String) -> String {
    if file.starts_with(char::is_alphanumeric) { file } else { format!("./{file}") }
}
