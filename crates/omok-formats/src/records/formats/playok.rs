//! PlayOK's text: tags as in PGN, then numbered moves.
//!
//! The tags `Black`, `White` and `Result` name seats. Under Swap2 a colour word among the moves
//! tells which seat ended up with which colour.

use memchr::{memchr, memmem};
use omok::{Color, OpeningRule, Record, Recorded, Rule, Size};

use super::moves;
use crate::records::{
    cause::{self, Cause, Fault, excerpt},
    descriptor::{Context, Cut, Descriptor, Parser, Scope, Signs, Stateless},
    limits::{self, USUAL_MOVES},
    lines,
    options::Origin,
};

pub const DESCRIPTOR: Descriptor = Descriptor {
    name: "playok",
    signs: Signs { starts: starts_game, openers: &[FIRST_TAG], ..Signs::NONE },
    reader: || Box::new(Stateless(cut, Parser::Text(parse))),
    writer: None,
};

const SWAP2: &str = "61";
const FIRST_TAG: &[u8] = b"[Event ";
const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "*"];

/// Chess in PGN looks the same, down to moves such as `d4`, so the game type or a colour word must show.
fn starts_game(text: &[u8]) -> bool {
    let signs = ["[GameType", "\"PlayOK\"", "lack", "hite", "LACK", "HITE"];
    if !may_start_game(text)
        || !signs.iter().any(|sign| memmem::find(text, sign.as_bytes()).is_some())
    {
        return false;
    }
    let game = String::from_utf8_lossy(&text[..length(text, |_| None)]);
    let tags: Vec<(&str, &str)> = lines::trimmed(&game).map_while(tag).collect();
    let value = |key| tags.iter().find(|(other, _)| *other == key).map(|&(_, value)| value);
    match (value("GameType"), value("Site")) {
        (Some(kind), _) => matches!(kind.split(',').next(), Some("60" | SWAP2)),
        (None, _) => {
            let body = lines::trimmed(&game).skip(tags.len()).flat_map(str::split_whitespace);
            let words: Vec<&str> = body.filter(|word| !is_number(word)).collect();
            let is_point = |word: &str| {
                !matches!(moves::step(word, Size::MAX, Origin::Top), omok::Step::Malformed(_))
            };
            let has_choice = words.iter().take(7).any(|word| word.parse::<Color>().is_ok());
            let is_play = |word: &&str| {
                is_point(word)
                    || *word == "--"
                    || RESULTS.contains(word)
                    || word.parse::<Color>().is_ok()
            };
            words.iter().all(is_play) && (has_choice || value("Site") == Some("PlayOK"))
        }
    }
}

fn may_start_game(text: &[u8]) -> bool {
    let is_tag = || text[..lines::first_length(text)].contains(&b'"');
    text.starts_with(b"1.") || matches!(text, [b'[', b'A'..=b'Z' | b'a'..=b'z', ..]) && is_tag()
}

fn cut(bytes: &[u8], scope: &Scope<'_>) -> Cut {
    if may_start_game(bytes) {
        Cut::Game(length(bytes, scope.other_start))
    } else {
        Cut::Stray(lines::first_length(bytes))
    }
}

/// Tag lines, then move lines up to the result, the next tag or another file.
fn length(bytes: &[u8], other_start: impl Fn(&[u8]) -> Option<usize>) -> usize {
    let (mut at, mut has_moves) = (0, false);
    while let Some(line) = lines::next(bytes, at) {
        let text = bytes[line.clone()].trim_ascii_end();
        let is_tag = text.starts_with(b"[");
        if is_tag && (has_moves || at > 0 && text.starts_with(FIRST_TAG)) {
            return line.start;
        }
        if !is_tag {
            let own_start = memchr(b'[', text).filter(|&tag| text[tag..].starts_with(FIRST_TAG));
            match own_start.or_else(|| other_start(&bytes[line.start..])) {
                Some(start) if line.start + start > 0 => return line.start + start,
                _ => has_moves = true,
            }
            let last_word = text.rsplit(u8::is_ascii_whitespace).next().unwrap_or_default();
            if RESULTS.iter().any(|result| result.as_bytes() == last_word) {
                return line.end;
            }
        }
        at = line.end;
    }
    bytes.len()
}

fn tag(line: &str) -> Option<(&str, &str)> {
    let (key, value) =
        line.strip_prefix('[')?.strip_suffix(']')?.split_once(char::is_whitespace)?;
    Some((key, value.trim().strip_prefix('"')?.strip_suffix('"')?))
}

fn is_number(word: &str) -> bool {
    word.strip_suffix('.').is_some_and(|number| number.bytes().all(|digit| digit.is_ascii_digit()))
}

/// `h8` of `1.h8`.
fn without_number(word: &str) -> &str {
    let number = word.split_inclusive('.').next().filter(|first| is_number(first));
    &word[number.map_or(0, str::len)..]
}

fn parse(text: &str, context: &mut Context<'_>) -> Result<Record, Fault> {
    let offset = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
    let (mut tags, mut stones) = (Vec::with_capacity(16), Vec::with_capacity(USUAL_MOVES));
    let (mut first_seat, mut last_result) = (None, None);
    for line in lines::trimmed(text).filter(|line| !line.starts_with('#')) {
        if line.starts_with('[') {
            let broken = || {
                Cause::Expected { example: "[Black \"name\"]", found: excerpt(line) }
                    .at(offset(line))
            };
            tags.push(tag(line).ok_or_else(broken)?);
        }
        for word in
            line.split_whitespace().filter(|word| !line.starts_with('[') && !is_number(word))
        {
            let word = without_number(word);
            let choice =
                Color::ALL.into_iter().find(|color| color.name().eq_ignore_ascii_case(word));
            match (choice, stones.len()) {
                // The second seat chooses after three stones, and the first after five.
                (Some(color), 3) if first_seat.is_none() => first_seat = Some(!color),
                (Some(color), 5) if first_seat.is_none() => first_seat = Some(color),
                (Some(_), stones) => {
                    return Err(Cause::ChoiceOutOfPlace { stones }.at(offset(word)));
                }
                // It fills a slot in the numbered pairs, and is no pass.
                _ if word == "--" => {}
                _ if RESULTS.contains(&word) => last_result = Some(word),
                _ => stones.push(word),
            }
            if 2 * (stones.len() + tags.len()) > limits::GAME_ITEMS {
                return Err(Cause::TooManyItems.at(0));
            }
        }
    }

    let value = |key| tags.iter().find(|(other, _)| *other == key).map(|&(_, value)| value);
    let mut game_type = value("GameType").unwrap_or_default().split(',').map(str::trim);
    let kind = game_type.next().unwrap_or_default();
    if !matches!(kind, "" | "60" | SWAP2) {
        return Err(Cause::OtherGame(excerpt(kind)).at(offset(kind)));
    }
    let size = match game_type.next() {
        Some(side) => cause::square_size(side, &[]).map_err(|cause| cause.at(offset(side)))?,
        None => context.options.size_or_default(),
    };
    if last_result.is_none() && !tags.is_empty() {
        context.warnings.push(Cause::EndsEarly { missing: "1-0 / 0-1" }.at(text.trim_end().len()));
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
        (Some(result), _) => {
            record.add_property("SEATRESULT", result);
            if !RESULTS.contains(&result) {
                context.warnings.push(Cause::UnknownResult(excerpt(result)).at(offset(result)));
            }
        }
    }
    add_tags(&mut record, &tags, first_seat);
    if kind == SWAP2 {
        record.set_opening_rule(OpeningRule::Swap2);
        first_seat.into_iter().for_each(|color| record.set_swapped(color == Color::White));
    }
    for (stone, color) in stones.into_iter().zip(Color::ALL.into_iter().cycle()) {
        record.push(color, moves::step(stone, size, Origin::Bottom));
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
            ("Event", _) => "EV",
            ("Site", _) => "PC",
            ("Round", _) => "RO",
            ("Date", _) => {
                record.add_property("DT", &value.replace('.', "-"));
                continue;
            }
            _ => &tag.to_ascii_uppercase(),
        };
        record.add_property(key, value);
    }
}
