//! RenLib's `.pos`: a byte for the number of moves, then `15 * row + column` for each.

use omok::{Clue, Color, Point, Record, Recorded, Size, Step};

use super::cut::{At, Context, Cut, Fault, Parser, Scope};
use crate::{cause::GameCause, name};

const POINTS: u8 = 225;
const PASS: u8 = 0xf0;

pub fn cut(file: &[u8], scope: &Scope<'_>) -> Cut {
    let is_whole = scope.is_last || file.len() > usize::from(u8::MAX) + 1;
    if is_whole { Cut::Game(file.len(), Parser::Binary(parse)) } else { Cut::More }
}

fn parse(file: &[u8], context: &mut Context<'_>) -> Result<Record, Fault> {
    let (promised, moves) = (file[0].into(), &file[1..]);
    if promised != moves.len() {
        return Err(GameCause::MoveCount { promised, found: moves.len() }.at(0));
    }
    let mut record = Record::new(Size::FIFTEEN);
    describe(&mut record, name::stem(context.name));
    for (&byte, color) in moves.iter().zip(Color::ALL.into_iter().cycle()) {
        match byte {
            0..POINTS => record.push(color, Step::Place(Point::new(byte / 15, byte % 15))),
            PASS => record.push(color, Step::Pass),
            _ => record.push(color, Step::Malformed(&format!("{byte:#04x}"))),
        }
    }
    Ok(record)
}

/// ZJRenju names a file `table#opening rule#black#white#swap#state`.
fn describe(record: &mut Record, stem: &str) {
    let fields: Vec<&str> = stem.split('#').collect();
    let [_, _, black, white, _, state] = fields[..] else { return };
    record.add_property("PB", black);
    record.add_property("PW", white);
    // The states for a foul and for time do not say for certain who lost.
    let recorded = match state {
        "2" => Recorded::Draw,
        "3" | "5" => Recorded::Win(Color::Black),
        "4" | "6" => Recorded::Win(Color::White),
        _ => return,
    };
    record.infer_recorded(recorded, Clue::FileName);
}
