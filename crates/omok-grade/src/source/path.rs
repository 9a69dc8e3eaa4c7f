//! Paths with slashes, as they are in an archive and on any system.

/// The last step of a path.
pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// A file's name without its extension, and that extension.
pub fn stem_and_extension(path: &str) -> (&str, &str) {
    file_name(path).rsplit_once('.').unwrap_or((file_name(path), ""))
}
