//! Writes a file whole or not at all, and leaves nothing behind if it is interrupted.

use std::{
    ffi::OsStr,
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    process,
    sync::{Mutex, MutexGuard, Once, PoisonError},
};

use anyhow::{Context, Result, bail};
use tempfile::NamedTempFile;

use crate::status::INTERRUPTED;

const PREFIX: &str = ".omok-";
const RANDOM_LETTERS: usize = 6;

/// The latest temporary file, which is gone already unless it is being written.
static PARTIAL: Mutex<Option<PathBuf>> = Mutex::new(None);

/// Whether this is the name of a temporary file. One is left only by a run that was killed outright.
pub fn is_partial(name: &OsStr) -> bool {
    let letters = name.to_str().and_then(|name| name.strip_prefix(PREFIX));
    letters.is_some_and(|letters| {
        letters.len() == RANDOM_LETTERS && letters.bytes().all(|byte| byte.is_ascii_alphanumeric())
    })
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
    match &existing {
        // A rename would replace a device or a named pipe with a plain file.
        Some(metadata) if !metadata.is_file() => {
            return finish(&File::options().write(true).open(path).with_context(failed)?);
        }
        // It would not ask for the file's permission, either.
        Some(metadata) if metadata.permissions().readonly() => {
            bail!("{}: it is read-only", failed())
        }
        Some(_) | None => {}
    }
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder =
        target.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    if folder.try_exists().is_ok_and(|exists| !exists) {
        let missing = format!("there is no folder {}", folder.display());
        return Err(io::Error::new(io::ErrorKind::NotFound, missing)).with_context(failed);
    }
    let temporary = temporary_in(folder).with_context(failed)?;
    if let Some(metadata) = existing {
        temporary.as_file().set_permissions(metadata.permissions()).with_context(failed)?;
    }
    let value = finish(temporary.as_file())?;
    let _not_while_it_is_removed = partial();
    temporary.persist(&target).map_err(|error| error.error).with_context(failed)?;
    Ok(value)
}

fn temporary_in(folder: &Path) -> io::Result<NamedTempFile> {
    static HANDLER: Once = Once::new();
    // This fails where a signal is ignored, as under nohup, and then it should stay so.
    HANDLER.call_once(|| drop(ctrlc::try_set_handler(clean_up_and_exit)));
    let mut partial = partial();
    let temporary = tempfile::Builder::new()
        .prefix(PREFIX)
        .rand_bytes(RANDOM_LETTERS)
        .make_in(folder, |name| File::create_new(name))
        .map_err(|error| io::Error::from(error.kind()))?;
    *partial = Some(temporary.path().to_owned());
    Ok(temporary)
}

fn clean_up_and_exit() {
    let partial = partial();
    if let Some(path) = partial.as_ref() {
        let _ = fs::remove_file(path);
    }
    process::exit(INTERRUPTED);
}

fn partial() -> MutexGuard<'static, Option<PathBuf>> {
    PARTIAL.lock().unwrap_or_else(PoisonError::into_inner)
}
