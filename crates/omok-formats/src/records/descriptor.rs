//! What a format must supply: its signs, its reader and perhaps a writer.
//!
//! Reading has two steps. A [`Cutter`] finds where games end, on one thread and quickly. A [`Parser`]
//! then turns each game into a record, on any thread.

use std::{
    borrow::Cow,
    panic::{RefUnwindSafe, UnwindSafe},
    sync::Arc,
};

use omok::Record;

use super::{
    cause::{Cause, Fault},
    lines,
    loss::Losses,
    options::{Options, Origin},
};
use crate::text::Decoder;

pub struct Descriptor {
    /// In lower case. It is also the extension.
    pub name: &'static str,
    pub signs: Signs,
    pub reader: fn() -> Box<dyn Cutter>,
    pub writer: Option<Writer>,
}

/// How a format is told, at the start of a file or where one was joined to another.
pub struct Signs {
    /// Whether a file with this head and name is in this format, which is not text.
    pub is_binary: fn(&[u8], &str) -> bool,
    /// Whether a file in this format starts here, beyond doubt.
    pub starts: fn(&[u8]) -> bool,
    /// The bytes that such a start must have to count in the middle of a line.
    pub openers: &'static [&'static [u8]],
    /// Whether a file with this head and name looks like this format, which has no certain start.
    pub resembles: fn(&[u8], &str) -> bool,
    /// Whether the lines from here on do, so clearly that they can be no part of another format.
    pub resumes: fn(&[u8]) -> bool,
    /// Whether most files with its extension are in this format.
    pub owns_extension: bool,
}

impl Signs {
    pub const NONE: Signs = Signs {
        is_binary: |_, _| false,
        starts: |_| false,
        openers: &[],
        resembles: |_, _| false,
        resumes: |_| false,
        owns_extension: false,
    };
}

/// Cuts one file, or one of several that were joined, into games.
pub trait Cutter: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// What `bytes` start with. They are not empty and, in text, start with no blank.
    /// After a cut that comes close to their end, the same may be asked again with more of them.
    fn cut(&mut self, bytes: &[u8], scope: &Scope<'_>) -> Cut;

    /// For the game that was just cut.
    fn parser(&self) -> Parser;

    /// What is missing, if the format's part of the file ends here.
    fn lacks(&self) -> Option<Cause> {
        None
    }

    /// Whether what was read is a whole file even if it held no game.
    fn may_be_empty(&self) -> bool {
        false
    }
}

/// What some bytes start with, and how long it is.
pub enum Cut {
    Game(usize),
    /// A game that is numbered after the others, so that theirs stay the numbers of their lines.
    Extra(usize),
    /// Part of the format, but no game.
    Skip(usize),
    /// No part of the format. Another file may start anywhere in it.
    Stray(usize),
    /// As `Stray`, but it is what remains of a game.
    Lost(usize, Cause),
    /// More bytes must come first.
    Undecided,
}

/// What a cutter may know besides its bytes.
pub struct Scope<'a> {
    pub decoder: Decoder,
    /// Whether the bytes reach to the end of the file.
    pub is_last: bool,
    /// Whether they start a line.
    pub is_line_start: bool,
    /// Where in their first line the bytes hold the certain start of another file.
    pub other_start: &'a dyn Fn(&[u8]) -> Option<usize>,
    /// Whether the lines from here on are clearly in another format that has no certain start.
    pub other_resumes: &'a dyn Fn(&[u8]) -> bool,
}

/// What Markdown has around text that was copied from a chat.
pub const FENCE: &str = "```";

impl Scope<'_> {
    /// The cut of a format with one game a line. `is_own` spares most lines a closer look.
    #[inline]
    pub fn cut_line(&self, bytes: &[u8], is_own: impl Fn(&[u8]) -> bool) -> Cut {
        let end = lines::end(bytes, 0);
        if is_own(&bytes[..end]) {
            return Cut::Game(end);
        }
        match (self.other_start)(bytes) {
            _ if bytes[0] == b'#' => Cut::Stray(end),
            None if bytes.starts_with(FENCE.as_bytes()) => Cut::Skip(end),
            Some(0) => Cut::Stray(end),
            Some(start) => Cut::Game(start),
            None if (self.other_resumes)(bytes) => Cut::Stray(end),
            None => Cut::Game(end),
        }
    }
}

/// The cutter of a format that need remember nothing from game to game.
pub struct Stateless(pub fn(&[u8], &Scope<'_>) -> Cut, pub Parser);

impl Cutter for Stateless {
    fn cut(&mut self, bytes: &[u8], scope: &Scope<'_>) -> Cut {
        self.0(bytes, scope)
    }

    fn parser(&self) -> Parser {
        self.1.clone()
    }
}

type Parse<Input> = fn(&Input, &mut Context<'_>) -> Result<Record, Fault>;

#[derive(Clone)]
pub enum Parser {
    Binary(Parse<[u8]>),
    Text(Parse<str>),
    /// For text whose bytes must first be mended if they are in a code page.
    Mended(fn(&[u8], Decoder) -> Cow<'_, [u8]>, Parse<str>),
    /// For text that refers to what came before it in the file.
    Shared(Arc<dyn SharedParser>),
}

pub trait SharedParser: Send + Sync + UnwindSafe + RefUnwindSafe {
    fn parse(&self, text: &str, context: &mut Context<'_>) -> Result<Record, Fault>;
}

/// What a parser may know besides its game, and where it puts its warnings.
pub struct Context<'a> {
    /// The file's name if the file holds just this game, so that the name can speak of it.
    pub name: &'a str,
    pub options: Options,
    pub warnings: Vec<Fault>,
}

pub struct Writer {
    pub write: fn(&Record, Origin, &mut String, &mut Losses),
    /// How the name of a file of the game's own must end, if such a name keeps the result.
    pub result_in_name: fn(&Record) -> Option<String>,
}
