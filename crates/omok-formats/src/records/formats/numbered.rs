//! What psq and rec have in common: `x,y,milliseconds` lines, and an end code after them.

use std::ops::Range;

use memchr::memmem;
use omok::{Color, Point, Record, Size, Step};

use crate::records::{
    cause::{Cause, Fault},
    descriptor::Scope,
    limits::{self, USUAL_MOVES},
    lines,
    options::Options,
};

/// How a psq file starts.
pub const HEADER: &str = "Piskvorky";

/// Whether a line is a move, if perhaps a broken one: a number, then a comma.
pub fn is_move_like(line: &[u8]) -> bool {
    let line = line.strip_prefix(b"-").unwrap_or(line);
    let digits = line.iter().take_while(|byte| byte.is_ascii_digit()).count();
    digits > 0 && line[digits..].trim_ascii_start().starts_with(b",")
}

pub fn is_end_code(line: &str) -> bool {
    line.parse::<i32>().is_ok()
}

/// The two numbers of a move line, and its time if it has one.
pub fn split_move(line: &str) -> Option<(u8, u8, Option<&str>)> {
    // A search for one character is slower than this on such short text.
    fn field(text: &str) -> (&str, &str) {
        let comma = text.bytes().position(|byte| byte == b',');
        comma.map_or((text, ""), |comma| (&text[..comma], &text[comma + 1..]))
    }
    let (x, rest) = field(line);
    let (y, time) = field(rest);
    let (x, y) = (x.trim_ascii().parse().ok()?, y.trim_ascii().parse().ok()?);
    let time = Some(time.trim_ascii()).filter(|time| !time.is_empty());
    time.is_none_or(|time| time.parse::<i64>().is_ok()).then_some((x, y, time))
}

pub fn point(x: u8, y: u8, base: u8, size: Size) -> Option<Point> {
    Some(Point::new(y.checked_sub(base)?, x.checked_sub(base)?))
        .filter(|&point| size.contains(point))
}

/// Adds move lines whose numbers count from `base`.
pub fn push_moves(record: &mut Record, moves: &[&str], base: u8) {
    let mut color = Color::Black;
    for line in moves {
        let place = split_move(line)
            .and_then(|(x, y, time)| Some((point(x, y, base, record.size())?, time)));
        record.push(color, place.map_or(Step::Malformed(line), |(point, _)| Step::Place(point)));
        if let Some((_, Some(time))) = place.filter(|&(_, time)| time != Some("0")) {
            record.add_property("MS", time);
        }
        color = !color;
    }
}

/// The size of a file that states none: the smallest usual board that holds its moves.
pub fn size_for(moves: &[&str], base: u8, options: Options) -> Size {
    let fits = |size: &Size| {
        let mut places = moves.iter().filter_map(|line| split_move(line));
        places.all(|(x, y, _)| x.max(y) < size.get() + base)
    };
    let larger = || Size::new(20).ok().filter(|_| !fits(&Size::FIFTEEN));
    options.size.or_else(larger).unwrap_or(Size::FIFTEEN)
}

/// The lines that are not blank.
pub fn split(text: &str) -> Result<Vec<&str>, Fault> {
    // A line can be a node and a property.
    let most = limits::GAME_ITEMS / 2;
    let mut lines = Vec::with_capacity(USUAL_MOVES);
    lines.extend(lines::trimmed(text).take(most + 1));
    if lines.len() > most { Err(Cause::TooManyItems.at(0)) } else { Ok(lines) }
}

/// If the file is evidently `x,y,time` lines after a few others, the number of those others.
pub fn names_before_moves(head: &[u8]) -> Option<usize> {
    const ENOUGH: usize = 5;
    let head = &head[..head.len().min(1 << 10)];
    lines_from(head, 0).take(3).find(|line| is_move_like(&head[line.clone()]))?;
    let head = String::from_utf8_lossy(head);
    let lines: Vec<&str> = lines::trimmed(&head).take(2 + ENOUGH).collect();
    let names = lines.iter().position(|line| is_move_like(line.as_bytes()))?;
    if lines[..names].iter().any(|line| line.starts_with(HEADER)) {
        return None;
    }
    let mut seen = Vec::new();
    for line in lines.get(names..names + ENOUGH)? {
        match split_move(line)? {
            (x @ 0..=26, y @ 0..=26, Some(_)) if !seen.contains(&(x, y)) => seen.push((x, y)),
            _ => return None,
        }
    }
    Some(names)
}

/// Whether a line is a sound move.
pub fn is_move(line: &[u8]) -> bool {
    str::from_utf8(line).is_ok_and(|line| split_move(line.trim_end_matches('\x1a')).is_some())
}

/// The lines from `at` on that are not blank. Unlike in other formats, one may start with `#`.
pub fn lines_from(bytes: &[u8], mut at: usize) -> impl Iterator<Item = Range<usize>> + Clone {
    std::iter::from_fn(move || {
        let start = lines::skip_blanks(bytes, at);
        at = lines::end(bytes, start);
        (start < at).then_some(start..at)
    })
}

pub fn holds_end_code(line: &[u8]) -> bool {
    str::from_utf8(line).is_ok_and(|line| lines::trimmed(line).any(is_end_code))
}

/// Where the moves that start at `at` end, with the `names` lines and the end code that may follow.
/// A broken move or two among sound ones do not end them.
pub fn end_of_moves(bytes: &[u8], mut at: usize, names: usize, scope: &Scope<'_>) -> usize {
    let is_plain = |byte: &u8| matches!(byte, b'0'..=b'9' | b',' | b' ');
    while let Some(line) = lines_from(bytes, at).next() {
        let text = &bytes[line.clone()];
        if !is_move_like(text) {
            match after_words(bytes, line.start, names, scope) {
                Ok(end) => return end,
                Err(next_move) => at = next_move,
            }
        } else if !text.iter().all(is_plain)
            && let Some(start) = (scope.other_start)(&bytes[line.start..])
        {
            return line.start + start;
        } else {
            at = line.end;
        }
    }
    bytes.len()
}

fn may_be_name(line: &[u8]) -> bool {
    !is_move_like(line)
        && line.trim_ascii() != b"-1"
        && memmem::find(line, HEADER.as_bytes()).is_none()
}

/// The game's end, given lines at `start` that are no moves; or else where its moves go on.
fn after_words(
    bytes: &[u8],
    start: usize,
    names: usize,
    scope: &Scope<'_>,
) -> Result<usize, usize> {
    let text = |line: &Range<usize>| &bytes[line.clone()];
    // Before an end code, a name may look like anything.
    if let [one, two, code] = &Vec::from_iter(lines_from(bytes, start).take(3))[..]
        && names == 2
        && holds_end_code(text(code))
        && [one, two].iter().all(|name| may_be_name(text(name)))
    {
        return Ok(code.end);
    }
    let (mut words, mut next_move) = (Vec::new(), None);
    for line in lines_from(bytes, start).take(3) {
        let rest = &bytes[line.start..];
        match (scope.other_start)(rest) {
            Some(0) => {}
            _ if is_move_like(text(&line)) => next_move = Some(line),
            Some(other) => words.push(line.start..line.start + other),
            None if (scope.other_resumes)(rest) && !holds_end_code(text(&line)) => {}
            None => {
                words.push(line);
                continue;
            }
        }
        break;
    }
    let goes_on = next_move.as_ref().is_some_and(|line| is_move(text(line)));
    let code = words.iter().position(|word| holds_end_code(text(word)));
    match (&words[..], code, next_move) {
        ([word], _, Some(next)) if goes_on && text(word).trim_ascii() != b"-1" => Err(next.start),
        ([_, _], None, Some(next)) if goes_on && names == 2 => Err(next.start),
        (_, Some(code), _) => Ok(words[code].end),
        ([_], None, Some(next)) => Err(next.start),
        ([_, last], None, _) if names == 2 => Ok(last.end),
        // More likely a move that was cut off than a remark.
        ([word], None, None) if bytes[word.start].is_ascii_digit() => Ok(word.end),
        _ => Ok(start),
    }
}
