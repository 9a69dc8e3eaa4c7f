//! RenjuNet's `.rif`: XML with lists of rules, players and tournaments, then the games that refer to them.

use std::{borrow::Cow, collections::HashMap, ops::Range};

use memchr::{memchr, memmem};
use omok::{Color, Record, Recorded};
use quick_xml::{
    escape,
    events::{BytesStart, Event},
};

use super::{
    Options, Origin,
    error::{Fault, excerpt},
    hint, limits, moves,
};
use crate::text::Decoder;

pub fn starts_database(text: &[u8]) -> bool {
    let is_markup = |tag: &[u8]| tag.starts_with(b"<?") || tag.starts_with(b"<!");
    let root = tags(text).map(|at| &text[at..]).find(|tag| !is_markup(tag));
    let lists: [&[u8]; 5] = [b"games", b"players", b"rules", b"countries", b"tournaments"];
    text.starts_with(b"<")
        && root.is_some_and(|root| opens(root, b"database"))
        && tags(text).any(|at| lists.iter().any(|list| opens(&text[at..], list)))
}

pub fn is_empty_database(text: &[u8]) -> bool {
    text.trim_ascii_end().ends_with(b"</database>")
}

/// Where tags start, leaving out comments and CDATA.
fn tags(text: &[u8]) -> impl Iterator<Item = usize> {
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let start = at + memchr(b'<', &text[at..])?;
            let closing: &[u8] = match &text[start..] {
                [_, b'!', b'-', b'-', ..] => b"-->",
                tag if tag.starts_with(b"<![CDATA[") => b"]]>",
                _ => {
                    at = start + 1;
                    return Some(start);
                }
            };
            at = start + memmem::find(&text[start..], closing)?;
        }
    })
}

fn opens(tag: &[u8], name: &[u8]) -> bool {
    let after = tag[1..].strip_prefix(name).and_then(<[u8]>::first);
    after.is_some_and(|&byte| byte.is_ascii_whitespace() || matches!(byte, b'>' | b'/'))
}

/// From one `<game` to the next, so that a game that is not closed harms no other.
pub fn frame(bytes: &[u8]) -> Option<Range<usize>> {
    let mut tags = tags(bytes);
    let start = tags.find(|&at| opens(&bytes[at..], b"game"))?;
    let end = tags.find(|&at| opens(&bytes[at..], b"game") || opens(&bytes[at..], b"/games"));
    Some(start..end.unwrap_or(bytes.len()))
}

/// Replaces the five standard entities and character references. Any other stays as it is written.
fn unescape(text: &str) -> String {
    let mut pieces = text.split('&');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (name, rest) = piece.split_at(piece.find(';').map_or(0, |end| end + 1));
        let entity = format!("&{name}");
        plain += &escape::unescape(&entity).unwrap_or(Cow::Borrowed(&entity));
        plain += rest;
    }
    plain
}

/// The attributes that are not empty.
fn attributes(tag: &BytesStart<'_>) -> Result<HashMap<String, String>, String> {
    let mut all = HashMap::new();
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute.map_err(|error| format!("broken attribute: {error}"))?;
        let value = unescape(attribute.value.trim());
        if !value.is_empty() {
            all.insert(attribute.key.as_ref().to_owned(), value);
        }
    }
    Ok(all)
}

fn reader(text: &str) -> quick_xml::Reader<&[u8]> {
    let mut reader = quick_xml::Reader::from_str(text);
    reader.config_mut().allow_dangling_amp = true;
    reader
}

#[derive(Debug)]
struct Tournament {
    name: Option<String>,
    start: Option<String>,
    rule: Option<String>,
}

/// What games refer to, by `id`.
#[derive(Debug, Default)]
pub struct Tables {
    rules: HashMap<String, String>,
    players: HashMap<String, String>,
    tournaments: HashMap<String, Tournament>,
}

impl Tables {
    /// Reads the lists before the first game. Each entry is read alone, so a broken one costs only itself.
    pub fn parse(prelude: &[u8], decoder: Decoder) -> Tables {
        let mut tables = Tables::default();
        let mut starts = tags(prelude).peekable();
        while let Some(start) = starts.next() {
            let text =
                decoder.decode(&prelude[start..starts.peek().copied().unwrap_or(prelude.len())]);
            let Ok(Event::Start(tag) | Event::Empty(tag)) = reader(&text).read_event() else {
                continue;
            };
            let Ok(mut entry) = attributes(&tag) else { continue };
            let Some(id) = entry.remove("id") else { continue };
            let mut take =
                |key| Some(entry.remove(key)?.chars().take(limits::NAME_CHARS).collect::<String>());
            let name = take("name");
            match tag.name().as_ref() {
                "rule" => tables.rules.extend(name.map(|name| (id, name))),
                "player" => {
                    let names: Vec<String> = name.into_iter().chain(take("surname")).collect();
                    tables.players.insert(id, names.join(" "));
                }
                "tournament" => {
                    let (start, rule) = (take("start"), take("rule"));
                    tables.tournaments.insert(id, Tournament { name, start, rule });
                }
                _ => {}
            }
        }
        tables
    }
}

pub fn parse(text: &str, tables: &Tables, options: Options) -> Result<Record, Fault> {
    let Element { attributes, moves, info } = Element::parse(text)?;
    let get = |key: &str| attributes.get(key);
    let mut record = Record::new(options.size_or_default());
    record.set_recorded(match get("bresult").map(|score| (score, score.parse::<f32>())) {
        None => None,
        Some((_, Ok(1.0))) => Some(Recorded::Win(Color::Black)),
        Some((_, Ok(0.5))) => Some(Recorded::Draw),
        Some((_, Ok(0.0))) => Some(Recorded::Win(Color::White)),
        Some((other, _)) => {
            return Err(Fault::at(
                0,
                format!("bresult must be 1, 0.5 or 0, not {}", excerpt(other)),
            ));
        }
    });
    let tournament = get("tournament").and_then(|id| tables.tournaments.get(id));
    let rule =
        get("rule").or_else(|| tournament?.rule.as_ref()).and_then(|id| tables.rules.get(id));
    record.set_rule(rule.and_then(|name| hint::rule_named(name)));
    let properties = [
        ("PB", get("black").and_then(|id| tables.players.get(id))),
        ("PW", get("white").and_then(|id| tables.players.get(id))),
        ("EV", tournament.and_then(|tournament| tournament.name.as_ref())),
        ("DT", tournament.and_then(|tournament| tournament.start.as_ref())),
        ("RU", rule),
        ("RO", get("round")),
        ("FA", get("alt")),
        ("SW", get("swap")),
        ("GC", Some(&info)),
        ("ID", get("id")),
        ("PUBLISHER", get("publisher")),
        ("OPENING", get("opening")),
        ("BTIME", get("btime")),
        ("WTIME", get("wtime")),
    ];
    for (key, value) in properties {
        if let Some(value) = value.map(|value| value.trim()).filter(|value| !value.is_empty()) {
            record.add_property(key, value);
        }
    }
    moves::push_all(&mut record, &moves, Origin::Bottom)?;
    Ok(record)
}

/// A `game` element.
#[derive(Default)]
struct Element {
    attributes: HashMap<String, String>,
    moves: String,
    info: String,
}

impl Element {
    fn parse(text: &str) -> Result<Element, Fault> {
        let (mut reader, mut game) = (reader(text), Element::default());
        let (mut depth, mut content) = (0, String::new());
        loop {
            let at = reader.buffer_position() as usize;
            match reader.read_event().map_err(|error| Fault::at(at, error.to_string()))? {
                Event::Empty(tag) if depth == 0 => {
                    game.attributes = attributes(&tag).map_err(|cause| Fault::at(at, cause))?;
                    return Ok(game);
                }
                Event::Start(tag) => {
                    depth += 1;
                    match depth {
                        1 => {
                            game.attributes =
                                attributes(&tag).map_err(|cause| Fault::at(at, cause))?
                        }
                        2 => content.clear(),
                        _ => {}
                    }
                }
                Event::End(tag) => {
                    depth -= 1;
                    match (depth, tag.name().as_ref()) {
                        (0, _) => return Ok(game),
                        (1, "move") => game.moves.extend([" ", &content]),
                        (1, "info") => game.info += &content,
                        _ => {}
                    }
                }
                Event::Text(part) => content += &part.xml10_content(),
                Event::CData(part) => content += &part.xml10_content(),
                Event::GeneralRef(name) => {
                    content += &unescape(&format!("&{};", name.xml10_content()))
                }
                Event::Eof => return Err(Fault::at(0, "the game has no closing </game>")),
                _ => {}
            }
        }
    }
}
