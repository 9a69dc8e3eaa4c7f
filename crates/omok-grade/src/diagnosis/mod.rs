//! From runs to mistakes: find how the solution reads and answers, then shrink each failure, measure
//! what it depends on, and check it once more.

mod conditions;
mod confirm;
pub mod convention;
mod examiner;
mod findings;
mod habits;
mod mistake;
mod places;
mod reply;
mod series;
mod shrink;
mod signature;
mod symptom;
mod variations;

pub use self::{
    conditions::{Company, Condition, Lines, Relation},
    confirm::{confirm, inspect},
    examiner::Examiner,
    mistake::Mistake,
    reply::Reply,
    series::several_boards,
};
