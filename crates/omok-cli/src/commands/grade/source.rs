//! Finds and reads source files.

use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use omok_formats::text::Encoding;
use omok_grade::{Source, SourceLanguage};
use walkdir::{DirEntry, WalkDir};

use crate::{input::found, words::trouble::Trouble};

const MOST_BYTES: usize = 1 << 20;

pub fn language_of(path: &Path) -> Option<SourceLanguage> {
    SourceLanguage::from_extension(path.extension()?.to_str()?)
}

/// Bytes that do not decode become U+FFFD, which a comment may well hold.
pub fn read(path: &Path, encoding: Option<Encoding>) -> Result<Source, Trouble> {
    let failed = |error| Trouble::Open(path.into(), found::in_plain_words(path, error));
    path.metadata().map_err(failed)?;
    let language = language_of(path).ok_or_else(|| Trouble::UnknownLanguage(path.into()))?;
    let mut bytes = Vec::new();
    let file = File::open(path).map_err(failed)?;
    file.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(failed)?;
    if bytes.len() > MOST_BYTES {
        return Err(Trouble::TooLarge(path.into()));
    }
    let decoded = encoding.unwrap_or(Encoding::UTF_8).decode(&bytes);
    Ok(Source::new(&decoded.text, language).decoded_from(decoded.encoding, decoded.has_bom))
}

/// The files in a folder and below it, by name: the sources, and then the others. What cannot be
/// read counts as a source, so that it gets a row with its error.
pub fn in_folder(folder: &Path) -> (Vec<PathBuf>, Vec<PathBuf>) {
    let is_hidden = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() > 0 && (name.starts_with('.') || name == "__MACOSX" || name == "__pycache__")
    };
    let (mut sources, mut others) = (Vec::new(), Vec::new());
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    for entry in walk.filter_entry(|entry| !is_hidden(entry)) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) if entry.file_type().is_file() && language_of(entry.path()).is_some() => {
                sources.push(entry.into_path());
            }
            Ok(entry) => others.push(entry.into_path()),
            // A link back to a folder above holds nothing new.
            Err(error) if error.loop_ancestor().is_some() => {}
            Err(error) => sources.extend(error.path().map(PathBuf::from)),
        }
    }
    (sources, others)
}
