//! What a build or a run gets to see of this computer.

use std::{
    env,
    path::{Path, PathBuf},
    sync::LazyLock,
};

use omok_process::Launch;

use crate::words::trouble::Trouble;

/// The variables by which toolchains find their own parts, on Linux, macOS and Windows.
const VARIABLES: &str = "LD_LIBRARY_PATH LIBRARY_PATH CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH \
    DEVELOPER_DIR SDKROOT SystemRoot SystemDrive ComSpec PATHEXT ProgramFiles ProgramFiles(x86) \
    ProgramData INCLUDE LIB";

/// The parts of an installation. Its whole folder would not do, as that may be `~` or `~/.local`.
const INSTALLED: &str =
    "bin lib lib32 lib64 libexec include conf jre *-linux-* pyvenv.cfg build.txt";

/// What the system's toolchains keep outside their installations.
const SETTINGS: &str = "usr/share nix/store gnu/store home/linuxbrew/.linuxbrew/Cellar \
    etc/ld.so.* etc/localtime etc/java* etc/python3* etc/clang* etc/crypto-policies \
    etc/ssl/openssl.cnf* etc/pki/tls/openssl.*";

static SYSTEM: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
    let installed = ["/", "/usr", "/usr/local"].iter().flat_map(|root| installation(root.as_ref()));
    installed.chain(below("/".as_ref(), SETTINGS)).collect()
});

fn below(folder: &Path, patterns: &str) -> Vec<PathBuf> {
    let folder = glob::Pattern::escape(&folder.join("").to_string_lossy());
    let found = patterns.split_whitespace().flat_map(|name| glob::glob(&format!("{folder}{name}")));
    found.flatten().flatten().flat_map(|path| path.canonicalize()).collect()
}

/// The programs and libraries that are installed in this folder.
pub fn installation(root: &Path) -> Vec<PathBuf> {
    below(root, INSTALLED)
}

/// A program, and what was installed with it.
pub fn installation_of(program: &Path) -> Vec<PathBuf> {
    let program = program.canonicalize().unwrap_or_else(|_| program.into());
    let root = program.parent().filter(|folder| folder.ends_with("bin")).and_then(Path::parent);
    [root.map(installation).unwrap_or_default(), vec![program]].concat()
}

#[derive(Clone, Debug)]
pub struct Isolation {
    /// Besides the system's own files. `None` if anything is.
    readable: Option<Vec<PathBuf>>,
}

impl Isolation {
    /// It still keeps the user's variables away.
    pub const UNCONFINED: Isolation = Isolation { readable: None };

    /// Fails where the system cannot confine a program.
    pub fn confined() -> Result<Isolation, Trouble> {
        let isolation = Isolation { readable: Some(Vec::new()) };
        isolation.confine(Launch::new(""), None).map(|_| isolation)
    }

    pub const fn is_confined(&self) -> bool {
        self.readable.is_some()
    }

    #[must_use]
    pub fn reading(mut self, paths: impl IntoIterator<Item: Into<PathBuf>>) -> Isolation {
        if let Some(readable) = &mut self.readable {
            readable.extend(paths.into_iter().map(Into::into));
        }
        self
    }

    /// Has a toolchain or a solution run in `home`, which lies in the one folder that it may write.
    pub fn apply(&self, launch: Launch, home: &Path, writable: &Path) -> Result<Launch, Trouble> {
        let mut launch = self.with_clean_env(launch).current_dir(home);
        for name in ["HOME", "USERPROFILE", "TMPDIR", "TMP", "TEMP"] {
            launch = launch.env(name, home);
        }
        self.confine(launch, Some(writable))
    }

    pub fn with_clean_env(&self, launch: Launch) -> Launch {
        let mut launch = launch.env_clear().env("LANG", "C.UTF-8");
        for name in VARIABLES.split_whitespace() {
            launch =
                env::var_os(name).into_iter().fold(launch, |launch, value| launch.env(name, value));
        }
        // A compiler takes the first linker that it sees, even one that it may not start.
        let is_usable = |folder: &PathBuf| {
            let Some(readable) = &self.readable else { return true };
            let folder = folder.canonicalize().unwrap_or_default();
            SYSTEM.iter().chain(readable).any(|path| folder.starts_with(path))
        };
        let folders = env::join_paths(search_path().into_iter().filter(is_usable));
        launch.env("PATH", folders.unwrap_or_default())
    }

    /// Leaves its folder and its variables as they are.
    pub fn confine(&self, launch: Launch, writable: Option<&Path>) -> Result<Launch, Trouble> {
        let Some(readable) = &self.readable else { return Ok(launch) };
        let writable = Vec::from_iter(writable.map(PathBuf::from));
        launch.confined([&SYSTEM[..], readable].concat(), writable).map_err(Trouble::NoSandbox)
    }
}

pub fn search_path() -> Vec<PathBuf> {
    env::split_paths(&env::var_os("PATH").unwrap_or_else(|| "/bin:/usr/bin".into())).collect()
}
