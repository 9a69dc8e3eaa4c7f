//! RenLib's `.pos`: a byte for the number of moves, then `15 * row + column` for each.

use omok::{Clue, Color, Point, Record, Recorded, Size, Step};

use crate::records::{
    cause::{Cause, Fault},
    descriptor::{Context, Cut, Descriptor, Parser, Signs, Stateless},
    name,
};

pub const DESCRIPTOR: Descriptor = Descriptor {
    name: "pos",
    signs: Signs {
        is_binary: |file, name| {
            is_evident(file) || name::has_extension(name, "pos") && is_possible(file)
        },
        owns_extension: true,
        ..Signs::NONE
    },
    reader: || Box::new(Stateless(|file, _| Cut::Game(file.len()), Parser::Binary(parse))),
    writer: None,
};

const POINTS: u8 = 225;
const PASS: u8 = 0xf0;

/// Whether the first byte counts the others.
fn is_possible(file: &[u8]) -> bool {
    file.first().is_some_and(|&count| usize::from(count) == file.len() - 1)
}

/// Whether it is also a game, and no text.
fn is_evident(file: &[u8]) -> bool {
    let is_new_point = |(index, &byte): (usize, &u8)| {
        byte == PASS || byte < POINTS && !file[1..=index].contains(&byte)
    };
    let is_text = |text: &str| !text.contains(|c: char| c.is_control() && !c.is_whitespace());
    file.len() > 3
        && is_possible(file)
        && file[1..].iter().enumerate().all(is_new_point)
        && !str::from_utf8(file).is_ok_and(is_text)
}

fn parse(file: &[u8], context: &mut Context<'_>) -> Result<Record, Fault> {
    let Some((_, moves)) = file.split_first().filter(|_| is_possible(file)) else {
        let (promised, found) = (*file.first().unwrap_or(&0), file.len().saturating_sub(1));
        return Err(Cause::MoveCount { promised, found }.at(0));
    };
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
