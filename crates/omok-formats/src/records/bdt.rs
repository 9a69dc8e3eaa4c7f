//! RenLib's `.bdt`: `year,event=[black,white,result,moves,fifth,swap,comment]`, one game a line.

use omok::{Color, Point, Record, Recorded, Size, Step};

use super::{
    error::{Fault, excerpt},
    limits, lines,
};

pub fn starts_game(text: &[u8]) -> bool {
    let line = String::from_utf8_lossy(&text[..lines::end(text, 0)]);
    line.trim_end().ends_with(']')
        && Fields::split(&line).is_some_and(|fields| {
            fields.result.len() <= 1
                && fields.moves.bytes().all(|digit| digit.is_ascii_hexdigit())
                && fields.year.bytes().all(|digit| digit.is_ascii_digit() || digit == b'?')
        })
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

pub fn parse(line: &str, warning: &mut Option<Fault>) -> Result<Record, Fault> {
    let fields = Fields::split(line).ok_or_else(|| {
        let shape = "year,event=[black,white,result,moves,fifth,swap]";
        Fault::at(0, format!("expected {shape}, not {}", excerpt(line)))
    })?;
    let mut record = Record::new(Size::FIFTEEN);
    record.set_recorded(match fields.result {
        "+" => Some(Recorded::Win(Color::Black)),
        "-" => Some(Recorded::Win(Color::White)),
        "=" => Some(Recorded::Draw),
        "" | "?" | "*" => None,
        other => {
            return Err(Fault::at(
                0,
                format!("the result must be +, - or =, not {}", excerpt(other)),
            ));
        }
    });
    let [fifth, swap, comment] = match fields.rest.split_once(']') {
        Some((own, other)) if Fields::split(&format!("{other}]")).is_some() => {
            let cause = "a second game on this line is kept as a comment, unread; give it a line of its own";
            *warning = Some(Fault::at(0, cause));
            let (fifth, swap) = own.split_once(',').unwrap_or((own, ""));
            [
                fifth,
                swap,
                line.trim_end().get(line.trim_end().len() - other.len() - 1..).unwrap_or(other),
            ]
        }
        _ => {
            let mut rest = fields.rest.splitn(3, ',');
            [(); 3].map(|()| rest.next().unwrap_or_default())
        }
    };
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

    if fields.moves.len() > limits::GAME_ITEMS {
        return Err(Fault::at(0, limits::too_many_items()));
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
