//! What one stone makes on its four lines: fives, fours and threes.
//!
//! [`Shape`] is the quick table for exact fives, by which every foul is defined. [`Stretch`] knows
//! each rule's own fives and fours, for either colour.

mod lines;
mod quiet;
mod shape;
mod stretch;

pub(crate) use lines::{CENTRE, Lines, REACH, Track, Window, points, run_through_centre, steps};
pub(crate) use quiet::is_quiet;
pub(crate) use shape::{Shape, Total};
pub(crate) use stretch::Stretch;
