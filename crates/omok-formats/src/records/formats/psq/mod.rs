//! Piskvork's and Gomocup's `.psq`: a header, `x,y,milliseconds` lines, two names, an end code and
//! a trailer, of which any but the moves may be missing.

mod fields;
mod read;
mod write;

use super::numbered::{self, HEADER};
use crate::records::{
    descriptor::{Cut, Descriptor, Parser, Scope, Signs, Stateless, Writer},
    lines, name,
};

pub const DESCRIPTOR: Descriptor = Descriptor {
    name: "psq",
    signs: Signs {
        starts: starts_game,
        openers: &[HEADER.as_bytes()],
        resembles: |head, name| resumes(head) && !name::has_extension(name, "rec"),
        resumes,
        owns_extension: true,
        ..Signs::NONE
    },
    reader: || Box::new(Stateless(cut, Parser::Text(read::parse))),
    writer: Some(Writer { write: write::write, result_in_name: write::result_in_name }),
};

fn starts_game(text: &[u8]) -> bool {
    let after = text.strip_prefix(HEADER.as_bytes());
    after.is_some_and(|rest| {
        rest.iter().take(8).find(|byte| !byte.is_ascii_whitespace()).is_some_and(u8::is_ascii_digit)
    })
}

fn resumes(text: &[u8]) -> bool {
    numbered::is_move_like(text) && numbered::names_before_moves(text) == Some(0)
}

fn cut(bytes: &[u8], scope: &Scope<'_>) -> Cut {
    let first = lines::first_length(bytes);
    let moves = match starts_game(bytes) {
        true => match (scope.other_start)(&bytes[1..]) {
            Some(other) => return Cut::Game(1 + other),
            None => first,
        },
        false if numbered::is_move(&bytes[..first]) => 0,
        false => return Cut::Stray(first),
    };
    let end = numbered::end_of_moves(bytes, moves, 2, scope);
    let mut rest = numbered::lines_from(bytes, end);
    let Some(line) = rest.next() else { return Cut::Game(end) };
    let length = (scope.other_start)(&bytes[line.start..]).unwrap_or(line.len());
    let trailer = &bytes[line.start..][..length];
    let starts_moves = numbered::is_move(trailer)
        && rest.next().is_some_and(|next| numbered::is_move(&bytes[next]));
    let is_trailer =
        !starts_moves && fields::split_trailer(&String::from_utf8_lossy(trailer)).is_some();
    Cut::Game(if is_trailer { line.start + length } else { end })
}
