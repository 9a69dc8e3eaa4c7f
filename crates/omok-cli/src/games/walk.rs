use std::{
    fs, io,
    path::{Path, PathBuf},
};

use anyhow::{Result, anyhow};
use walkdir::WalkDir;

use crate::{files::Input, replace};

/// A file to look for games in.
#[derive(Debug)]
pub struct Source {
    pub path: PathBuf,
    /// Whether it was named on the command line, and so must be a record.
    pub is_named: bool,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// An ordinary file of so many bytes.
    File(u64),
    /// Standard input, a pipe, or anything else whose size is not known beforehand.
    Stream,
    /// A pipe or a device in a folder. Opening it could wait for ever.
    Special,
    /// A file in a folder that a run of omok did not finish writing.
    Partial,
}

impl Source {
    pub fn streamed(self) -> Source {
        Source { kind: Kind::Stream, ..self }
    }
}

/// The files named, and those in the folders named by the order of their names.
pub fn walk(paths: &[PathBuf]) -> impl Iterator<Item = Result<Source>> + Send {
    Input::paths(paths).into_iter().flat_map(|path| {
        let metadata = fs::metadata(path).ok().filter(|_| path != Path::new("-"));
        let is_folder = metadata.as_ref().is_some_and(fs::Metadata::is_dir);
        let kind = metadata
            .filter(fs::Metadata::is_file)
            .map_or(Kind::Stream, |file| Kind::File(file.len()));
        let named =
            (!is_folder).then(|| Ok(Source { path: path.to_owned(), is_named: true, kind }));
        named.into_iter().chain(is_folder.then(|| folder(path)).into_iter().flatten())
    })
}

fn folder(path: &Path) -> impl Iterator<Item = Result<Source>> + Send {
    // Within one folder, whole paths sort as their names do, and need not be taken apart.
    let entries = WalkDir::new(path)
        .follow_links(true)
        .sort_by(|a, b| a.path().as_os_str().cmp(b.path().as_os_str()));
    entries.into_iter().filter_map(|entry| match entry {
        Ok(entry) if entry.file_type().is_dir() => None,
        Ok(entry) => {
            let kind = match entry.metadata() {
                Ok(_) if replace::is_partial(entry.file_name()) => Kind::Partial,
                Ok(metadata) if metadata.is_file() => Kind::File(metadata.len()),
                Ok(_) => Kind::Special,
                // Opening it will give the reason.
                Err(_) => Kind::Stream,
            };
            Some(Ok(Source { path: entry.into_path(), is_named: false, kind }))
        }
        // A link back to a folder above holds nothing new.
        Err(error) if error.loop_ancestor().is_some() => None,
        Err(error) => {
            let place = error.path().unwrap_or(path).display().to_string();
            let cause = error.into_io_error().unwrap_or_else(|| io::ErrorKind::Other.into());
            Some(Err(anyhow!(cause).context(format!("cannot open {place}"))))
        }
    })
}
