//! Opening inputs, and writing outputs whole or not at all.

use std::{
    fs::File,
    io::{self, Cursor, ErrorKind, IsTerminal},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use omok_formats::{boards::Stones, input, records::Options};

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
        let file = if name == "-" { standard_input() } else { File::open(path) };
        // Windows does not open a folder at all.
        let metadata = file.as_ref().map_or_else(|_| path.metadata(), File::metadata);
        if metadata.is_ok_and(|metadata| metadata.is_dir()) {
            bail!("{name} is a folder; name the files in it");
        }
        let file = file
            .map_err(|error| in_plain_words(path, error))
            .with_context(|| format!("cannot open {}", label(&name)))?;
        Ok(Input { name, file })
    }

    pub fn is_terminal(&self) -> bool {
        self.file.is_terminal()
    }
}

/// The argument itself, if it names no file and holds a position. `a1.txt` is a missing file.
pub fn typed<'a>(argument: &'a Path, options: Options, stones: &Stones) -> Option<&'a str> {
    let text = argument.to_str().filter(|text| *text != "-" && !argument.exists())?;
    let extension = argument.extension().and_then(|extension| extension.to_str());
    let has_extension =
        extension.is_some_and(|end| end.len() > 1 && end.chars().all(|c| c.is_ascii_alphabetic()));
    let reads = || {
        input::open_with_stones(Cursor::new(text.to_owned()), "", options, stones.clone())
            .map_or_else(|error| error.is_about_games() || error.stones().is_some(), |_| true)
    };
    let is_path = (has_extension || text.contains(['/', '\\']))
        && !text.contains(['=', '#', '['])
        && !text.contains("..");
    (text.contains('\n') || !is_path && reads()).then_some(text)
}

/// Windows calls a pattern that matched nothing a syntax error.
pub fn in_plain_words(path: &Path, error: io::Error) -> io::Error {
    let is_missing = matches!(error.kind(), ErrorKind::NotFound | ErrorKind::InvalidFilename);
    if is_missing && path.to_string_lossy().contains(['*', '?']) {
        return io::Error::new(ErrorKind::NotFound, "no file matches it");
    }
    error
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
