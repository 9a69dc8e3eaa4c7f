//! RenjuNet's `.rif`: XML with lists of rules, players and tournaments, then the games that refer to them.

mod read;

use std::sync::Arc;

use memchr::{memchr, memmem};

use crate::records::{
    cause::Cause,
    descriptor::{Cut, Cutter, Descriptor, Parser, Scope, Signs},
    lines,
};
use read::Tables;

pub const DESCRIPTOR: Descriptor = Descriptor {
    name: "rif",
    signs: Signs {
        starts: starts_database,
        openers: &[b"<?xml", b"<database"],
        owns_extension: true,
        ..Signs::NONE
    },
    reader: || Box::new(Database::default()),
    writer: None,
};

/// How many declarations may come before the root.
const PROLOGUE_TAGS: usize = 64;

fn starts_database(text: &[u8]) -> bool {
    let is_markup = |tag: &[u8]| tag.starts_with(b"<?") || tag.starts_with(b"<!");
    let root = || tags(text).take(PROLOGUE_TAGS).map(|at| &text[at..]).find(|tag| !is_markup(tag));
    let lists: [&[u8]; 5] = [b"games", b"players", b"rules", b"countries", b"tournaments"];
    text.starts_with(b"<")
        && root().is_some_and(|root| opens(root, b"database"))
        && tags(text).any(|at| lists.iter().any(|list| opens(&text[at..], list)))
}

/// Where tags start, leaving out comments and CDATA.
fn tags(text: &[u8]) -> impl Iterator<Item = usize> {
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let start = at + memchr(b'<', &text[at..])?;
            let closing: &[u8] = match &text[start..] {
                [_, b'!', b'-', b'-', ..] => b"-->",
                tag if tag.starts_with(b"<![CDATA[") => b"]]>",
                _ => {
                    at = start + 1;
                    return Some(start);
                }
            };
            at = start + memmem::find(&text[start..], closing)?;
        }
    })
}

fn opens(tag: &[u8], name: &[u8]) -> bool {
    let after = tag[1..].strip_prefix(name).and_then(<[u8]>::first);
    after.is_some_and(|&byte| byte.is_ascii_whitespace() || matches!(byte, b'>' | b'/'))
}

/// Where the tag at the start ends: after its `>`, or before the next tag if it has none.
fn tag_end(bytes: &[u8]) -> Option<usize> {
    let mut quote = None;
    for (at, &byte) in bytes.iter().enumerate().skip(1) {
        match (byte, quote) {
            (b'<', _) => return Some(at),
            (b'>', None) => return Some(at + 1),
            (b'"' | b'\'', None) => quote = Some(byte),
            _ if quote == Some(byte) => quote = None,
            _ => {}
        }
    }
    None
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    #[default]
    Prologue,
    Lists,
    Games,
    Closed,
}

#[derive(Default)]
struct Database {
    stage: Stage,
    tables: Arc<Tables>,
}

impl Cutter for Database {
    fn cut(&mut self, bytes: &[u8], scope: &Scope<'_>) -> Cut {
        if bytes[0] != b'<' {
            let line = &bytes[..lines::first_length(bytes)];
            let length = memchr(b'<', line).unwrap_or(line.len());
            // A list's entry may have a description, and a document type ends in "]>".
            let is_own = self.stage == Stage::Lists || line.starts_with(b"]>");
            let is_other = (scope.other_start)(&bytes[..length]).is_some();
            return if is_own && !is_other { Cut::Skip(length) } else { Cut::Stray(length) };
        } else if opens(bytes, b"game") {
            self.stage = self.stage.max(Stage::Games);
            return Cut::Game(game_length(bytes, scope));
        }
        let closer = [(&b"<!--"[..], &b"-->"[..]), (b"<![CDATA[", b"]]>")]
            .into_iter()
            .find_map(|(opener, closer)| bytes.starts_with(opener).then_some(closer));
        let end = match closer {
            Some(closer) => memmem::find(bytes, closer).map(|at| at + closer.len()),
            None => tag_end(bytes),
        };
        let end = match end {
            Some(end) if end < bytes.len() || scope.is_last => end,
            _ if scope.is_last => return Cut::Stray(lines::first_length(bytes)),
            _ => return Cut::Undecided,
        };
        let is_new_file = bytes.starts_with(b"<?xml") || opens(bytes, b"database");
        let is_cut_off = bytes[end - 1] != b'>' && !bytes.starts_with(b"<!");
        self.stage = match self.stage {
            stage if closer.is_some() => stage,
            stage if is_cut_off || is_new_file && stage > Stage::Prologue => {
                return Cut::Stray(end);
            }
            _ if opens(bytes, b"/database") => Stage::Closed,
            _ if opens(bytes, b"games") || opens(bytes, b"/games") => Stage::Games,
            Stage::Prologue if bytes.starts_with(b"<?") || bytes.starts_with(b"<!") => {
                Stage::Prologue
            }
            Stage::Prologue | Stage::Lists => {
                Arc::make_mut(&mut self.tables).add(&scope.decoder.decode(&bytes[..end]));
                Stage::Lists
            }
            Stage::Games | Stage::Closed => return Cut::Stray(end),
        };
        Cut::Skip(end)
    }

    fn parser(&self) -> Parser {
        Parser::Shared(self.tables.clone())
    }

    fn lacks(&self) -> Option<Cause> {
        let missing = "</database>";
        matches!(self.stage, Stage::Lists | Stage::Games).then_some(Cause::EndsEarly { missing })
    }

    fn may_be_empty(&self) -> bool {
        self.stage == Stage::Closed
    }
}

/// To the closing tag. A game that is not closed ends before the next game, or the next file.
fn game_length(bytes: &[u8], scope: &Scope<'_>) -> usize {
    if let Some(end) = tag_end(bytes).filter(|&end| bytes[..end].ends_with(b"/>")) {
        return end;
    }
    let ends = [&b"/game"[..], b"game", b"/games", b"/database", b"?xml"];
    let end = tags(bytes).skip(1).find(|&at| ends.iter().any(|name| opens(&bytes[at..], name)));
    if let Some(at) = end.filter(|&at| opens(&bytes[at..], b"/game")) {
        return tag_end(&bytes[at..]).map_or(bytes.len(), |length| at + length);
    }
    let end = end.unwrap_or(bytes.len());
    let other = |line: std::ops::Range<usize>| {
        Some(line.start + (scope.other_start)(&bytes[line.start..end])?)
    };
    lines::all(&bytes[..end]).find_map(other).unwrap_or(end)
}
