//! Finds the user's compilers and interpreters, each once for a whole class.

use std::{
    cmp::Reverse,
    collections::HashMap,
    env::{self, consts::EXE_SUFFIX},
    fs,
    path::{self, Path, PathBuf},
    process::Stdio,
    sync::{Mutex, PoisonError},
    time::Duration,
};

use omok_grade::{Ending, Run, SourceLanguage};
use omok_process::Launch;

use super::{isolation, process};
use crate::words::{
    tools::{Lack, Tool},
    trouble::Trouble,
};

const PROBE_LIMIT: Duration = Duration::from_secs(180);

/// The interpreter, its environment, its installation, and where `pip install --user` puts things.
const PYTHON_PROBE: &str = "import site, sys; \
    paths = sys.executable, sys.prefix, sys.base_prefix, site.getuserbase(); \
    sys.stdout.buffer.write(chr(10).join(paths).encode())";

/// What may follow a program's name in its file's. `kotlinc` and many shims are batch files.
const SUFFIXES: &[&str] = if cfg!(windows) { &[".exe", ".bat", ".cmd"] } else { &[""] };

/// The exit code of the `python.exe` that Windows comes with, which only points to its Store.
const STORE_PLACEHOLDER: &str = "exit code 9009";

/// A variable that names a folder, or none for an absolute path, and a pattern for folders below it.
type Place = (Option<&'static str>, &'static str);

const HOME: Option<&str> = Some(if cfg!(windows) { "USERPROFILE" } else { "HOME" });

/// Where IDEs and installers put a JDK without adding it to the PATH.
const JDKS: &[Place] = &[
    // IntelliJ IDEA, Eclipse and VS Code, on any system.
    (HOME, ".jdks/*/bin"),
    (HOME, ".p2/pool/plugins/org.eclipse.justj.*/jre/bin"),
    (HOME, ".vscode/extensions/redhat.java-*/jre/*/bin"),
    // Windows: Java/jdk-21, Eclipse Adoptium/jdk-21, Zulu/zulu-21, JetBrains/IntelliJ IDEA/jbr...
    (Some("ProgramFiles"), "*/*jdk*/bin"),
    (Some("ProgramFiles"), "Zulu/*/bin"),
    (Some("ProgramFiles"), "*/*/jbr/bin"),
    (Some("LOCALAPPDATA"), "Programs/*/*jdk*/bin"),
    (Some("LOCALAPPDATA"), "Programs/*/jbr/bin"),
    // macOS, where the system's own `javac` finds the JDKs that have an installer.
    (HOME, "Library/Java/JavaVirtualMachines/*/Contents/Home/bin"),
    (None, "/Applications/*.app/Contents/jbr/Contents/Home/bin"),
];

/// Windows' installers leave Python off the PATH unless they are asked.
const PYTHONS: &[Place] =
    &[(Some("LOCALAPPDATA"), "Programs/Python/Python3*"), (Some("USERPROFILE"), "*conda3")];

impl Tool {
    /// Arguments with which it exits at once if it works, and says where it really is.
    fn probe(self) -> &'static [&'static str] {
        match self {
            Tool::Python => &["-c", PYTHON_PROBE],
            Tool::Javac => &["-J-XshowSettings:properties", "-J-version"],
            Tool::Java => &["-XshowSettings:properties", "-version"],
            Tool::Kotlin => &["-version"],
            Tool::C | Tool::Cpp => &["--version"],
            Tool::Node => &["-p", "process.execPath"],
            Tool::Rust => &["--print", "sysroot"],
        }
    }

    /// The program behind a version manager's shim, which is slow, and needs the user's own files.
    fn itself(self, probe: &Run) -> Option<PathBuf> {
        let said = Path::new(probe.stdout().lines().next().unwrap_or_default());
        let inside = |home: &Path| home.join("bin").join(self.names()[0].to_owned() + EXE_SUFFIX);
        let java_home =
            probe.stderr().lines().find_map(|line| line.trim().strip_prefix("java.home = "));
        let places = match self {
            Tool::Python | Tool::Node => vec![said.into()],
            Tool::Rust => vec![inside(said)],
            // Java 8's home is a folder in its JDK.
            Tool::Javac | Tool::Java => {
                Path::new(java_home?).ancestors().take(2).map(inside).collect()
            }
            Tool::Kotlin | Tool::C | Tool::Cpp => Vec::new(),
        };
        places.into_iter().find(|path| path.is_absolute() && path.is_file())
    }

    /// Those that a source in this language may use.
    const fn all_for(language: SourceLanguage) -> &'static [Tool] {
        match language {
            SourceLanguage::Python => &[Tool::Python],
            SourceLanguage::Java => &[Tool::Javac, Tool::Java],
            SourceLanguage::Kotlin => &[Tool::Kotlin, Tool::Javac, Tool::Java],
            SourceLanguage::C => &[Tool::C],
            SourceLanguage::Cpp => &[Tool::Cpp],
            SourceLanguage::JavaScript => &[Tool::Node],
            SourceLanguage::Rust => &[Tool::Rust],
        }
    }

    /// The folders to try if the PATH has none that works.
    fn other_folders(self) -> Vec<PathBuf> {
        match self {
            Tool::Python => PYTHONS.iter().flat_map(folders).rev().collect(),
            Tool::Javac | Tool::Java => {
                let mut found = Vec::from_iter(JDKS.iter().flat_map(folders));
                found.sort_by_cached_key(|folder| Reverse(java_version(folder)));
                // People often type the quotes into the variable.
                let home = env::var("JAVA_HOME").ok().filter(|home| !home.is_empty());
                let home = home.map(|home| Path::new(home.trim_matches('"')).join("bin"));
                home.into_iter().chain(found).collect()
            }
            Tool::Kotlin | Tool::C | Tool::Cpp | Tool::Node | Tool::Rust => Vec::new(),
        }
    }
}

/// A tool that works.
#[derive(Clone)]
struct Found {
    launch: Launch,
    /// The files and folders that it needs.
    installation: Vec<PathBuf>,
}

#[derive(Default)]
pub struct Tools(Mutex<HashMap<Tool, Result<Found, Lack>>>);

impl Tools {
    pub fn find(&self, tool: Tool) -> Result<Launch, Trouble> {
        self.found(tool).map(|found| found.launch).map_err(|lack| Trouble::Missing(tool, lack))
    }

    /// The files and folders of a language's tools.
    pub fn installations(&self, language: SourceLanguage) -> Vec<PathBuf> {
        let found = Tool::all_for(language).iter().flat_map(|&tool| self.found(tool));
        found.flat_map(|found| found.installation).collect()
    }

    fn found(&self, tool: Tool) -> Result<Found, Lack> {
        let all = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = all().get(&tool).cloned();
        let found = known.unwrap_or_else(|| self.search(tool));
        all().insert(tool, found.clone());
        found
    }

    fn bin(&self, tool: Tool) -> Option<PathBuf> {
        Some(Path::new(self.found(tool).ok()?.launch.program()).parent()?.into())
    }

    fn launch(&self, tool: Tool, program: &Path) -> Launch {
        // `kotlinc` is a script, which has to be told where Java is.
        let bin = (tool == Tool::Kotlin).then(|| self.bin(Tool::Java)).flatten();
        match bin.as_deref().filter(|bin| java_version(bin).is_some()).and_then(Path::parent) {
            Some(home) => Launch::new(program).env("JAVA_HOME", home),
            None => Launch::new(program),
        }
    }

    fn described(&self, tool: Tool, program: PathBuf, probe: &Run) -> Found {
        let program = tool.itself(probe).unwrap_or(program);
        let (mut launch, mut installation) =
            (self.launch(tool, &program), isolation::installation_of(&program));
        if let (Tool::Python, [_, own, base, user]) =
            (tool, &Vec::from_iter(probe.stdout().lines())[..])
        {
            installation
                .extend([own, base].iter().flat_map(|root| isolation::installation(root.as_ref())));
            installation.push(Path::new(user).join("lib"));
            launch = launch.env("PYTHONUSERBASE", user);
        }
        Found { launch, installation }
    }

    fn search(&self, tool: Tool) -> Result<Found, Lack> {
        // An older Java that comes first on the PATH could not run what this compiler makes.
        let beside = (tool == Tool::Java).then(|| self.bin(Tool::Javac)).flatten();
        let usual = Vec::from_iter(beside.into_iter().chain(isolation::search_path()));
        let others = std::iter::once_with(|| programs(tool, &tool.other_folders())).flatten();
        let mut lack = Lack::Nothing;
        for program in programs(tool, &usual).into_iter().chain(others) {
            let launch = self.launch(tool, &program).args(tool.probe());
            let name = program.file_name().unwrap_or_default().display();
            lack = match process::run(&launch, Stdio::null(), PROBE_LIMIT) {
                Ok(run) if *run.ending() == Ending::Finished => {
                    return Ok(self.described(tool, program, &run));
                }
                Ok(run) if *run.ending() == Ending::Crashed(STORE_PLACEHOLDER.into()) => {
                    Lack::StorePlaceholder
                }
                Ok(run) => Lack::Broken(format!("{name}: {}", run.stderr().trim())),
                Err(Trouble::Run(_, error)) => Lack::Broken(format!("{name}: {error}")),
                Err(_) => lack,
            };
        }
        Err(lack)
    }
}

/// Every file of one of the tool's names in these folders, as a broken one may hide a good one.
fn programs(tool: Tool, folders: &[PathBuf]) -> Vec<PathBuf> {
    let places = tool.names().iter().flat_map(|name| folders.iter().map(move |at| (at, name)));
    let files = places.flat_map(|(folder, name)| {
        SUFFIXES.iter().map(move |suffix| folder.join(format!("{name}{suffix}")))
    });
    // The Store's programs are links that only starting them can follow.
    let files = files.filter(|file| file.symlink_metadata().is_ok_and(|file| !file.is_dir()));
    files.flat_map(path::absolute).collect()
}

fn folders(&(variable, pattern): &Place) -> Vec<PathBuf> {
    let base = match variable.map(env::var) {
        Some(Ok(base)) => glob::Pattern::escape(&base) + "/",
        Some(Err(_)) => return Vec::new(),
        None => String::new(),
    };
    let options = glob::MatchOptions { case_sensitive: false, ..Default::default() };
    glob::glob_with(&(base + pattern), options).into_iter().flatten().flatten().collect()
}

/// The major version of the JDK that has this `bin` folder. Java 8 calls itself 1.
fn java_version(bin: &Path) -> Option<u32> {
    let release = fs::read_to_string(bin.parent()?.join("release")).ok()?;
    let version = release.lines().find_map(|line| line.strip_prefix("JAVA_VERSION=\""))?;
    version.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}
