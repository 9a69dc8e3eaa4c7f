use std::fmt::Write;

use omok::{Color, Point, Record, Recorded, Step};

use super::fields::{self, HUMAN_PREFIX, HUMANS, JUDGE, UNKNOWN};
use crate::{
    games::{
        flat::Flat,
        hint,
        numbered::{HEADER, is_end_code, is_move_like, point, split_move},
    },
    lines,
    loss::{Loss, Losses},
    options::Origin,
};

pub fn write(record: &Record, _: Origin, out: &mut String, losses: &mut Losses) {
    let Some(steps) = Flat::new(record, losses).steps_from_empty_board(losses) else { return };
    let (size, root) = (record.size(), record.root());
    let levels = levels(record);
    let _ = writeln!(out, "{HEADER} {size}x{size}, {}, 0", levels.unwrap_or(HUMANS));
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

    let reads_back = |tournament: &&str| {
        let rule = record.rule().map(|rule| (rule, record.rule_clue()));
        is_one_line(tournament) && fields::rule(tournament, levels.unwrap_or(HUMANS)) == rule
    };
    let event = root.property("EV").filter(reads_back);
    let tournament = event.or(hint::stated_rule(record).map(|rule| rule.name()));
    losses.add_if(record.rule().is_some() && tournament.is_none(), Loss::Rule);
    let known_seat = root.property("SEATRESULT").filter(|seat| matches!(*seat, "1" | "2"));
    // With no opening, the first seat is Black's. A reader cannot know that there was none.
    let seat = match hint::stated_result(record).map(Recorded::winner) {
        Some(None) => Some("0"),
        Some(Some(Color::Black)) => known_seat.or(Some("1")),
        Some(Some(Color::White)) => known_seat.or(Some("2")),
        None => known_seat,
    };
    losses.add_if(record.recorded().is_some() && seat != Some("0"), Loss::Result);
    let has_trailer = seat.or(tournament).is_some();

    // Without name lines, Piskvork would take what follows the moves for them.
    if has_trailer || Color::ALL.iter().any(|&color| record.player(color).is_some()) {
        write_players(record, levels.unwrap_or(HUMANS), out, losses);
    }
    let end_code = root.property("ENDCODE").filter(|code| is_end_code(code));
    let _ = writeln!(out, "{}", end_code.unwrap_or(UNKNOWN));
    if has_trailer {
        let _ = writeln!(out, "{},{}", seat.unwrap_or(UNKNOWN), tournament.unwrap_or_default());
    }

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

fn levels(record: &Record) -> Option<&str> {
    record.root().property("LEVELS").filter(|levels| {
        levels.split_once(':').is_some_and(|(a, b)| is_end_code(a) && is_end_code(b))
    })
}

/// Only a player whom Piskvork itself recorded as an engine is written as one.
fn write_players(record: &Record, levels: &str, out: &mut String, losses: &mut Losses) {
    for (color, level) in Color::ALL.into_iter().zip(levels.split(':')) {
        let name = record.player(color).filter(|name| is_one_line(name));
        losses.add_if(name != record.player(color), Loss::Players);
        let name = name.unwrap_or_default();
        let is_path = name.contains(char::is_alphabetic)
            && !name.starts_with(HUMAN_PREFIX)
            && !is_move_like(name.as_bytes());
        let _ = writeln!(out, "{}{name}", if level != "0" && is_path { "" } else { HUMAN_PREFIX });
    }
}

/// An inferred result goes only where it will be inferred again: in the name of a judge's file.
pub fn result_in_name(record: &Record) -> Option<String> {
    let is_judged = levels(record) == Some(JUDGE) && record.player(Color::Black).is_some();
    record
        .recorded()
        .filter(|_| record.recorded_clue().is_none() || is_judged)
        .map(fields::name_ending)
}

/// Whether the text reads back as it is from a line of its own.
fn is_one_line(text: &str) -> bool {
    lines::trimmed(text).eq([text]) && !text.contains(HEADER)
}
