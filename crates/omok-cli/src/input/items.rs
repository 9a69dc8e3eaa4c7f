//! The boards and games of the arguments, one at a time.

use std::{iter, path::PathBuf};

use omok::{Board, Illegal, Labels, Language, Rule};
use omok_formats::{
    input::{Input, Options},
    records::{Entry, Text},
};

use super::found::{self, Opened};
use crate::words::input as words;

pub struct Item {
    pub file: String,
    pub content: Content,
}

pub enum Content {
    /// With its own rule, if it came in a record.
    Board(Box<Board>, Option<Labels>, Option<Rule>),
    Game(Box<Entry>),
    /// A fault that ends its file, with the file's name.
    Fault(String),
}

/// They are read as they are asked for.
pub fn read(
    arguments: &[PathBuf],
    options: Options,
    language: Language,
) -> impl Iterator<Item = Item> + Send {
    found::open_all(arguments, options, language).flat_map(move |Opened { name, content }| {
        let file = name.clone();
        let fault = move |error| Content::Fault(words::in_file(&name, &error, language));
        let contents: Box<dyn Iterator<Item = Content> + Send> = match content {
            found::Content::Input(Input::Records { entries }) => Box::new(entries.map(game)),
            found::Content::Input(Input::Boards(mut boards)) => {
                Box::new(iter::from_fn(move || {
                    Some(boards.next()?.map_or_else(&fault, |board| {
                        Content::Board(Box::new(board), boards.labels(), None)
                    }))
                }))
            }
            found::Content::Skipped(_) => Box::new(iter::empty()),
            found::Content::Broken(error) => Box::new(iter::once(fault(error))),
            found::Content::Refused(why) => Box::new(iter::once(Content::Fault(why))),
        };
        contents.map(move |content| Item { file: file.clone(), content })
    })
}

/// Set-up stones that give both colours a winning line are no game, but they are a board.
fn game(entry: Entry) -> Content {
    match &entry.record {
        Ok(record)
            if record.moves().next().is_none()
                && record.audit(None).illegal() == Some(&Illegal::Conflict) =>
        {
            Content::Board(Box::new(record.start()), None, record.rule())
        }
        _ => Content::Game(Box::new(entry.relying_on(Text::None))),
    }
}
