//! RenLib's `.bdt`: `year,event=[black,white,result,moves,fifth,swap,comment]`, one game a line.

use memchr::{memchr, memchr_iter, memmem};
use omok::{Color, Point, Record, Recorded, Size, Step};

use super::cut::{At, Context, Cut, Fault, Parser, Scope};
use crate::{
    cause::{GameCause, excerpt},
    limits, lines,
};

pub fn starts_game(text: &[u8]) -> bool {
    let year = text.iter().take_while(|byte| matches!(byte, b'0'..=b'9' | b'?')).count();
    if text.get(year) != Some(&b',') {
        return false;
    }
    let line = &text[..lines::end(text, 0)];
    let Some(open) = memmem::find(line, b"=[") else { return false };
    let Some(moves) = line[open..].splitn(4, |&byte| byte == b',').nth(3) else { return false };
    let is_digit = |byte: &&u8| byte.is_ascii_hexdigit() || byte.is_ascii_whitespace();
    let after = &moves[moves.iter().take_while(is_digit).count()..];
    matches!(after, [b',' | b']', ..]) && memchr(b']', after).is_some()
}

/// A line, or its first game if a line break is missing.
pub fn cut(bytes: &[u8], scope: &Scope<'_>) -> Cut {
    let Some(end) = lines::whole(bytes, scope.is_last) else { return Cut::More };
    if !matches!(bytes[0], b'0'..=b'9' | b'?') && !bytes[..end].contains(&b'[') {
        return Cut::Stray(end);
    }
    let is_next = |&at: &usize| {
        let rest = bytes[at..end].trim_ascii_start();
        rest.first().is_some_and(u8::is_ascii_digit) && starts_game(rest)
    };
    let shared = memchr_iter(b']', &bytes[..end]).map(|close| close + 1).find(is_next);
    Cut::Game(shared.unwrap_or(end), Parser::Text(parse))
}

struct Fields<'a> {
    year: &'a str,
    event: &'a str,
    black: &'a str,
    white: &'a str,
    result: &'a str,
    moves: &'a str,
    rest: &'a str,
}

impl<'a> Fields<'a> {
    fn split(line: &'a str) -> Option<Fields<'a>> {
        let (heading, game) = line.split_once("=[")?;
        let (year, event) = heading.split_once(',')?;
        let mut fields = game.trim_end().strip_suffix(']')?.splitn(5, ',').map(str::trim);
        let [black, white, result, moves] = [(); 4].map(|()| fields.next());
        let rest = fields.next().unwrap_or_default();
        Some(Fields {
            year,
            event,
            black: black?,
            white: white?,
            result: result?,
            moves: moves?,
            rest,
        })
    }
}

fn parse(line: &str, _: &mut Context<'_>) -> Result<Record, Fault> {
    let fields = Fields::split(line).ok_or_else(|| {
        let example = "year,event=[black,white,result,moves,fifth,swap]";
        GameCause::Expected { example, found: excerpt(line) }.at(0)
    })?;
    let mut record = Record::new(Size::FIFTEEN);
    match fields.result {
        "+" => record.set_recorded(Some(Recorded::Win(Color::Black))),
        "-" => record.set_recorded(Some(Recorded::Win(Color::White))),
        "=" => record.set_recorded(Some(Recorded::Draw)),
        "" | "?" | "*" => {}
        // `F` and `f` are common. They may be forfeits, but nothing confirms whose.
        other => record.add_property("RESULT", other),
    }
    let mut rest = fields.rest.splitn(3, ',');
    let [fifth, swap, comment] = [(); 3].map(|()| rest.next().unwrap_or_default());
    let Fields { black, white, year, event, .. } = fields;
    let properties = [
        ("PB", black),
        ("PW", white),
        ("DT", year),
        ("EV", event),
        ("FA", fifth),
        ("SW", swap),
        ("GC", comment),
    ];
    for (key, value) in
        properties.into_iter().filter(|(_, value)| !matches!(value.trim(), "" | "?"))
    {
        record.add_property(key, value.trim());
    }
    if let Some(offer) = offer(fifth.trim()) {
        record.set_offers(&[offer]);
    }

    if fields.moves.len() > limits::GAME_ITEMS {
        return Err(GameCause::TooManyItems.at(0));
    }
    let (mut rest, mut color) = (fields.moves, Color::Black);
    while !rest.is_empty() {
        let (pair, after) =
            rest.split_at(rest.char_indices().nth(2).map_or(rest.len(), |(at, _)| at));
        let mut digits = pair.chars().map(|digit| digit.to_digit(16));
        let step = match (digits.next().flatten(), digits.next().flatten()) {
            (Some(0), Some(0)) => Step::Pass,
            (Some(x @ 1..), Some(y @ 1..)) => Step::Place(Point::new(15 - y as u8, x as u8 - 1)),
            _ => Step::Malformed(pair),
        };
        record.push(color, step);
        (rest, color) = (after, !color);
    }
    Ok(record)
}

/// The other fifth move. Its columns are lettered without `I`.
fn offer(name: &str) -> Option<Point> {
    let Point { row, col } = Point::from_notation(name, Size::new(16).ok()?).ok()?;
    Some(Point::new(row.checked_sub(1)?, col - u8::from(col > 8))).filter(|_| col != 8)
}
