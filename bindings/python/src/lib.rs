//! The compiled part of `omok_referee`. It converts types and holds no rule.
//!
//! Results and errors are plain Python classes, in `python/omok_referee`.

mod arguments;
mod arrays;
mod batch;
mod board;
mod classes;
mod errors;
mod game;
mod objects;
mod opening;
mod point_set;
mod points;
mod reading;
mod record;
mod record_state;
mod results;
mod solve;
mod training;
mod vector;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use omok::{OpeningRule, Rule};
    use omok_formats::input::Form;
    use pyo3::{prelude::*, types::PyTuple};

    #[pymodule_export]
    use crate::{
        batch::{Judge, Masker},
        board::judge,
        classes::{PyBoard, PyGame},
        errors::check_values,
        opening::PyOpening,
        point_set::PyPointSet,
        points::{from_action, from_notation, images, to_action, to_notation},
        reading::{Reading, walk},
        record::{PyRecord, RecordWriter},
        solve::{DefenceSearch, WinSearch, check_proof},
        training::Examples,
        vector::{Seen, Stepper},
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
        module
            .add("FORMS", PyTuple::new(module.py(), Form::ALL.iter().map(|form| form.name()))?)?;
        let openings = OpeningRule::ALL.iter().map(|rule| rule.name());
        module.add("OPENINGS", PyTuple::new(module.py(), openings)?)?;
        module.add("RULES", PyTuple::new(module.py(), Rule::ALL.iter().map(|rule| rule.name()))?)
    }
}
