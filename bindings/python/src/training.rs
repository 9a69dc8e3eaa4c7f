//! The kernel of `training_arrays`.

use numpy::{IntoPyArray, PyArray1};
use omok::{Game, Recorded, Rule};
use omok_explain::{Language, describe_audit};
use pyo3::prelude::*;

use crate::{
    arguments::named,
    classes::PyGame,
    errors::{self, Details, RecordError},
    record::PyRecord,
    vector::Planes,
};

/// Games of one size, each with its result.
#[pyclass(module = "omok_referee._native", frozen)]
pub struct Examples(Vec<(Game, Recorded)>);

/// The game and its result, or why it has none.
fn decided(
    item: &Bound<'_, PyAny>,
    rule: Option<Rule>,
) -> PyResult<Result<(Game, Recorded), String>> {
    let by_record = |record: &omok::Record| {
        let audit = record.audit(rule);
        let result = audit.result().ok_or_else(|| describe_audit(&audit, Language::English))?;
        Ok((record.game(audit.rule(), usize::MAX), result))
    };
    if let Ok(record) = item.cast::<PyRecord>() {
        return Ok(by_record(record.get().record()));
    }
    let game = item.cast::<PyGame>().map_err(|_| errors::wrong_type("a Game or a Record", item))?;
    let PyGame(game) = &*game.try_borrow()?;
    Ok(match game.outcome() {
        Some(outcome) if rule.is_none_or(|rule| rule == game.rule()) => {
            Ok((game.clone(), outcome.into()))
        }
        _ => by_record(&game.into()),
    })
}

#[pymethods]
impl Examples {
    #[new]
    fn new(games: &Bound<'_, PyAny>, rule: Option<&str>) -> PyResult<Examples> {
        let (rule, mut all) = (rule.map(named).transpose()?, Vec::<(Game, Recorded)>::new());
        for (index, item) in games.try_iter()?.enumerate() {
            let refuse = |why| {
                RecordError::new_err(format!("game {index} {why}")).with(games.py(), "game", index)
            };
            let (game, result) = decided(&item?, rule)?
                .map_err(|why| refuse(format!("has no result to learn from. {why}")))?;
            let (size, usual) =
                (game.size(), all.first().map_or(game.size(), |first| first.0.size()));
            if size != usual {
                return Err(refuse(format!(
                    "is {size}x{size}, but those before it are {usual}x{usual}"
                )));
            }
            all.push((game, result));
        }
        Ok(Examples(all))
    }

    /// That of the planes.
    fn shape(&self) -> (usize, u8, u8, u8) {
        let side = self.0.first().map_or(15, |(game, _)| game.size().get());
        (self.0.iter().map(|(game, _)| game.moves().len()).sum(), 4, side, side)
    }

    fn write_planes(&self, py: Python<'_>, mut planes: Planes<'_>) -> PyResult<()> {
        match &mut planes {
            Planes::Floats(planes) => {
                planes.as_slice_mut().map(|planes| py.detach(|| self.fill(planes)))?
            }
            Planes::Bytes(planes) => {
                planes.as_slice_mut().map(|planes| py.detach(|| self.fill(planes)))?
            }
        }
        Ok(())
    }

    fn actions<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        let actions = self
            .0
            .iter()
            .flat_map(|(game, _)| game.moves().iter().flat_map(|one| one.index(game.size())));
        Vec::from_iter(actions.map(|action| action as i64)).into_pyarray(py)
    }

    fn values<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f32>> {
        let values = self.0.iter().flat_map(|(game, result)| {
            let first = game.start().1;
            let value = |mover| {
                result.winner().map_or(0.0, |winner| if winner == mover { 1.0 } else { -1.0 })
            };
            [first, !first].map(value).into_iter().cycle().take(game.moves().len())
        });
        Vec::from_iter(values).into_pyarray(py)
    }
}

impl Examples {
    fn fill<T: From<bool> + Copy>(&self, mut planes: &mut [T]) {
        for (game, _) in &self.0 {
            let own = planes.split_off_mut(..4 * game.size().area() * game.moves().len());
            game.write_earlier_planes(own.expect("the array has the shape that was asked for"));
        }
    }
}
