//! What a manager and its engines said in the Gomocup protocol, with or without a log's prefixes.

use omok::{Color, Record, Rule, Setup, Size};

use super::{Pair, Reading, Remark, Report, Topic, line, lines, remark::excerpt};
use crate::records::Options;

/// The words that start a line of the protocol.
const COMMANDS: [&str; 22] = [
    "START",
    "RECTSTART",
    "RESTART",
    "BEGIN",
    "TURN",
    "PLAY",
    "TAKEBACK",
    "BOARD",
    "YXBOARD",
    "SWAP2BOARD",
    "DONE",
    "INFO",
    "END",
    "ABOUT",
    "OK",
    "SWAP",
    "SUGGEST",
    "MESSAGE",
    "DEBUG",
    "ERROR",
    "UNKNOWN",
    "FORBID",
];

pub(super) fn read(text: &str, options: Options) -> Reading {
    let is_evidence = |(_, line)| match split(line) {
        ("TURN", rest) => Pair::parse(rest).is_some(),
        (command, rest) => {
            matches!(command, "BEGIN" | "BOARD" | "YXBOARD" | "SWAP2BOARD") && rest.is_empty()
        }
    };
    // A board may well be titled BOARD, but is not followed by points.
    let names_a_point = |(_, line)| match split(line) {
        ("" | "TURN" | "DONE", rest) => stone(rest).is_some(),
        _ => false,
    };
    if !(lines(text).any(is_evidence) && lines(text).any(names_a_point)) {
        return None;
    }
    let mut talk = Talk {
        size: options.size.unwrap_or(Size::FIFTEEN),
        rule: None,
        stones: Vec::new(),
        is_set_up: false,
        listed: None,
        remarks: Vec::new(),
        reports: Vec::new(),
    };
    let read = lines(text)
        .try_for_each(|(number, line)| talk.hear(number, line).map_err(|topic| topic.at(number)));
    Some(read.and_then(|()| talk.finish()))
}

/// A line's command, or `""` for an engine's reply, and what follows. A prefix such as
/// `12:03:04 engine-a ->` is dropped.
fn split(line: &str) -> (&'static str, &str) {
    let is_mark = |c: char| "<>:]→←|".contains(c);
    let mut rest = line;
    while !rest.is_empty() {
        let (word, after) =
            rest.split_once(|c: char| c.is_whitespace() || is_mark(c)).unwrap_or((rest, ""));
        // Only a line that starts with its command may spell it in lower case.
        let is_command = |command: &&str| {
            *command == word
                || rest == line
                    && command.eq_ignore_ascii_case(word)
                    && !rest[word.len()..].starts_with(is_mark)
        };
        if let Some(command) = COMMANDS.into_iter().find(is_command) {
            return (command, after.trim());
        }
        rest = after;
    }
    ("", line.rsplit(is_mark).next().unwrap_or(line).trim_start_matches("- ").trim())
}

/// `x,y` or `x,y,owner`.
fn stone(text: &str) -> Option<(Pair, Option<u16>)> {
    Pair::parse(text).map(|pair| (pair, None)).or_else(|| {
        let (pair, owner) = text.rsplit_once(',')?;
        Some((Pair::parse(pair)?, Some(owner.trim().parse().ok()?)))
    })
}

/// The stones of a `BOARD` so far, each with whether it is the engine's own, and the command's line.
struct Listed {
    line: u64,
    stones: Vec<(Pair, Option<bool>)>,
}

struct Talk {
    size: Size,
    rule: Option<Rule>,
    stones: Vec<(Color, Pair)>,
    /// Whether the stones came in no order of play.
    is_set_up: bool,
    listed: Option<Listed>,
    remarks: Vec<Remark>,
    reports: Vec<Report>,
}

impl Talk {
    fn hear(&mut self, number: u64, line: &str) -> Result<(), Topic> {
        let bad = || Topic::BadCommand(excerpt(line));
        match split(line) {
            ("START" | "RECTSTART", size) => {
                self.end_game();
                self.size = line::size(&size.replace(',', "x"))?;
            }
            ("RESTART" | "BEGIN", _) => self.end_game(),
            ("INFO", setting) => self.set(number, setting),
            ("BOARD" | "YXBOARD" | "SWAP2BOARD", _) => {
                self.listed = Some(Listed { line: number, stones: Vec::new() })
            }
            ("DONE", _) => self.set_up(),
            ("TURN" | "PLAY", pair) => self.play(Pair::parse(pair).ok_or_else(bad)?),
            ("TAKEBACK", pair) => {
                let pair = Pair::parse(pair).ok_or_else(bad)?;
                self.stones.retain(|&(_, other)| other != pair);
            }
            ("", text) => match &mut self.listed {
                Some(listed) => {
                    let (pair, owner) = stone(text)
                        .filter(|(_, owner)| matches!(owner, None | Some(1 | 2)))
                        .ok_or_else(bad)?;
                    pair.point(self.size).ok_or_else(|| Topic::NoPoint(excerpt(text)))?;
                    if listed.stones.iter().any(|&(other, _)| other == pair) {
                        return Err(Topic::ListedTwice(excerpt(text)));
                    }
                    listed.stones.push((pair, owner.map(|owner| owner == 1)));
                }
                None => {
                    // A reply to SWAP2BOARD has up to three points. Engines also print stray lines.
                    let several = || text.split_whitespace().map(Pair::parse).collect();
                    let pairs: Option<Vec<Pair>> =
                        Pair::parse(text).map(|pair| vec![pair]).or_else(several);
                    if pairs.is_none()
                        && text.starts_with(|c: char| c.is_ascii_digit() || c == '-')
                        && text.contains(',')
                    {
                        self.remarks
                            .push(Topic::PassedOver { text: excerpt(line), more: 0 }.at(number));
                    }
                    pairs.into_iter().flatten().for_each(|pair| self.play(pair));
                }
            },
            _ => {}
        }
        Ok(())
    }

    fn set(&mut self, line: u64, setting: &str) {
        let Some((_, code)) =
            setting.split_once(' ').filter(|(key, _)| key.eq_ignore_ascii_case("rule"))
        else {
            return;
        };
        self.rule = match code.trim() {
            "0" => Some(Rule::Freestyle),
            "1" => Some(Rule::Standard),
            "4" => Some(Rule::Renju),
            "8" => Some(Rule::CaroOverline),
            "9" => Some(Rule::Caro),
            other => {
                self.remarks.push(Topic::UnknownRule(excerpt(other)).at(line));
                None
            }
        };
    }

    fn play(&mut self, pair: Pair) {
        let last = self.stones.last().copied();
        // In a log of both engines, one's reply comes again as the other's TURN.
        if last.is_none_or(|(_, last)| last != pair) {
            let blacks = self.stones.iter().filter(|(color, _)| *color == Color::Black).count();
            let by_count = if 2 * blacks > self.stones.len() { Color::White } else { Color::Black };
            self.stones.push((
                last.filter(|_| !self.is_set_up).map_or(by_count, |(color, _)| !color),
                pair,
            ));
        }
    }

    /// `BOARD` tells the engine's stones from its opponent's, and the engine is to move.
    fn set_up(&mut self) {
        let Some(Listed { line, stones }) = self.listed.take() else { return };
        let own =
            |index: usize| stones[index].1.unwrap_or((stones.len() - index).is_multiple_of(2));
        let owned = (0..stones.len()).filter(|&index| own(index)).count();
        let own_is_black = match (stones.len() - owned).checked_sub(owned) {
            Some(0) => true,
            Some(1) => false,
            _ => {
                self.remarks.push(Topic::FirstStoneIsBlack.at(line));
                own(0)
            }
        };
        let color = |index| if own(index) == own_is_black { Color::Black } else { Color::White };
        let next = Vec::from_iter((0..stones.len()).map(|index| (color(index), stones[index].0)));
        if !self.stones.iter().all(|stone| next.contains(stone)) {
            self.end_game();
        }
        self.is_set_up = (0..next.len()).any(|index| next[index].0 != Color::ALL[index % 2]);
        self.stones = next;
    }

    fn end_game(&mut self) {
        if self.stones.is_empty() {
            return;
        }
        let mut record = Record::new(self.size);
        record.set_rule(self.rule);
        let mut seen = Vec::new();
        for (color, pair) in self.stones.drain(..) {
            // From a reply that cannot be played on, the stones are moves, so that a replay stops there.
            self.is_set_up &= !seen.contains(&pair) && pair.point(self.size).is_some();
            match pair.point(self.size).filter(|_| self.is_set_up) {
                Some(point) => record.add_setup(Setup::Stone(point, Some(color))),
                None => pair.push(color, &mut record),
            }
            seen.extend(self.is_set_up.then_some(pair));
        }
        self.is_set_up = false;
        self.reports.push(Report { record, remarks: std::mem::take(&mut self.remarks) });
    }

    fn finish(mut self) -> Result<Vec<Report>, Remark> {
        if let Some(listed) = &self.listed {
            self.remarks.push(Topic::Unfinished.at(listed.line));
            self.set_up();
        }
        self.end_game();
        match self.reports.last_mut() {
            Some(last) => last.remarks.append(&mut self.remarks),
            None => {
                self.reports.push(Report { record: Record::new(self.size), remarks: self.remarks })
            }
        }
        Ok(self.reports)
    }
}
