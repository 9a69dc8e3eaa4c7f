//! The one way in. Arguments become files ([`found`]), and those become boards and games: in a stream
//! for `judge` and `fouls`, on several threads for `audit`, `convert` and `rate`, and one at a time for
//! `explain` and `solve`.

pub mod boards;
pub mod found;
pub mod games;
pub mod items;
mod progress;
mod warnings;
