//! The names in a folder or a zip archive, with a way to read each file later.

use std::{
    fmt,
    fs::File,
    io::{self, Read},
    path::Path,
    sync::Arc,
};

use omok_formats::{
    input::{Source, Zip},
    text::Encoding,
};
use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;

use crate::reason::{EXPORT_ITEMS, PATH_BYTES, Reason};

/// What systems and package managers leave, at any depth. So is every name that starts with a dot.
const CLUTTER: [&str; 6] =
    ["__MACOSX", "Thumbs.db", "desktop.ini", "__pycache__", "site-packages", "node_modules"];

#[derive(Clone, Debug)]
pub struct Item {
    /// With slashes, and with no empty step, `.` or `..`.
    pub path: String,
    pub kind: Kind,
}

#[derive(Clone)]
pub enum Kind {
    File(Arc<dyn Fn() -> io::Result<Box<dyn Read>>>),
    Folder,
    /// It is never followed, since it could show a file of the teacher's in a report.
    Link,
    /// What is below it is not listed.
    Clutter,
}

impl fmt::Debug for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Kind").finish_non_exhaustive()
    }
}

impl Kind {
    pub fn file<R: Read + 'static>(open: impl Fn() -> io::Result<R> + 'static) -> Kind {
        Kind::File(Arc::new(move || Ok(Box::new(open()?))))
    }
}

#[derive(Debug, Default)]
pub struct Listing {
    pub items: Vec<Item>,
    /// The paths that lead out of the archive.
    pub strays: Vec<String>,
    /// Of names that are not UTF-8.
    pub encoding: Option<Encoding>,
    pub is_too_large: bool,
}

impl Listing {
    pub fn new(encoding: Option<Encoding>) -> Listing {
        Listing { encoding, ..Listing::default() }
    }

    pub fn add_folder(&mut self, folder: &Path) {
        let mut walk = WalkDir::new(folder).min_depth(1).into_iter();
        while let Some(entry) = walk.next().filter(|_| !self.is_too_large) {
            let (path, kind) = match entry {
                Ok(entry) if entry.file_type().is_dir() => {
                    if is_clutter(&entry.file_name().to_string_lossy()) {
                        walk.skip_current_dir();
                    }
                    (entry.into_path(), Kind::Folder)
                }
                Ok(entry) if entry.file_type().is_file() => {
                    let path = entry.path().to_owned();
                    (entry.into_path(), Kind::file(move || File::open(&path)))
                }
                // A pipe or a device is no more to be opened than a link is.
                Ok(entry) => (entry.into_path(), Kind::Link),
                Err(error) => {
                    let cause = error.io_error().map_or(io::ErrorKind::Other, io::Error::kind);
                    // Whatever is in there could be the solution.
                    let path = error.path().unwrap_or(folder).join("*.zip");
                    (path, Kind::file(move || Err::<File, _>(cause.into())))
                }
            };
            let inner = path.strip_prefix(folder).unwrap_or(&path);
            self.add(inner.as_os_str().as_encoded_bytes(), kind);
        }
    }

    pub fn add_zip(&mut self, name: &str, source: Source) -> Result<(), Reason> {
        let listed = Zip::open(source).and_then(|zip| {
            zip.list(|mut entry| {
                let (is_folder, path) = (entry.is_folder(), std::mem::take(&mut entry.path));
                match entry {
                    _ if is_folder => self.add(&path, Kind::Folder),
                    _ if entry.is_link => self.add(&path, Kind::Link),
                    _ => self.add(&path, Kind::file(move || entry.open())),
                }
            })
        });
        listed.map(drop).map_err(|error| Reason::Unreadable(name.into(), error.into()))
    }

    pub fn add(&mut self, path: &[u8], kind: Kind) {
        self.is_too_large |=
            self.items.len() + self.strays.len() >= EXPORT_ITEMS || path.len() > PATH_BYTES;
        if self.is_too_large {
            return;
        }
        let path = self.decode(path);
        // Some of Windows' tools write backslashes.
        let mut steps = Vec::from_iter(path.split(['/', '\\']).filter(|s| !matches!(*s, "" | ".")));
        if steps.contains(&"..") || (path.starts_with(['/', '\\']) && !steps.is_empty()) {
            return self.strays.push(path);
        }
        let clutter = steps.iter().position(|step| is_clutter(step));
        steps.truncate(clutter.map_or(steps.len(), |at| at + 1));
        let path = steps.join("/");
        let is_known = clutter.is_some() && self.items.last().is_some_and(|last| last.path == path);
        if !is_known && !path.is_empty() {
            self.items.push(Item { path, kind: clutter.map_or(kind, |_| Kind::Clutter) });
        }
    }

    /// Bytes that are no text are spelt out, so that two students never get one name.
    fn decode(&self, name: &[u8]) -> String {
        if let Ok(name) = str::from_utf8(name) {
            return name.into();
        }
        match self.encoding.map(|encoding| encoding.decode(name)) {
            Some(decoded) if !decoded.is_garbled => decoded.text.into(),
            _ => String::from_iter(name.iter().map(|&byte| match byte {
                ..0x80 => char::from(byte).to_string(),
                _ => format!("\u{fffd}{byte:02X}"),
            })),
        }
    }
}

fn is_clutter(name: &str) -> bool {
    name.starts_with('.') || CLUTTER.contains(&name)
}

/// macOS stores Hangul letter by letter, which neither an import nor Excel puts together.
pub fn composed(name: &str) -> String {
    name.nfc().collect()
}
