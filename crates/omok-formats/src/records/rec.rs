//! Gomotur's `.rec`: two names, `x,y,milliseconds` lines counted from 0, and perhaps an end code.

use omok::Record;

use super::{Options, error::Fault, lines, psq};

/// If the file is evidently `x,y,time` lines after a few others, the number of those others.
pub fn names_before_moves(head: &[u8]) -> Option<usize> {
    const ENOUGH: usize = 5;
    let head = String::from_utf8_lossy(head);
    let lines: Vec<&str> = lines::trimmed(&head).take(2 + ENOUGH).collect();
    let names = lines.iter().position(|line| psq::is_move_like(line.as_bytes()))?;
    let mut seen = Vec::new();
    for line in lines.get(names..names + ENOUGH)? {
        match psq::split_move(line)? {
            (x @ 0..=26, y @ 0..=26, Some(_)) if !seen.contains(&(x, y)) => seen.push((x, y)),
            _ => return None,
        }
    }
    Some(names)
}

pub fn parse(text: &str, options: Options) -> Result<Record, Fault> {
    let lines = psq::split(text)?;
    let names = lines.iter().take(2).take_while(|line| !psq::is_move_like(line.as_bytes())).count();
    let (names, rest) = lines.split_at(names);
    let (moves, end_code) = match rest {
        [moves @ .., last] if psq::is_end_code(last) => (moves, Some(last)),
        moves => (moves, None),
    };
    let is_empty_game = names.len() == 2 && moves.is_empty() && end_code.is_some();
    if !is_empty_game && !moves.iter().any(|line| psq::split_move(line).is_some()) {
        return Err(Fault::at(0, "expected two names, then moves such as \"7,7,0\""));
    }
    let mut record = Record::new(psq::size_for(moves, 0, options));
    let keys: &[&str] = if names.len() == 2 { &["PB", "PW"] } else { &["SEATS"] };
    keys.iter().zip(names).for_each(|(key, name)| record.add_property(key, name));
    if let Some(code) = end_code {
        record.add_property("ENDCODE", code);
    }
    psq::push_moves(&mut record, moves, 0);
    Ok(record)
}
