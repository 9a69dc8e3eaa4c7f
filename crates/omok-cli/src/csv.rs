use std::borrow::Cow;

/// Users' text as a CSV cell that a spreadsheet shows, and never runs as a formula.
pub fn cell(text: &str) -> Cow<'_, str> {
    let is_formula = text != "-"
        && (text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']));
    if !is_formula && !text.contains([',', ';', '"', '\t', '\r', '\n']) {
        return text.into();
    }
    format!("\"{}{}\"", if is_formula { "'" } else { "" }, text.replace('"', "\"\"")).into()
}

#[cfg(test)]
mod tests {
    use super::cell;

    #[test]
    fn text_stays_text() {
        assert_eq!(cell("plain name"), "plain name");
        assert_eq!(cell("-"), "-");
        assert_eq!(cell("a,\"b\""), "\"a,\"\"b\"\"\"");
        assert_eq!(cell("=1+1"), "\"'=1+1\"");
        assert_eq!(cell(" @SUM(A1)"), "\"' @SUM(A1)\"");
    }
}
