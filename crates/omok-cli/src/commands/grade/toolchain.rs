//! Builds a source with the user's own tools.

use std::{env::consts::EXE_SUFFIX, fs, io, path::Path, process::Stdio, time::Duration};

use omok_grade::{Ending, Feedback, Run, Source, SourceLanguage};
use omok_process::Launch;

use super::{desk::Fixture, java, process, tools::Tools, warm};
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
    pub compiler_output: String,
}

impl Program {
    pub fn new(launch: Launch) -> Program {
        let compiler_output = String::new();
        Program {
            launch,
            has_own_folder: true,
            fixtures: Vec::new(),
            server: None,
            compiler_output,
        }
    }
}

pub enum Build {
    Ready(Box<Program>),
    /// With the compiler's message.
    Failed(String),
}

/// A source, and where and how to build it.
#[derive(Clone, Copy)]
pub struct Builder<'a> {
    pub source: &'a Source,
    pub path: &'a Path,
    pub folder: &'a Path,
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
            SourceLanguage::C => self.c(Tool::C, "main.c", &["gnu11", "gnu2x"])?,
            SourceLanguage::Cpp => {
                self.c(Tool::Cpp, "main.cpp", &["gnu++17", "gnu++20", "gnu++14"])?
            }
            SourceLanguage::JavaScript => self.javascript()?,
            SourceLanguage::Rust => self.rust()?,
        };
        for (name, text) in &program.fixtures {
            self.write(name, text)?;
        }
        let mut first_message = None;
        for compilation in compilations {
            let run = self.compile(compilation)?;
            let folder = self.folder.join("").display().to_string();
            let message = [run.stdout(), run.stderr()].concat().replace(&folder, "");
            if *run.ending() == Ending::Finished {
                program.compiler_output = message;
                return Ok(Build::Ready(Box::new(program)));
            }
            first_message.get_or_insert(message);
        }
        Ok(Build::Failed(first_message.unwrap_or_default()))
    }

    fn compile(self, compiler: Launch) -> Result<Run, Trouble> {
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
            fixtures: vec![("main.py", self.source.text().into())],
            server: cfg!(unix).then(|| python.clone().args(["-c", warm::PYTHON, &limit])),
            ..Program::new(python.clone().args(["main.py"]))
        };
        Ok((vec![python.args(["-m", "py_compile", "main.py"])], program))
    }

    fn java(self) -> Result<(Vec<Launch>, Program), Trouble> {
        let names = java::names(self.source.text());
        self.write(&names.file, self.source.text())?;
        let javac = self.javac()?.args([&names.file]);
        Ok((vec![javac], self.on_jvm(&self.folder.join("classes"), &names.main_class)?))
    }

    fn kotlin(self) -> Result<(Vec<Launch>, Program), Trouble> {
        self.write("main.kt", self.source.text())?;
        let kotlinc =
            self.tools.find(Tool::Kotlin)?.args(["main.kt", "-include-runtime", "-d", "main.jar"]);
        let kotlinc = kotlinc.args(["-J-XX:TieredStopAtLevel=1", "-J-Dfile.encoding=UTF-8"]);
        let main_class = java::kotlin_main_class(self.source.text());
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
        Ok(javac.args([
            "-encoding",
            "UTF-8",
            "-cp",
            "classes",
            "-d",
            "classes",
            "warm/Server.java",
        ]))
    }

    fn on_jvm(self, class_path: &Path, main_class: &str) -> Result<Program, Trouble> {
        // With a heap below the limit, garbage is collected before it counts against the solution.
        let heap = format!("-Xmx{}k", (self.memory_limit >> 10) * 3 / 4);
        let java = self.tools.find(Tool::Java)?.args(JVM).args(["-Xss64m", &heap, "-cp"]);
        let server = java.clone().args([self.folder.join("classes")]);
        let server = server.args(["omokwarm.Server", &Feedback::OUTPUT_LIMIT.to_string()]);
        // These reach the process's own streams, or outlast a class loader.
        let is_unfit = ["FileDescriptor", "/dev/", "Runtime.getRuntime", "setProperty"]
            .iter()
            .any(|name| self.source.text().contains(name));
        Ok(Program {
            server: (!is_unfit).then(|| server.args([class_path]).args([main_class])),
            ..Program::new(java.args([class_path]).args([main_class]))
        })
    }

    fn c(
        self,
        compiler: Tool,
        file: &str,
        standards: &[&str],
    ) -> Result<(Vec<Launch>, Program), Trouble> {
        self.write(file, self.source.text())?;
        let binary = format!("main{EXE_SUFFIX}");
        // The warnings are picked out by their English form.
        let compiler = self.tools.find(compiler)?.env("LC_ALL", "C");
        let compiler = compiler.args(if self.sanitize { &SANITIZERS[..] } else { &["-O2"] });
        let compiler =
            compiler.args(["-Wall", "-DONLINE_JUDGE", "-DBOJ", file, "-o", &binary, "-lm"]);
        let under = |standard| compiler.clone().args([format!("-std={standard}")]);
        // Memory that is never freed is no mistake in a solution, and a failed assertion has a line.
        let launch = Launch::new(self.folder.join(binary));
        let launch = launch.env("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1");
        Ok((standards.iter().map(under).collect(), Program::new(launch)))
    }

    fn javascript(self) -> Result<(Vec<Launch>, Program), Trouble> {
        // The extension tells Node.js the kind of module.
        let is = |extension| {
            self.path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
        };
        let file = if is("mjs") {
            "main.mjs"
        } else if is("cjs") {
            "main.cjs"
        } else {
            "main.js"
        };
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
            fixtures: vec![(file, self.source.text().into()), ("package.json", "{}".into())],
            server: (!is("mjs")).then(|| server.args([&Feedback::OUTPUT_LIMIT.to_string(), file])),
            ..Program::new(fresh.args([file]))
        };
        Ok((vec![node.args(["--check", file])], program))
    }

    fn rust(self) -> Result<(Vec<Launch>, Program), Trouble> {
        self.write("main.rs", self.source.text())?;
        let binary = format!("main{EXE_SUFFIX}");
        let rustc =
            self.tools.find(Tool::Rust)?.args(["-O", "main.rs", "-o", &binary, "--edition"]);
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
