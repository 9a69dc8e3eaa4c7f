//! A move string, such as `h8i9j10`.

use std::fmt::Write;

use omok::{Point, Record, Size, Step};

use super::{line::NO_MOVES, tokens};
use crate::{
    games::flat::Flat,
    loss::{Loss, Losses},
    options::Origin,
};

pub fn write(record: &Record, origin: Origin, out: &mut String, losses: &mut Losses) {
    let size = record.size();
    let Some(steps) = Flat::new(record, losses).steps_from_empty_board(losses) else { return };
    losses.add_properties(record, |_, _| false);
    losses.add_if(record.recorded().is_some(), Loss::Result);
    losses.add_if(record.rule().is_some(), Loss::Rule);
    losses.add_if(size != Size::FIFTEEN, Loss::Size);
    if steps.is_empty() {
        out.push_str(NO_MOVES);
    }
    for &(played, _) in &steps {
        match played {
            Step::Place(Point { row, col }) => {
                let number = match origin {
                    Origin::Bottom => size.get() - row,
                    Origin::Top => row + 1,
                };
                let _ = write!(out, "{}{number}", char::from(b'a' + col));
            }
            Step::Pass => out.push_str("pass"),
            Step::Malformed(text) => {
                let is_off_board = |(spot, _): (tokens::Spot, _)| {
                    spot.spelling() == text && spot.step(size, origin).is_none()
                };
                let reads_back = tokens::name(text.as_bytes()).is_some_and(is_off_board);
                losses.add_if(!reads_back, Loss::MalformedText);
                out.push_str(if reads_back { text } else { "a0" });
            }
        }
    }
    // Lines of one move each would be read as a single game. The score of an unfinished one parts them.
    out.push_str(if steps.len() == 1 { " *\n" } else { "\n" });
}
