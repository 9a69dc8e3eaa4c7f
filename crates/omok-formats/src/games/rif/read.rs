use std::{borrow::Cow, collections::HashMap};

use omok::{Color, Record, Recorded, Rule, Step};
use quick_xml::{
    escape,
    events::{BytesStart, Event},
};

use crate::{
    cause::{GameCause, SourceCause},
    games::{
        cut::{At, Context, Fault, SharedParser},
        typed::steps,
        vocabulary::rules,
    },
    limits,
    options::Encoding,
};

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

fn broken(error: impl ToString) -> SourceCause {
    SourceCause::Syntax { language: "XML", detail: error.to_string() }
}

/// The attributes that are not empty.
fn attributes(tag: &BytesStart<'_>) -> Result<HashMap<String, String>, SourceCause> {
    let mut all = HashMap::new();
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute.map_err(broken)?;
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

#[derive(Clone, Debug)]
struct Tournament {
    name: Option<String>,
    start: Option<String>,
    rule: Option<String>,
}

/// What games refer to, by `id`.
#[derive(Clone, Debug, Default)]
pub struct Tables {
    rules: HashMap<String, (Option<String>, Option<Rule>)>,
    players: HashMap<String, String>,
    /// How many players have each name.
    namesakes: HashMap<String, usize>,
    pub encoding: Option<Encoding>,
    tournaments: HashMap<String, Tournament>,
}

impl Tables {
    /// Takes in one tag from before the games. A broken one costs only itself.
    pub fn add(&mut self, text: &str) {
        let Ok(Event::Start(tag) | Event::Empty(tag)) = reader(text).read_event() else { return };
        let Ok(mut entry) = attributes(&tag) else { return };
        let Some(id) = entry.remove("id") else { return };
        let mut take =
            |key| Some(entry.remove(key)?.chars().take(limits::NAME_CHARS).collect::<String>());
        let name = take("name");
        match tag.name().as_ref() {
            "rule" => {
                let rule =
                    match (take("category").as_deref(), name.as_deref().and_then(rules::named)) {
                        (Some("1"), _) => Some(Rule::Renju),
                        (Some("2"), None | Some(Rule::Renju)) => Some(Rule::Standard),
                        // "Gomoku, free opening" is not freestyle.
                        (Some("2"), Some(Rule::Freestyle)) if !says_freestyle(name.as_deref()) => {
                            Some(Rule::Standard)
                        }
                        (_, named) => named,
                    };
                self.rules.insert(id, (name, rule));
            }
            "player" => {
                let names: Vec<String> = name.into_iter().chain(take("surname")).collect();
                *self.namesakes.entry(names.join(" ")).or_default() += 1;
                self.players.insert(id, names.join(" "));
            }
            "tournament" => {
                let (start, rule) = (take("start"), take("rule"));
                self.tournaments.insert(id, Tournament { name, start, rule });
            }
            _ => {}
        }
    }
}

fn says_freestyle(name: Option<&str>) -> bool {
    name.is_some_and(|name| name.to_lowercase().contains("style"))
}

impl SharedParser for Tables {
    fn parse(&self, text: &str, context: &mut Context<'_>) -> Result<Record, Fault> {
        parse(text, self, context)
    }

    fn encoding(&self) -> Option<Encoding> {
        self.encoding
    }
}

fn parse(text: &str, tables: &Tables, context: &mut Context<'_>) -> Result<Record, Fault> {
    let Element { attributes, moves, info } = Element::parse(text)?;
    let get = |key: &str| attributes.get(key);
    let mut record = Record::new(context.options.size_or_default());
    match get("bresult").map(|score| (score, score.replace(',', ".").parse::<f32>())) {
        None => {}
        Some((_, Ok(1.0))) => record.set_recorded(Some(Recorded::Win(Color::Black))),
        Some((_, Ok(0.5))) => record.set_recorded(Some(Recorded::Draw)),
        Some((_, Ok(0.0))) => record.set_recorded(Some(Recorded::Win(Color::White))),
        Some((other, _)) => record.add_property("RESULT", other),
    }
    let tournament = get("tournament").and_then(|id| tables.tournaments.get(id));
    let rule =
        get("rule").or_else(|| tournament?.rule.as_ref()).and_then(|id| tables.rules.get(id));
    record.set_rule(rule.and_then(|&(_, rule)| rule));
    // A format that holds only names must not make one player of two.
    let [black, white] = ["black", "white"].map(|key| {
        let (id, name) = tables.players.get_key_value(get(key)?)?;
        Some(if tables.namesakes[name] > 1 { format!("{name} #{id}") } else { name.clone() })
    });
    // It may also hold a number, whose meaning is not known.
    let point = |step| if let Step::Place(point) = step { Some(point) } else { None };
    let offers =
        Vec::from_iter(steps(get("alt").map_or("", |alt| alt), record.size()).filter_map(point));
    let properties = [
        ("PB", black.as_ref()),
        ("PW", white.as_ref()),
        ("BID", get("black")),
        ("WID", get("white")),
        ("EV", tournament.and_then(|tournament| tournament.name.as_ref())),
        ("DT", tournament.and_then(|tournament| tournament.start.as_ref())),
        ("RU", rule.and_then(|(name, _)| name.as_ref())),
        ("RO", get("round")),
        (if offers.is_empty() { "ALT" } else { "FA" }, get("alt")),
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
            context.is_garbled |= value.contains('\u{fffd}') && !text.contains(value);
            record.add_property(key, value);
        }
    }
    if !offers.is_empty() {
        record.set_offers(&offers);
    }
    if moves.len() > limits::GAME_ITEMS {
        return Err(GameCause::TooManyItems.at(0));
    }
    for (step, color) in steps(&moves, record.size()).zip(Color::ALL.into_iter().cycle()) {
        record.push(color, step);
    }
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
            match reader.read_event().map_err(|error| broken(error).at(at))? {
                Event::Empty(tag) if depth == 0 => {
                    game.attributes = attributes(&tag).map_err(|cause| cause.at(at))?;
                    return Ok(game);
                }
                Event::Start(tag) => {
                    depth += 1;
                    match depth {
                        1 => game.attributes = attributes(&tag).map_err(|cause| cause.at(at))?,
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
                Event::Eof => return Err(GameCause::Unclosed { closer: "</game>" }.at(0)),
                _ => {}
            }
        }
    }
}
