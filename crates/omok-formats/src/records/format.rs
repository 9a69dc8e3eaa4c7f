use std::{fmt, path::Path};

use super::{Options, Reader, bdt, jsonl, lines, moves, playok, pos, psq, rec, renlib, rif, sgf};

/// A format that can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// The Smart Game Format and its loose dialects.
    Sgf,
    /// Piskvork's and Gomocup's `.psq`.
    Psq,
    /// Gomotur's `.rec`.
    Rec,
    /// RenjuNet's XML database.
    Rif,
    /// PlayOK's text, which looks like PGN.
    PlayOk,
    /// RenLib's `.bdt`, one game a line.
    Bdt,
    /// A RenLib library: one tree of moves.
    RenLib,
    /// RenLib's and Yixin's binary `.pos`.
    Pos,
    /// Move strings such as `h8i9j10`, one game a line.
    Moves,
    /// This crate's own JSON Lines.
    JsonLines,
}

type StartsGame = fn(&[u8]) -> bool;

/// How many lines may come before a format's first sign. More, and it is an example in a document.
const TITLE_LINES: usize = 4;

/// How much of a file decides its format.
const HEAD_BYTES: usize = 8 << 10;

/// Starts the `._game.sgf` that macOS adds beside each file of an archive.
const APPLE_DOUBLE: &[u8] = &[0, 5, 0x16, 7];

impl Format {
    /// The format of a file, by its content first and its name (which may be empty) second.
    /// `None` if it is no record, as a board in any spelling is not.
    pub fn detect(bytes: &[u8], name: &str) -> Option<Format> {
        Reader::new(bytes, name, Options::default()).ok().map(|reader| reader.format())
    }

    /// A short name in lower case, such as `"sgf"`.
    pub const fn name(self) -> &'static str {
        match self {
            Format::Sgf => "sgf",
            Format::Psq => "psq",
            Format::Rec => "rec",
            Format::Rif => "rif",
            Format::PlayOk => "playok",
            Format::Bdt => "bdt",
            Format::RenLib => "lib",
            Format::Pos => "pos",
            Format::Moves => "moves",
            Format::JsonLines => "jsonl",
        }
    }

    /// `head` must be the whole file, or longer than any `.pos`.
    pub(super) fn of_binary(head: &[u8], name: &str) -> Option<Format> {
        if renlib::has_header(head) || has_extension(name, "lib") && renlib::is_headerless(head) {
            Some(Format::RenLib)
        } else if pos::is_evident(head) || has_extension(name, "pos") && pos::is_possible(head) {
            Some(Format::Pos)
        } else {
            None
        }
    }

    pub(super) fn of_text(text: &[u8], name: &str) -> Option<Format> {
        if text.starts_with(APPLE_DOUBLE) {
            return None;
        }
        let text = &text[lines::skip_blanks(text, 0)..];
        let head = &text[..text.len().min(HEAD_BYTES)];
        let by_first_line = |start: &[u8]| {
            let signs: [(Format, StartsGame); 6] = [
                (Format::Sgf, sgf::starts_game),
                (Format::Psq, psq::starts_game),
                (Format::Rif, rif::starts_database),
                (Format::PlayOk, playok::starts_game),
                (Format::Bdt, bdt::starts_game),
                (Format::JsonLines, jsonl::starts_game),
            ];
            signs.into_iter().find_map(|(format, starts)| starts(start).then_some(format))
        };
        // `.lib` and `.jsonl` are left out, since most files with those names are something else.
        let by_name = [
            Format::Sgf,
            Format::Psq,
            Format::Rec,
            Format::Rif,
            Format::Bdt,
            Format::Pos,
            Format::Moves,
        ]
        .into_iter()
        .find(|format| has_extension(name, format.name()));
        lines::all(head)
            .take(TITLE_LINES + 1)
            .find_map(|line| by_first_line(&head[line.start..]))
            .or_else(|| moves::is_evident(head).then_some(Format::Moves))
            .or_else(|| match rec::names_before_moves(head)? {
                _ if matches!(by_name, Some(Format::Psq | Format::Rec)) => by_name,
                0 => Some(Format::Psq),
                2 => Some(Format::Rec),
                _ => None,
            })
            .or(by_name)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A file's name without its folders and without `.gz`.
fn base_name(name: &str) -> &Path {
    let path = Path::new(name.rsplit(['/', '\\']).next().unwrap_or(name));
    match path.file_stem() {
        Some(stem) if path.extension().is_some_and(|last| last.eq_ignore_ascii_case("gz")) => {
            Path::new(stem)
        }
        _ => path,
    }
}

fn has_extension(name: &str, extension: &str) -> bool {
    base_name(name).extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// A file's name without folders and extension, where some programs keep the result.
pub(super) fn stem(name: &str) -> &str {
    base_name(name).file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
}
