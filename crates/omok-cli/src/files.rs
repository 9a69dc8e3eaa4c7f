//! Opening inputs, and writing outputs whole or not at all.

use std::{
    fs::File,
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};

pub use crate::replace::write_whole;

/// A file named on the command line, or standard input.
#[derive(Debug)]
pub struct Input {
    /// As typed; `-` for standard input.
    pub name: String,
    pub file: File,
}

impl Input {
    /// The paths to read: standard input if none was given.
    pub fn paths(given: &[PathBuf]) -> Vec<&Path> {
        if given.is_empty() {
            vec![Path::new("-")]
        } else {
            given.iter().map(PathBuf::as_path).collect()
        }
    }

    pub fn open(path: &Path) -> Result<Input> {
        let name = path.display().to_string();
        let file = if name == "-" { standard_input() } else { File::open(path) }
            .with_context(|| format!("cannot open {}", label(&name)))?;
        if file.metadata().is_ok_and(|metadata| metadata.is_dir()) {
            bail!("{name} is a folder; name the files in it");
        }
        Ok(Input { name, file })
    }

    /// The name to use in messages.
    pub fn label(&self) -> &str {
        label(&self.name)
    }

    pub fn is_terminal(&self) -> bool {
        self.file.is_terminal()
    }
}

/// A file's name in messages.
pub fn label(name: &str) -> &str {
    if name == "-" { "standard input" } else { name }
}

/// Standard input as a file, so that a redirected one can be split across threads like any other.
fn standard_input() -> io::Result<File> {
    #[cfg(unix)]
    let owned = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let owned = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    owned.map(File::from)
}
