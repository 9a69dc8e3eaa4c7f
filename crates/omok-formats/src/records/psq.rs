//! Piskvork's and Gomocup's `.psq`: a header, `x,y,milliseconds` lines, two names, an end code and
//! a trailer, of which any but the moves may be missing.

use std::{fmt::Write, ops::Range};

use memchr::memmem;
use omok::{Color, Point, Record, Recorded, Size, Step};

use super::{
    Loss, Options, USUAL_MOVES,
    error::{Fault, excerpt},
    flat::Flat,
    format, hint, limits, lines,
    writer::Losses,
};

const MAGIC: &str = "Piskvorky";

/// What stands in a name line when only the other player is known.
const NO_NAME: &str = "?";

/// The header's time levels for two humans, and the end code for "unknown". Neither says anything.
const HUMANS: &str = "0:0";
const UNKNOWN: &str = "-1";

pub fn starts_game(text: &[u8]) -> bool {
    let after = text.strip_prefix(MAGIC.as_bytes());
    after.is_some_and(|rest| {
        rest.iter().take(8).find(|byte| !byte.is_ascii_whitespace()).is_some_and(u8::is_ascii_digit)
    })
}

/// From one header to the next. Text before a header is a game only if it has moves.
pub fn frame(bytes: &[u8]) -> Option<Range<usize>> {
    let mut start = lines::skip_blanks(bytes, 0);
    for header in memmem::find_iter(bytes, MAGIC).filter(|&at| starts_game(&bytes[at..])) {
        let before = &bytes[start..header];
        if starts_game(before) || lines::all(before).any(|line| is_move_like(&before[line])) {
            return Some(start..header);
        }
        start = header;
    }
    (start < bytes.len()).then_some(start..bytes.len())
}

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
    let mut fields = line.splitn(3, ',').map(str::trim_ascii);
    let (x, y) = (fields.next()?.parse().ok()?, fields.next()?.parse().ok()?);
    let time = fields.next().filter(|time| !time.is_empty());
    time.is_none_or(|time| time.parse::<i64>().is_ok()).then_some((x, y, time))
}

fn point(x: u8, y: u8, base: u8, size: Size) -> Option<Point> {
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
    if lines.len() > most { Err(Fault::at(0, limits::too_many_items())) } else { Ok(lines) }
}

pub fn parse(text: &str, name: &str, options: Options) -> Result<Record, Fault> {
    let lines = split(text)?;
    let (header, mut moves) = match lines.as_slice() {
        [first, rest @ ..] if first.starts_with(MAGIC) => (Some(Header::parse(first)?), rest),
        all if all.first().is_some_and(|first| is_move_like(first.as_bytes())) => (None, all),
        _ => {
            return Err(Fault::at(
                0,
                format!(
                    "expected a header such as \"{MAGIC} 15x15, 0:0, 0\", not {}",
                    excerpt(text)
                ),
            ));
        }
    };
    let tail = Tail::take(&mut moves);
    let size = header.as_ref().map_or_else(|| size_for(moves, 1, options), |header| header.size);
    let mut record = Record::new(size);

    let mut keys = ["PB", "PW"];
    if header.as_ref().is_some_and(|header| header.second_moved_first) {
        keys.reverse();
    }
    match *tail.names {
        [only] => record.add_property("SEATS", only),
        ref both => {
            let known = keys.into_iter().zip(both).filter(|&(_, &name)| name != NO_NAME);
            known.for_each(|(key, name)| record.add_property(key, name));
        }
    }
    if let Some(levels) = header.and_then(|header| header.levels).filter(|&levels| levels != HUMANS)
    {
        record.add_property("LEVELS", levels);
    }
    if let Some(code) = tail.end_code.filter(|&code| code != UNKNOWN) {
        record.add_property("ENDCODE", code);
    }
    if let Some((seat, tournament)) = tail.trailer {
        record.set_rule(hint::rule_named(tournament));
        if !tournament.is_empty() && record.rule().is_none_or(|rule| rule.name() != tournament) {
            record.add_property("EV", tournament);
        }
        // 1 and 2 count from the end of an opening whose length the file does not give.
        match seat {
            "0" => record.set_recorded(Some(Recorded::Draw)),
            UNKNOWN => {}
            seat => record.add_property("SEATRESULT", seat),
        }
    }
    record.set_recorded(result_in_name(name).or(record.recorded()));
    push_moves(&mut record, moves, 1);
    Ok(record)
}

/// GomocupJudge names a file `round_first_second_colour`.
fn result_in_name(name: &str) -> Option<Recorded> {
    let fields: Vec<&str> = format::stem(name).split('_').collect();
    let [round, first, second, color] = fields[..] else { return None };
    [round, first, second].iter().all(|field| field.parse::<u32>().is_ok()).then_some(())?;
    match color {
        "0" => Some(Recorded::Draw),
        "1" => Some(Recorded::Win(Color::Black)),
        "2" => Some(Recorded::Win(Color::White)),
        _ => None,
    }
}

/// What follows the round's number in such a name.
pub fn name_ending(recorded: Recorded) -> String {
    format!("_0_1_{}.psq", recorded.winner().map_or(0, Color::number))
}

struct Header<'a> {
    size: Size,
    levels: Option<&'a str>,
    second_moved_first: bool,
}

impl<'a> Header<'a> {
    fn parse(line: &'a str) -> Result<Header<'a>, Fault> {
        let mut fields = line[MAGIC.len()..].split(',').map(str::trim);
        let shape = fields.next().unwrap_or_default();
        let size = match shape.split_once(['x', 'X']).map(|(w, h)| (w.trim(), h.trim())) {
            Some((width, height)) if width == height => {
                width.parse::<Size>().map_err(|error| Fault::at(0, error.to_string()))?
            }
            _ => {
                return Err(Fault::at(
                    0,
                    format!("the board must be square, not {}", excerpt(shape)),
                ));
            }
        };
        Ok(Header { size, levels: fields.next(), second_moved_first: fields.next() == Some("1") })
    }
}

/// What follows the moves. It is read from the end, since the trailer looks like a move.
struct Tail<'a> {
    names: &'a [&'a str],
    end_code: Option<&'a str>,
    trailer: Option<(&'a str, &'a str)>,
}

impl<'a> Tail<'a> {
    fn take(lines: &mut &'a [&'a str]) -> Tail<'a> {
        let mut tail = Tail { names: &[], end_code: None, trailer: None };
        if let [before @ .., last] = *lines
            && let Some((seat, tournament)) = last.split_once(',')
            && matches!(seat.trim(), "0" | "1" | "2" | UNKNOWN)
            && (before.last().is_some_and(|line| is_end_code(line))
                || hint::rule_named(tournament).is_some())
        {
            (*lines, tail.trailer) = (before, Some((seat.trim(), tournament.trim())));
        }
        if let [before @ .., last] = *lines
            && is_end_code(last)
        {
            (*lines, tail.end_code) = (before, Some(*last));
        }
        let names =
            lines.iter().rev().take(2).take_while(|line| !is_move_like(line.as_bytes())).count();
        // A lone last line that is no move is more likely a broken move than a name.
        if names == 2 || tail.end_code.is_some() {
            (*lines, tail.names) = lines.split_at(lines.len() - names);
        }
        tail
    }
}

pub fn write(record: &Record, out: &mut String, losses: &mut Losses) {
    let Some(steps) = Flat::new(record, losses).steps_from_empty_board(losses) else { return };
    let (size, root) = (record.size(), record.root());
    let levels = root.property("LEVELS").filter(|levels| {
        levels.split_once(':').is_some_and(|(a, b)| is_end_code(a) && is_end_code(b))
    });
    let _ = writeln!(out, "{MAGIC} {size}x{size}, {}, 0", levels.unwrap_or(HUMANS));
    for (step, node) in steps {
        let _ = match step {
            Step::Place(Point { row, col }) => {
                let time = node.and_then(|node| node.property("MS")?.parse::<i64>().ok());
                writeln!(out, "{},{},{}", col + 1, row + 1, time.unwrap_or(0))
            }
            Step::Malformed(text) => {
                let reads_back = is_move_like(text.as_bytes())
                    && is_one_line(text)
                    && split_move(text).is_some_and(|(x, y, _)| point(x, y, 1, size).is_none());
                losses.add_if(!reads_back, Loss::MalformedText);
                writeln!(out, "{}", if reads_back { text } else { "0,0,0" })
            }
            Step::Pass => {
                losses.add(Loss::Moves);
                break;
            }
        };
    }

    let players = Color::ALL.map(|color| record.player(color));
    for name in players.into_iter().filter(|_| players != [None, None]) {
        let fits =
            |name: &&str| is_one_line(name) && !is_move_like(name.as_bytes()) && *name != NO_NAME;
        losses.add_if(name.is_some_and(|name| !fits(&name)), Loss::Players);
        let _ = writeln!(out, "{}", name.filter(fits).unwrap_or(NO_NAME));
    }
    let end_code = root.property("ENDCODE").filter(|code| is_end_code(code));
    let _ = writeln!(out, "{}", end_code.unwrap_or(UNKNOWN));

    let event = root
        .property("EV")
        .filter(|event| is_one_line(event) && hint::rule_named(event) == record.rule());
    let tournament = event.or(record.rule().map(|rule| rule.name()));
    let known_seat = root.property("SEATRESULT").filter(|seat| matches!(*seat, "1" | "2"));
    // With no opening, the first seat is Black's. A reader cannot know that there was none.
    let seat = match record.recorded().map(Recorded::winner) {
        Some(None) => Some("0"),
        Some(Some(Color::Black)) => known_seat.or(Some("1")),
        Some(Some(Color::White)) => known_seat.or(Some("2")),
        None => known_seat,
    };
    if seat.or(tournament).is_some() {
        let _ = writeln!(out, "{},{}", seat.unwrap_or(UNKNOWN), tournament.unwrap_or_default());
    }

    losses.add_if(matches!(record.recorded(), Some(Recorded::Win(_))), Loss::Result);
    losses.add_properties(record, |node, key| match (node.depth(), key) {
        (0, "PB" | "PW") => true,
        (0, "RE") => record.recorded().is_some(),
        (0, "LEVELS") => levels.is_some(),
        (0, "ENDCODE") => end_code.is_some(),
        (0, "EV") => event.is_some(),
        (0, "SEATRESULT") => known_seat.is_some(),
        _ => key == "MS" && node.played().is_some(),
    });
}

/// Whether the text reads back as it is from a line of its own.
fn is_one_line(text: &str) -> bool {
    lines::trimmed(text).eq([text]) && !text.contains(MAGIC)
}
