//! The searches of `_solve.py`. They run without the GIL.

use std::{
    sync::{Arc, OnceLock},
    time::{Duration, Instant},
};

use omok::{
    Game, Labels, Language, PointSet,
    solve::{Defences, Proof, Solution, Solver},
};
use omok_explain::{Position, SolveReport, describe_defences, describe_solution};
use omok_formats::records::{self, Origin, OutputFormat};
use pyo3::{
    prelude::*,
    types::{PyDict, PyTuple},
};

use crate::{
    arguments::{Side, named},
    classes::PyGame,
    errors::{self, ProofError},
    objects::Object,
    point_set::PyPointSet,
    points::move_object,
    record::PyRecord,
    results,
};

/// How often a search looks for Ctrl-C. That takes the GIL, which a busy thread gives up only slowly.
const SIGNAL_PAUSE: Duration = Duration::from_millis(50);

type Interrupt = Box<dyn FnMut() -> bool + Send>;

/// Raises what a signal's handler raised during the work, such as `KeyboardInterrupt`.
fn interruptible<T: Send>(py: Python<'_>, work: impl FnOnce(Interrupt) -> T + Send) -> PyResult<T> {
    let raised = Arc::new(OnceLock::new());
    let (report, mut checked) = (Arc::clone(&raised), Instant::now());
    let interrupt = move || {
        if report.get().is_none() && checked.elapsed() >= SIGNAL_PAUSE {
            if let Some(Err(error)) = Python::try_attach(|py| py.check_signals()) {
                report.get_or_init(|| error);
            }
            checked = Instant::now();
        }
        report.get().is_some()
    };
    let done = py.detach(|| work(Box::new(interrupt)));
    raised.get().map_or(Ok(done), |error| Err(error.clone_ref(py)))
}

fn search<T: Send>(
    py: Python<'_>,
    game: &Game,
    nodes: Option<u64>,
    shortest: bool,
    run: impl FnOnce(Solver) -> T + Send,
) -> PyResult<T> {
    Solver::check_rule(game.rule()).map_err(errors::option)?;
    interruptible(py, |interrupt| {
        let solver = Solver::new().with_shortest(shortest).with_interrupt(interrupt);
        run(nodes.into_iter().fold(solver, Solver::with_nodes))
    })
}

fn position(game: &Game, coordinates: &str) -> PyResult<Position> {
    results::labelled(Position::from_game(game), coordinates)
}

/// What a `Solution` is made from, and asks for its words and its proof.
#[pyclass(module = "omok_referee._native", frozen)]
pub struct WinSearch {
    game: Game,
    solution: Solution,
    /// The sentence, if this is the threat of some defences.
    threat: Option<String>,
}

#[pymethods]
impl WinSearch {
    #[new]
    fn new(
        game: &Bound<'_, PyGame>,
        nodes: Option<u64>,
        shortest: bool,
        mode: &str,
        attacker: Option<Side>,
    ) -> PyResult<WinSearch> {
        let (py, game, mode) = (game.py(), game.try_borrow()?.0.clone(), named(mode)?);
        let attacker = attacker.map_or(game.turn(), |side| side.0);
        let run = |solver: Solver| solver.with_mode(mode).solve_for(&game, attacker);
        let solution = search(py, &game, nodes, shortest, run)?;
        Ok(WinSearch { game, solution, threat: None })
    }

    /// The keywords of a `Solution`.
    fn fields<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (solution, labels) = (&self.solution, Labels::notation(self.game.size()));
        let report = SolveReport::new(solution, &labels);
        let line = solution.win().map(|win| {
            let moves = win.line().iter().map(|ply| move_object(py, ply.played, solution.size()));
            PyTuple::new(py, moves.collect::<PyResult<Vec<_>>>()?)
        });
        let text = self.threat.clone();
        let fields = PyDict::new(py);
        fields.set_item("rule", report.rule)?;
        fields.set_item("attacker", report.attacker)?;
        fields.set_item("result", report.result)?;
        fields.set_item("length", report.length)?;
        fields.set_item("line", line.transpose()?)?;
        fields.set_item("nodes", report.nodes)?;
        fields.set_item("shortest", report.shortest)?;
        fields.set_item(
            "text",
            text.unwrap_or_else(|| describe_solution(solution, &labels, Language::English)),
        )?;
        Ok(fields)
    }

    fn explain<'py>(
        &self,
        py: Python<'py>,
        moves: Option<usize>,
        lang: &str,
        coordinates: &str,
    ) -> Object<'py> {
        let (position, moves) = (position(&self.game, coordinates)?, moves.unwrap_or(usize::MAX));
        results::words(py, &position.explain_solution(&self.solution, moves, named(lang)?), true)
    }

    fn proof(&self) -> Option<String> {
        let record = self.solution.win()?.proof().to_record();
        Some(records::write(&record, OutputFormat::Sgf, Origin::default()).text)
    }
}

/// As `WinSearch`, for `Defences`.
#[pyclass(module = "omok_referee._native", frozen)]
pub struct DefenceSearch {
    game: Game,
    defences: Defences,
}

#[pymethods]
impl DefenceSearch {
    #[new]
    fn new(game: &Bound<'_, PyGame>, nodes: Option<u64>, shortest: bool) -> PyResult<Self> {
        let (py, game) = (game.py(), game.try_borrow()?.0.clone());
        let defences = search(py, &game, nodes, shortest, |mut solver| solver.defences(&game))?;
        Ok(DefenceSearch { game, defences })
    }

    fn threat(&self) -> WinSearch {
        let words =
            Position::from_game(&self.game).explain_defences(&self.defences, Language::English);
        let (game, solution) = (self.game.clone(), self.defences.threat().clone());
        WinSearch { game, solution, threat: Some(words.summary().into()) }
    }

    /// The keywords of `Defences`, but for `threat`.
    fn fields<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (defences, size) = (&self.defences, self.game.size());
        let set = |points: &PointSet| PyPointSet { points: *points, size, labels: None };
        let text = describe_defences(defences, &Labels::notation(size), Language::English);
        let fields = PyDict::new(py);
        fields.set_item("stops", set(defences.stops()))?;
        fields.set_item("delays", set(defences.delays()))?;
        fields.set_item("complete", defences.is_complete())?;
        fields.set_item("text", text)?;
        Ok(fields)
    }

    fn explain<'py>(&self, py: Python<'py>, lang: &str, coordinates: &str) -> Object<'py> {
        let position = position(&self.game, coordinates)?;
        results::words(py, &position.explain_defences(&self.defences, named(lang)?), true)
    }
}

/// The colour whose win the record proves.
#[pyfunction]
pub fn check_proof(record: &Bound<'_, PyRecord>) -> PyResult<&'static str> {
    let (py, record) = (record.py(), record.try_borrow()?);
    let refuse = |error| ProofError::new_err(errors::in_file(&record.0.file, error));
    let proof = Proof::from_record(record.record()).map_err(refuse)?;
    interruptible(py, |interrupt| proof.check_with_interrupt(interrupt))?.map_err(refuse)?;
    Ok(proof.attacker().name())
}
