//! Finds where games end, even broken ones, so that one never swallows the next.

use memchr::{memchr_iter, memmem};

use super::{
    read, scan,
    values::{FILE_KEYS, GAME_KEYS},
};
use crate::{
    cause::GameCause,
    games::cut::{At, Cut, Cutter, Parser, Scope},
    limits::SGF_RUN_BYTES,
    lines,
    options::Encoding,
};

/// Finding a game unclosed takes a search to the end. After so many, each line is taken for a game.
const FULL_SEARCHES: u32 = 8;

/// No game that is written on one line is longer.
const LINE_BYTES: usize = 8 << 10;

/// A position has fewer replies, and a line of play fewer moves. So many are games that follow an
/// unclosed one.
const MOST_BRANCHES: usize = 1024;

#[derive(Debug, Default)]
pub struct Framer {
    /// How many games were unclosed, with only a line break to tell where the next starts.
    unclosed: u32,
}

impl Cutter for Framer {
    fn cut(&mut self, bytes: &[u8], scope: &Scope<'_>) -> Cut {
        if !scan::starts_game(bytes) {
            let line = &bytes[..lines::end(bytes, 0)];
            let next = memchr_iter(b'(', line).find(|&at| scan::starts_game(&bytes[at..]));
            return next.map_or_else(|| scope.stray(bytes), Cut::Stray);
        }
        let declared = scope.encoding.or_else(|| declared(bytes));
        let game = |end| scope.game(bytes, end, Parser::Mended(declared, scan::mend, read::parse));
        let limit = if self.unclosed >= FULL_SEARCHES { next_line(bytes) } else { None };
        let end = match (
            find_end(&bytes[..limit.unwrap_or(bytes.len())], declared.unwrap_or(Encoding::UTF_8)),
            limit,
        ) {
            (End::At(end), _) | (_, Some(end)) => return game(end),
            (End::Open, _) if !scope.is_last => return Cut::More,
            (end, None) => end,
        };
        match (next_line(bytes), end) {
            (Some(next), _) => {
                self.unclosed += 1;
                game(next)
            }
            (None, End::Overgrown(next)) => game(next),
            (None, End::Endless) => Cut::broken(1, GameCause::Unclosed { closer: "\")\"" }.at(0)),
            (None, End::Open | End::At(_)) => game(bytes.len()),
        }
    }
}

/// What the game's `CA` names.
fn declared(game: &[u8]) -> Option<Encoding> {
    let head = &game[..game.len().min(LINE_BYTES / 8)];
    let at = memchr_iter(b'A', head)
        .find(|&at| head[at - 1] == b'C' && head.get(at + 1) == Some(&b'['))?;
    let is_own = !memchr_iter(b'(', &head[1..at]).any(|open| scan::starts_game(&game[1 + open..]));
    is_own.then(|| Encoding::declared(&game[at + 2..])).flatten()
}

/// Where the second line starts, if a game starts there.
fn next_line(game: &[u8]) -> Option<usize> {
    let line = lines::end(&game[..game.len().min(LINE_BYTES)], 0);
    let next = lines::skip_blanks(game, line);
    (next > line && scan::starts_game(&game[next..])).then_some(next)
}

enum End {
    /// After the closing bracket, or at the evident start of another game.
    At(usize),
    /// The bytes ran out.
    Open,
    /// It cannot be one tree. The games that it swallowed start here.
    Overgrown(usize),
    /// It cannot be one line of play.
    Endless,
}

/// A variation that is open, or the game itself.
#[derive(Clone, Copy, Default)]
struct Branch {
    children: usize,
    first_child: usize,
}

fn find_end(game: &[u8], encoding: Encoding) -> End {
    let (mut at, mut last_bracket) = (1, 0);
    let (mut branch, mut outer) = (Branch::default(), Vec::new());
    let ran_out =
        |since: usize| if game.len() - since > SGF_RUN_BYTES { End::Endless } else { End::Open };
    loop {
        while scan::plain_move(&game[at..]).is_some() {
            at += scan::PLAIN_MOVE;
        }
        let Some(&byte) = game.get(at) else { return ran_out(last_bracket) };
        match byte {
            b'(' if is_first_node(&game[at + 1..], &FILE_KEYS, encoding) => {
                return End::At(at);
            }
            b'(' => {
                if branch.children == 0 {
                    branch.first_child = at;
                }
                branch.children += 1;
                // A collection of problems may well have more children, at a root without moves.
                let is_large = at > 2 * SGF_RUN_BYTES;
                if branch.children == MOST_BRANCHES && has_move(&game[..branch.first_child])
                    || is_large
                        && branch.children.max(outer.len()) >= MOST_BRANCHES
                        && game[at - 1] == b'\n'
                {
                    return End::Overgrown(outer.first().unwrap_or(&branch).first_child);
                }
                outer.push(std::mem::take(&mut branch));
                last_bracket = at;
            }
            b')' => match outer.pop() {
                Some(parent) => (branch, last_bracket) = (parent, at),
                None => return End::At(at + 1),
            },
            b'[' => {
                let Some(end) = scan::value_end(game, at + 1, encoding) else {
                    return ran_out(last_bracket);
                };
                if let Some(next) = cut_off_at(game, at + 1, end, encoding) {
                    return End::At(next);
                }
                at = end;
            }
            _ => {}
        }
        at += 1;
    }
}

fn has_move(text: &[u8]) -> bool {
    [";B[", ";W["].iter().any(|sign| memmem::find(text, sign.as_bytes()).is_some())
}

/// Where the next game starts, if this value was cut off and has run on into it.
/// In a comment, a few moves in brackets are only text.
#[inline]
fn cut_off_at(game: &[u8], value: usize, end: usize, encoding: Encoding) -> Option<usize> {
    let next = value + scan::game_inside(&game[value..end])?;
    let is_comment = game[..value].ends_with(b"C[");
    let has = |keys: &[&str]| is_first_node(&game[next + 1..], keys, encoding);
    (!is_comment || has(&FILE_KEYS) || has(&GAME_KEYS)).then_some(next)
}

/// Whether the node after a `(` has one of these keys before any move.
fn is_first_node(bytes: &[u8], keys: &[&str], encoding: Encoding) -> bool {
    let mut at = scan::skip_space(bytes, 0);
    at += usize::from(bytes.get(at) == Some(&b';'));
    loop {
        at = scan::skip_space(bytes, at);
        let value = match scan::property(bytes, at) {
            Some((end, _)) if keys.iter().any(|key| key.as_bytes() == &bytes[at..end]) => {
                return true;
            }
            Some((end, _)) if matches!(bytes[at..end], [b'B' | b'W']) => return false,
            Some((_, value)) => value,
            None if bytes.get(at) == Some(&b'[') => at + 1,
            None => return false,
        };
        match scan::value_end(bytes, value, encoding) {
            Some(end) if scan::game_inside(&bytes[value..end]).is_none() => at = end + 1,
            _ => return false,
        }
    }
}
