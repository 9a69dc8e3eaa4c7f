//! Which files are whose.

use std::{
    collections::{BTreeMap, HashMap},
    io::{self, Read},
    path::Path,
};

use omok_formats::{input::Source, text::Encoding};

use super::{
    listing::{Item, Kind, Listing, composed},
    sites,
    work::{self, Program},
};
use crate::reason::Reason;

/// The files of a whole class, as Moodle, Canvas, Google Classroom or GitHub Classroom export them.
#[derive(Debug)]
pub struct Export(Listing);

/// One student's work.
#[derive(Debug)]
pub struct Student {
    name: String,
    path: String,
    /// Each with its path as the student had it.
    files: Result<Vec<(String, Item)>, Reason>,
    encoding: Option<Encoding>,
}

impl Export {
    /// One without files. The encoding is that of the names and sources that are not UTF-8.
    pub fn new(encoding: Option<Encoding>) -> Export {
        Export(Listing::new(encoding))
    }

    /// Adds what is in a folder. No link in it is followed.
    pub fn add_folder(&mut self, folder: &Path) {
        self.0.add_folder(folder);
    }

    /// Adds what is in a zip archive of this name.
    ///
    /// # Errors
    ///
    /// If it is none, or is damaged.
    pub fn add_zip(&mut self, name: &str, zip: Source) -> Result<(), Reason> {
        self.0.add_zip(name, zip)
    }

    /// Adds one file, which `open` will give if it is needed.
    pub fn add<R: Read + 'static>(
        &mut self,
        path: &str,
        open: impl Fn() -> io::Result<R> + 'static,
    ) {
        self.0.add(
            path.as_bytes(),
            if path.ends_with('/') { Kind::Folder } else { Kind::file(open) },
        );
    }

    /// One for each entry at the top, below any folders that wrap them all, by the order of their names.
    ///
    /// # Errors
    ///
    /// If there are none, or the export is over a limit.
    pub fn students(self) -> Result<Vec<Student>, Reason> {
        let Listing { mut items, strays, encoding, is_too_large: false } = self.0 else {
            return Err(Reason::ExportTooLarge);
        };
        items.sort_by(|a, b| a.path.cmp(&b.path));
        let (mut wrapping, mut entries) = (String::new(), entries_below("", items));
        while let Some(name) = wrapper(&wrapping, &entries) {
            wrapping += &format!("{name}/");
            entries = entries_below(&wrapping, entries.into_values().flatten());
        }

        let names = Vec::from_iter(entries.keys().map(String::as_str));
        let labels =
            HashMap::<_, _>::from_iter(sites::labels(&names).into_iter().map(|l| (l.entry, l)));
        let mut works = BTreeMap::<_, Student>::new();
        for (entry, items) in &entries {
            let (label, path) = (labels.get(&**entry), format!("{wrapping}{entry}"));
            for (index, item) in items.iter().enumerate() {
                let is_loose = item.path == path && !matches!(item.kind, Kind::Folder);
                // A zip archive, as Google Drive makes them, can hold two files of one name.
                let owner = label
                    .map_or((&**entry, if is_loose { 1 + index } else { 0 }), |l| (&l.owner, 0));
                let student = works.entry(owner).or_insert_with(|| Student {
                    name: composed(entry),
                    path: path.clone(),
                    files: Ok(Vec::new()),
                    encoding,
                });
                if student.path != path {
                    student.name = composed(owner.0);
                }
                let own = match label {
                    Some(label) if is_loose && !label.own_name.is_empty() => &label.own_name,
                    _ if is_loose => entry,
                    _ => item.path[path.len()..].trim_start_matches('/'),
                };
                student
                    .files
                    .iter_mut()
                    .for_each(|files| files.push((composed(own), item.clone())));
            }
        }
        let stray = |path: String| Student {
            name: path.clone(),
            files: Err(Reason::Outside(path.clone())),
            path,
            encoding,
        };
        let students = Vec::from_iter(works.into_values().chain(strays.into_iter().map(stray)));
        if students.is_empty() { Err(Reason::Empty) } else { Ok(students) }
    }
}

/// The items below a folder, by the first step from there.
fn entries_below(
    folder: &str,
    items: impl IntoIterator<Item = Item>,
) -> BTreeMap<String, Vec<Item>> {
    let mut entries = BTreeMap::<_, Vec<_>>::new();
    for item in items {
        let Some(rest) = item.path.strip_prefix(folder) else { continue };
        match (rest.split_once('/'), &item.kind) {
            (None, Kind::Clutter) => {}
            (split, _) => entries.entry(split.map_or(rest, |s| s.0).into()).or_default().push(item),
        }
    }
    entries
}

/// The only entry, unless there is a sign that it is the work of the only student.
fn wrapper(wrapping: &str, entries: &BTreeMap<String, Vec<Item>>) -> Option<String> {
    let (name, items) = entries.first_key_value().filter(|_| entries.len() == 1)?;
    let folder = format!("{wrapping}{name}/");
    let is_repository = items.iter().any(|item| item.path.strip_prefix(&folder) == Some(".git"));
    let inside = entries_below(&folder, items.iter().cloned());
    let files = inside.values().flatten().filter(|item| matches!(item.kind, Kind::File(_)));
    let has_several = inside.len() > 1 || files.count() > 1;
    (has_several && !is_repository && sites::moodle(name).is_none()).then(|| name.clone())
}

impl Student {
    /// The folder or file that the student handed in. Where a site has made several of it, what their
    /// names have in common. A byte that is no text is spelt as U+FFFD and two hexadecimal digits.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The path of that folder or file in the export.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Reads the work, and finds the solution in it.
    ///
    /// # Errors
    ///
    /// If it has not exactly one, or is over a limit.
    pub fn program(&self) -> Result<Program, Reason> {
        work::program(self.files.as_ref().map_err(Reason::clone)?, self.encoding)
    }
}
