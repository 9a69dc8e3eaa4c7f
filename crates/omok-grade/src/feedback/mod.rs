//! What the author of a solution is told, as text or JSON.

mod drawing;
mod excerpt;
mod json;
mod layout;
mod outcome;
mod table;
mod text;

pub use outcome::Feedback;
pub use table::Tally;
