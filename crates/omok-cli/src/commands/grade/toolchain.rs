//! Builds a source with the user's own tools.

use std::{env::consts::EXE_SUFFIX, fs, io, path::Path, process::Stdio, time::Duration};

use omok_grade::{Ending, Feedback, Run, Source, SourceLanguage};
use omok_process::Launch;

use super::{desk::Fixture, process, tools::Tools, warm};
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

const JAVAC_OPTIONS: [&str; 6] = ["-encoding", "UTF-8", "-cp", "classes", "-d", "classes"];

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
    /// The files that its folder must hold.
    pub fixtures: Vec<Fixture>,
    /// A [`warm::Server`] for it.
    pub server: Option<Launch>,
    /// How much longer the server's first run may take, in multiples of the time to start it.
    pub first_run: u32,
    pub compiler_output: String,
    /// The name of its source in the folder of its build, and the command that compiled that.
    pub source_file: String,
    pub compilation: Option<Launch>,
}

impl Program {
    pub fn new(launch: Launch) -> Program {
        let compiler_output = String::new();
        Program {
            launch,
            has_own_folder: true,
            fixtures: Vec::new(),
            server: None,
            first_run: 0,
            compiler_output,
            source_file: String::new(),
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
    pub path: &'a Path,
    pub folder: &'a Path,
    pub aim: Aim<'a>,
    pub sanitize: bool,
    pub sandbox: bool,
    pub memory_limit: u64,
    pub tools: &'a Tools,
}

impl Builder<'_> {
    pub fn build(self) -> Result<Build, Trouble> {
        fs::create_dir(self.folder)?;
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
        program.source_file = self.file();
        self.write(&program.source_file, self.source.text())?;
        for (name, text) in &program.fixtures {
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

    /// What the copy of the source is called. Its extension tells Node.js the kind of module.
    fn file(self) -> String {
        let own = self.path.extension().unwrap_or_default().to_ascii_lowercase();
        let extension = match self.source.language() {
            SourceLanguage::Java | SourceLanguage::Kotlin => return self.source.java_names().file,
            SourceLanguage::Python => "py",
            SourceLanguage::C => "c",
            SourceLanguage::Cpp => "cpp",
            SourceLanguage::JavaScript => {
                ["mjs", "cjs"].into_iter().find(|&e| own == e).unwrap_or("js")
            }
            SourceLanguage::Rust => "rs",
        };
        format!("main.{extension}")
    }

    /// Compiles what no edit of a C or C++ source changes, since the library's headers take most of the
    /// time of a build. Returns whether there is such a thing.
    pub fn precompile(self) -> Result<bool, Trouble> {
        let (tool, standard, header) = match self.source.language() {
            SourceLanguage::C => (Tool::C, C_STANDARDS[0], "c-header"),
            SourceLanguage::Cpp => (Tool::Cpp, CPP_STANDARDS[0], "c++-header"),
            _ => return Ok(false),
        };
        fs::create_dir(self.folder)?;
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
        self.write("Compiler.java", warm::JAVAC)?;
        let java = self.tools.find(Tool::Java)?.args(JVM).args(["Compiler.java"]);
        let java = java.args(JAVAC_OPTIONS).args([self.file()]);
        Ok(java.in_folder(self.folder).sandboxed(self.sandbox).memory_limit(BUILD_MEMORY))
    }

    pub fn compile(self, compiler: Launch) -> Result<Run, Trouble> {
        let compiler = compiler.in_folder(self.folder).sandboxed(self.sandbox);
        let run = process::run(compiler.memory_limit(BUILD_MEMORY), Stdio::null(), BUILD_LIMIT)?;
        match run.ending() {
            Ending::TimedOut => Err(Trouble::SlowBuild(BUILD_LIMIT.as_secs())),
            _ => Ok(run),
        }
    }

    fn write(self, name: &str, text: &str) -> io::Result<()> {
        fs::write(self.folder.join(name), text)
    }

    fn python(self) -> Result<(Vec<Launch>, Program), Trouble> {
        // A fixed hash seed keeps the order of sets, and so the report, the same.
        let python =
            self.tools.find(Tool::Python)?.env("PYTHONUTF8", "1").env("PYTHONHASHSEED", "0");
        let limit = Feedback::OUTPUT_LIMIT.to_string();
        let program = Program {
            fixtures: vec![(self.file(), self.source.text().into())],
            server: cfg!(unix).then(|| python.clone().args(["-c", warm::PYTHON, &limit])),
            ..Program::new(python.clone().args(["main.py"]))
        };
        Ok((vec![python.args(["-m", "py_compile", "main.py"])], program))
    }

    fn java(self) -> Result<(Vec<Launch>, Program), Trouble> {
        let names = self.source.java_names();
        let javac = self.javac()?.args([&names.file]);
        Ok((vec![javac], self.on_jvm(&self.folder.join("classes"), &names.main_class)?))
    }

    fn kotlin(self) -> Result<(Vec<Launch>, Program), Trouble> {
        let kotlinc =
            self.tools.find(Tool::Kotlin)?.args(["main.kt", "-include-runtime", "-d", "main.jar"]);
        let kotlinc = kotlinc.args(["-J-XX:TieredStopAtLevel=1", "-J-Dfile.encoding=UTF-8"]);
        let main_class = self.source.java_names().main_class;
        let mut program = self.on_jvm(&self.folder.join("main.jar"), &main_class)?;
        // Kotlin needs no Java compiler, but the server does.
        program.server.take_if(|_| {
            let built = self.javac().and_then(|javac| self.compile(javac));
            !built.is_ok_and(|run| *run.ending() == Ending::Finished)
        });
        Ok((vec![kotlinc], program))
    }

    /// The command that compiles the server, to which a solution can be added.
    fn javac(self) -> Result<Launch, Trouble> {
        fs::create_dir_all(self.folder.join("classes"))?;
        fs::create_dir(self.folder.join("warm"))?;
        self.write("warm/Server.java", warm::JAVA)?;
        let javac = self.tools.find(Tool::Javac)?.args(JVM.map(|option| format!("-J{option}")));
        Ok(javac.args(JAVAC_OPTIONS).args(["warm/Server.java"]))
    }

    fn on_jvm(self, class_path: &Path, main_class: &str) -> Result<Program, Trouble> {
        // With a heap below the limit, garbage is collected before it counts against the solution.
        let heap = format!("-Xmx{}k", (self.memory_limit >> 10) * 3 / 4);
        let java = self.tools.find(Tool::Java)?.args(JVM).args(JUDGE_PROPERTIES);
        let java = java.args(["-Xss64m", &heap, "-cp"]);
        let server = java.clone().args([self.folder.join("classes")]);
        let server = server.args(["omokwarm.Server", &Feedback::OUTPUT_LIMIT.to_string()]);
        // These reach the process's own streams, or outlast a class loader.
        let is_unfit = ["FileDescriptor", "/dev/", "Runtime.getRuntime", "setProperty"]
            .iter()
            .any(|name| self.source.text().contains(name));
        Ok(Program {
            first_run: 4,
            server: (!is_unfit).then(|| server.args([class_path]).args([main_class])),
            ..Program::new(java.args([class_path]).args([main_class]))
        })
    }

    /// Returns the file's name, which has the solution's own extension.
    fn write_stack(self) -> io::Result<String> {
        let name = self.file().replace("main", "stack");
        self.write(&name, include_str!("stack.c")).map(|()| name)
    }

    fn c_compiler(self, tool: Tool) -> Result<Launch, Trouble> {
        let options = match self.aim {
            _ if self.sanitize || self.aim == Aim::Inspection => &SANITIZERS[..],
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
        let (file, binary) = (self.file(), format!("main{EXE_SUFFIX}"));
        let compiler = self.c_compiler(tool)?.args([&file]);
        let compiler = if let Aim::Edits(Some(ready)) = self.aim {
            compiler.args([ready.join("stack.o"), "-include".into(), ready.join("library.h")])
        } else {
            compiler.args([self.write_stack()?])
        };
        let compiler =
            compiler.args(["-o", &binary, "-lm"]).args(WRAPS_MAIN.then_some("-Wl,--wrap=main"));
        let under = |standard| compiler.clone().args([format!("-std={standard}")]);
        // Memory that is never freed is no mistake in a solution, and a failed assertion has a line.
        let launch = Launch::new(self.folder.join(binary));
        let launch = launch.env("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1");
        Ok((standards.iter().map(under).collect(), Program::new(launch)))
    }

    fn javascript(self) -> Result<(Vec<Launch>, Program), Trouble> {
        let file = &*self.file();
        let node = self.tools.find(Tool::Node)?;
        let mut fresh = node.clone();
        if cfg!(windows) {
            self.write("devices.cjs", include_str!("devices.cjs"))?;
            fresh = fresh.args(["--require"]).args([self.folder.join("devices.cjs")]);
        }
        self.write("server.cjs", warm::NODE)?;
        let server = node.clone().args([self.folder.join("server.cjs")]);
        let program = Program {
            // Without a package.json, Node.js would obey one in any folder above.
            fixtures: vec![
                (file.into(), self.source.text().into()),
                ("package.json".into(), "{}".into()),
            ],
            first_run: 1,
            server: (file != "main.mjs")
                .then(|| server.args([&Feedback::OUTPUT_LIMIT.to_string(), file])),
            ..Program::new(fresh.args([file]))
        };
        Ok((vec![node.args(["--check", file])], program))
    }

    fn rust(self) -> Result<(Vec<Launch>, Program), Trouble> {
        let binary = format!("main{EXE_SUFFIX}");
        let quick = ["-Cdebug-assertions=off", "-Cstrip=debuginfo"];
        let options = if self.aim == Aim::Verdict { &["-O"][..] } else { &quick };
        let rustc = self.tools.find(Tool::Rust)?.args(options);
        let rustc = rustc.args(["main.rs", "-o", &binary, "--edition"]);
        let launch = Launch::new(self.folder.join(binary)).env("RUST_BACKTRACE", "0");
        Ok((
            ["2021", "2024"].map(|edition| rustc.clone().args([edition])).to_vec(),
            Program::new(launch),
        ))
    }
}

/// Refuses unless bubblewrap is there and can make a sandbox.
pub fn check_sandbox() -> Result<(), Trouble> {
    match process::run(
        Launch::new("/bin/sh").args(["-c", ":"]).sandboxed(true),
        Stdio::null(),
        BUILD_LIMIT,
    ) {
        Ok(run) if *run.ending() == Ending::Finished => Ok(()),
        Ok(run) => Err(Trouble::NoSandbox(Some(run.stderr().trim().into()))),
        Err(_) => Err(Trouble::NoSandbox(None)),
    }
}
