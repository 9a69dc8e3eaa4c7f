//! [`omok_grade::Pace`] in milliseconds.

use std::time::Duration;

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
#[derive(Default)]
pub struct Pace(omok_grade::Pace);

fn time(milliseconds: f64) -> Duration {
    Duration::try_from_secs_f64(milliseconds / 1000.0).unwrap_or_default()
}

#[wasm_bindgen]
impl Pace {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Pace {
        Pace::default()
    }

    pub fn note(&mut self, milliseconds: Option<f64>) {
        self.0.note(milliseconds.map(time));
    }

    pub fn hurry(&self, limit: f64) -> f64 {
        self.0.hurry(time(limit)).as_secs_f64() * 1000.0
    }

    pub fn for_edit(&self, limit: f64, is_promising: bool) -> f64 {
        self.0.for_edit(time(limit), is_promising).as_secs_f64() * 1000.0
    }
}
