//! Piskvork's and Gomocup's `.psq`: a header, `x,y,milliseconds` lines, two names, an end code and
//! a trailer, of which any but the moves may be missing.

mod fields;
mod read;
mod write;

use memchr::memmem;

pub use self::write::{result_in_name, write};
use super::{
    cut::{Cut, Cutter, Parser, Scope},
    numbered::{self, HEADER},
};
use crate::lines;

pub fn starts_game(text: &[u8]) -> bool {
    let after = text.strip_prefix(HEADER.as_bytes());
    after.is_some_and(|rest| {
        rest.iter().take(8).find(|byte| !byte.is_ascii_whitespace()).is_some_and(u8::is_ascii_digit)
    })
}

#[derive(Default)]
pub struct Games {
    /// Only the first game can do without a header.
    has_begun: bool,
}

impl Cutter for Games {
    fn cut(&mut self, bytes: &[u8], scope: &Scope<'_>) -> Cut {
        let first = lines::end(bytes, 0);
        let moves = match starts_game(bytes) {
            true => first,
            false if !self.has_begun && numbered::is_move_like(&bytes[..first]) => 0,
            false => return scope.stray(bytes),
        };
        // Real files lack their last line break, so the next header may stand anywhere.
        let next = memmem::find(&bytes[1..], HEADER.as_bytes());
        let game = &bytes[..next.map_or(bytes.len(), |next| 1 + next)];
        let end = numbered::end_of_moves(game, moves.min(game.len()), 2);
        let mut rest = lines::from(game, end);
        let trailer = rest.next().filter(|line| {
            fields::split_trailer(&String::from_utf8_lossy(&game[line.clone()])).is_some()
                && !rest.next().is_some_and(|next| numbered::is_move(&game[next]))
        });
        let cut =
            scope.game(bytes, trailer.map_or(end, |line| line.end), Parser::Text(read::parse));
        self.has_begun |= matches!(cut, Cut::Game(..));
        cut
    }
}
