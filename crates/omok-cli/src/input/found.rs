//! What the arguments stand for: files, folders, members of archives, standard input, or the text itself.

use std::{
    fs::{self, File},
    io::{self, IsTerminal},
    iter,
    path::{Path, PathBuf},
};

use omok::{Language, Size};
use omok_formats::{
    input::{self, Input, Options, ReadError, Source},
    records::{Origin, parse_moves},
};

use crate::{output::terminal, words::input as words};

/// Something to read, not yet opened.
#[derive(Debug)]
pub struct Found {
    /// As typed; `-` for standard input.
    pub name: String,
    /// Whether it was named, and so must hold what the command reads. A file in a folder need not.
    is_named: bool,
    place: Place,
}

#[derive(Debug)]
enum Place {
    /// With its length, if it is an ordinary file.
    File(PathBuf, Option<u64>),
    /// The archive that holds it.
    Member(PathBuf),
    Typed(String),
    Skipped(Skip),
    Failed(io::Error),
}

#[derive(Debug)]
pub enum Skip {
    Other(ReadError),
    /// A pipe or a device in a folder. Opening it could wait for ever.
    Special,
    /// What a run of omok did not finish writing.
    Partial,
}

/// One file of what was found.
pub struct Opened {
    pub name: String,
    pub content: Content,
}

pub enum Content {
    Input(Input),
    Skipped(Skip),
    /// It is of the kind that was asked for, but cannot be read.
    Broken(ReadError),
    /// It cannot be opened, or was named and is of another kind. This says so, with its name.
    Refused(String),
}

/// Folders are gone through by the order of their names. No argument means standard input.
pub fn find(arguments: &[PathBuf], options: Options) -> impl Iterator<Item = Found> + Send {
    let named = |name: &str, place| Found { name: name.to_owned(), is_named: true, place };
    let whole = match arguments {
        [] => Some(named("-", Place::File("-".into(), None))),
        _ => bare_moves(arguments).map(|moves| named("argument", Place::Typed(moves))),
    };
    let arguments = if whole.is_some() { &[] } else { arguments };
    whole.into_iter().chain(arguments.iter().flat_map(move |path| {
        let name = path.to_string_lossy();
        let place = match fs::metadata(path) {
            _ if name == "-" => Some(Place::File(path.clone(), None)),
            Ok(metadata) if metadata.is_dir() => None,
            Ok(metadata) => {
                Some(Place::File(path.clone(), metadata.is_file().then_some(metadata.len())))
            }
            Err(_) if is_typed(path, options) => Some(Place::Typed(name.to_string())),
            // An audit names a member of an archive by a path such as `games.zip/round/1.sgf`.
            Err(error) => Some(
                path.ancestors()
                    .find(|above| above.is_file())
                    .map_or(Place::Failed(error), |archive| Place::Member(archive.into())),
            ),
        };
        let folder = place.is_none().then(|| input::walk(path).map(in_folder));
        let name = if matches!(place, Some(Place::Typed(_))) { "argument" } else { &name };
        place.map(|place| named(name, place)).into_iter().chain(folder.into_iter().flatten())
    }))
}

/// The files that reading these arguments would open, with `-` for standard input.
pub fn paths(arguments: &[PathBuf], options: Options) -> impl Iterator<Item = PathBuf> {
    find(arguments, options).filter_map(|found| match found.place {
        Place::File(path, _) | Place::Member(path) => Some(path),
        Place::Typed(_) | Place::Skipped(_) | Place::Failed(_) => None,
    })
}

fn in_folder((path, metadata): (PathBuf, io::Result<fs::Metadata>)) -> Found {
    let name = path.to_string_lossy().into_owned();
    let place = match metadata {
        Ok(_) if input::is_partial(&path) => Place::Skipped(Skip::Partial),
        Ok(metadata) if metadata.is_file() => Place::File(path, Some(metadata.len())),
        Ok(_) => Place::Skipped(Skip::Special),
        Err(error) => Place::Failed(error),
    };
    Found { name, is_named: false, place }
}

/// Arguments such as `h8 i9 j10`, none of which is a file or a game of its own, as one game.
fn bare_moves(arguments: &[PathBuf]) -> Option<String> {
    let moves = |text: &str| Some(parse_moves(text, Size::MAX, Origin::Top).ok()?.moves().count());
    let words = arguments.iter().map(|path| {
        path.to_str().filter(|word| moves(word).unwrap_or(0) <= 1 && *word != "-" && !path.exists())
    });
    let text = (arguments.len() > 1).then(|| words.collect::<Option<Vec<_>>>())??.join(" ");
    // With a slip among them, they are still no files.
    let is_game =
        moves(&text).is_some_and(|moves| moves > 0) || moves(arguments[0].to_str()?) == Some(1);
    is_game.then_some(text)
}

/// Whether an argument that names no file is itself a board or a game. `a1.txt` is a missing file.
fn is_typed(argument: &Path, options: Options) -> bool {
    let Some(text) = argument.to_str() else { return false };
    let extension = argument.extension().and_then(|extension| extension.to_str());
    let has_extension =
        extension.is_some_and(|end| end.len() > 1 && end.chars().all(|c| c.is_ascii_alphabetic()));
    let is_path = (has_extension || text.contains(['/', '\\']))
        && !text.contains(['=', '#', '[', ' '])
        && !text.contains("...");
    let has_form = || input::files(Source::bytes(text, ""), options).any(|file| !file.is_other());
    text.contains('\n') || !is_path && has_form()
}

/// Windows calls a pattern that matched nothing a syntax error.
pub fn in_plain_words(path: &Path, error: io::Error) -> io::Error {
    let is_missing =
        matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::InvalidFilename);
    if is_missing && path.to_string_lossy().contains(['*', '?']) {
        return io::Error::new(io::ErrorKind::NotFound, "no file matches it");
    }
    error
}

/// Standard input as a file, so that a redirected one can be split across threads like any other.
fn standard_input() -> io::Result<File> {
    #[cfg(unix)]
    let owned = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let owned = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    owned.map(File::from)
}

impl Found {
    /// Its length, if it is an ordinary file.
    pub fn bytes(&self) -> Option<u64> {
        if let Place::File(_, bytes) = self.place { bytes } else { None }
    }

    /// Its files, which are read as they are asked for. Without `wants_boards`, a board is another kind.
    pub fn open(
        self,
        options: Options,
        wants_boards: bool,
        language: Language,
    ) -> Box<dyn Iterator<Item = Opened> + Send> {
        let Found { name, is_named, place } = self;
        let only = |name: String, content| Box::new(iter::once(Opened { name, content }));
        let open = |path: &Path, may_be_terminal: bool| {
            let file = if path == Path::new("-") { standard_input() } else { File::open(path) }?;
            if may_be_terminal && file.is_terminal() {
                terminal::note(words::prompt(wants_boards, language));
            }
            Ok(Source::file(file, &path.to_string_lossy()))
        };
        let member = matches!(place, Place::Member(_)).then(|| name.clone());
        let source = match place {
            Place::File(path, bytes) => open(&path, bytes.is_none()),
            Place::Member(archive) => open(&archive, false),
            Place::Typed(text) => Ok(Source::bytes(text, &name)),
            Place::Skipped(skip) => return only(name, Content::Skipped(skip)),
            Place::Failed(error) => Err(error),
        };
        let refusal = |name: &str, error| {
            Content::Refused(words::cannot_open(
                name,
                &in_plain_words(Path::new(name), error),
                language,
            ))
        };
        let source = match source {
            Ok(source) => source,
            Err(error) => return only(name.clone(), refusal(&name, error)),
        };
        let is_wanted = move |file: &input::File| {
            member.as_ref().is_none_or(|member| Path::new(&file.name) == Path::new(member))
        };
        let (mut files, asked) = (input::files(source, options).filter(is_wanted), name.clone());
        let first = files.next();
        let missing = first.is_none().then(|| Opened {
            content: refusal(&name, io::Error::other(words::no_member(language))),
            name,
        });
        let files = first
            .into_iter()
            .chain(files)
            .map(move |file| if wants_boards { file } else { file.without_boards() });
        let opened = files.filter_map(move |file| {
            let (is_other, is_named) =
                (file.is_other(), is_named && Path::new(&file.name) == Path::new(&asked));
            // A test set holds its answers too.
            let is_answer =
                !is_named && [".out", ".ans"].iter().any(|end| file.name.ends_with(end));
            let content = match file.input {
                Ok(input) => Content::Input(input),
                Err(_) if is_answer && wants_boards => return None,
                Err(error) if is_other && is_named => {
                    Content::Refused(words::in_file(&file.name, &error, language))
                }
                Err(error) if is_other => Content::Skipped(Skip::Other(error)),
                Err(error) => Content::Broken(error),
            };
            Some(Opened { name: file.name, content })
        });
        Box::new(missing.into_iter().chain(opened))
    }
}

/// Every file of the arguments, for a command that reads both boards and games.
pub fn open_all(
    arguments: &[PathBuf],
    options: Options,
    language: Language,
) -> impl Iterator<Item = Opened> + Send {
    find(arguments, options).flat_map(move |found| found.open(options, true, language))
}
