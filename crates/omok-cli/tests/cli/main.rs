//! Runs the real binary in a scratch folder. One module for each command.

mod audit;
mod commands;
mod convert;
mod docs;
mod explain;
mod fouls;
mod generate;
mod grade;
mod grade_class;
mod grade_languages;
mod inputs;
mod judge;
mod openings;
mod outputs;
mod read_back;
mod solve;
mod stored;
mod support;
mod windows;
