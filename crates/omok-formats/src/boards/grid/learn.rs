//! Learns a layout by watching the general reader read one board, and then tests it against that
//! reader on boards of its own making.

use super::{
    Grid, Template,
    kernel::{DIGITS, Symbols},
    parts::{Part, Skimmer},
};
use crate::boards::general::{Finished, Pipeline, SHORTEST_BOARD_LINE};

impl Grid {
    /// The layout of the board at the start of `text`, with whatever stands before it, if its cells
    /// are single bytes. `pipeline` has read up to there.
    pub(in crate::boards) fn learn(text: &[u8], pipeline: &Pipeline) -> Option<Grid> {
        let mut scout = pipeline.scout();
        let length = feed(&mut scout, &text[..text.len().min(Template::MOST_BYTES)], 1)?;
        let (unit, memory) = (&text[..length], pipeline.memory());
        let [board] = &boards(&mut scout)[..] else { return None };
        let cell_length = scout.places().first()?.1;
        if scout.memory() != memory
            || !scout.is_between_boards()
            || scout.places().iter().any(|place| place.1 != cell_length)
        {
            return None;
        }
        let places = Vec::from_iter(scout.places().iter().map(|place| place.0 as usize));
        if !places.is_sorted_by(|a, b| a < b) || *places.last()? >= length {
            return None;
        }
        let seen = symbols(unit, &places, &board.cells)?;
        let are_digits = (0..3)
            .all(|value| seen[value] == DIGITS[value] || !board.cells.contains(&(value as u8)));
        let mut choices = are_digits.then_some(DIGITS).into_iter().chain([seen]);
        let (symbols, [first, second, _]) = choices
            .find_map(|symbols| Some((symbols, probe(unit, &places, symbols, pipeline)?)))?;

        let (before, start) = before(unit, &places, &mut Skimmer::new(pipeline.stones()));
        let (after, end) = after(unit, &places);
        let places = Vec::from_iter(places.iter().map(|at| at - start));
        Some(Grid {
            before,
            template: Template::new(&unit[start..end], &places, symbols),
            after,
            bytes: length,
            lines: memchr::memchr_iter(b'\n', unit).count() as u64,
            size: board.size,
            margins: second.margins,
            footer: first.margins.cols,
            stones: pipeline.stones().clone(),
            memory,
        })
    }
}

/// Gives a scout whole lines until it has this many boards, and returns how many bytes that took.
fn feed(scout: &mut Pipeline, text: &[u8], boards: u64) -> Option<usize> {
    let mut length = 0;
    for (number, line) in (1..).zip(text.split_inclusive(|&byte| byte == b'\n')) {
        let bare = line.strip_suffix(b"\n")?;
        let bare = str::from_utf8(bare.strip_suffix(b"\r").unwrap_or(bare)).ok()?;
        scout
            .push(number, Some(bare).filter(|bare| !bare.contains(['\0', '\r']))?, line.len())
            .ok()?;
        length += line.len();
        if scout.boards() >= boards {
            return (scout.is_between_boards()).then_some(length);
        }
    }
    None
}

fn boards(scout: &mut Pipeline) -> Vec<Finished> {
    scout.release(None);
    scout.ready().drain(..).collect()
}

/// The bytes that this board has for each value. A colour without a stone repeats empty's.
fn symbols(unit: &[u8], places: &[usize], cells: &[u8]) -> Option<Symbols> {
    let mut seen: [Option<[u8; 2]>; 3] = [None; 3];
    for (&at, &cell) in places.iter().zip(cells) {
        let byte = Some(unit[at]).filter(u8::is_ascii)?;
        let bytes = seen[usize::from(cell)].get_or_insert([byte; 2]);
        if !bytes.contains(&byte) {
            (bytes[0] == bytes[1]).then(|| bytes[1] = byte)?;
        }
    }
    let empty = seen[0]?;
    Some(seen.map(|bytes| bytes.unwrap_or(empty)))
}

/// Three boards in this layout, which between them have every meaning on every point, if the
/// general reader reads them as the vector path would.
fn probe(
    unit: &[u8],
    places: &[usize],
    symbols: Symbols,
    pipeline: &Pipeline,
) -> Option<[Finished; 3]> {
    let (mut text, mut expected) = (unit.repeat(3), Vec::new());
    for (board, text) in text.chunks_mut(unit.len()).enumerate() {
        for (cell, &at) in places.iter().enumerate() {
            text[at] = symbols[(board + cell) % 3][cell / 3 % 2];
            expected.push(symbols.iter().position(|bytes| bytes.contains(&text[at]))? as u8);
        }
    }
    let mut scout = pipeline.scout();
    feed(&mut scout, &text, 3).filter(|&length| length == text.len())?;
    let found: [Finished; 3] = boards(&mut scout).try_into().ok()?;
    found.iter().flat_map(|board| &board.cells).eq(&expected).then_some(found)
}

fn line_start(unit: &[u8], at: usize) -> usize {
    memchr::memrchr(b'\n', &unit[..at]).map_or(0, |end| end + 1)
}

/// Whether the board is one word, beside which anything may stand.
fn is_one_word(places: &[usize]) -> bool {
    places.len() >= SHORTEST_BOARD_LINE && places[places.len() - 1] - places[0] + 1 == places.len()
}

/// Whether the board is an array within a JSON object on one line.
fn is_in_object(unit: &[u8], places: &[usize]) -> bool {
    let start = line_start(unit, places[0]);
    unit[start..].starts_with(b"{\"") && start == line_start(unit, places[places.len() - 1])
}

fn has_words(text: &[u8]) -> bool {
    text.iter().any(u8::is_ascii_alphanumeric)
}

/// The parts before the template, and where that starts.
fn before(unit: &[u8], places: &[usize], skimmer: &mut Skimmer<'_>) -> (Vec<Part>, usize) {
    let line = line_start(unit, places[0]);
    let (mut parts, mut start, mut at) = (Vec::new(), 0, 0);
    let literal = |text: &[u8]| (!text.is_empty()).then(|| Part::Literal(text.to_vec()));
    for text in unit[..line].split_inclusive(|&byte| byte == b'\n') {
        if let Some(aside) = skimmer.aside(text).filter(|_| has_words(text) || !text.is_ascii()) {
            parts.extend(
                literal(&unit[start..at]).into_iter().chain([Part::Prose(text.to_vec(), aside)]),
            );
            start = at + text.len();
        }
        at += text.len();
    }
    let head = if is_one_word(places) && places[0] > line {
        line..places[0] - 1
    } else if is_in_object(unit, places) {
        // The first key shows that the object is no row.
        let find = |byte| memchr::memchr(byte, &unit[line..places[0]]).map(|at| line + at);
        find(b':')
            .zip(find(b'['))
            .filter(|(key, array)| key < array)
            .map_or(0..0, |(key, array)| key..array)
    } else {
        0..0
    };
    if has_words(&unit[head.clone()]) {
        parts.extend(literal(&unit[start..head.start]));
        parts.extend(Part::notes(&unit[head.clone()], unit[head.end]));
        start = head.end;
    }
    (parts, start)
}

/// The parts after the template, and where that ends.
fn after(unit: &[u8], places: &[usize]) -> (Vec<Part>, usize) {
    let last = places[places.len() - 1];
    let end = match memchr::memrchr(b']', &unit[last..]) {
        // The byte that ends the word belongs to the template.
        _ if is_one_word(places) => last + 2,
        Some(bracket) if is_in_object(unit, places) => last + bracket + 1,
        _ => unit.len(),
    };
    let is_last_line = line_start(unit, unit.len() - 1) <= last;
    if is_last_line && unit[end..].iter().any(|byte| byte.is_ascii_alphanumeric() || *byte == b'-')
    {
        (Part::notes(&unit[end..], b'\n').collect(), end)
    } else {
        (Vec::new(), unit.len())
    }
}
