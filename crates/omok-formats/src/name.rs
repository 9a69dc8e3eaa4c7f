//! The parts of a file's name, in which some programs keep facts about the game.

use std::path::Path;

/// A file's name without its folders and without `.gz`.
fn base(name: &str) -> &Path {
    let path = Path::new(name.rsplit(['/', '\\']).next().unwrap_or(name));
    match path.file_stem() {
        Some(stem) if path.extension().is_some_and(|last| last.eq_ignore_ascii_case("gz")) => {
            Path::new(stem)
        }
        _ => path,
    }
}

/// In lower case; empty if there is none.
pub fn extension(name: &str) -> String {
    base(name).extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// A file's name without folders and extension.
pub fn stem(name: &str) -> &str {
    base(name).file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
}
