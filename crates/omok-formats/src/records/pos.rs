//! RenLib's `.pos`: a byte for the number of moves, then `15 * row + column` for each.

use omok::{Color, Point, Record, Recorded, Size, Step};

use super::{error::Fault, format};

const POINTS: u8 = 225;
const PASS: u8 = 0xf0;

/// Whether the first byte counts the others.
pub fn is_possible(file: &[u8]) -> bool {
    file.first().is_some_and(|&count| usize::from(count) == file.len() - 1)
}

/// Whether it is also a game, and no text.
pub fn is_evident(file: &[u8]) -> bool {
    let is_new_point = |(index, &byte): (usize, &u8)| {
        byte == PASS || byte < POINTS && !file[1..=index].contains(&byte)
    };
    let is_text = |text: &str| !text.contains(|c: char| c.is_control() && !c.is_whitespace());
    file.len() > 3
        && is_possible(file)
        && file[1..].iter().enumerate().all(is_new_point)
        && !str::from_utf8(file).is_ok_and(is_text)
}

pub fn parse(file: &[u8], name: &str) -> Result<Record, Fault> {
    let Some((_, moves)) = file.split_first().filter(|_| is_possible(file)) else {
        let (count, found) = (file.first().unwrap_or(&0), file.len().saturating_sub(1));
        return Err(Fault::at(0, format!("the file promises {count} moves and holds {found}")));
    };
    let mut record = Record::new(Size::FIFTEEN);
    describe(&mut record, format::stem(name));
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
    record.set_recorded(match state {
        "2" => Some(Recorded::Draw),
        "3" | "5" => Some(Recorded::Win(Color::Black)),
        "4" | "6" => Some(Recorded::Win(Color::White)),
        _ => None,
    });
}
