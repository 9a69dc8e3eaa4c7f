//! Users' text in a table or on a terminal.

use std::borrow::Cow;

/// Escapes whatever in one line of users' text a terminal would obey rather than show.
pub fn harmless(text: &str) -> Cow<'_, str> {
    let is_command = |c: char| {
        c.is_control() && c != '\t'
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    if !text.contains(is_command) {
        return text.into();
    }
    let mut shown = String::new();
    for c in text.chars() {
        if is_command(c) { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    shown.into()
}

/// Users' text as a cell that a terminal and a spreadsheet only show, and never obey.
pub fn text(text: &str) -> Cow<'_, str> {
    let is_formula = text != "-"
        && (text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with('\t'));
    if is_formula { format!("'{}", harmless(text)).into() } else { harmless(text) }
}

/// Adds a line of CSV.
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
