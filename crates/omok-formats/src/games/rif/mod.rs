//! RenjuNet's `.rif`: XML with lists of rules, players and tournaments, then the games that refer to them.

mod read;

use std::sync::Arc;

use memchr::{memchr, memmem};

use super::cut::{Cut, Cutter, Finish, Parser, Scope};
use crate::{cause::GameCause, lines, options::Encoding};
use read::Tables;

/// How many declarations may come before the root.
const PROLOGUE_TAGS: usize = 64;

pub fn starts_database(text: &[u8]) -> bool {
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
pub struct Database {
    stage: Stage,
    tables: Arc<Tables>,
}

impl Cutter for Database {
    fn cut(&mut self, bytes: &[u8], scope: &Scope<'_>) -> Cut {
        if bytes[0] != b'<' {
            let Some(end) =
                memchr(b'<', &bytes[..lines::end(bytes, 0)]).or(lines::whole(bytes, scope.is_last))
            else {
                return Cut::More;
            };
            // A list's entry may have a description, and a document type ends in "]>".
            let is_own = self.stage == Stage::Lists || bytes.starts_with(b"]>");
            return if is_own { Cut::Skip(end) } else { Cut::Stray(end) };
        } else if opens(bytes, b"game") {
            self.stage = self.stage.max(Stage::Games);
            return scope.game(bytes, game_length(bytes), Parser::Shared(self.tables.clone()));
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
            _ if scope.is_last => return scope.stray(bytes),
            _ => return Cut::More,
        };
        let is_new_file = bytes.starts_with(b"<?xml") || opens(bytes, b"database");
        if is_new_file && self.stage == Stage::Closed {
            *self = Database::default();
        }
        if let Some(at) =
            memmem::find(&bytes[..end], b"encoding=").filter(|_| bytes.starts_with(b"<?xml"))
        {
            Arc::make_mut(&mut self.tables).encoding =
                bytes.get(at + "encoding='".len()..end).and_then(Encoding::declared);
        }
        let is_cut_off = bytes[end - 1] != b'>' && !bytes.starts_with(b"<!");
        self.stage = match self.stage {
            stage if closer.is_some() => stage,
            _ if is_cut_off => return Cut::Stray(end),
            // The database before it was cut off, and its lists are not this one's.
            stage if is_new_file && stage > Stage::Prologue => {
                *self = Database::default();
                return Cut::Stray(end);
            }
            _ if opens(bytes, b"/database") => Stage::Closed,
            _ if opens(bytes, b"games") || opens(bytes, b"/games") => Stage::Games,
            Stage::Prologue if bytes.starts_with(b"<?") || bytes.starts_with(b"<!") => {
                Stage::Prologue
            }
            Stage::Prologue | Stage::Lists => {
                let encoding = scope.encoding.or(self.tables.encoding).unwrap_or(Encoding::UTF_8);
                Arc::make_mut(&mut self.tables).add(&encoding.decode_part(&bytes[..end]).0);
                Stage::Lists
            }
            Stage::Games | Stage::Closed => return Cut::Stray(end),
        };
        Cut::Skip(end)
    }

    fn finish(&mut self) -> Finish {
        match self.stage {
            Stage::Prologue => Finish::Nothing,
            Stage::Lists | Stage::Games => {
                Finish::Lacks(GameCause::EndsEarly { missing: "</database>" })
            }
            Stage::Closed => Finish::Whole,
        }
    }
}

/// To the closing tag. A game that is not closed ends before the next game, or the next file.
fn game_length(bytes: &[u8]) -> usize {
    if let Some(end) = tag_end(bytes).filter(|&end| bytes[..end].ends_with(b"/>")) {
        return end;
    }
    let ends = [&b"/game"[..], b"game", b"/games", b"/database", b"?xml"];
    let end = tags(bytes).skip(1).find(|&at| ends.iter().any(|name| opens(&bytes[at..], name)));
    if let Some(at) = end.filter(|&at| opens(&bytes[at..], b"/game")) {
        return tag_end(&bytes[at..]).map_or(bytes.len(), |length| at + length);
    }
    end.unwrap_or(bytes.len())
}
