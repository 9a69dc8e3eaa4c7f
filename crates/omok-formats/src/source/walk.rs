use std::{
    fs::Metadata,
    io,
    path::{Path, PathBuf},
};

use walkdir::WalkDir;

/// Everything in a folder and below it that is no folder, by the order of the names, with what the
/// system knows of it. Open only ordinary files: a pipe or a device could wait for ever.
pub fn walk(folder: &Path) -> impl Iterator<Item = (PathBuf, io::Result<Metadata>)> + Send + use<> {
    // Within one folder, whole paths sort as their names do, and need not be taken apart.
    let entries = WalkDir::new(folder)
        .follow_links(true)
        .sort_by(|a, b| a.path().as_os_str().cmp(b.path().as_os_str()));
    let (folder, plain) = (folder.to_owned(), |error: walkdir::Error| {
        error.into_io_error().unwrap_or_else(|| io::ErrorKind::Other.into())
    });
    entries.into_iter().filter_map(move |entry| match entry {
        Ok(entry) if entry.file_type().is_dir() => None,
        Ok(entry) => {
            let metadata = entry.metadata().map_err(plain);
            Some((entry.into_path(), metadata))
        }
        // A link back to a folder above holds nothing new.
        Err(error) if error.loop_ancestor().is_some() => None,
        Err(error) => Some((error.path().unwrap_or(&folder).to_owned(), Err(plain(error)))),
    })
}

/// What is still being written has a name of this prefix and so many letters or digits.
pub const PARTIAL: (&str, usize) = (".omok-", 6);

/// Whether a path has or lies in such a name. It is left only by a run that was killed outright.
pub fn is_partial(path: &Path) -> bool {
    let mut letters = path.iter().filter_map(|name| name.to_str()?.strip_prefix(PARTIAL.0));
    letters
        .any(|own| own.len() == PARTIAL.1 && own.bytes().all(|byte| byte.is_ascii_alphanumeric()))
}
