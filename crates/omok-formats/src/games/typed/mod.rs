//! Moves as people type and paste them: one game on each line (`moves`), one game over many lines
//! (`sheet`), names or x,y pairs in either, links, and logs of the Gomocup protocol.

mod build;
mod games;
mod layout;
mod line;
mod link;
mod protocol;
mod tokens;
mod write;

use omok::{Record, Size};

pub use self::{
    build::one_game,
    layout::Typed,
    tokens::{color, step, steps},
    write::write,
};
use self::{games::Games, line::Line};
use super::{cut::Cutter, facts::Facts};
use crate::{
    error::ReadError,
    lines,
    options::{Form, Options, Origin},
};

/// Reads one game's moves, such as `h8i9j10`, `H8 I9 pass J10` or `1. h8, 2. i9`.
///
/// A point that is off the board becomes a [`Step::Malformed`](omok::Step::Malformed) at its place. A
/// score after the moves, such as `1-0`, becomes the recorded result.
///
/// # Errors
///
/// If the text holds anything else, or its numbers have a gap.
pub fn parse_moves(text: &str, size: Size, origin: Origin) -> Result<Record, ReadError> {
    let options = Options { size: Some(size), origin, ..Options::default() };
    one_game(text, &Facts::default(), &options).map_err(ReadError::anywhere)
}

pub fn cutter(
    form: Form,
    head: &str,
    is_given: bool,
    options: &Options,
) -> Result<Box<dyn Cutter>, ReadError> {
    if form != Form::Pairs {
        let has_names = |line| {
            if let Line::Moves(moves) = Line::read(line) { Some(!moves.has_pairs()) } else { None }
        };
        let has_names = lines::trimmed(head).find_map(has_names).unwrap_or(false);
        return Ok(Box::new(Games::new(form == Form::Sheet, has_names, is_given)));
    } else if protocol::is_log(head) {
        return Ok(Box::new(protocol::Log::new(options)));
    }
    let mut typed = Typed::default();
    (1..)
        .zip(head.split(char::from(lines::terminator(head.as_bytes()))))
        .for_each(|(number, text)| typed.add(number, Line::read(text)));
    Ok(Box::new(Games::new(typed.is_sheet(options)?, false, false)))
}
