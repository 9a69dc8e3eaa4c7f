//! Settings as users give them. Each has one name, as a field, as a flag and in a file.

mod engine;
mod entrant;
mod file;
mod settings;
mod values;

pub use engine::EngineSettings;
pub(crate) use entrant::Entrant;
pub use settings::{Config, SprtSettings};
