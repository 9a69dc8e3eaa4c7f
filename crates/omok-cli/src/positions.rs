//! The boards and games that one argument stands for: a file, an archive or one of its members,
//! standard input, or the moves themselves.

use std::{
    io::{Cursor, Read},
    path::Path,
};

use anyhow::{Context, Result};
use omok::{Board, Labels, Language};
use omok_formats::{
    boards::Stones,
    input::{self, Input},
    records::{Entry, Format, Options},
};

use crate::{files, terminal};

/// One board or game of the input.
pub struct Item {
    pub file: String,
    pub content: Content,
}

pub enum Content {
    Board {
        board: Box<Board>,
        labels: Option<Labels>,
        /// Those of the file's earlier boards too.
        warnings: Vec<String>,
    },
    Game(Box<Entry>, Option<Format>),
    /// A fault that ends its file.
    Fault(String),
}

/// The argument's name in messages, and its items, which are read as they are asked for.
pub fn read(
    argument: &Path,
    options: Options,
    stones: Stones,
    language: Language,
) -> Result<(String, impl Iterator<Item = Item> + Send)> {
    let archive = argument.ancestors().skip(1).find(|ancestor| ancestor.is_file());
    let (name, source): (_, Box<dyn Read + Send>) = match files::typed(argument, options, &stones) {
        Some(text) => ("argument".to_owned(), Box::new(Cursor::new(text.to_owned()))),
        None => open(archive.unwrap_or(argument))?,
    };
    // An audit names a member of an archive by a path such as `games.zip/round/1.sgf`.
    let inputs = input::files(source, &name, options, stones)
        .filter(move |(file, _)| archive.is_none() || Path::new(file) == argument);
    let label = if archive.is_some() {
        argument.display().to_string()
    } else {
        files::label(&name).to_owned()
    };
    let items = inputs.flat_map(move |(file, input)| {
        items(file, input.map_err(|error| error.message(language)), language)
    });
    Ok((label, items))
}

fn open(path: &Path) -> Result<(String, Box<dyn Read + Send>)> {
    let mut source = files::Input::open(path)?;
    if !source.is_terminal() {
        return Ok((source.name, Box::new(source.file)));
    }
    let end = terminal::END_OF_INPUT;
    terminal::note(format_args!("paste a board or a move string, then press {end}"));
    // A terminal reports its end only once, and the readers may ask again.
    let mut typed = Vec::new();
    source.file.read_to_end(&mut typed).context("cannot read standard input")?;
    Ok((source.name, Box::new(Cursor::new(typed))))
}

fn items(
    file: String,
    input: Result<Input, String>,
    language: Language,
) -> impl Iterator<Item = Item> + Send {
    let contents: Box<dyn Iterator<Item = Content> + Send> = match input {
        Err(message) => Box::new(std::iter::once(Content::Fault(message))),
        Ok(Input::Records { format, entries, .. }) => {
            Box::new(entries.map(move |entry| Content::Game(Box::new(entry), format)))
        }
        Ok(Input::Boards(mut boards)) => {
            // A reader warns once, so a later board needs the warnings of the earlier ones.
            let mut warnings = Vec::new();
            Box::new(std::iter::from_fn(move || {
                let read = boards.next()?;
                warnings
                    .extend(boards.take_warnings().iter().map(|warning| warning.message(language)));
                Some(match read {
                    Ok(board) => Content::Board {
                        board: Box::new(board),
                        labels: boards.labels(),
                        warnings: warnings.clone(),
                    },
                    Err(error) => Content::Fault(error.message(language)),
                })
            }))
        }
    };
    contents.map(move |content| Item { file: file.clone(), content })
}
