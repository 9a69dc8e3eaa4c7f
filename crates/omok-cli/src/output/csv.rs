use std::borrow::Cow;

use super::terminal::harmless;

/// Users' text as a cell that a terminal and a spreadsheet only show, and never obey.
pub fn text(text: &str) -> Cow<'_, str> {
    let is_formula = text != "-"
        && (text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with('\t'));
    if is_formula { format!("'{}", harmless(text)).into() } else { harmless(text) }
}

pub fn row(cells: impl IntoIterator<Item: AsRef<str>>, out: &mut Vec<u8>) {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(256).from_writer(out);
    cells
        .into_iter()
        .try_for_each(|cell| writer.write_field(cell.as_ref()))
        .and_then(|()| writer.write_record(None::<&str>))
        .expect("a vector takes any bytes");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        let mut out = Vec::new();
        row(["plain name", "-", "a,\"b\"", "=1+1", " @SUM(A1)", "\x1b[2J\n"].map(text), &mut out);
        assert_eq!(out, b"plain name,-,\"a,\"\"b\"\"\",'=1+1,' @SUM(A1),\\u{1b}[2J\\n\n");
    }
}
