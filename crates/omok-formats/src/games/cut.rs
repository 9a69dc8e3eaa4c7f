//! What a form must supply to be read.

use std::{borrow::Cow, sync::Arc};

use omok::{Record, Size};

use crate::{
    cause::{Cause, GameCause, excerpt},
    options::{Encoding, Options},
};

/// Cuts an input into games.
pub trait Cutter: Send {
    /// What `bytes` start with. They are not empty and, in text, start with no blank. After
    /// [`Cut::More`], the same is asked again with more of them.
    fn cut(&mut self, bytes: &[u8], scope: &Scope<'_>) -> Cut;

    /// What is left when the input ends.
    fn finish(&mut self) -> Finish {
        Finish::Nothing
    }
}

/// A form that need remember nothing from game to game.
impl<F: Fn(&[u8], &Scope<'_>) -> Cut + Send> Cutter for F {
    fn cut(&mut self, bytes: &[u8], scope: &Scope<'_>) -> Cut {
        self(bytes, scope)
    }
}

/// What some bytes start with, and how long it is.
pub enum Cut {
    Game(usize, Parser),
    /// A game that had to be parsed to find its end.
    Read(usize, Box<Result<Parsed, Fault>>),
    /// Part of the form, but no game.
    Skip(usize),
    /// No part of the form. Unless it is a comment or a title, it is an error.
    Stray(usize),
    More,
}

impl Cut {
    pub fn broken(length: usize, fault: Fault) -> Cut {
        Cut::Read(length, Box::new(Err(fault)))
    }
}

pub enum Finish {
    Nothing,
    /// The input is whole, even if it held no game.
    Whole,
    Lacks(GameCause),
    Game(Box<Result<Parsed, Fault>>),
}

pub struct Parsed {
    pub record: Record,
    /// Where the line of each move starts, for a game that has a line for every move or two.
    pub move_offsets: Vec<usize>,
}

impl From<Record> for Parsed {
    fn from(record: Record) -> Parsed {
        Parsed { record, move_offsets: Vec::new() }
    }
}

/// What a cutter may know besides its bytes.
pub struct Scope<'a> {
    pub options: &'a Options,
    /// Unless the text may declare its own.
    pub encoding: Option<Encoding>,
    /// Whether the bytes reach to the end of the input.
    pub is_last: bool,
    /// Whether more bytes may have to wait for an answer to these.
    pub is_live: bool,
    /// How many tabs were skipped at the start of the line.
    pub tabs_before: usize,
    /// How many bytes must follow a game before its end is certain.
    pub lookahead: usize,
}

impl Scope<'_> {
    /// The game of this length, if enough of the `bytes` follow it.
    #[inline]
    pub fn game(&self, bytes: &[u8], length: usize, parser: Parser) -> Cut {
        if length + self.lookahead <= bytes.len() { Cut::Game(length, parser) } else { Cut::More }
    }

    /// The first line is stray, if enough follows it to be sure.
    pub fn stray(&self, bytes: &[u8]) -> Cut {
        let length = crate::lines::end(bytes, 0);
        if length + self.lookahead <= bytes.len() { Cut::Stray(length) } else { Cut::More }
    }

    /// The text of some bytes, and whether it is garbled.
    pub fn decode<'b>(&self, bytes: &'b [u8]) -> (Cow<'b, str>, bool) {
        self.encoding.unwrap_or(Encoding::UTF_8).decode_part(bytes)
    }
}

type Parse<Input> = fn(&Input, &mut Context<'_>) -> Result<Record, Fault>;
type Mend = fn(&[u8], Encoding) -> Cow<'_, [u8]>;

#[derive(Clone)]
pub enum Parser {
    Binary(Parse<[u8]>),
    Text(Parse<str>),
    /// For text that may declare its encoding, and whose bytes must be mended before they are decoded.
    Mended(Option<Encoding>, Mend, Parse<str>),
    /// For text that refers to what came before it in the file.
    Shared(Arc<dyn SharedParser>),
}

pub trait SharedParser: Send + Sync {
    fn parse(&self, text: &str, context: &mut Context<'_>) -> Result<Record, Fault>;

    /// The encoding that the file declares.
    fn encoding(&self) -> Option<Encoding> {
        None
    }
}

/// What a parser may know besides its game, and where it puts its warnings.
pub struct Context<'a> {
    /// The file's name if the file holds just this game, so that the name can speak of it.
    pub name: &'a str,
    pub options: &'a Options,
    pub encoding: Encoding,
    /// Whether some of the game's bytes did not decode.
    pub is_garbled: bool,
    pub warnings: Vec<Fault>,
}

/// A parser's complaint, at an offset in the one game that it was given.
#[derive(Debug)]
pub struct Fault {
    pub offset: usize,
    pub cause: Cause,
}

pub trait At: Into<Cause> {
    #[cold]
    fn at(self, offset: usize) -> Fault {
        Fault { offset, cause: self.into() }
    }
}

impl<T: Into<Cause>> At for T {}

/// Reads the side of a board, or two sides that must be equal.
pub fn square_size(text: &str) -> Result<Size, GameCause> {
    let (width, height) = text.split_once(['x', 'X', '×', '*', ':', ',']).unwrap_or((text, text));
    match (width.trim(), height.trim()) {
        (width, height) if width != height => Err(GameCause::NotSquare(excerpt(text))),
        (side, _) => side.parse().map_err(|_| GameCause::BadSize(excerpt(side))),
    }
}
