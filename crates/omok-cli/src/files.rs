//! Opening inputs, and writing outputs whole or not at all.

use std::{
    fs::{self, File},
    io::{self, BufWriter, IsTerminal, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};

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

/// Writes a temporary file beside `path`, and renames it only if `write` succeeds.
pub fn write_whole<T>(
    path: &Path,
    write: impl FnOnce(&mut (dyn Write + Send)) -> Result<T>,
) -> Result<T> {
    let failed = || format!("cannot write {}", path.display());
    let finish = |file: &File| -> Result<T> {
        let mut out = BufWriter::new(file);
        let value = write(&mut out)?;
        out.flush().with_context(failed)?;
        Ok(value)
    };
    let existing = fs::metadata(path).ok();
    // A rename would replace a device or a named pipe with a plain file.
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return finish(&File::options().write(true).open(path).with_context(failed)?);
    }
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder =
        target.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let temporary = tempfile::Builder::new()
        .prefix(".omok-")
        .make_in(folder, |name| File::create_new(name))
        .map_err(|error| io::Error::from(error.kind()))
        .with_context(failed)?;
    if let Some(metadata) = existing {
        temporary.as_file().set_permissions(metadata.permissions()).with_context(failed)?;
    }
    let value = finish(temporary.as_file())?;
    temporary.persist(&target).map_err(|error| error.error).with_context(failed)?;
    Ok(value)
}
