//! `Record`, and the writer behind `write_records`.

use omok::{Clue, Color, Language, Record, Recorded, Step};
use omok_explain::Position;
use omok_formats::records::{self, Entry, Loss, Origin, OutputFormat};
use pyo3::{
    IntoPyObjectExt,
    prelude::*,
    types::{PyDict, PyList, PyTuple, PyType},
};

use crate::{
    arguments::{self, Side, named},
    classes::PyGame,
    errors::{self, Details, RecordError},
    objects::point_objects,
    opening::PyOpening,
    points::move_object,
    record_state::{self, State},
    results::{self, Asked},
};

/// A game as it was written down. Nothing in it need be legal: `audit` tells.
///
/// `Record(game)` writes a game or an `Opening` down, with its outcome as the result unless `recorded` gives one.
/// `properties` go by their SGF names, such as `EV` for the event.
#[pyclass(name = "Record", module = "omok_referee", frozen, eq)]
pub struct PyRecord(pub Entry);

#[derive(FromPyObject)]
enum Played<'py> {
    Game(PyRef<'py, PyGame>),
    Opening(PyRef<'py, PyOpening>),
}

/// Where a record came from is no part of it.
impl PartialEq for PyRecord {
    fn eq(&self, other: &PyRecord) -> bool {
        self.0.record == other.0.record
    }
}

impl PyRecord {
    pub fn record(&self) -> &Record {
        self.0.record.as_ref().expect("an unreadable game is no record")
    }

    fn position(&self, rule: Option<&str>, moves: Option<isize>) -> PyResult<Position> {
        Ok(Position::from_record(self.record(), rule.map(named).transpose()?, self.limit(moves)))
    }

    /// `moves=` counts as the end of a slice does.
    fn limit(&self, moves: Option<isize>) -> usize {
        moves.map_or(usize::MAX, |moves| {
            usize::try_from(moves)
                .unwrap_or_else(|_| self.record().moves().count().saturating_add_signed(moves))
        })
    }
}

#[pymethods]
impl PyRecord {
    #[new]
    #[pyo3(signature = (game, *, black=None, white=None, recorded=None, properties=None))]
    fn new(
        game: Played<'_>,
        black: Option<&str>,
        white: Option<&str>,
        recorded: Option<&str>,
        properties: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<PyRecord> {
        let mut record = match game {
            Played::Game(game) => Record::from(&game.0),
            Played::Opening(opening) => Record::from(&opening.0),
        };
        if let Some(name) = recorded {
            record.correct_result(Some(arguments::recorded(name)?));
        }
        for (key, name) in [("PB", black), ("PW", white)] {
            record.set_property(key, name.as_slice());
        }
        for (key, values) in properties.into_iter().flatten() {
            let values =
                values.extract().map(|one: String| vec![one]).or_else(|_| values.extract())?;
            record.set_property(key.extract()?, &Vec::from_iter(values.iter().map(String::as_str)));
        }
        if let Some(key) = records::contradicted_property(&record) {
            let source = if key == "RE" { "the outcome, or `recorded`" } else { "the game's rule" };
            return Err(errors::option(format!("the property {key} disagrees with {source}")));
        }
        Ok(PyRecord(Entry::new("", 1, Ok(record))))
    }

    /// The file that it was read from, or "". A member of an archive is `games.zip/member.sgf`.
    #[getter]
    fn file(&self) -> &str {
        &self.0.file
    }

    /// Its number in that file, from 1.
    #[getter]
    fn number(&self) -> u64 {
        self.0.game
    }

    /// The number of points on a side.
    #[getter]
    fn size(&self) -> u8 {
        self.record().size().get()
    }

    /// The rule that the record states, or that was inferred from its `rule_clue`.
    #[getter]
    fn rule(&self) -> Option<&'static str> {
        self.record().rule().map(|rule| rule.name())
    }

    /// The result that the record claims.
    #[getter]
    fn recorded(&self) -> Option<&'static str> {
        self.record().recorded().map(Recorded::name)
    }

    /// What the rule was inferred from, if it is not stated: "title", "event" or "file-name".
    #[getter]
    fn rule_clue(&self) -> Option<&'static str> {
        self.record().rule_clue().map(Clue::name)
    }

    /// The same for the result.
    #[getter]
    fn recorded_clue(&self) -> Option<&'static str> {
        self.record().recorded_clue().map(Clue::name)
    }

    /// The opening rule that the record states.
    #[getter]
    fn opening_rule(&self) -> Option<&'static str> {
        self.record().opening_rule().map(|rule| rule.name())
    }

    /// Whether the players exchanged colours, if the record says.
    #[getter]
    fn swapped(&self) -> Option<bool> {
        self.record().swapped()
    }

    /// The fifth moves that were offered, the played one first, if the record lists any.
    #[getter]
    fn offers<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyTuple>>> {
        self.record()
            .offers()
            .map(|offers| point_objects(py, offers, self.record().size()))
            .transpose()
    }

    /// Who played Black.
    #[getter]
    fn black(&self) -> Option<&str> {
        self.record().player(Color::Black)
    }

    /// Who played White.
    #[getter]
    fn white(&self) -> Option<&str> {
        self.record().player(Color::White)
    }

    /// The moves of the main line: points, "pass", or the text of a move that names no point.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let size = self.record().size();
        let convert = |(_, step)| match step {
            Step::Place(point) => move_object(py, omok::Move::Place(point), size),
            Step::Pass => move_object(py, omok::Move::Pass, size),
            Step::Malformed(text) => text.into_bound_py_any(py),
        };
        self.record().moves().map(convert).collect()
    }

    /// A copy of the values that describe the whole game, by their SGF names.
    #[getter]
    fn properties<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let properties = PyDict::new(py);
        for (key, value) in self.record().root().properties() {
            let values = properties.call_method1("setdefault", (key, PyList::empty(py)))?;
            values.cast::<PyList>()?.append(value)?;
        }
        Ok(properties)
    }

    /// The comment on a move of the main line. That on move 0 comes before the first.
    #[pyo3(signature = (r#move, /))]
    fn comment(&self, r#move: usize) -> Option<String> {
        self.record().comment(r#move)
    }

    /// Replays the main line under `rule`, else the record's own, else "standard".
    ///
    /// `opening` also holds its first moves to an opening rule, or with "recorded" to its own.
    #[pyo3(signature = (rule=None, *, lang="en", opening=None))]
    fn audit<'py>(
        &self,
        py: Python<'py>,
        rule: Option<&str>,
        lang: &str,
        opening: Option<&str>,
    ) -> PyResult<Bound<'py, PyAny>> {
        results::audit(
            py,
            &self.0,
            rule.map(named).transpose()?,
            opening.map(named).transpose()?,
            named(lang)?,
        )
    }

    /// The game after so many `moves`, or at its end. An illegal move on the way is a `RecordError`.
    #[pyo3(signature = (rule=None, *, moves=None))]
    fn game(&self, py: Python<'_>, rule: Option<&str>, moves: Option<isize>) -> PyResult<PyGame> {
        let (audit, limit) = (self.record().audit(rule.map(named).transpose()?), self.limit(moves));
        let is_reached = moves.is_none() || audit.illegal().is_some() && audit.at() <= Some(limit);
        match self.0.impossible(&audit).filter(|_| is_reached) {
            Some(error) => Err(errors::record(py, &self.0.file, self.0.game, &error)),
            None => Ok(PyGame(self.record().game(audit.rule(), limit))),
        }
    }

    /// As `Game.explain`, after so many `moves`. At the end it also says what the audit finds.
    #[pyo3(signature = (at=None, *, rule=None, moves=None, color=None, lang="en", coordinates="notation", numbers=true))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
    fn explain<'py>(
        &self,
        py: Python<'py>,
        at: Option<&Bound<'py, PyAny>>,
        rule: Option<&str>,
        moves: Option<isize>,
        color: Option<Side>,
        lang: &str,
        coordinates: &str,
        numbers: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        let asked = Asked { at, color, lang, coordinates: Some(coordinates), numbers };
        results::explanation(py, self.position(rule, moves)?, asked)
    }

    /// The record as text. If the format cannot hold its whole main line, that is a `RecordError`.
    /// A `RecordWarning` names anything else that it cannot hold.
    #[pyo3(signature = (format="sgf", *, origin="bottom"))]
    fn write(&self, py: Python<'_>, format: &str, origin: &str) -> PyResult<String> {
        let (text, losses) = RecordWriter::new(format, origin)?.write(py, self)?;
        let category = py.import("omok_referee._errors")?.getattr("RecordWarning")?;
        for loss in losses {
            py.import("warnings")?.call_method1("warn", (loss, &category))?;
        }
        Ok(text)
    }

    fn __repr__(&self) -> String {
        let [black, white] = [self.black(), self.white()].map(|name| name.unwrap_or("?"));
        let (size, moves) = (self.size(), self.record().moves().count());
        format!("<Record {size}x{size}, {moves} moves, black {black:?}, white {white:?}>")
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        Ok(results::picture(&self.position(None, None)?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let state = (State::of(self.record()), self.rule_clue(), self.recorded_clue());
        let state = (state, self.record().has_unclear_result(), self.record().is_garbled());
        let arguments = (record_state::VERSION, self.file(), self.0.game, state);
        (py.get_type::<PyRecord>().getattr("_restore")?, arguments).into_pyobject(py)
    }

    /// Pickles name this method, so it must stay, and keep reading every earlier version.
    #[classmethod]
    fn _restore(
        _class: &Bound<'_, PyType>,
        version: u32,
        file: &str,
        number: u64,
        state: &Bound<'_, PyAny>,
    ) -> PyResult<PyRecord> {
        Ok(PyRecord(Entry::new(file, number, Ok(record_state::restore(version, state)?))))
    }
}

/// The options of one `write_records`, checked.
#[pyclass(module = "omok_referee._native", frozen)]
pub struct RecordWriter {
    format: OutputFormat,
    origin: Origin,
}

#[pymethods]
impl RecordWriter {
    #[new]
    fn new(format: &str, origin: &str) -> PyResult<RecordWriter> {
        Ok(RecordWriter { format: named(format)?, origin: named(origin)? })
    }

    /// The text, and a warning for each kind of thing that it lacks.
    fn write(&self, py: Python<'_>, record: &PyRecord) -> PyResult<(String, Vec<String>)> {
        let written = records::write(record.record(), self.format, self.origin);
        let describe = |loss: &Loss| loss.refusal(self.format, Language::English);
        if let Some(loss) = written.losses.iter().find(|loss| loss.is_fatal()) {
            let setting = (*loss == Loss::Garbled).then_some("encoding");
            let advice = setting.map_or("", |_| "; read it again with encoding=");
            let error =
                RecordError::new_err(errors::in_file(record.file(), describe(loss) + advice));
            return Err(error
                .with(py, "file", record.file())
                .with(py, "game", record.number())
                .with(py, "setting", setting));
        }
        Ok((written.text, written.losses.iter().map(describe).collect()))
    }
}
