//! Has a solution run on boards by whoever drives the grading, and remembers what it did.

mod batch;
mod convention;
mod exchange;
mod lab;
mod pace;
mod run;

pub use self::{
    batch::{Batch, Purpose},
    convention::{Convention, Problem},
    exchange::Exchange,
    lab::Lab,
    pace::Pace,
    run::{Ending, OUTPUT_LIMIT, Run},
};
