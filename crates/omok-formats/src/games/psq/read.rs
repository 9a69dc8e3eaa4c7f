use omok::{Clue, Record, Recorded, Size};

use super::fields::{self, HUMAN_PREFIX, HUMANS, JUDGE, Numbers, UNKNOWN};
use crate::{
    cause::{GameCause, excerpt},
    games::{
        cut::{At, Context, Fault, square_size},
        numbered::{self, HEADER, is_end_code, is_move_like},
        vocabulary::rules,
    },
};

/// What stood in a name line when only the other player was known.
const NO_NAME: &str = "?";

pub fn parse(text: &str, context: &mut Context<'_>) -> Result<Record, Fault> {
    let lines = numbered::split(text)?;
    let (header, mut moves) = match lines.as_slice() {
        [first, rest @ ..] if first.starts_with(HEADER) => {
            (Some(Header::parse(first).map_err(|cause| cause.at(0))?), rest)
        }
        all => (None, all),
    };
    let tail = Tail::take(&mut moves);
    // What is left of a move that was cut off looks like an end code.
    let is_column = |code: &str| tail.names.is_empty() && matches!(code.parse(), Ok(1..=26_u8));
    if header.is_some() && tail.end_code.is_none_or(is_column) && tail.trailer.is_none() {
        context.warnings.push(GameCause::EndsEarly { missing: "\"-1\"" }.at(text.trim_end().len()));
    }
    let header = header.unwrap_or_else(|| Header {
        size: numbered::size_for(moves, 1, context.options),
        levels: HUMANS,
        second_moved_first: false,
    });
    let mut record = Record::new(header.size);

    add_players(&mut record, &header, tail.names);
    match header.levels.split_once(':') {
        _ if header.levels == HUMANS => {}
        Some((first, second)) if header.second_moved_first => {
            record.add_property("LEVELS", &format!("{second}:{first}"));
        }
        _ => record.add_property("LEVELS", header.levels),
    }
    if let Some(code) = tail.end_code.filter(|&code| code != UNKNOWN) {
        record.add_property("ENDCODE", code);
    }
    let (seat, tournament) = tail.trailer.unwrap_or((UNKNOWN, ""));
    match fields::rule(tournament, header.levels) {
        Some((rule, Some(clue))) => record.infer_rule(rule, clue),
        stated => record.set_rule(stated.map(|(rule, _)| rule)),
    }
    if !tournament.is_empty() && record.rule().is_none_or(|rule| rule.name() != tournament) {
        record.add_property("EV", tournament);
    }
    // 1 and 2 count from the end of an opening whose length the file does not give.
    match seat {
        "0" => record.set_recorded(Some(Recorded::Draw)),
        UNKNOWN => {}
        seat => record.add_property("SEATRESULT", seat),
    }
    // Any file may have four numbers for a name, so the content must show who named it.
    match Numbers::parse(context.name).filter(|_| record.recorded().is_none()) {
        Some(name) if seat != UNKNOWN && name.recorded == Recorded::Draw => {}
        Some(name) if header.levels == JUDGE && tail.names.len() == 2 => {
            record.infer_recorded(name.recorded, Clue::FileName);
        }
        Some(name) if name.is_own && seat != UNKNOWN => record.set_recorded(Some(name.recorded)),
        _ => {}
    }
    numbered::push_moves(&mut record, moves, 1);
    Ok(record)
}

fn add_players(record: &mut Record, header: &Header<'_>, names: &[&str]) {
    let keys: &[&str] = match names {
        [_] => &["SEATS"],
        _ if header.second_moved_first => &["PW", "PB"],
        _ => &["PB", "PW"],
    };
    // Two humans both have the prefix. On one alone, it is part of the name.
    let has_prefixes =
        header.levels != HUMANS || names.iter().all(|name| name.starts_with(HUMAN_PREFIX));
    for (key, &line) in keys.iter().zip(names).filter(|&(_, &line)| line != NO_NAME) {
        let name = line.strip_prefix(HUMAN_PREFIX).filter(|_| has_prefixes).unwrap_or(line);
        if !name.is_empty() {
            record.add_property(key, name);
        }
    }
}

struct Header<'a> {
    size: Size,
    levels: &'a str,
    second_moved_first: bool,
}

impl<'a> Header<'a> {
    fn parse(line: &'a str) -> Result<Header<'a>, GameCause> {
        let mut fields = line[HEADER.len()..].split(',').map(str::trim);
        let shape = fields.next().unwrap_or_default();
        if !shape.contains(['x', 'X']) {
            return Err(GameCause::Expected {
                example: "Piskvorky 15x15, 0:0, 0",
                found: excerpt(line),
            });
        }
        Ok(Header {
            size: square_size(shape)?,
            levels: fields.next().unwrap_or(HUMANS),
            second_moved_first: fields.next() == Some("1"),
        })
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
            && let Some((seat, tournament)) = fields::split_trailer(last)
            && (before.last().is_some_and(|line| is_end_code(line))
                || rules::named(tournament).is_some())
        {
            (*lines, tail.trailer) = (before, Some((seat, tournament)));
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
