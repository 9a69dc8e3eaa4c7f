//! The one way in: boards or games in any form, from a file, an archive, a pipe or pasted text.
//!
//! ```
//! use omok_formats::{input::{self, Input}, records::Options};
//!
//! let open = |text: &'static str| input::open(text.as_bytes(), "", Options::default());
//! assert!(matches!(open("h8i9j10")?, Input::Records { .. }));
//! assert!(matches!(open("Position: h8 g6")?, Input::Records { .. }));
//! assert!(matches!(open("xo...\n.....\n.....\n.....\n.....")?, Input::Boards(_)));
//! assert!(open("hello").is_err());
//! # Ok::<(), input::InputError>(())
//! ```

use std::{fmt, io::Read};

#[cfg(feature = "compression")]
pub use crate::source::{Zip, ZipEntry};
use crate::{
    boards::BoardReader,
    cause::SourceCause,
    form::{self, Holds},
    games::{Entry, Reader},
    source::{self, Window},
};
pub use crate::{
    error::{ErrorKind, ReadError},
    options::{Form, Options, Setting},
    source::{PARTIAL, Source, Stream, is_partial, walk},
};

/// Why input is neither boards nor games.
pub type InputError = ReadError;

/// What one file holds. Either kind is read only as far as it is asked to be.
#[derive(Debug)]
pub enum Input {
    /// One board or more.
    Boards(Box<BoardReader<Stream>>),
    /// Games.
    Records {
        /// The games, of which there is at least one, though it may be unreadable.
        entries: Box<Reader<Stream>>,
    },
}

/// Tells the form of one file, which may be packed. [`files`] takes an archive of several.
///
/// # Errors
///
/// If the source fails, is in no form, or is an archive of more than one file that can be read.
pub fn open(
    source: impl Read + Send + 'static,
    name: &str,
    options: Options,
) -> Result<Input, ReadError> {
    let mut files = files(Source::pipe(source, name), options).without_others();
    let first = files
        .next()
        .map_or_else(|| Err(ReadError::anywhere(SourceCause::Empty)), |file| file.input)?;
    if files.next().is_some() {
        Err(ReadError::anywhere(SourceCause::SeveralFiles))
    } else {
        Ok(first)
    }
}

/// Every file in a source, in the order of their names. A source that is no zip archive is one file.
pub fn files(source: Source, options: Options) -> Files {
    let name = source.name.clone();
    Files { members: Box::new(source::members(source, options.encoding)), name, options }
}

/// One file of a [`Source`].
#[derive(Debug)]
pub struct File {
    /// The source's name, or `games.zip/member.sgf` for a member of an archive.
    pub name: String,
    /// Whether it is such a member.
    pub is_member: bool,
    /// What it holds.
    pub input: Result<Input, ReadError>,
}

impl File {
    /// Takes boards for an error of the kind [`ErrorKind::Other`], for a caller who wants games.
    #[must_use]
    pub fn without_boards(self) -> File {
        let is_games = |input| {
            if let Input::Boards(_) = input {
                Err(ReadError::anywhere(SourceCause::NotGames))
            } else {
                Ok(input)
            }
        };
        File { input: self.input.and_then(is_games), ..self }
    }

    /// Whether it holds something else than was asked for, such as a README.
    pub fn is_other(&self) -> bool {
        self.input.as_ref().is_err_and(|error| error.kind() == ErrorKind::Other)
    }
}

type Members = Box<dyn Iterator<Item = (String, std::io::Result<Window<Stream>>)> + Send>;

/// What [`files`] finds.
pub struct Files {
    members: Members,
    name: String,
    options: Options,
}

impl Files {
    /// Passes over the members of an archive that hold neither boards nor games, unless that leaves
    /// nothing.
    pub fn without_others(self) -> impl Iterator<Item = File> + Send {
        skipping_others(self.name.clone(), self)
    }

    /// The games of every file. Other members of an archive are passed over, unless that leaves nothing:
    /// then the only entry holds an error of the kind [`ErrorKind::Other`].
    pub fn entries(self) -> impl Iterator<Item = Entry> + Send {
        let files = skipping_others(self.name.clone(), self.map(File::without_boards));
        files.flat_map(|File { name, input, .. }| {
            let (games, error) = match input {
                Ok(Input::Records { entries }) => (Some(entries), None),
                other => (None, other.err()),
            };
            games.into_iter().flatten().chain(error.map(|error| Entry::new(&name, 1, Err(error))))
        })
    }
}

fn skipping_others(
    name: String,
    mut files: impl Iterator<Item = File> + Send,
) -> impl Iterator<Item = File> + Send {
    let mut if_nothing = Some(File {
        name,
        is_member: false,
        input: Err(ReadError::anywhere(SourceCause::NoMember)),
    });
    std::iter::from_fn(move || {
        let next = files.find(|file| !(file.is_member && file.is_other()));
        let nothing = if_nothing.take();
        next.or(nothing)
    })
}

impl Iterator for Files {
    type Item = File;

    fn next(&mut self) -> Option<File> {
        let (name, window) = self.members.next()?;
        let input = window.map_err(ReadError::from).and_then(|mut window| {
            Ok(match form::detect(&mut window, &name, &self.options)? {
                Holds::Boards(form) => Input::Boards(Box::new(BoardReader::of(
                    window,
                    Options { form: Some(form), ..self.options },
                ))),
                Holds::Games(form) => Input::Records {
                    entries: Box::new(Reader::of(window, &name, form, self.options)?),
                },
            })
        });
        Some(File { is_member: name != self.name, name, input })
    }
}

impl fmt::Debug for Files {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Files").field("name", &self.name).finish_non_exhaustive()
    }
}
