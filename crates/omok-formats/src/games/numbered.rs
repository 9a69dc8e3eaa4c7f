//! What psq and rec have in common: `x,y,milliseconds` lines, and an end code after them.

use std::ops::Range;

use omok::{Color, Point, Record, Size, Step};

use super::cut::{At, Fault};
use crate::{
    cause::GameCause,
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
pub fn size_for(moves: &[&str], base: u8, options: &Options) -> Size {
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
    if lines.len() > most { Err(GameCause::TooManyItems.at(0)) } else { Ok(lines) }
}

/// Whether a line is a sound move.
pub fn is_move(line: &[u8]) -> bool {
    str::from_utf8(line).is_ok_and(|line| split_move(line.trim_end_matches('\x1a')).is_some())
}

pub fn holds_end_code(line: &[u8]) -> bool {
    str::from_utf8(line).is_ok_and(|line| lines::trimmed(line).any(is_end_code))
}

/// Where the moves that start at `at` end, with the `names` lines and the end code that may follow.
pub fn end_of_moves(bytes: &[u8], at: usize, names: usize) -> usize {
    let text = |line: &Range<usize>| &bytes[line.clone()];
    let (mut lines, mut end) = (lines::from(bytes, at), at);
    while let Some(line) = lines.next() {
        let goes_on = || lines.clone().next().is_some_and(|next| is_move(text(&next)));
        // A broken move among sound ones does not end them.
        if is_move_like(text(&line)) || text(&line).trim_ascii() != b"-1" && goes_on() {
            end = line.end;
            continue;
        }
        let words = lines::from(bytes, line.start)
            .take(names + 1)
            .take_while(|line| !is_move_like(text(line)));
        let words = Vec::from_iter(words);
        let is_name =
            |word: &Range<usize>| !lines::starts_games(&String::from_utf8_lossy(text(word)));
        // Names may be numbers too.
        let code = words.get(2).into_iter().chain(&words).find(|word| holds_end_code(text(word)));
        return match (code, &words[..]) {
            (Some(code), _) => code.end,
            (None, [first, second]) if is_name(first) && is_name(second) => second.end,
            // More likely a move that was cut off than a remark.
            _ if bytes[line.start].is_ascii_digit() => line.end,
            _ => end,
        };
    }
    end
}
