//! What results say about strength. `docs/matches.md` gives the formulas.

mod copies;
mod laplacian;
mod ratings;
mod roster;
mod runs;
mod score;
mod scored;
mod sprt;
mod standings;
mod trust;

pub use ratings::Rating;
pub use roster::Player;
pub use score::{Results, Score};
pub use scored::Scored;
pub use sprt::{Hypothesis, Sprt};
pub use standings::{Counted, Standings};

/// So many standard errors make a margin of 95%.
const Z: f64 = 1.959_963_984_540_054;
/// The scale of normalised Elo.
const K: f64 = 800.0 / std::f64::consts::LN_10;
