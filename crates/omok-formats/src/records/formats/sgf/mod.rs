//! The Smart Game Format, as five-in-a-row programs really write it.

mod frame;
mod read;
mod scan;
mod values;
mod write;

use crate::records::descriptor::{Descriptor, Signs, Writer};

pub const DESCRIPTOR: Descriptor = Descriptor {
    name: "sgf",
    signs: Signs {
        starts: scan::starts_game,
        openers: &[b"("],
        owns_extension: true,
        ..Signs::NONE
    },
    reader: || Box::new(frame::Framer::default()),
    writer: Some(Writer { write: write::write, result_in_name: |_| None }),
};
