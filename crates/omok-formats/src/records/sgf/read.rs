use std::borrow::Cow;

use omok::{Color, Point, Record, Setup, Size, Step};

use super::{point, result, scan, spell_result, step};
use crate::records::{
    Options,
    error::{Fault, excerpt},
    hint, limits,
};
use crate::text::Decoder;

/// Parses one game, as the framer cut it out.
pub fn parse(text: &str, options: Options) -> Result<Record, Fault> {
    if !text.starts_with('(') {
        return Err(Fault::at(
            0,
            format!("moves outside any game, perhaps for want of \"(\": {}", excerpt(text)),
        ));
    }
    let mut size = None;
    loop {
        match Parser::new(text, size, options).game() {
            Ok(record) => return Ok(record),
            Err(Stop::Fault(fault)) => return Err(fault),
            Err(Stop::OtherSize(stated)) => size = Some(stated),
        }
    }
}

enum Stop {
    Fault(Fault),
    /// Points depend on the size, which may come after them. Starting again is simplest.
    OtherSize(Size),
}

fn fault<T>(offset: usize, cause: impl Into<String>) -> Result<T, Stop> {
    Err(Stop::Fault(Fault::at(offset, cause)))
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
    has_result: bool,
    tip: Tip,
    is_main_line: bool,
    items: usize,
    // One SGF node. Its parts come in any order, and may make several of the record's nodes.
    moves: Vec<(Option<Color>, &'a str)>,
    setup: Vec<Setup>,
    properties: Vec<(Cow<'a, str>, &'a str)>,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, size: Option<Size>, options: Options) -> Parser<'a> {
        Parser {
            text,
            at: 1,
            record: Record::new(size.unwrap_or(options.size_or_default())),
            has_size: size.is_some(),
            has_result: false,
            tip: Tip { depth: 0, turn: Color::Black },
            is_main_line: true,
            items: 0,
            moves: Vec::new(),
            setup: Vec::new(),
            // Room for a usual root node.
            properties: Vec::with_capacity(16),
        }
    }

    fn game(mut self) -> Result<Record, Stop> {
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
                    return fault(self.at, limits::too_deep());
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
                    return fault(
                        self.at,
                        format!("expected a property such as B[hh], not {found}"),
                    );
                }
                None => return fault(0, "the game that starts here has no closing \")\""),
            }
        }
        if self.record.rule().is_none() {
            self.record.set_rule(self.record.root().property("GN").and_then(hint::rule_named));
        }
        Ok(self.record)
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
            fault(self.at, limits::too_many_items())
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
                let Some(end) = scan::value_end(bytes, start, Decoder::UTF_8) else {
                    return fault(
                        start,
                        format!("the value of {} has no closing \"]\"", excerpt(&key)),
                    );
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
                _ => return fault(self.at, format!("PL must be B or W, not {}", excerpt(value))),
            },
            "SZ" => self.size(value)?,
            "GM" | "FF" | "CA" => {}
            "RE" if self.is_main_line && !self.has_result => {
                self.record.set_recorded(result(value));
                self.has_result = self.record.recorded().is_some();
                if self
                    .record
                    .recorded()
                    .is_none_or(|recorded| is_root && spell_result(recorded) != value)
                {
                    self.properties.push((key, value));
                }
            }
            "RU" if self.is_main_line && self.record.rule().is_none() => {
                self.record.set_rule(hint::rule_stated(value));
                if self.record.rule().is_none_or(|rule| is_root && rule.name() != value) {
                    self.properties.push((key, value));
                }
            }
            _ => self.properties.push((key, value)),
        }
        Ok(())
    }

    fn size(&mut self, value: &str) -> Result<(), Stop> {
        if std::mem::replace(&mut self.has_size, true) {
            return Ok(());
        }
        let (width, height) = value.split_once(':').unwrap_or((value, value));
        if width.trim() != height.trim() {
            return fault(self.at, format!("the board must be square, not {}", excerpt(value)));
        }
        match width.trim().parse::<Size>() {
            Ok(size) if size == self.record.size() => Ok(()),
            Ok(size) => Err(Stop::OtherSize(size)),
            Err(error) => fault(self.at, error.to_string()),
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
                None => fault(
                    self.at,
                    format!(
                        "the set-up stone {} is not on the {size}x{size} board",
                        excerpt(value)
                    ),
                ),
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
