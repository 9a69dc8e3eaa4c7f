//! One module for each form of game. A reader has a [`Cutter`](cut::Cutter) of the form cut its input
//! into games, on one thread and quickly. Batches of those are then parsed, on any thread.

mod bdt;
mod ccgc;
mod csv;
mod json;
mod numbered;
mod playok;
mod pos;
mod psq;
mod rec;
mod renlib;
mod rif;
mod sav;
mod sgf;
mod typed;

mod batch;
mod cut;
mod entry;
mod facts;
mod flat;
mod hint;
mod list;
mod reader;
mod vocabulary;
mod writer;

pub use self::{
    batch::Batch,
    csv::has_header as starts_csv,
    entry::{Entry, Text},
    json::start as json_start,
    list::{binary_form, form_by_sign},
    reader::Reader,
    typed::{Typed, parse_moves},
    vocabulary::contradicted_property,
    writer::{OutputFormat, Written, write, write_file},
};
