//! The Smart Game Format, as five-in-a-row programs really write it.

mod frame;
mod read;
mod scan;
mod values;
mod write;

pub use self::{frame::Framer, scan::starts_game, write::write};
