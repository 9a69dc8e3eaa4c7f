//! Files and folders that are being written. They are removed if the command is interrupted.

use std::{
    fs, io,
    path::{Path, PathBuf},
    process,
    sync::{Mutex, MutexGuard, PoisonError},
};

use crate::status::INTERRUPTED;

static PARTIAL: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Makes one in a folder with `make`, which gets the rules for its name.
pub fn make<T: AsRef<Path>>(
    folder: &Path,
    make: impl FnOnce(&tempfile::Builder<'_, '_>, &Path) -> io::Result<T>,
) -> io::Result<T> {
    omok_process::on_termination(clean_up_and_exit)?;
    if folder.try_exists().is_ok_and(|exists| !exists) {
        return Err(io::Error::new(
            io::ErrorKind::NotFound,
            format!("there is no folder {}", folder.display()),
        ));
    }
    let (mut partial, (prefix, letters)) = (undisturbed(), omok_formats::input::PARTIAL);
    let made = make(tempfile::Builder::new().prefix(prefix).rand_bytes(letters), folder);
    // The library's error names the temporary file, which means nothing to a user.
    let made = made.map_err(|error| io::Error::from(error.kind()))?;
    partial.retain(|path| path.exists());
    partial.push(made.as_ref().to_owned());
    Ok(made)
}

/// An interruption waits for as long as this is held.
pub fn undisturbed() -> MutexGuard<'static, Vec<PathBuf>> {
    PARTIAL.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn clean_up_and_exit() {
    let partial = undisturbed();
    for path in partial.iter() {
        let _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
    }
    process::exit(INTERRUPTED);
}
