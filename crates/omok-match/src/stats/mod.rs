//! What results say about strength. `docs/matches.md` gives the formulas.

mod ratings;
mod runs;
mod score;
mod sprt;
mod standings;

pub use ratings::Rating;
pub use score::{Results, Score};
pub use sprt::{Hypothesis, Sprt};
pub use standings::{Counted, Player, Standings};

/// So many standard errors make a margin of 95%.
const Z: f64 = 1.959_963_984_540_054;
/// The scale of normalised Elo.
const K: f64 = 800.0 / std::f64::consts::LN_10;
