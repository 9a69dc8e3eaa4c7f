//! Serde for the types whose fields are not their stored form.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::{Board, Choice, Color, Game, Opening, Point, PointSet, Reason, Rule, Size};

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
    moves: Vec<StoredStep>,
}

/// A move as it is stored, or what follows the last. Formats without field names can add variants
/// and still read what they wrote, but not fields.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum StoredStep {
    Place(Point),
    Pass,
    WithoutPasses,
    Resign(Color),
    Forfeit(Color),
    AgreeDraw,
}

/// The rule, the starting board, who moved first, the moves and any ending. Reading replays them.
impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (start, first) = self.start();
        let moves = self
            .moves()
            .iter()
            .map(|step| step.point().map_or(StoredStep::Pass, StoredStep::Place));
        let ending = self.ending().map(|ending| match ending.winner() {
            Some(winner) if ending.reason() == Reason::Time => StoredStep::Forfeit(!winner),
            Some(winner) => StoredStep::Resign(!winner),
            None => StoredStep::AgreeDraw,
        });
        let moves =
            moves.chain((!self.has_passes()).then_some(StoredStep::WithoutPasses)).chain(ending);
        StoredGame { rule: self.rule(), start, first, moves: moves.collect() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Game, D::Error> {
        let stored = StoredGame::deserialize(deserializer)?;
        let mut game = Game::from_position(stored.rule, stored.start, stored.first)
            .map_err(D::Error::custom)?;
        for (number, played) in (1..).zip(stored.moves) {
            match played {
                StoredStep::Place(point) => game.play_allowing_foul(point),
                StoredStep::Pass => game.pass(),
                StoredStep::Resign(color) => game.resign(color).map(Some),
                StoredStep::Forfeit(color) => game.forfeit(color).map(Some),
                StoredStep::AgreeDraw => game.agree_draw().map(Some),
                StoredStep::WithoutPasses => {
                    game = game.without_passes();
                    continue;
                }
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
            opening.restore(choice).map_err(|error| at(&error))?;
        }
        Ok(opening)
    }
}
