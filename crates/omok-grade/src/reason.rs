use omok_formats::input::ReadError;

/// The bytes of one source file.
pub const SOURCE_BYTES: u64 = 1 << 20;
/// A notebook also holds its pictures.
pub const NOTEBOOK_BYTES: u64 = 16 << 20;
/// The source files of one student, and their bytes together.
pub const WORK_SOURCES: usize = 200;
pub const WORK_BYTES: usize = 4 << 20;
/// The zip archives inside one student's work, together, and how many there may be.
pub const WORK_ZIP_BYTES: u64 = 256 << 20;
pub const WORK_ZIPS: usize = 16;
/// The files and folders of an export, without what is passed over.
pub const EXPORT_ITEMS: usize = 500_000;
/// The bytes of a path in it.
pub const PATH_BYTES: usize = 1024;

/// Why there is no program to grade, in a file, a student's work or a whole export.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// Nothing was handed in.
    Empty,
    /// None of these files is in a language that can be graded.
    UnknownLanguage(Vec<String>),
    /// None of these sources starts a solution.
    NoEntry(Vec<String>),
    /// Any of these sources could be the one to start.
    Unclear(Vec<String>),
    /// This program uses the library of its Cargo package.
    Cargo(String),
    /// This is a symbolic link, or a name that leads out of its archive.
    Outside(String),
    /// This file cannot be read.
    Unreadable(String, ReadError),
    /// This file does not compile where it has bytes that are not of its encoding.
    Undecoded(String),
    /// This notebook is damaged.
    Notebook(String),
    /// This file has more bytes than this limit.
    FileTooLarge(String, u64),
    /// A student has too many sources or archives, or too much of them.
    WorkTooLarge,
    /// An export has too many files, or too long a path.
    ExportTooLarge,
}
