//! `Opening`.

use omok::{Choice, Opening, OpeningError, OpeningRule, Seat, Size, Task};
use omok_explain::Position;
use pyo3::{
    prelude::*,
    types::{PyDict, PyString, PyTuple},
};

use crate::{
    arguments::{self, Side, named},
    classes::PyGame,
    errors::{self, Details, EmptyHistoryError},
    objects::{self, Object, point_object, point_objects},
    point_set::PyPointSet,
    points,
    results::{self, Asked},
};

/// A game between two seats under an opening rule, from its first stone to its end. A choice that is
/// refused raises, and changes nothing.
///
/// The rule is by default "renju" for the Renju openings, and otherwise "standard". `choices`, as a
/// list or as text with spaces between them, are then made.
#[pyclass(name = "Opening", module = "omok_referee", eq)]
#[derive(PartialEq)]
pub struct PyOpening(pub Opening);

fn refusal(py: Python<'_>, error: OpeningError, size: Size) -> PyErr {
    let raised = || errors::OpeningError::new_err(error.to_string()).with(py, "code", error.name());
    let at = |name, point, raised: PyErr| {
        point_object(py, point, size)
            .map_or_else(|other| other, |point| raised.with(py, name, point))
    };
    match error {
        OpeningError::Move(cause) => errors::refusal(py, cause),
        OpeningError::TooSmall { .. } => errors::option(error),
        OpeningError::OutsideZone { point, .. } | OpeningError::NotOffered { point, .. } => {
            at("point", point, raised())
        }
        OpeningError::Symmetric { point, other, .. } => {
            at("other", other, at("point", point, raised()))
        }
        _ => raised(),
    }
}

impl PyOpening {
    /// A bare point, in any form, means what a click on it would.
    fn choice(&self, value: &Bound<'_, PyAny>) -> PyResult<Choice> {
        let size = self.0.game().size();
        let choice = match value.cast::<PyString>() {
            Ok(text) => {
                Choice::from_notation(&text.to_string_lossy(), size).map_err(errors::notation)?
            }
            Err(_) => points::point(value, size)?.into(),
        };
        Ok(self.0.resolve(choice))
    }

    fn names(&self, choices: &[Choice]) -> Vec<String> {
        choices.iter().map(|choice| choice.notation(self.0.game().size())).collect()
    }
}

#[pymethods]
impl PyOpening {
    #[new]
    #[pyo3(signature = (opening, rule=None, size=None, *, choices=None, allow_foul=false))]
    fn new(
        opening: &str,
        rule: Option<&str>,
        size: Option<&Bound<'_, PyAny>>,
        choices: Option<&Bound<'_, PyAny>>,
        allow_foul: bool,
    ) -> PyResult<PyOpening> {
        let opening: OpeningRule = named(opening)?;
        let rule = rule.map_or(Ok(opening.usual_rule()), named)?;
        let mut made = PyOpening(
            Opening::new(opening, rule, arguments::size_or_fifteen(size)?)
                .map_err(errors::option)?,
        );
        if let Some(choices) = choices {
            let choices = if choices.is_instance_of::<PyString>() {
                choices.call_method0("split")?
            } else {
                choices.clone()
            };
            for given in choices.try_iter()? {
                // Every pickle is opened with `allow_foul`.
                let choose = if allow_foul { Opening::restore } else { Opening::choose };
                let (choice, size) = (made.choice(&given?)?, made.0.game().size());
                choose(&mut made.0, choice).map_err(|error| refusal(choices.py(), error, size))?;
            }
        }
        Ok(made)
    }

    /// The opening rule.
    #[getter]
    fn name(&self) -> &'static str {
        self.0.opening_rule().name()
    }

    /// A copy of the game as it stands. Offers are not among its stones.
    #[getter]
    fn game(&self) -> PyGame {
        PyGame(self.0.game().clone())
    }

    /// Which seat acts, and what it has to do; `None` once the game is over.
    #[getter]
    fn task<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let Some((seat, task)) = self.0.task() else { return Ok(None) };
        let fields = PyDict::new(py);
        fields.set_item("seat", seat.name())?;
        fields.set_item("color", self.0.color_of(seat).name())?;
        fields.set_item("kind", task.name())?;
        fields.set_item(
            "stone",
            matches!(task, Task::Place(..) | Task::Play).then(|| self.0.game().turn().name()),
        )?;
        fields.set_item("count", task.count())?;
        fields.set_item(
            "points",
            PyPointSet { points: self.0.points(), size: self.0.game().size(), labels: None },
        )?;
        objects::class(py, "Task")?.call((), Some(&fields)).map(Some)
    }

    /// Every choice that `push` accepts now.
    #[getter]
    fn legal_choices(&self) -> Vec<String> {
        self.names(&self.0.legal_choices())
    }

    /// Everything that has been chosen, in order.
    #[getter]
    fn choices(&self) -> Vec<String> {
        self.names(self.0.choices())
    }

    /// The fifth moves that have been offered.
    #[getter]
    fn offers<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        point_objects(py, self.0.offers().iter().copied(), self.0.game().size())
    }

    /// The seat that has won, "first" or "second". `game.outcome()` gives its colour, and the reason.
    #[getter]
    fn winner(&self) -> Option<&'static str> {
        self.0.winner().map(Seat::name)
    }

    /// The seat that holds a colour now.
    fn seat_of(&self, color: Side) -> &'static str {
        self.0.seat_of(color.0).name()
    }

    /// Makes a choice for the seat that acts, and returns the outcome if that ends the game.
    ///
    /// A choice is a point, "swap", "stay", "add-two", "announce:N" or "pass". Where the task is to
    /// offer or to keep, a point does that.
    #[pyo3(signature = (choice, /, *, allow_foul=false))]
    fn push<'py>(
        &mut self,
        choice: &Bound<'py, PyAny>,
        allow_foul: bool,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        let (py, choice) = (choice.py(), self.choice(choice)?);
        let outcome =
            if allow_foul { self.0.choose_allowing_foul(choice) } else { self.0.choose(choice) };
        outcome
            .map_err(|error| refusal(py, error, self.0.game().size()))?
            .map(|outcome| results::outcome(py, outcome))
            .transpose()
    }

    /// Takes back the last choice and returns it.
    fn pop(&mut self) -> PyResult<String> {
        let last =
            self.0.undo().ok_or_else(|| EmptyHistoryError::new_err("there is no choice to pop"))?;
        Ok(last.notation(self.0.game().size()))
    }

    /// As `Game.explain`. It says who must do what, shades where the stone may go and marks the offers.
    #[pyo3(signature = (at=None, *, color=None, lang="en", coordinates="notation", numbers=true))]
    fn explain<'py>(
        &self,
        py: Python<'py>,
        at: Option<&Bound<'py, PyAny>>,
        color: Option<Side>,
        lang: &str,
        coordinates: &str,
        numbers: bool,
    ) -> Object<'py> {
        results::explanation(
            py,
            Position::from_opening(&self.0),
            Asked { at, color, lang, coordinates: Some(coordinates), numbers },
        )
    }

    fn __repr__(&self) -> String {
        let (game, choices) = (self.0.game(), self.choices().join(" "));
        format!(
            "Opening('{}', '{}', {}, choices='{choices}')",
            self.name(),
            game.rule(),
            game.size()
        )
    }

    fn _repr_svg_(&self) -> String {
        results::picture(&Position::from_opening(&self.0))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let (game, keywords) = (self.0.game(), PyDict::new(py));
        keywords.set_item("choices", self.choices().join(" "))?;
        keywords.set_item("allow_foul", true)?;
        objects::reduce::<PyOpening>(
            py,
            (self.name(), game.rule().name(), game.size().get()),
            Some(keywords),
        )
    }
}
