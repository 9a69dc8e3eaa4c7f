//! Learns a layout by watching the general reader read one board, and then tests it against that
//! reader on boards of its own making.

use std::ops::Range;

use super::{
    Body, Grid, Template,
    elastic::Elastic,
    kernel::{DIGITS, Symbols},
    parts::{Part, Skimmer},
};
use crate::boards::general::{Finished, Pipeline, SHORTEST_BOARD_LINE, escape_length};

impl Grid {
    /// The layout of the board at the start of `text`, with whatever stands before it. `pipeline`
    /// has read up to there.
    pub(in crate::boards) fn learn(text: &[u8], pipeline: &Pipeline) -> Option<Grid> {
        if cfg!(feature = "compact") {
            return None;
        }
        let mut scout = pipeline.scout();
        let length = feed(&mut scout, &text[..text.len().min(Template::MOST_BYTES)], 1)?;
        let (unit, memory) = (&text[..length], pipeline.memory());
        let [board] = &boards(&mut scout)[..] else { return None };
        let spans = spans(unit, scout.places())?;
        let places = Vec::from_iter(spans.iter().map(|span| span.start));
        if scout.memory() != memory || memory.is_numbered() || !places.is_sorted_by(|a, b| a < b) {
            return None;
        }
        let (before, start) = before(unit, &places, &mut Skimmer::new(pipeline.stones()));
        let (after, end) = after(unit, &places);
        let spans = Vec::from_iter(spans.iter().map(|span| span.start - start..span.end - start));
        let (text, cells) = (&unit[start..end], &board.cells[..]);

        let confirm = |spell: &dyn Fn(&mut [u8]) -> Vec<u8>| {
            probe(cells.len(), pipeline, |values| {
                [&unit[..start], &spell(values), &unit[end..]].concat()
            })
        };
        let fixed = || {
            let places = Vec::from_iter(spans.iter().map(|span| span.start));
            spans
                .iter()
                .all(|span| !span.is_empty() && span.len() == spans[0].len())
                .then_some(())?;
            let seen = symbols(text, &places, cells)?;
            let are_digits =
                (0..3).all(|value| seen[value] == DIGITS[value] || !cells.contains(&(value as u8)));
            are_digits.then_some(DIGITS).into_iter().chain([seen]).find_map(|symbols| {
                let boards = confirm(&|values| spell(text, &places, symbols, values))?;
                Some((Body::Fixed(Template::new(text, &places, symbols)), boards))
            })
        };
        let elastic = |elastic: Elastic| {
            let boards = confirm(&|values| elastic.spell(values))?;
            Some((Body::Elastic(elastic), boards))
        };
        // A stone's colour codes or quotes would pass for fixed text.
        let (body, [first, second, _]) = match Elastic::new(text, &spans, cells) {
            Some(found) if found.stretches() => elastic(found).or_else(fixed),
            found => fixed().or_else(|| elastic(found?)),
        }?;
        Some(Grid {
            before,
            body,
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

/// Where cells lie in `unit`. The general reader counts no colour codes within a line.
fn spans(unit: &[u8], places: &[(u32, u16)]) -> Option<Vec<Range<usize>>> {
    let mut origins = Vec::with_capacity(unit.len());
    let mut at = 0;
    while let Some(&byte) = unit.get(at) {
        match escape_length(&unit[at..]) {
            Some(length) => at += length,
            None => {
                origins.push(at);
                at += 1;
                if byte == b'\n' {
                    origins.resize(at, at - 1);
                }
            }
        }
    }
    let span = |&(at, length): &(u32, u16)| {
        let start = *origins.get(at as usize)?;
        Some(start..start + usize::from(length)).filter(|span| span.end < unit.len())
    };
    places.iter().map(span).collect()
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

/// `text` with these values. Those that have no symbol become empty points.
fn spell(text: &[u8], places: &[usize], symbols: Symbols, values: &mut [u8]) -> Vec<u8> {
    let mut text = text.to_vec();
    for (index, (&at, value)) in places.iter().zip(values).enumerate() {
        text[at] = symbols[usize::from(*value)][index / 3 % 2];
        *value *= u8::from(!symbols[0].contains(&text[at]));
    }
    text
}

/// Three boards, which between them have every meaning on every point, if the general reader reads
/// them as they were spelled.
fn probe(
    area: usize,
    pipeline: &Pipeline,
    spell: impl Fn(&mut [u8]) -> Vec<u8>,
) -> Option<[Finished; 3]> {
    let mut values = Vec::from_iter(
        (0..3).flat_map(|board| (0..area).map(move |cell| ((board + cell) % 3) as u8)),
    );
    let text = Vec::from_iter(values.chunks_mut(area).flat_map(spell));
    let mut scout = pipeline.scout();
    feed(&mut scout, &text, 3).filter(|&length| length == text.len())?;
    let found: [Finished; 3] = boards(&mut scout).try_into().ok()?;
    found.iter().flat_map(|board| &board.cells).eq(&values).then_some(found)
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
        _ if is_one_word(places) => unit.len().min(last + 2),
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
