//! Serde for the types whose fields are not their stored form.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::{Board, Choice, Color, Game, Move, Opening, PointSet, Rule, Size};

/// A list of points, in reading order.
impl Serialize for PointSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self)
    }
}

/// A list of rows, each a string of `0`, `1` and `2`.
impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let cells = self.to_cells();
        let digits =
            |row: &[u8]| row.iter().map(|cell| char::from(b'0' + cell)).collect::<String>();
        serializer.collect_seq(cells.chunks(self.size().side()).map(digits))
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Board, D::Error> {
        let rows = Vec::<String>::deserialize(deserializer)?;
        let size = Size::new(rows.len()).map_err(D::Error::custom)?;
        let is_row = |row: &String| {
            row.len() == rows.len() && row.bytes().all(|digit| matches!(digit, b'0'..=b'2'))
        };
        if let Some(row) = rows.iter().position(|row| !is_row(row)) {
            return Err(D::Error::custom(format!("row {row} is not {size} digits from 0 to 2")));
        }
        let cells: Vec<u8> = rows.concat().bytes().map(|digit| digit - b'0').collect();
        Board::from_cells(&cells, size).map_err(D::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
struct StoredGame {
    rule: Rule,
    start: Board,
    first: Color,
    moves: Vec<Move>,
}

/// The rule, the starting board, who moved first, and the moves. Reading replays them.
impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (start, first) = self.start();
        StoredGame { rule: self.rule(), start, first, moves: self.moves().to_vec() }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Game, D::Error> {
        let stored = StoredGame::deserialize(deserializer)?;
        let mut game = Game::from_position(stored.rule, stored.start, stored.first)
            .map_err(D::Error::custom)?;
        for (number, played) in (1..).zip(stored.moves) {
            match played {
                Move::Place(point) => game.play_allowing_foul(point),
                Move::Pass => game.pass(),
            }
            .map_err(|error| D::Error::custom(format!("move {number}: {error}")))?;
        }
        Ok(game)
    }
}

/// Rises whenever [`StoredOpening`] changes.
const OPENING_VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct StoredOpening {
    v: u32,
    opening: String,
    rule: Rule,
    size: Size,
    choices: Vec<String>,
}

/// A version, both rules, the size, and the choices in their notation. Reading makes them again.
impl Serialize for Opening {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (opening, rule, size) =
            (self.opening_rule().name().into(), self.game().rule(), self.game().size());
        let choices = self.choices().iter().map(|choice| choice.notation(size)).collect();
        StoredOpening { v: OPENING_VERSION, opening, rule, size, choices }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Opening {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Opening, D::Error> {
        let StoredOpening { v, opening, rule, size, choices } =
            StoredOpening::deserialize(deserializer)?;
        if v != OPENING_VERSION {
            return Err(D::Error::custom(format!("an opening of version {v} needs a later omok")));
        }
        let mut opening = Opening::new(opening.parse().map_err(D::Error::custom)?, rule, size)
            .map_err(D::Error::custom)?;
        for (number, text) in (1..).zip(choices) {
            let at = |error: &dyn std::fmt::Display| {
                D::Error::custom(format!("choice {number}: {error}"))
            };
            let choice = Choice::from_notation(&text, size).map_err(|error| at(&error))?;
            opening.choose_allowing_foul(choice).map_err(|error| at(&error))?;
        }
        Ok(opening)
    }
}
