//! The kernel of `_vector.py`, which owns the arrays.

use numpy::{IntoPyArray, PyArray1, PyArrayMethods, PyReadonlyArray1, PyReadwriteArrayDyn};
use omok::{Color, Game, Shown, VectorEnv, VectorError};
use pyo3::prelude::*;

use crate::{
    arguments,
    classes::PyGame,
    errors::{self, Details, OffBoardError},
};

/// The winners, which games ended, and the rewards.
type Results<'py> = (Array<'py, u8>, Array<'py, bool>, Array<'py, f32>);
type Array<'py, T> = Bound<'py, PyArray1<T>>;

#[derive(FromPyObject)]
pub enum Planes<'py> {
    Floats(PyReadwriteArrayDyn<'py, f32>),
    Bytes(PyReadwriteArrayDyn<'py, u8>),
}

#[pyclass(module = "omok_referee._native")]
pub struct Stepper(VectorEnv);

/// How far one array has followed a stepper.
#[pyclass(module = "omok_referee._native")]
#[derive(Default)]
pub struct Seen(Shown);

#[pymethods]
impl Seen {
    #[new]
    fn new() -> Seen {
        Seen::default()
    }
}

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
        let game = |(index, _)| Some((index, PyGame(self.0.finished(index)?)));
        self.0.ended().filter_map(game).collect()
    }

    fn show_boards(
        &self,
        mut boards: PyReadwriteArrayDyn<'_, u8>,
        seen: &mut Seen,
    ) -> PyResult<()> {
        self.0.show_boards(boards.as_slice_mut()?, &mut seen.0);
        Ok(())
    }

    fn show_legal(
        &self,
        mut legal: PyReadwriteArrayDyn<'_, bool>,
        seen: &mut Seen,
    ) -> PyResult<()> {
        self.0.show_legal(legal.as_slice_mut()?, &mut seen.0);
        Ok(())
    }

    fn turns<'py>(&self, py: Python<'py>) -> Array<'py, u8> {
        PyArray1::from_iter(py, self.0.turns().map(Color::number))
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

    fn reset(&mut self, chosen: PyReadonlyArray1<'_, bool>) -> PyResult<()> {
        let chosen = chosen.as_slice()?;
        self.0.reset(|game| chosen[game]);
        Ok(())
    }

    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<'_, i64>,
        chosen: Option<PyReadonlyArray1<'_, bool>>,
    ) -> PyResult<Results<'py>> {
        // Another thread may write to the caller's arrays while the GIL is released.
        let (actions, chosen) =
            (actions.to_vec()?, chosen.map(|chosen| chosen.to_vec()).transpose()?);
        let played = py.detach(|| match chosen {
            Some(chosen) => self.0.play(&actions, |game| chosen[game]),
            None => self.0.play(&actions, |_| true),
        });
        played.map_err(|error| refusal(py, error))?;
        let count = actions.len();
        let (mut winners, mut done, mut rewards) =
            (vec![0; count], vec![false; count], vec![0.0; count]);
        for (game, outcome) in self.0.ended() {
            (winners[game], done[game]) = (outcome.winner().map_or(0, Color::number), true);
            // The side that has just moved never loses by it.
            rewards[game] = outcome.winner().is_some().into();
        }
        Ok((winners.into_pyarray(py), done.into_pyarray(py), rewards.into_pyarray(py)))
    }
}
