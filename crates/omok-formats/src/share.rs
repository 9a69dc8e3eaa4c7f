//! The position in a link of omok's web page. `docs/web.md` gives the format.
//!
//! ```
//! use omok_formats::share::Shared;
//!
//! let shared = Shared::from_fragment("#v=1&rule=renju&moves=h8.i9").expect("a link of ours")?;
//! assert_eq!(shared.moves.map(|moves| moves.len()), Some(2));
//! assert!(Shared::from_fragment("#top").is_none());
//! # Ok::<(), omok_formats::input::ReadError>(())
//! ```

use std::str::FromStr;

use omok::{Board, Choice, Color, Move, Opening, Point, PointSet, Record, Rule, Setup, Size};

use crate::{
    cause::{GameCause, excerpt},
    error::ReadError,
};

/// What a link holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shared {
    /// The rule, if the link names one.
    pub rule: Option<Rule>,
    /// The stones before the first move.
    pub board: Board,
    /// Who moves first, if the link says.
    pub turn: Option<Color>,
    /// Every move, those after the end of the game included; `None` for a board that is no game.
    pub moves: Option<Vec<Move>>,
    /// The game under its opening rule, as far as it goes on.
    pub opening: Option<Opening>,
}

/// The fields of a link, by name.
#[derive(Clone, Debug)]
pub(crate) struct Fields(pub Vec<(String, String)>);

impl Fields {
    pub fn get(&self, key: &str) -> Option<&str> {
        // A sentence may end with the link.
        let (_, value) = self.0.iter().find(|(other, _)| other == key)?;
        Some(value.trim_end_matches(['.', ',']))
    }

    fn parse<T: FromStr>(&self, key: &'static str) -> Result<Option<T>, GameCause> {
        self.get(key)
            .map(|text| text.parse().map_err(|_| GameCause::bad_value(key, text)))
            .transpose()
    }

    fn list(&self, key: &str) -> impl Iterator<Item = &str> {
        self.get(key).unwrap_or_default().split('.').filter(|name| !name.is_empty())
    }
}

impl Shared {
    /// Reads the part of a link from its `#` on. It is `None` if that has no field `v`.
    pub fn from_fragment(fragment: &str) -> Option<Result<Shared, ReadError>> {
        let fields = form_urlencoded::parse(fragment.trim_start_matches('#').as_bytes());
        let fields = Fields(fields.into_owned().collect());
        fields.get("v").map(|_| Shared::of(&fields).map_err(ReadError::anywhere))
    }

    pub(crate) fn of(fields: &Fields) -> Result<Shared, GameCause> {
        if let Some(version) = fields.get("v").filter(|&version| version != "1") {
            return Err(GameCause::Version { found: excerpt(version) });
        }
        let size = fields.parse("size")?.unwrap_or(Size::FIFTEEN);
        let (mut board, mut taken) = (Board::new(size), PointSet::EMPTY);
        let mut take = |key, name| {
            let point = Point::from_notation(name, size).ok();
            let point = point.filter(|&point| !taken.contains(point));
            point
                .inspect(|&point| _ = taken.insert(point))
                .ok_or_else(|| GameCause::bad_value(key, name))
        };
        for color in Color::ALL {
            for name in fields.list(color.name()) {
                board.set(take(color.name(), name)?, Some(color)).expect("it is on the board");
            }
        }
        let mut moves = Vec::new();
        for key in ["moves", "later"] {
            for name in fields.list(key) {
                moves.push(if name == "pass" { Move::Pass } else { take(key, name)?.into() });
            }
        }
        let is_game = ["moves", "later", "opening"].iter().any(|key| fields.get(key).is_some());
        let (rule, turn) = (fields.parse("rule")?, fields.parse("turn")?);
        let shared = Shared { rule, board, turn, moves: is_game.then_some(moves), opening: None };
        Ok(Shared { opening: shared.replay_opening(fields)?, ..shared })
    }

    /// `choices` stops after the last one that is no move, and `moves` has the rest.
    fn replay_opening(&self, fields: &Fields) -> Result<Option<Opening>, GameCause> {
        let Some(name) = fields.parse("opening")? else { return Ok(None) };
        let (size, moves) = (self.board.size(), self.moves.as_deref().unwrap_or_default());
        let mut opening = Opening::new(name, self.rule.unwrap_or_default(), size)
            .ok()
            .filter(|_| self.board.occupied().is_empty() && self.turn != Some(Color::White))
            .ok_or_else(|| GameCause::bad_value("opening", name.name()))?;
        for text in fields.list("choices") {
            Choice::from_notation(text, size)
                .ok()
                .and_then(|choice| opening.restore(opening.resolve(choice)).ok())
                .filter(|_| moves.starts_with(opening.game().moves()))
                .ok_or_else(|| GameCause::bad_value("choices", text))?;
        }
        for &played in &moves[opening.game().moves().len()..] {
            let choice = opening.resolve(Choice::Move(played));
            if opening.game().outcome().is_none() {
                (opening.restore(choice).ok())
                    .filter(|_| !matches!(choice, Choice::Offer(_)))
                    .ok_or_else(|| {
                        GameCause::bad_value("moves", &Choice::Move(played).notation(size))
                    })?;
            }
        }
        Ok(Some(opening))
    }

    /// Adds the stones, the opening and the moves to a record of its size that has none yet.
    pub(crate) fn add_to(&self, record: &mut Record) {
        record.add_stones(&self.board);
        let mut turn = self.turn.unwrap_or(Color::Black);
        let is_usual = turn == Color::Black && self.board.occupied().is_empty();
        if self.moves.as_ref().map_or(self.turn.is_some(), |_| !is_usual) {
            record.add_setup(Setup::Turn(turn));
        }
        self.opening.iter().for_each(|opening| record.set_opening(opening));
        for played in self.moves.iter().flatten() {
            record.push(turn, (*played).into());
            turn = !turn;
        }
    }
}
