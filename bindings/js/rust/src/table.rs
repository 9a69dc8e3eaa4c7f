//! The table of `omok audit` as CSV, one line at a time.

use omok::Record;
use omok_explain::AuditReport;
use omok_formats::{cells, records::Text};
use wasm_bindgen::prelude::*;

use crate::{Result, options::Options, record::RawRecord};

fn line(cells: impl IntoIterator<Item: AsRef<str>>) -> String {
    let mut line = Vec::new();
    cells::row(cells, &mut line);
    String::from_utf8(line).expect("the cells are text")
}

fn row(read: std::result::Result<&Record, &str>, at: (&str, u32), options: &str) -> Result<String> {
    let options = Options::read(options, &["rule", "lang", "opening"])?;
    let report = options.audit(read);
    Ok(line(report.fields(at.0, at.1.into()).map(|field| field.cell(cells::text))))
}

#[wasm_bindgen]
pub fn table_header() -> String {
    line(AuditReport::KEYS)
}

#[wasm_bindgen]
pub fn table_game(record: &RawRecord, file: &str, game: u32, options: &str) -> Result<String> {
    let language = Options::read(options, &["rule", "lang", "opening"])?.language();
    let read =
        record.0.clone().relying_on(Text::Result).record.map_err(|error| error.message(language));
    row(read.as_ref().map_err(String::as_str), (file, game), options)
}

#[wasm_bindgen]
pub fn table_error(reason: &str, file: &str, game: u32, options: &str) -> Result<String> {
    row(Err(reason), (file, game), options)
}
