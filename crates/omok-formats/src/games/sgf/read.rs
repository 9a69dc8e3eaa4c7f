use std::borrow::Cow;

use omok::{Clue, Color, Point, Record, Setup, Size, Step};

use super::{
    scan,
    values::{GAME_KEYS, point, spell_result, step},
};
use crate::{
    cause::{GameCause, excerpt},
    games::{
        cut::{At, Context, Fault, square_size},
        hint,
        vocabulary::{results, rules},
    },
    limits,
    options::Encoding,
};

/// A damaged game could otherwise warn of each of its nodes.
const MOST_WARNINGS: usize = 8;

type Property<'a> = (Cow<'a, str>, &'a str);

/// What matters to the root, and may come after it. Starting again with it is simplest.
#[derive(Default)]
struct Ahead<'a> {
    size: Option<Size>,
    information: Vec<Property<'a>>,
}

/// Parses one game, as the framer cut it out.
pub fn parse(text: &str, context: &mut Context<'_>) -> Result<Record, Fault> {
    // In an encoding that is not known, a backslash may be half of a character, and swallow a move.
    let undecodable = GameCause::Undecodable { encoding: context.encoding.name() };
    if context.is_garbled
        && let Some(at) = text.find("\u{fffd}\\]")
    {
        return Err(undecodable.at(at));
    }
    let mut ahead = Ahead::default();
    loop {
        let mut parser = Parser::new(text, &ahead, context.options.size_or_default());
        match parser.game() {
            Ok(()) if !parser.late.is_empty() && ahead.information.is_empty() => {
                ahead.information = parser.late
            }
            Ok(()) => {
                context.warnings = parser.warnings;
                return Ok(parser.record);
            }
            Err(Stop::Fault(fault))
                if context.is_garbled && text[..fault.offset].contains("\u{fffd}]") =>
            {
                return Err(undecodable.at(fault.offset));
            }
            Err(Stop::Fault(fault)) => return Err(fault),
            Err(Stop::OtherSize(stated)) => ahead.size = Some(stated),
        }
    }
}

enum Stop {
    Fault(Fault),
    OtherSize(Size),
}

fn fault<T>(offset: usize, cause: GameCause) -> Result<T, Stop> {
    Err(Stop::Fault(cause.at(offset)))
}

/// Where the line being read has got to.
#[derive(Clone, Copy)]
struct Tip {
    depth: usize,
    turn: Color,
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    record: Record,
    has_size: bool,
    tip: Tip,
    is_main_line: bool,
    items: usize,
    /// Information on the game from later nodes: what the root takes, and what it should have taken.
    hoisted: Vec<Property<'a>>,
    late: Vec<Property<'a>>,
    warnings: Vec<Fault>,
    // One SGF node. Its parts come in any order, and may make several of the record's nodes.
    moves: Vec<(Option<Color>, &'a str)>,
    setup: Vec<Setup>,
    properties: Vec<Property<'a>>,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, ahead: &Ahead<'a>, default_size: Size) -> Parser<'a> {
        Parser {
            text,
            at: 1,
            record: Record::new(ahead.size.unwrap_or(default_size)),
            has_size: ahead.size.is_some(),
            tip: Tip { depth: 0, turn: Color::Black },
            is_main_line: true,
            items: 0,
            hoisted: ahead.information.clone(),
            late: Vec::new(),
            warnings: Vec::new(),
            moves: Vec::new(),
            setup: Vec::new(),
            // Room for a usual root node.
            properties: Vec::with_capacity(16),
        }
    }

    fn game(&mut self) -> Result<(), Stop> {
        let bytes = self.text.as_bytes();
        self.at = scan::skip_space(bytes, self.at);
        self.at += usize::from(bytes.get(self.at) == Some(&b';'));
        self.node(true)?;
        let mut branch_points = Vec::new();
        loop {
            self.plain_moves();
            self.check_items()?;
            match bytes.get(self.at) {
                Some(b';') => {
                    self.at += 1;
                    self.node(false)?;
                }
                Some(b'(') if branch_points.len() == limits::NESTING => {
                    return fault(self.at, GameCause::TooDeep);
                }
                Some(b'(') => {
                    branch_points.push(self.tip);
                    self.at += 1;
                }
                Some(b')') => {
                    let Some(tip) = branch_points.pop() else { break };
                    self.is_main_line &= tip.depth == self.tip.depth;
                    self.tip = tip;
                    self.record.branch(tip.depth);
                    self.at += 1;
                }
                Some(byte) if byte.is_ascii_whitespace() => self.at += 1,
                Some(_) if scan::property(bytes, self.at).is_some() => self.node(false)?,
                Some(_) => {
                    let found = excerpt(&self.text[self.at..]);
                    return fault(self.at, GameCause::Expected { example: "B[hh]", found });
                }
                None => return fault(0, GameCause::Unclosed { closer: "\")\"" }),
            }
        }
        if self.record.rule().is_none()
            && let Some(title) = self.record.root().property("GN")
            && let Some(rule) =
                rules::hinted(title, Color::ALL.map(|color| self.record.player(color)))
        {
            self.record.infer_rule(rule, Clue::Title);
        }
        Ok(())
    }

    #[inline]
    fn plain_moves(&mut self) {
        let size = self.record.size();
        while let Some((color, value)) = scan::plain_move(&self.text.as_bytes()[self.at..])
            && let Some(point) = point(&value, size)
        {
            self.push(color, Step::Place(point));
            self.at += scan::PLAIN_MOVE;
        }
    }

    #[inline]
    fn push(&mut self, color: Color, step: Step<'_>) {
        self.record.push(color, step);
        self.tip = Tip { depth: self.tip.depth + 1, turn: !color };
        self.items += 1;
    }

    fn check_items(&self) -> Result<(), Stop> {
        if self.items > limits::GAME_ITEMS {
            fault(self.at, GameCause::TooManyItems)
        } else {
            Ok(())
        }
    }

    fn node(&mut self, is_root: bool) -> Result<(), Stop> {
        let bytes = self.text.as_bytes();
        loop {
            self.at = scan::skip_space(bytes, self.at);
            let Some((end, mut start)) = scan::property(bytes, self.at) else { break };
            let key = standard_key(&self.text[self.at..end]);
            loop {
                let Some(end) = scan::value_end(bytes, start, Encoding::UTF_8) else {
                    return fault(start, GameCause::UnclosedValue { key: excerpt(&key) });
                };
                self.items += limits::property_items(&key);
                self.value(key.clone(), &self.text[start..end], is_root)?;
                self.check_items()?;
                self.at = scan::skip_space(bytes, end + 1);
                if bytes.get(self.at) != Some(&b'[') {
                    break;
                }
                start = self.at + 1;
            }
        }
        if is_root {
            for (key, value) in self.hoisted.clone() {
                self.value(key, value, true)?;
            }
        }
        self.finish_node(is_root);
        Ok(())
    }

    fn value(&mut self, key: Cow<'a, str>, value: &'a str, is_root: bool) -> Result<(), Stop> {
        match &*key {
            "B" => self.moves.push((Some(Color::Black), value)),
            "W" => self.moves.push((Some(Color::White), value)),
            // Gomoku Quest's opening stones.
            "QPR" | "QSLB" | "QSLW" if !value.trim_ascii().is_empty() => {
                self.items += value.len();
                self.check_items()?;
                self.moves.extend(value.split(',').map(|stone| (None, stone)));
            }
            "AB" => self.stones(value, Some(Color::Black))?,
            "AW" => self.stones(value, Some(Color::White))?,
            "AE" => self.stones(value, None)?,
            "PL" => match value.trim_ascii() {
                "B" | "b" | "1" => self.setup.push(Setup::Turn(Color::Black)),
                "W" | "w" | "2" => self.setup.push(Setup::Turn(Color::White)),
                "" => {}
                _ => {
                    return fault(self.at, GameCause::bad_value("PL", value));
                }
            },
            "SZ" => self.size(value)?,
            // Writers give our game the numbers 1 and 5, beside its own 4.
            "GM" if matches!(value.trim_ascii().parse::<u32>(), Ok(2 | 3 | 6..)) => {
                return fault(self.at, GameCause::OtherGame(format!("GM[{}]", value.trim_ascii())));
            }
            "GM" | "FF" | "CA" => {}
            _ if !is_root && self.is_main_line && GAME_KEYS.contains(&&*key) => {
                self.late_information(key, value)
            }
            "RE" if is_root => self.result(key, value),
            "RU" if is_root && hint::stated_rule(&self.record).is_none() => {
                let rule = rules::stated(value);
                if rule.is_some() {
                    self.record.set_rule(rule);
                }
                if rule.is_none_or(|rule| rule.name() != value) {
                    self.properties.push((key, value));
                }
            }
            _ if is_root && hint::adopt(&mut self.record, &key, value) => {}
            _ => {
                // A line of play in a comment may start with White, and a game does not.
                let game =
                    key.ends_with('C').then(|| scan::game_inside(value.as_bytes())).flatten();
                let game = game.map(|start| &value[start..]);
                if let Some(game) =
                    game.filter(|game| !game.contains(";W[") && !game.contains("\\["))
                {
                    self.warn(game, GameCause::GameInsideValue);
                }
                self.properties.push((key, value));
            }
        }
        Ok(())
    }

    fn warn(&mut self, value: &str, cause: fn(String) -> GameCause) {
        if self.warnings.len() < MOST_WARNINGS {
            let offset = value.as_ptr().addr() - self.text.as_ptr().addr();
            self.warnings.push(cause(excerpt(value)).at(offset));
        }
    }

    fn result(&mut self, key: Cow<'a, str>, value: &'a str) {
        match (results::meaning(value), hint::stated_result(&self.record)) {
            (Ok(Some(recorded)), None) => {
                self.record.set_recorded(Some(recorded));
                if spell_result(recorded) == value {
                    return;
                }
            }
            (Ok(Some(recorded)), Some(first)) if recorded != first => {
                self.warn(value, GameCause::SecondResult);
                self.record.mark_result_unclear();
            }
            _ => {}
        }
        self.properties.push((key, value));
    }

    /// What the root lacks moves there. What would repeat it stays in its node.
    #[cold]
    fn late_information(&mut self, key: Cow<'a, str>, value: &'a str) {
        if self.hoisted.iter().any(|&(_, own)| std::ptr::eq(own, value)) {
            return;
        }
        // A rule or a result that is understood also moves past one that is not.
        let is_understood = |value| match &*key {
            "RE" => matches!(results::meaning(value), Ok(Some(_))),
            "RU" => rules::stated(value).is_some(),
            _ => false,
        };
        let is_stated = match &*key {
            "RE" => hint::stated_result(&self.record).is_some(),
            "RU" => hint::stated_rule(&self.record).is_some(),
            _ => false,
        };
        let late = self.late.iter().filter(|(other, _)| *other == key).map(|&(_, other)| other);
        let mut earlier = late.chain(self.record.root().property(&key));
        if !is_stated && earlier.all(|other| is_understood(value) && !is_understood(other)) {
            self.late.push((key.clone(), value));
        }
        if key == "RE" { self.result(key, value) } else { self.properties.push((key, value)) }
    }

    fn size(&mut self, value: &str) -> Result<(), Stop> {
        if std::mem::replace(&mut self.has_size, true) {
            return Ok(());
        }
        match square_size(value) {
            Ok(size) if size == self.record.size() => Ok(()),
            Ok(size) => Err(Stop::OtherSize(size)),
            Err(cause) => fault(self.at, cause),
        }
    }

    /// One point, or the rectangle between two.
    fn stones(&mut self, value: &str, stone: Option<Color>) -> Result<(), Stop> {
        let (value, size) = (value.trim_ascii(), self.record.size());
        let (from, to) = value.split_once(':').unwrap_or((value, value));
        match (point(from.as_bytes(), size), point(to.as_bytes(), size)) {
            (Some(from), Some(to)) => {
                for row in from.row.min(to.row)..=from.row.max(to.row) {
                    for col in from.col.min(to.col)..=from.col.max(to.col) {
                        self.setup.push(Setup::Stone(Point::new(row, col), stone));
                        self.items += 1;
                    }
                }
                Ok(())
            }
            _ if value.is_empty() => Ok(()),
            _ => match later_size(&self.text[self.at..]).filter(|_| !self.has_size) {
                Some(stated) => Err(Stop::OtherSize(stated)),
                None => fault(self.at, GameCause::SetupOffBoard { point: excerpt(value), size }),
            },
        }
    }

    /// Set-up goes before the moves. Properties go to the root, or else to the first move.
    fn finish_node(&mut self, is_root: bool) {
        if !is_root && (self.moves.is_empty() || !self.setup.is_empty()) {
            self.record.push_empty();
            self.tip.depth += 1;
            self.items += 1;
        }
        self.setup.drain(..).for_each(|setup| self.record.add_setup(setup));
        if is_root || self.moves.is_empty() {
            self.add_properties();
        }
        for index in 0..self.moves.len() {
            let (color, value) = self.moves[index];
            self.push(color.unwrap_or(self.tip.turn), step(&unescape(value), self.record.size()));
            self.add_properties();
        }
        self.moves.clear();
    }

    fn add_properties(&mut self) {
        for (key, value) in self.properties.drain(..) {
            self.record.add_property(&key, &unescape(value));
        }
    }
}

fn later_size(text: &str) -> Option<Size> {
    text.split_once("SZ[")?.1.split([']', ':']).next()?.trim().parse().ok()
}

/// Old files pad names with small letters, as in `AddBlack`. `5A` is `FA` under a name that SGF forbids.
#[inline]
fn standard_key(key: &str) -> Cow<'_, str> {
    if !key.bytes().any(|byte| byte.is_ascii_lowercase()) {
        Cow::Borrowed(if key == "5A" { "FA" } else { key })
    } else if key.bytes().any(|byte| byte.is_ascii_uppercase()) {
        key.replace(|c: char| c.is_ascii_lowercase(), "").into()
    } else {
        key.to_ascii_uppercase().into()
    }
}

/// Drops backslashes and escaped line breaks, and makes every other line break a line feed.
#[inline]
fn unescape(value: &str) -> Cow<'_, str> {
    if !value.bytes().any(|byte| matches!(byte, b'\\' | b'\r')) {
        return value.into();
    }
    let value = value.replace("\r\n", "\n").replace('\r', "\n");
    let (mut plain, mut chars) = (String::with_capacity(value.len()), value.chars());
    while let Some(c) = chars.next() {
        plain.extend(if c == '\\' { chars.next().filter(|&c| c != '\n') } else { Some(c) });
    }
    plain.into()
}
