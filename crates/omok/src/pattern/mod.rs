//! What one stone makes on its four lines: fives, fours and threes.
//!
//! [`Shape`] is the quick table for exact fives, by which every foul is defined. A [`Track`] knows
//! whether a run wins under any rule.

mod lines;
mod quiet;
mod shape;

pub(crate) use lines::{CENTRE, Lines, REACH, Track, Window, points, run_through_centre, steps};
pub(crate) use quiet::Quiet;
pub(crate) use shape::{Shape, Total};
