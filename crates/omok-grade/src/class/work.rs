//! Reads the files of one student.

use std::io::Read;

use omok_formats::{input, text::Encoding};

use super::{
    entry::{self, File},
    listing::{Item, Kind, Listing, composed},
    notebook,
};
use crate::{
    reason::{
        NOTEBOOK_BYTES, Reason, SOURCE_BYTES, WORK_BYTES, WORK_SOURCES, WORK_ZIP_BYTES, WORK_ZIPS,
    },
    source::{
        Source, SourceLanguage,
        path::{file_name, stem_and_extension},
    },
};

/// Folders of environments and of build output, in lower case.
const GENERATED: [&str; 12] = [
    "venv",
    "env",
    "build",
    "target",
    "out",
    "dist",
    "obj",
    "debug",
    "release",
    "cmakefiles",
    "vendor",
    "coverage",
];
/// What marks a Python environment of any name.
const ENVIRONMENT_MARKS: [&str; 2] = ["pyvenv.cfg", "conda-meta"];
/// Languages in which a solution could be written, but not graded.
const FOREIGN: [&str; 12] =
    ["go", "rb", "cs", "swift", "php", "ts", "scala", "hs", "r", "pas", "lua", "dart"];

/// A student's solution.
#[derive(Clone, Debug)]
pub struct Program {
    /// The path in the export of the file that starts it.
    pub path: String,
    /// That file, with the others that it needs.
    pub source: Source,
}

fn language_of(name: &str) -> Option<SourceLanguage> {
    let extension = stem_and_extension(name).1;
    let is_notebook = extension.eq_ignore_ascii_case("ipynb");
    SourceLanguage::from_extension(if is_notebook { "py" } else { extension })
}

/// Whether a file of this name can be graded.
pub fn is_source(name: &str) -> bool {
    language_of(name).is_some()
}

/// Reads one source file or notebook. Bytes that do not decode become U+FFFD, which a comment may
/// well hold.
///
/// # Errors
///
/// If it is neither, is too large or cannot be read.
pub fn read(name: &str, file: impl Read, encoding: Option<Encoding>) -> Result<Source, Reason> {
    let language = language_of(name).ok_or_else(|| Reason::UnknownLanguage(vec![name.into()]))?;
    read_as(language, name, file, encoding)
}

fn read_as(
    language: SourceLanguage,
    name: &str,
    file: impl Read,
    encoding: Option<Encoding>,
) -> Result<Source, Reason> {
    let extension = stem_and_extension(name).1.to_ascii_lowercase();
    let limit = if extension == "ipynb" { NOTEBOOK_BYTES } else { SOURCE_BYTES };
    let bytes =
        bytes(name, file, limit)?.ok_or_else(|| Reason::FileTooLarge(name.into(), limit))?;
    // A class has files of both kinds. Only UTF-16 has zeros.
    let is_utf8 = str::from_utf8(&bytes).is_ok() && !bytes.contains(&0);
    let decoded = encoding.filter(|_| !is_utf8).unwrap_or(Encoding::UTF_8).decode(&bytes);
    let source = match &*extension {
        "ipynb" => Source::new(&notebook::script(name, &decoded.text)?, language),
        // The extension tells Node.js the kind of module.
        "mjs" | "cjs" => Source::new(&decoded.text, language).at(format!("main.{extension}")),
        _ => Source::new(&decoded.text, language),
    };
    Ok(source.decoded_from(decoded.encoding, decoded.has_bom))
}

/// `None` if there are more than the limit.
fn bytes(name: &str, file: impl Read, limit: u64) -> Result<Option<Vec<u8>>, Reason> {
    let mut bytes = Vec::new();
    let read = file.take(limit + 1).read_to_end(&mut bytes);
    let length = read.map_err(|error| Reason::Unreadable(name.into(), error.into()))?;
    Ok((length as u64 <= limit).then_some(bytes))
}

/// What has been found in a work so far.
#[derive(Default)]
struct Work {
    encoding: Option<Encoding>,
    sources: Vec<File>,
    others: Vec<String>,
    links: Vec<String>,
    /// The first source in an environment or among build output.
    generated: Option<String>,
    source_bytes: usize,
    zips: usize,
    zip_bytes: u64,
}

/// Each item comes with its path as the student had it.
pub fn program(items: &[(String, Item)], encoding: Option<Encoding>) -> Result<Program, Reason> {
    let mut work = Work { encoding, ..Work::default() };
    work.gather(items)?;
    let Work { sources, others, links, generated, .. } = work;
    let is_foreign =
        |path: &&String| FOREIGN.contains(&&*stem_and_extension(path).1.to_lowercase());
    let foreign = Vec::from_iter(others.iter().filter(is_foreign).cloned());
    let found = entry::find(&sources, others.is_empty() && links.is_empty());
    match (found, links.into_iter().next()) {
        (Ok(found), _) if found.reads_input || foreign.is_empty() => Ok(found.program),
        (Err(unclear @ (Reason::Unclear(_) | Reason::Cargo(_))), _) => Err(unclear),
        _ if !foreign.is_empty() => Err(Reason::UnknownLanguage(foreign)),
        (_, Some(link)) => Err(Reason::Outside(link)),
        (Err(Reason::Empty), _) if generated.is_some() => {
            Err(Reason::NoEntry(Vec::from_iter(generated)))
        }
        (Err(Reason::Empty), _) if !others.is_empty() => Err(Reason::UnknownLanguage(others)),
        (found, _) => found.map(|found| found.program),
    }
}

impl Work {
    fn gather(&mut self, items: &[(String, Item)]) -> Result<(), Reason> {
        let marks = items.iter().filter(|(own, _)| ENVIRONMENT_MARKS.contains(&file_name(own)));
        let environments = marks.filter_map(|(own, _)| own.strip_suffix(file_name(own)));
        let environments = Vec::from_iter(environments.filter(|folder| !folder.is_empty()));
        for (own, item) in items {
            let is_generated = own.rsplit('/').skip(1).any(|folder| {
                GENERATED.contains(&&*folder.to_lowercase()) || folder.starts_with("cmake-build")
            });
            match &item.kind {
                Kind::Folder | Kind::Clutter => {}
                _ if is_generated || environments.iter().any(|folder| own.starts_with(folder)) => {
                    self.generated =
                        self.generated.take().or_else(|| is_source(own).then(|| own.clone()));
                }
                Kind::Link => self.links.push(own.clone()),
                Kind::File(open) => {
                    let open =
                        || open().map_err(|error| Reason::Unreadable(own.clone(), error.into()));
                    let is_zip = stem_and_extension(own).1.eq_ignore_ascii_case("zip");
                    match language_of(own).or_else(|| entry::language_of_part(own)) {
                        Some(language) => {
                            let source = read_as(language, own, open()?, self.encoding)?;
                            self.source_bytes += source.text().len();
                            self.sources.push(File::new(own, &item.path, source));
                        }
                        None if is_zip => self.unzip(own, &item.path, open()?)?,
                        None => self.others.push(own.clone()),
                    }
                }
            }
            if self.sources.len() > WORK_SOURCES || self.source_bytes > WORK_BYTES {
                return Err(Reason::WorkTooLarge);
            }
        }
        Ok(())
    }

    /// An archive counts as a folder of its name.
    fn unzip(&mut self, own: &str, path: &str, file: impl Read) -> Result<(), Reason> {
        self.zips += 1;
        let bytes = bytes(own, file, WORK_ZIP_BYTES - self.zip_bytes)?;
        let bytes = bytes.filter(|_| self.zips <= WORK_ZIPS).ok_or(Reason::WorkTooLarge)?;
        self.zip_bytes += bytes.len() as u64;
        let mut listing = Listing::new(self.encoding);
        listing.add_zip(own, input::Source::bytes(bytes, own))?;
        if listing.is_too_large {
            return Err(Reason::ExportTooLarge);
        } else if let Some(stray) = listing.strays.pop() {
            return Err(Reason::Outside(stray));
        }
        listing.items.sort_by(|a, b| a.path.cmp(&b.path));
        let inside = |Item { path: inner, kind }| {
            (composed(&format!("{own}/{inner}")), Item { path: format!("{path}/{inner}"), kind })
        };
        self.gather(&Vec::from_iter(listing.items.into_iter().map(inside)))
    }
}
