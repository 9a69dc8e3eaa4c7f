//! Who is who.

use std::collections::HashMap;

use omok::{Color, Record};

use super::Results;
use crate::{Timing, identity::Identity};

/// One player's totals.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Player {
    /// As its first record gives it, with a number if another player has that name.
    pub name: String,
    /// What tells it from its namesakes: an engine's command and build, or an id of RenjuNet.
    pub identity: Option<String>,
    /// Its games, forfeits included.
    pub results: Results,
    /// The same as Black, and as White.
    pub by_color: [Results; 2],
    /// Games of a match that it lost off the board.
    pub forfeits: u64,
    /// Its moves in the games of matches.
    pub timing: Timing,
}

/// How a record knows a player: by an identity if it states one, and otherwise by name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Known {
    As(String),
    Named(String),
}

impl Known {
    pub fn of(record: &Record, color: Color, name: &str) -> Known {
        let id = || record.root().property(["BID", "WID"][color as usize]);
        let engine = Identity::read(record, color).map(|engine| engine.to_string());
        let identity = engine.or_else(|| id().map(|id| format!("id {id}")));
        identity.map_or_else(|| Known::Named(name.to_owned()), Known::As)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Roster {
    pub players: Vec<Player>,
    places: HashMap<Known, usize>,
    /// The names in use, each with the last number that a namesake got.
    names: HashMap<String, usize>,
}

impl Roster {
    /// Its place among the players, to whom it is added if it is new.
    pub fn place(&mut self, known: Known, name: &str) -> usize {
        *self.places.entry(known).or_insert_with_key(|known| {
            let mut own = name.to_owned();
            while self.names.contains_key(&own) {
                let number = self.names.entry(name.to_owned()).or_default();
                *number += 1;
                own = format!("{name} #{number}");
            }
            self.names.insert(own.clone(), 1);
            let identity =
                if let Known::As(identity) = known { Some(identity.clone()) } else { None };
            self.players.push(Player { name: own, identity, ..Player::default() });
            self.players.len() - 1
        })
    }
}
