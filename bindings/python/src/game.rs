//! The methods of `Game`.

use omok::{Board, Color, Game, Move, Outcome, PointSet, Reason, Step};
use omok_explain::{Language, Position};
use omok_formats::records::{Origin, parse_moves};
use pyo3::{
    prelude::*,
    types::{PyDict, PyString, PyTuple},
};

use crate::{
    arguments::{self, Side, named},
    classes::{self, PyBoard, PyGame},
    errors::{self, ConflictError, EmptyHistoryError, NotationError},
    objects,
    point_set::PyPointSet,
    points::{self, move_name, move_object},
    results::{self, Asked},
};

impl PyGame {
    #[inline]
    fn play(
        &mut self,
        py: Python<'_>,
        played: Move,
        allow_foul: bool,
    ) -> PyResult<Option<Outcome>> {
        let outcome = match played {
            Move::Place(point) if allow_foul => self.0.play_allowing_foul(point),
            Move::Place(point) => self.0.play(point),
            Move::Pass => self.0.pass(),
        };
        outcome.map_err(|error| errors::refusal(py, error))
    }

    fn play_all(&mut self, moves: &Bound<'_, PyAny>, allow_foul: bool) -> PyResult<()> {
        let (py, size) = (moves.py(), self.0.size());
        let Ok(text) = moves.cast::<PyString>() else {
            return moves.try_iter()?.try_for_each(|one| {
                self.play(py, points::played(&one?, size)?, allow_foul).map(drop)
            });
        };
        let text = text.to_string_lossy();
        if text.trim().is_empty() {
            return Ok(());
        }
        let record = parse_moves(&text, size, Origin::Bottom)
            .map_err(|error| NotationError::new_err(error.to_string()))?;
        record.moves().try_for_each(|(_, step)| {
            let played = match step {
                Step::Place(point) => Move::Place(point),
                Step::Pass => Move::Pass,
                // For the error that `push` would raise.
                Step::Malformed(text) => Move::Place(points::parse(text, size)?),
            };
            self.play(py, played, allow_foul).map(drop)
        })
    }

    fn point_set(&self, points: PointSet) -> PyPointSet {
        PyPointSet { points, size: self.0.size() }
    }

    /// The keywords with which the constructor makes this game again.
    fn keywords<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (keywords, (board, turn)) = (PyDict::new(py), self.0.start());
        if board.occupied().is_empty() {
            keywords.set_item("size", board.size().get())?;
        } else {
            keywords.set_item("board", PyBoard(board))?;
        }
        if turn != Color::Black {
            keywords.set_item("turn", turn.name())?;
        }
        if !self.0.moves().is_empty() {
            let names = self.0.moves().iter().map(|&played| move_name(played, self.0.size()));
            keywords.set_item("moves", Vec::from_iter(names).join(" "))?;
        }
        if self.0.outcome().is_some_and(|outcome| matches!(outcome.reason(), Reason::Foul(_))) {
            keywords.set_item("allow_foul", true)?;
        }
        Ok(keywords)
    }
}

#[pymethods]
impl PyGame {
    #[new]
    #[pyo3(signature = (rule="standard", size=None, *, board=None, turn=Side::BLACK, moves=None, allow_foul=false))]
    #[pyo3(
        text_signature = "(rule='standard', size=None, *, board=None, turn='black', moves=None, allow_foul=False)"
    )]
    fn new(
        rule: &str,
        size: Option<&Bound<'_, PyAny>>,
        board: Option<&Bound<'_, PyAny>>,
        turn: Side,
        moves: Option<&Bound<'_, PyAny>>,
        allow_foul: bool,
    ) -> PyResult<PyGame> {
        let rule = named(rule)?;
        let from_position = |board| {
            Game::from_position(rule, board, turn.0)
                .map_err(|conflict| ConflictError::new_err(conflict.to_string()))
        };
        let mut game = PyGame(match (board, turn.0) {
            (Some(board), _) => from_position(classes::board(board)?)?,
            (None, Color::White) => from_position(Board::new(arguments::size_or_fifteen(size)?))?,
            (None, Color::Black) => Game::new(rule, arguments::size_or_fifteen(size)?),
        });
        arguments::same_size(size, game.0.size())?;
        moves.map(|moves| game.play_all(moves, allow_foul)).transpose()?;
        Ok(game)
    }

    /// The rule in force.
    #[getter]
    fn rule(&self) -> &'static str {
        self.0.rule().name()
    }

    /// The number of points on a side.
    #[getter]
    fn size(&self) -> u8 {
        self.0.size().get()
    }

    /// The side to move.
    #[getter]
    fn turn(&self) -> &'static str {
        self.0.turn().name()
    }

    /// A copy of the stones as they stand.
    #[getter]
    fn board(&self) -> PyBoard {
        PyBoard(self.0.board().clone())
    }

    /// The moves so far, without set-up stones.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        self.0.moves().iter().map(|&played| move_object(py, played)).collect()
    }

    /// The points that `push` accepts; none once the game is over. Until then "pass" is legal too.
    #[getter]
    fn legal_moves(&self) -> PyPointSet {
        self.point_set(self.0.legal_moves())
    }

    /// The points forbidden to the side to move; none once the game is over.
    #[getter]
    fn forbidden(&self) -> PyPointSet {
        self.point_set(self.0.forbidden())
    }

    /// Plays a point or "pass" for the side to move, and returns the outcome if that ends the game.
    ///
    /// A forbidden move is refused. With `allow_foul` it is played and loses, as in a tournament.
    #[pyo3(signature = (r#move, /, *, allow_foul=false))]
    fn push<'py>(
        &mut self,
        r#move: &Bound<'py, PyAny>,
        allow_foul: bool,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        let py = r#move.py();
        let outcome = self.play(py, points::played(r#move, self.0.size())?, allow_foul)?;
        outcome.map(|outcome| results::outcome(py, outcome)).transpose()
    }

    /// Takes back the last move and returns it. Set-up stones stay.
    fn pop<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let last = self.0.undo();
        move_object(py, last.ok_or_else(|| EmptyHistoryError::new_err("there is no move to pop"))?)
    }

    /// How the game ended, or `None` while it goes on.
    fn outcome<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.0.outcome().map(|outcome| results::outcome(py, outcome)).transpose()
    }

    /// The state of the game, or the ruling on the point `at`, in words and pictures.
    #[pyo3(signature = (at=None, *, color=None, lang="en", coordinates="notation", numbers=true))]
    fn explain<'py>(
        &self,
        py: Python<'py>,
        at: Option<&Bound<'py, PyAny>>,
        color: Option<Side>,
        lang: &str,
        coordinates: &str,
        numbers: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        let asked = Asked { at, color, lang, coordinates, numbers };
        results::explanation(py, Position::from_game(&self.0), asked)
    }

    /// An independent copy, with the moves so far.
    fn copy(&self) -> PyGame {
        PyGame(self.0.clone())
    }

    fn __copy__(&self) -> PyGame {
        self.copy()
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> PyGame {
        self.copy()
    }

    #[pyo3(signature = (dtype=None, copy=None))]
    fn __array__<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<&Bound<'py, PyAny>>,
        copy: Option<bool>,
    ) -> PyResult<Bound<'py, PyAny>> {
        self.board().__array__(py, dtype, copy)
    }

    fn __str__(&self) -> String {
        Position::from_game(&self.0).explain(Language::English).diagram().to_string()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let mut text = format!("Game('{}'", self.rule());
        for (name, value) in self.keywords(py)? {
            text += &format!(", {name}={}", value.repr()?);
        }
        Ok(text + ")")
    }

    fn _repr_svg_(&self) -> String {
        results::picture(&Position::from_game(&self.0))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        objects::reduce::<PyGame>(py, (self.rule(),), Some(self.keywords(py)?))
    }
}
