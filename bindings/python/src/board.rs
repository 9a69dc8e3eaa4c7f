//! The methods of `Board`, and `judge`.

use numpy::PyArray2;
use omok::{Board, Color, Game, Point, Reason, Rule, Symmetry, Win};
use omok_explain::{Diagram, Position};
use pyo3::{IntoPyObjectExt, exceptions::PyValueError, prelude::*, types::PyTuple};

use crate::{
    arguments::{self, Side, named},
    arrays,
    classes::{PyBoard, PyGame, board_with},
    errors::{self, ConflictError},
    objects,
    point_set::PyPointSet,
    points,
    results::{self, Asked},
};

/// Who has won on a board, and where. `board` is whatever `Board` accepts.
///
/// If both colours have a winning line, `conflict` decides: "count" (most lines win, and nobody
/// wins a tie), "first" (in reading order) or "error". The rule is by default a game's own, and
/// otherwise "standard". A game that a forbidden move has lost is anchored at that move.
#[pyfunction]
#[pyo3(signature = (board, rule=None, *, conflict="count", stones=None, form=None, size=None, encoding=None))]
pub fn judge<'py>(
    board: &Bound<'py, PyAny>,
    rule: Option<&str>,
    conflict: &str,
    stones: Option<&str>,
    form: Option<&str>,
    size: Option<&Bound<'py, PyAny>>,
    encoding: Option<&str>,
) -> PyResult<Bound<'py, PyAny>> {
    let game = board.cast::<PyGame>().ok().map(Bound::try_borrow).transpose()?;
    let own = game.as_ref().map(|game| game.0.rule());
    let rule: Rule = rule.map(named).transpose()?.or(own).unwrap_or_default();
    let by_foul = game.filter(|_| own == Some(rule)).and_then(|game| won_by_foul(&game.0));
    PyBoard::new(Some(board), size, stones, form, encoding)?.verdict(
        board.py(),
        rule,
        conflict,
        by_foul,
    )
}

fn won_by_foul(game: &Game) -> Option<Win> {
    let outcome = game.outcome().filter(|outcome| matches!(outcome.reason(), Reason::Foul(_)))?;
    Some(Win { color: outcome.winner()?, anchor: game.moves().last()?.point()? })
}

#[pymethods]
impl PyBoard {
    #[new]
    #[pyo3(signature = (source=None, *, size=None, stones=None, form=None, encoding=None))]
    fn new(
        source: Option<&Bound<'_, PyAny>>,
        size: Option<&Bound<'_, PyAny>>,
        stones: Option<&str>,
        form: Option<&str>,
        encoding: Option<&str>,
    ) -> PyResult<Self> {
        let Some(source) = source else {
            return Ok(PyBoard(Board::new(arguments::size_or_fifteen(size)?), None));
        };
        let board = board_with(source, arguments::reading(form, size, encoding, stones)?)?;
        arguments::same_size(size, board.0.size())?;
        Ok(board)
    }

    /// The number of points on a side.
    #[getter]
    fn size(&self) -> u8 {
        self.0.size().get()
    }

    /// A new `(size, size)` array of `uint8`: 0 for empty, 1 for Black and 2 for White.
    fn to_array<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray2<u8>> {
        arrays::square(py, &self.0.to_cells(), self.0.size())
    }

    /// The points that hold a colour's stones.
    fn stones(&self, color: Side) -> PyPointSet {
        self.point_set(*self.0.stones(color.0))
    }

    /// As the function `judge`.
    #[pyo3(signature = (rule="standard", *, conflict="count"))]
    fn judge<'py>(
        &self,
        py: Python<'py>,
        rule: &str,
        conflict: &str,
    ) -> PyResult<Bound<'py, PyAny>> {
        self.verdict(py, named(rule)?, conflict, None)
    }

    /// The empty points where a colour may not play.
    #[pyo3(signature = (rule="renju", color=Side::BLACK))]
    #[pyo3(text_signature = "($self, rule='renju', color='black')")]
    fn forbidden(&self, rule: &str, color: Side) -> PyResult<PyPointSet> {
        Ok(self.point_set(self.0.forbidden(named(rule)?, color.0)))
    }

    /// The points that look forbidden and are not.
    #[pyo3(signature = (rule="renju", color=Side::BLACK))]
    #[pyo3(text_signature = "($self, rule='renju', color='black')")]
    fn apparent_fouls(&self, rule: &str, color: Side) -> PyResult<PyPointSet> {
        Ok(self.point_set(self.0.apparent_fouls(named(rule)?, color.0)))
    }

    /// What a stone on an empty point would make, as data.
    #[pyo3(signature = (point, rule="renju", color=Side::BLACK))]
    #[pyo3(text_signature = "($self, point, rule='renju', color='black')")]
    fn analyze<'py>(
        &self,
        point: &Bound<'py, PyAny>,
        rule: &str,
        color: Side,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = point.py();
        let analysis = self.0.analyze(named(rule)?, color.0, self.point(point)?);
        results::analysis(py, &analysis.map_err(|error| errors::refusal(py, error))?, self.0.size())
    }

    /// The verdict, or the ruling on the point `at`, in words and pictures.
    #[pyo3(signature = (at=None, *, rule="standard", color=None, lang="en", coordinates=None))]
    fn explain<'py>(
        &self,
        py: Python<'py>,
        at: Option<&Bound<'py, PyAny>>,
        rule: &str,
        color: Option<Side>,
        lang: &str,
        coordinates: Option<&str>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let at =
            at.map(|at| objects::point_object(py, self.point(at)?, self.0.size())).transpose()?;
        let asked = Asked { at: at.as_ref(), color, lang, coordinates, numbers: false };
        let position = Position::from_board(&self.0, named(rule)?);
        results::explanation(py, self.1.into_iter().fold(position, Position::with_labels), asked)
    }

    /// The eight boards that turning and mirroring give, this one first.
    fn symmetries(&self) -> Vec<PyBoard> {
        Symmetry::ALL.map(|symmetry| PyBoard(self.0.transformed(symmetry), None)).into()
    }

    /// The one of the `symmetries` that stands for them all: the one whose cells sort first.
    ///
    /// With `return_symmetry`, also the `Symmetry` that turns this board into that one.
    #[pyo3(signature = (*, return_symmetry=false))]
    fn canonical(&self, py: Python<'_>, return_symmetry: bool) -> PyResult<Py<PyAny>> {
        let (board, symmetry) = self.0.canonical();
        if !return_symmetry {
            return PyBoard(board, None).into_py_any(py);
        }
        let class = py.import("omok_referee._symmetry")?.getattr("Symmetry")?;
        (PyBoard(board, None), class.call1((symmetry as u8,))?).into_py_any(py)
    }

    /// An independent copy.
    fn copy(&self) -> PyBoard {
        self.clone()
    }

    fn __copy__(&self) -> PyBoard {
        self.copy()
    }

    fn __getitem__(&self, point: &Bound<'_, PyAny>) -> PyResult<Option<&'static str>> {
        Ok(self.0.get(self.point(point)?).map(Color::name))
    }

    fn __setitem__(&mut self, point: &Bound<'_, PyAny>, stone: &Bound<'_, PyAny>) -> PyResult<()> {
        let is_empty = stone.is_none() || stone.extract::<u8>().is_ok_and(|value| value == 0);
        let stone = if is_empty { None } else { Some(stone.extract::<Side>()?.0) };
        self.set(point, stone)
    }

    fn __delitem__(&mut self, point: &Bound<'_, PyAny>) -> PyResult<()> {
        self.set(point, None)
    }

    #[pyo3(signature = (dtype=None, copy=None))]
    pub fn __array__<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<&Bound<'py, PyAny>>,
        copy: Option<bool>,
    ) -> PyResult<Bound<'py, PyAny>> {
        if copy == Some(false) {
            return Err(PyValueError::new_err("a Board becomes an array only by a copy"));
        }
        let array = self.to_array(py).into_any();
        dtype.map_or_else(|| Ok(array.clone()), |dtype| array.call_method1("astype", (dtype,)))
    }

    /// The format of Baekjoon problem 2615.
    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Board('''\n{}''')", self.diagram())
    }

    fn _repr_svg_(&self) -> String {
        self.diagram().svg()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let digits = || self.0.to_string().replace(' ', "");
        let text = self.1.map_or_else(digits, |_| self.diagram().to_string());
        objects::reduce::<PyBoard>(py, (text,), None)
    }
}

impl PyBoard {
    fn point_set(&self, points: omok::PointSet) -> PyPointSet {
        PyPointSet { points, size: self.0.size(), labels: self.1 }
    }

    fn point(&self, point: &Bound<'_, PyAny>) -> PyResult<Point> {
        points::labelled(point, self.0.size(), self.1)
    }

    fn diagram(&self) -> Diagram {
        self.1.into_iter().fold(Diagram::new(&self.0), Diagram::with_labels)
    }

    fn verdict<'py>(
        &self,
        py: Python<'py>,
        rule: Rule,
        conflict: &str,
        by_foul: Option<Win>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let verdict = self.0.judge(rule);
        let win = verdict.decision().try_settle(named(conflict)?);
        let win = win.map_err(|conflict| ConflictError::new_err(conflict.to_string()))?;
        results::verdict(py, &verdict, self.0.size(), by_foul.or(win))
    }

    fn set(&mut self, point: &Bound<'_, PyAny>, stone: Option<Color>) -> PyResult<()> {
        let point = self.point(point)?;
        self.0.set(point, stone).map_err(errors::off_board)
    }
}
