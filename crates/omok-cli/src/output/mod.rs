//! The one way out: standard output, standard error, files, and results in the order of their jobs.

mod file;
mod folder;
mod ordered;
mod partial;
mod stdout;
mod table;
pub mod terminal;

pub use omok_formats::cells as csv;

pub use self::{
    file::{Force, Replace, Target},
    folder::write_folder,
    ordered::in_order,
    stdout::{is_closed, stdout, wants_color},
    table::{Format, Table, TableArgs},
};

pub fn json_line(value: &impl serde::Serialize, out: &mut Vec<u8>) {
    serde_json::to_writer(&mut *out, value).expect("plain data has a JSON form");
    out.push(b'\n');
}
