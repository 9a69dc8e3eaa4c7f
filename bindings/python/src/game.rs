//! The methods of `Game`.

use numpy::{IntoPyArray, PyArray3, PyArrayMethods};
use omok::{Board, Color, Game, Move, MoveError, Outcome, PointSet, Reason, Step};
use omok_explain::{Language, Position};
use omok_formats::records::{Origin, parse_moves};
use pyo3::{
    IntoPyObjectExt,
    prelude::*,
    types::{PyDict, PyString, PyTuple},
};

use crate::{
    arguments::{self, Side, named},
    classes::{self, PyBoard, PyGame},
    errors::{self, ConflictError, EmptyHistoryError, NotationError},
    objects::{self, Object},
    point_set::PyPointSet,
    points::{self, move_name, move_object},
    results::{self, Asked},
};

/// A colour, or `None` for "count".
struct Turn(Option<Color>);

impl FromPyObject<'_, '_> for Turn {
    type Error = PyErr;

    fn extract(turn: Borrowed<'_, '_, PyAny>) -> PyResult<Turn> {
        let by_count = turn.extract::<&str>().is_ok_and(|name| name == "count");
        Ok(Turn(if by_count { None } else { Some(turn.extract::<Side>()?.0) }))
    }
}

/// Rises whenever the state in a pickle changes.
const STATE_VERSION: u32 = 1;

/// The version, whether there are passes, and the reason and the winner of an ending off the board.
type State<Name> = (u32, bool, Option<(Name, Option<Name>)>);

fn ended(py: Python<'_>, outcome: Result<Outcome, MoveError>) -> Object<'_> {
    results::outcome(py, outcome.map_err(|error| errors::refusal(py, error))?)
}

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
            Move::Place(_) | Move::Pass => self.0.play_move(played),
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
        let record = parse_moves(&text, size, Origin::Bottom).map_err(|error| {
            NotationError::new_err(errors::worded(&error, omok::Language::English))
        })?;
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
        PyPointSet { points, size: self.0.size(), labels: None }
    }

    /// The keywords with which the constructor makes this game again.
    fn keywords<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (keywords, (board, turn)) = (PyDict::new(py), self.0.start());
        if board.occupied().is_empty() {
            keywords.set_item("size", board.size().get())?;
        } else {
            keywords.set_item("board", PyBoard(board, None))?;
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
    #[pyo3(signature = (rule="standard", size=None, *, board=None, turn=Turn(Some(Color::Black)), moves=None, allow_foul=false, passes=true))]
    #[pyo3(
        text_signature = "(rule='standard', size=None, *, board=None, turn='black', moves=None, allow_foul=False, passes=True)"
    )]
    fn new(
        rule: &str,
        size: Option<&Bound<'_, PyAny>>,
        board: Option<&Bound<'_, PyAny>>,
        turn: Turn,
        moves: Option<&Bound<'_, PyAny>>,
        allow_foul: bool,
        passes: bool,
    ) -> PyResult<PyGame> {
        let rule = named(rule)?;
        let from_position = |board: Board| {
            let turn = turn.0.unwrap_or_else(|| board.turn_by_count());
            Game::from_position(rule, board, turn)
                .map_err(|conflict| ConflictError::new_err(conflict.to_string()))
        };
        let mut game = PyGame(match (board, turn.0) {
            (Some(board), _) => from_position(classes::board(board)?)?,
            (None, Some(Color::White)) => {
                from_position(Board::new(arguments::size_or_fifteen(size)?))?
            }
            (None, Some(Color::Black) | None) => Game::new(rule, arguments::size_or_fifteen(size)?),
        });
        arguments::same_size(size, game.0.size())?;
        if !passes {
            game.0 = game.0.without_passes();
        }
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

    /// Whether a player may pass.
    #[getter]
    fn passes(&self) -> bool {
        self.0.has_passes()
    }

    /// The side to move.
    #[getter]
    fn turn(&self) -> &'static str {
        self.0.turn().name()
    }

    /// A copy of the stones as they stand.
    #[getter]
    fn board(&self) -> PyBoard {
        PyBoard(self.0.board().clone(), None)
    }

    /// The moves so far, without set-up stones.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        self.0.moves().iter().map(|&played| move_object(py, played, self.0.size())).collect()
    }

    /// The points that `push` accepts; none once the game is over. "pass" may be legal too.
    #[getter]
    fn legal_moves(&self) -> PyPointSet {
        self.point_set(self.0.legal_moves())
    }

    /// The same points as actions, `row * size + col`, in rising order. If only a pass is left, it holds
    /// that, as `size * size`. So it is never empty while the game goes on.
    #[getter]
    fn legal_actions(&self) -> Vec<usize> {
        self.0.legal_actions()
    }

    /// A 64-bit hash of the stones and the side to move, for transposition tables. Its values may
    /// change between versions: do not store them.
    #[getter]
    fn key(&self) -> u64 {
        self.0.key()
    }

    /// Whether `push` would accept the move.
    #[pyo3(signature = (r#move, /))]
    fn is_legal(&self, r#move: &Bound<'_, PyAny>) -> PyResult<bool> {
        match points::played(r#move, self.0.size()) {
            Err(error) if error.is_instance_of::<errors::OffBoardError>(r#move.py()) => Ok(false),
            played => Ok(self.0.is_legal(played?)),
        }
    }

    /// A new `(4, size, size)` array of `float32`: the stones of the side to move, the opponent's
    /// stones, the last move, and all ones if Black is to move.
    fn planes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<f32>>> {
        let side = usize::from(self.0.size().get());
        let planes = PyArray3::zeros(py, [4, side, side], false);
        self.0.write_planes(planes.readwrite().as_slice_mut()?);
        Ok(planes)
    }

    /// Plays so many random games on from here, and leaves this one as it is. A seed always gives
    /// the same games. They are games without passes.
    #[pyo3(signature = (count, *, seed=None))]
    fn playouts<'py>(&self, py: Python<'py>, count: i64, seed: Option<u64>) -> Object<'py> {
        let count = arguments::count(count)?;
        let seed = seed
            .map_or_else(|| py.import("secrets")?.call_method1("randbits", (64,))?.extract(), Ok)?;
        let (size, before, mut games) =
            (self.0.size(), self.0.moves().len(), self.0.playouts(seed));
        let (mut winners, mut lengths, mut firsts) = (Vec::new(), Vec::new(), Vec::new());
        while winners.len() < count {
            // Ctrl-C gets through between blocks.
            py.check_signals()?;
            py.detach(|| {
                for game in games.by_ref().take((count - winners.len()).min(1 << 14)) {
                    let moves = &game.moves()[before..];
                    winners.push(game.outcome().and_then(Outcome::winner).map_or(0, Color::number));
                    lengths.push(moves.len() as i16);
                    let first = moves.first().and_then(|first| first.point());
                    firsts.push(first.map_or(-1, |point| points::action(point, size) as i16));
                }
            });
        }
        let arrays = (winners.into_pyarray(py), lengths.into_pyarray(py), firsts.into_pyarray(py));
        objects::class(py, "Playouts")?.call1(arrays)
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

    /// Ends the game as a loss for this colour, whoever is to move.
    fn resign<'py>(&mut self, py: Python<'py>, color: Side) -> Object<'py> {
        ended(py, self.0.resign(color.0))
    }

    /// Ends the game because this colour's time is up.
    fn forfeit<'py>(&mut self, py: Python<'py>, color: Side) -> Object<'py> {
        ended(py, self.0.forfeit(color.0))
    }

    /// Ends the game as a draw by agreement.
    fn agree_draw<'py>(&mut self, py: Python<'py>) -> Object<'py> {
        ended(py, self.0.agree_draw())
    }

    /// Takes back the last move and returns it. Set-up stones stay. After `resign`, `forfeit` or
    /// `agree_draw`, it takes back only that, and returns its reason.
    fn pop<'py>(&mut self, py: Python<'py>) -> Object<'py> {
        match (self.0.ending(), self.0.undo()) {
            (Some(ending), _) => ending.reason().name().into_bound_py_any(py),
            (None, Some(last)) => move_object(py, last, self.0.size()),
            (None, None) => Err(EmptyHistoryError::new_err("there is no move to pop")),
        }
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
        let asked = Asked { at, color, lang, coordinates: Some(coordinates), numbers };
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
        text += if self.0.has_passes() { ")" } else { ", passes=False)" };
        Ok(self.0.ending().map_or(text.clone(), |ending| format!("<{text}, {ending}>")))
    }

    fn _repr_svg_(&self) -> String {
        results::picture(&Position::from_game(&self.0))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let call = objects::reduce::<PyGame>(py, (self.rule(),), Some(self.keywords(py)?))?;
        let ending =
            self.0.ending().map(|end| (end.reason().name(), end.winner().map(Color::name)));
        let state: State<&str> = (STATE_VERSION, self.0.has_passes(), ending);
        let state = (state != (STATE_VERSION, true, None)).then_some(state);
        (call.get_item(0)?, call.get_item(1)?, state).into_pyobject(py)
    }

    #[pyo3(signature = (state, /))]
    fn __setstate__(&mut self, state: &Bound<'_, PyAny>) -> PyResult<()> {
        let later = || errors::option("this pickle needs a later omok_referee");
        let Ok((STATE_VERSION, has_passes, ending)) = state.extract::<State<String>>() else {
            return Err(later());
        };
        if !has_passes {
            self.0 = self.0.clone().without_passes();
        }
        if let Some((reason, winner)) = ending {
            let outcome = Outcome::off_board(&reason, winner.as_deref().map(named).transpose()?);
            ended(state.py(), self.0.end(outcome.ok_or_else(later)?))?;
        }
        Ok(())
    }
}
