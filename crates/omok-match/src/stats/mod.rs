//! What results say about strength. `docs/matches.md` gives the formulas.

mod copies;
mod counted;
mod laplacian;
mod ratings;
mod roster;
mod runs;
mod score;
mod scored;
mod sprt;
mod standings;
mod trust;

pub use counted::Counted;
pub use ratings::Rating;
pub use roster::Player;
pub use score::{Results, Score};
pub use scored::Scored;
pub use sprt::{Hypothesis, Sprt};
pub use standings::Standings;
