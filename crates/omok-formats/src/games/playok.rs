//! PlayOK's text: tags as in PGN, then numbered moves.
//!
//! The tags `Black`, `White` and `Result` name seats. Under Swap2 a colour word among the moves
//! tells which seat ended up with which colour.

use memchr::memchr;
use omok::{Color, OpeningRule, Record, Recorded, Rule};

use super::{
    cut::{At, Context, Cut, Fault, Parser, Scope, square_size},
    facts::property_key,
    typed::step,
};
use crate::{
    cause::{GameCause, excerpt},
    limits::{self, USUAL_MOVES},
    lines,
    options::Origin,
};

const SWAP2: &str = "61";
const FIRST_TAG: &[u8] = b"[Event ";
const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "*"];

/// Chess in PGN looks the same, down to moves such as `d4`, so the game type or the site must show.
pub fn starts_game(text: &[u8]) -> bool {
    let mut tags = lines::from(text, 0).map(|line| &text[line]).take_while(|line| is_tag(line));
    tags.any(|tag| tag.starts_with(b"[GameType \"6") || tag.starts_with(b"[Site \"PlayOK"))
}

fn is_tag(line: &[u8]) -> bool {
    matches!(line, [b'[', b'A'..=b'Z' | b'a'..=b'z', ..]) && line.contains(&b'"')
}

/// Tag lines, then move lines up to the result or the next tag.
pub fn cut(bytes: &[u8], scope: &Scope<'_>) -> Cut {
    if !is_tag(&bytes[..lines::end(bytes, 0)]) && !bytes.starts_with(b"1.") {
        return scope.stray(bytes);
    }
    let mut has_moves = false;
    let end = lines::from(bytes, 0).find_map(|line| {
        let text = bytes[line.clone()].trim_ascii_end();
        if text.starts_with(b"[") {
            return (has_moves || line.start > 0 && text.starts_with(FIRST_TAG))
                .then_some(line.start);
        }
        has_moves = true;
        let next = memchr(b'[', text).filter(|&tag| text[tag..].starts_with(FIRST_TAG));
        let last_word = text.rsplit(u8::is_ascii_whitespace).next().unwrap_or_default();
        next.map(|tag| line.start + tag)
            .or(RESULTS.iter().any(|result| result.as_bytes() == last_word).then_some(line.end))
    });
    scope.game(bytes, end.unwrap_or(bytes.len()), Parser::Text(parse))
}

fn tag(line: &str) -> Option<(&str, &str)> {
    let (key, value) =
        line.strip_prefix('[')?.strip_suffix(']')?.split_once(char::is_whitespace)?;
    Some((key, value.trim().strip_prefix('"')?.strip_suffix('"')?))
}

fn parse(text: &str, context: &mut Context<'_>) -> Result<Record, Fault> {
    let offset = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
    let (mut tags, mut stones) = (Vec::with_capacity(16), Vec::with_capacity(USUAL_MOVES));
    let (mut first_seat, mut last_result, mut round, mut slots) = (None, None, 0, 0);
    for line in lines::trimmed(text).filter(|line| !line.starts_with('#')) {
        if line.starts_with('[') {
            let broken = || {
                GameCause::Expected { example: "[Black \"name\"]", found: excerpt(line) }
                    .at(offset(line))
            };
            tags.push(tag(line).ok_or_else(broken)?);
        }
        for mut word in line.split_whitespace().filter(|_| !line.starts_with('[')) {
            if let Some((number, rest)) = word.split_once('.') {
                let (found, at) = (number.parse().ok(), offset(word));
                if found != Some(round + 1) {
                    return Err(GameCause::Number { found, wanted: round + 1 }.at(at));
                } else if round > 0 && slots != 2 {
                    return Err(GameCause::Round { found: slots, wanted: 2 }.at(at));
                }
                (round, slots, word) = (round + 1, 0, rest);
            }
            if word.is_empty() {
                continue;
            }
            slots += 1;
            let choice =
                Color::ALL.into_iter().find(|color| color.name().eq_ignore_ascii_case(word));
            match (choice, stones.len()) {
                // The second seat chooses after three stones, and the first after five.
                (Some(color), 3) if first_seat.is_none() => first_seat = Some(!color),
                (Some(color), 5) if first_seat.is_none() => first_seat = Some(color),
                (Some(_), stones) => {
                    return Err(GameCause::ChoiceOutOfPlace { stones }.at(offset(word)));
                }
                // It fills a slot in the numbered pairs, and is no pass.
                _ if word == "--" => {}
                _ if RESULTS.contains(&word) => last_result = Some(word),
                _ => stones.push(word),
            }
            if 2 * (stones.len() + tags.len()) > limits::GAME_ITEMS {
                return Err(GameCause::TooManyItems.at(0));
            }
        }
    }

    let value = |key| tags.iter().find(|(other, _)| *other == key).map(|&(_, value)| value);
    let mut game_type = value("GameType").unwrap_or_default().split(',').map(str::trim);
    let kind = game_type.next().unwrap_or_default();
    if !matches!(kind, "" | "60" | SWAP2) {
        return Err(GameCause::OtherGame(excerpt(kind)).at(offset(kind)));
    }
    let size = match game_type.next() {
        Some(side) => square_size(side).map_err(|cause| cause.at(offset(side)))?,
        None => context.options.size_or_default(),
    };
    if last_result.is_none() && !tags.is_empty() {
        context
            .warnings
            .push(GameCause::EndsEarly { missing: "1-0 / 0-1" }.at(text.trim_end().len()));
    }
    let mut record = Record::new(size);
    record.set_rule((kind == SWAP2).then_some(Rule::Standard));
    // The seats keep their colours where there is no swap, or the game ends before the choice.
    let never_swapped = kind == "60" || kind == SWAP2 && stones.len() <= 5;
    let first_seat = first_seat.or(never_swapped.then_some(Color::Black));
    let result =
        value("Result").filter(|result| !matches!(*result, "*" | "?" | "")).or(last_result);
    match (result, first_seat) {
        (Some("1/2-1/2"), _) => record.set_recorded(Some(Recorded::Draw)),
        (Some("1-0"), Some(color)) => record.set_recorded(Some(Recorded::Win(color))),
        (Some("0-1"), Some(color)) => record.set_recorded(Some(Recorded::Win(!color))),
        (Some("*") | None, _) => {}
        (Some(result), _) if RESULTS.contains(&result) => record.add_property("SEATRESULT", result),
        (Some(result), _) => record.add_property("RESULT", result),
    }
    add_tags(&mut record, &tags, first_seat);
    if kind == SWAP2 {
        record.set_opening_rule(OpeningRule::Swap2);
        first_seat.into_iter().for_each(|color| record.set_swapped(color == Color::White));
    }
    for (stone, color) in stones.into_iter().zip(Color::ALL.into_iter().cycle()) {
        record.push(color, step(stone, size, Origin::Bottom));
    }
    Ok(record)
}

fn add_tags(record: &mut Record, tags: &[(&str, &str)], first_seat: Option<Color>) {
    for &(tag, value) in tags.iter().filter(|(_, value)| !matches!(*value, "" | "?" | "-")) {
        let color = first_seat.map(|color| if tag.starts_with("Black") { color } else { !color });
        let key = match (tag, color) {
            ("Result" | "GameType", _) => continue,
            ("Black" | "White", Some(Color::Black)) => "PB",
            ("Black" | "White", Some(Color::White)) => "PW",
            ("Black" | "White", None) => "SEATS",
            ("BlackElo" | "WhiteElo", Some(Color::Black)) => "BR",
            ("BlackElo" | "WhiteElo", Some(Color::White)) => "WR",
            ("BlackElo" | "WhiteElo", None) => "SEATRANKS",
            ("Site", _) => "PC",
            ("Time", _) => "TIME",
            ("TimeControl", _) => "TIMECONTROL",
            ("Date", _) => {
                record.add_property("DT", &value.replace('.', "-"));
                continue;
            }
            _ => &property_key(tag),
        };
        record.add_property(key, value);
    }
}
