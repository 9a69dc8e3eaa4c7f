//! What people state beside a game's moves: in lines such as `Rule: renju`, columns, or keys.

use omok::{Color, Record, Recorded, Size};

use super::{
    cut::square_size,
    vocabulary::{results, rules},
};
use crate::{cause::GameCause, options::Options};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Size,
    Rule,
    Player(Color),
    Result,
    Winner,
}

impl Key {
    pub fn named(name: &str) -> Option<Key> {
        Some(match &*name.to_lowercase().replace([' ', '_', '-'], "") {
            "size" | "boardsize" | "board" | "width" | "크기" | "판크기" => Key::Size,
            "rule" | "rules" | "ruleset" | "규칙" | "룰" => Key::Rule,
            "black" | "흑" => Key::Player(Color::Black),
            "white" | "백" => Key::Player(Color::White),
            "result" | "recorded" | "결과" => Key::Result,
            "winner" | "승자" => Key::Winner,
            _ => return None,
        })
    }
}

/// The property for a fact of any name. Kept as it is, the name could mean something else in SGF.
pub fn property_key(name: &str) -> String {
    match &*name.trim().to_ascii_uppercase() {
        "EVENT" => "EV".to_owned(),
        "DATE" => "DT".to_owned(),
        "ROUND" => "RO".to_owned(),
        name => format!("X{}", name.replace(|c: char| !c.is_ascii_alphabetic(), "")),
    }
}

#[derive(Clone, Debug, Default)]
pub struct Facts {
    size: Option<Size>,
    rule: Option<String>,
    players: [Option<String>; 2],
    /// The result and the winner, which may disagree.
    results: Vec<(Key, String)>,
    /// Kept as properties.
    others: Vec<(String, String)>,
}

impl Facts {
    pub fn set(&mut self, key: Key, value: &str) -> Result<(), GameCause> {
        let Some(value) = Some(value.trim().to_owned()).filter(|value| !value.is_empty()) else {
            return Ok(());
        };
        match key {
            Key::Size => self.size = Some(square_size(&value)?),
            Key::Rule => self.rule = Some(value),
            Key::Player(color) => self.players[color as usize] = Some(value),
            Key::Result | Key::Winner => {
                self.results.retain(|(other, _)| *other != key);
                self.results.push((key, value));
            }
        }
        Ok(())
    }

    /// As [`Facts::set`], for a key of any name.
    pub fn set_named(&mut self, name: &str, value: &str) -> Result<(), GameCause> {
        match Key::named(name) {
            Some(key) => return self.set(key, value),
            None if value.trim().is_empty() => {}
            None => self.others.push((property_key(name), value.trim().to_owned())),
        }
        Ok(())
    }

    /// The size and the rule, which hold for the games that follow too.
    pub fn lasting(&self) -> Facts {
        Facts { size: self.size, rule: self.rule.clone(), ..Facts::default() }
    }

    pub fn states_any(&self) -> bool {
        self.size.is_some()
            || self.rule.is_some()
            || self.players.iter().any(Option::is_some)
            || !self.results.is_empty()
    }

    /// A record of these facts, without moves.
    pub fn record(&self, options: &Options) -> Record {
        let mut record = Record::new(self.size.unwrap_or(options.size_or_default()));
        if let Some(name) = &self.rule {
            record.set_rule(rules::stated(name));
            if record.rule().is_none_or(|rule| !rule.name().eq_ignore_ascii_case(name)) {
                record.add_property("RU", name);
            }
        }
        for (key, name) in ["PB", "PW"].into_iter().zip(&self.players) {
            name.iter().for_each(|name| record.add_property(key, name));
        }
        let mut meanings =
            self.results.iter().filter_map(|(key, words)| self.meaning(*key, words).ok());
        let first = meanings.next();
        // No winner is what a draw has too.
        let agrees = |other: Option<Recorded>| {
            other.and_then(Recorded::winner) == first.flatten().and_then(Recorded::winner)
        };
        match (first, meanings.next()) {
            (Some(one), other) if other.is_none_or(agrees) => {
                record.set_recorded(one.or(other.flatten()))
            }
            _ if self.results.is_empty() => {}
            _ => record.add_property(
                "RESULT",
                &Vec::from_iter(self.results.iter().map(|(_, words)| &**words)).join(" / "),
            ),
        }
        self.others.iter().for_each(|(key, value)| record.add_property(key, value));
        record
    }

    /// A winner may be a player's name, or a number as in problem 2615. As a result, `0` may be a draw
    /// or Black's score.
    fn meaning(&self, key: Key, words: &str) -> Result<Option<Recorded>, results::Unknown> {
        let mut named = Color::ALL
            .into_iter()
            .filter(|&color| self.players[color as usize].as_deref() == Some(words));
        match (words, named.next(), named.next()) {
            (_, Some(color), None) => Ok(Some(Recorded::Win(color))),
            ("1" | "흑", ..) => Ok(Some(Recorded::Win(Color::Black))),
            ("2" | "-1" | "백", ..) => Ok(Some(Recorded::Win(Color::White))),
            ("0", ..) if key == Key::Winner => Ok(None),
            ("0", ..) => Err(results::Unknown),
            _ => results::meaning(words),
        }
    }
}
