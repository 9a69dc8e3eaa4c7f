//! The kernel of `_vector.py`, which owns the arrays.

use numpy::{PyArrayMethods, PyReadonlyArray1, PyReadwriteArray1, PyReadwriteArrayDyn};
use omok::{Color, Game, VectorArrays, VectorEnv, VectorError};
use pyo3::prelude::*;

use crate::{
    arguments,
    classes::PyGame,
    errors::{self, Details, OffBoardError},
};

/// The boards, the masks and the turns.
type Shown<'py> =
    (PyReadwriteArrayDyn<'py, u8>, PyReadwriteArrayDyn<'py, bool>, PyReadwriteArray1<'py, u8>);
/// The winners, which games ended, and the rewards. All start as zeros.
type Results<'py> =
    (PyReadwriteArray1<'py, u8>, PyReadwriteArray1<'py, bool>, PyReadwriteArray1<'py, f32>);

#[derive(FromPyObject)]
enum Planes<'py> {
    Floats(PyReadwriteArrayDyn<'py, f32>),
    Bytes(PyReadwriteArrayDyn<'py, u8>),
}

#[pyclass(module = "omok_referee._native")]
pub struct Stepper(VectorEnv);

fn games(starts: &[PyRef<'_, PyGame>]) -> Vec<Game> {
    starts.iter().map(|start| start.0.clone()).collect()
}

fn refusal(py: Python<'_>, error: VectorError) -> PyErr {
    match error {
        VectorError::OffBoard { game, .. } => {
            OffBoardError::new_err(error.to_string()).with(py, "game", game)
        }
        VectorError::Illegal { game, cause, .. } => {
            errors::refusal(py, cause).with(py, "args", (error.to_string(),)).with(py, "game", game)
        }
        _ => errors::option(error),
    }
}

fn write_turns(env: &VectorEnv, turns: &mut [u8]) {
    turns.iter_mut().zip(env.turns()).for_each(|(number, turn)| *number = turn.number());
}

#[pymethods]
impl Stepper {
    #[new]
    fn new(py: Python<'_>, count: i64, starts: Vec<PyRef<'_, PyGame>>) -> PyResult<Stepper> {
        VectorEnv::from_starts(arguments::count(count)?, &games(&starts))
            .map(Stepper)
            .map_err(|error| refusal(py, error))
    }

    #[staticmethod]
    fn resume(
        py: Python<'_>,
        starts: Vec<PyRef<'_, PyGame>>,
        histories: Vec<(usize, Vec<i64>)>,
    ) -> PyResult<Stepper> {
        VectorEnv::resume(&games(&starts), &histories)
            .map(Stepper)
            .map_err(|error| refusal(py, error))
    }

    fn histories(&self) -> Vec<(usize, Vec<i64>)> {
        (0..self.0.count()).map(|index| self.0.history(index)).collect()
    }

    fn game(&self, index: usize) -> PyGame {
        PyGame(self.0.game(index))
    }

    fn finished(&self) -> Vec<(usize, PyGame)> {
        (0..self.0.count())
            .filter_map(|index| Some((index, PyGame(self.0.finished(index)?))))
            .collect()
    }

    fn write(&self, mut shown: Shown<'_>) -> PyResult<()> {
        self.0.write(VectorArrays {
            boards: shown.0.as_slice_mut()?,
            legal: shown.1.as_slice_mut()?,
        });
        write_turns(&self.0, shown.2.as_slice_mut()?);
        Ok(())
    }

    fn write_planes(&self, py: Python<'_>, mut planes: Planes<'_>) -> PyResult<()> {
        match &mut planes {
            Planes::Floats(planes) => {
                planes.as_slice_mut().map(|planes| py.detach(|| self.0.write_planes(planes)))?
            }
            Planes::Bytes(planes) => {
                planes.as_slice_mut().map(|planes| py.detach(|| self.0.write_planes(planes)))?
            }
        }
        Ok(())
    }

    fn step(
        &mut self,
        py: Python<'_>,
        actions: PyReadonlyArray1<'_, i64>,
        mut shown: Shown<'_>,
        mut results: Results<'_>,
    ) -> PyResult<()> {
        // Another thread may write to the caller's array while the GIL is released.
        let actions = actions.to_vec()?;
        let arrays =
            VectorArrays { boards: shown.0.as_slice_mut()?, legal: shown.1.as_slice_mut()? };
        py.detach(|| self.0.step(&actions, arrays)).map_err(|error| refusal(py, error))?;
        let turns = shown.2.as_slice_mut()?;
        let (winners, done, rewards) =
            (results.0.as_slice_mut()?, results.1.as_slice_mut()?, results.2.as_slice_mut()?);
        for (game, outcome) in self.0.outcomes().enumerate() {
            if let Some(outcome) = outcome {
                (winners[game], done[game]) = (outcome.winner().map_or(0, Color::number), true);
                // The side that has just moved never loses by it.
                rewards[game] = outcome.winner().is_some().into();
            }
        }
        write_turns(&self.0, turns);
        Ok(())
    }
}
