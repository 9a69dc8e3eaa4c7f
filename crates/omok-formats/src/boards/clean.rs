//! Takes off a line what only dresses it: odd forms of characters, colours and string syntax.

use std::borrow::Cow;

pub(super) fn clean(line: &str) -> Cow<'_, str> {
    let mut text = fold_forms(line);
    if text.contains('\x1b') {
        text = without_colors(&text).into();
    }
    if text.contains("np.") {
        text = without_scalar_types(&text).into();
    }
    if memchr::memchr3(b'"', b'\'', b'`', text.as_bytes()).is_some() {
        text = without_string_syntax(&text).into();
    }
    text
}

/// Folds full-width forms and odd spaces, dashes and quotes to ASCII, and drops invisible marks.
fn fold_forms(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let fold = |c: char| match c {
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(c) - 0xfee0),
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{fe0e}' | '\u{fe0f}' | '\u{ad}' => {
            None
        }
        '\u{2212}' | '\u{2013}' => Some('-'),
        '“' | '”' | '‘' | '’' => Some('"'),
        '│' | '┃' | '║' => Some('|'),
        '、' => Some(','),
        _ if c.is_whitespace() && !c.is_ascii() => Some(' '),
        _ => Some(c),
    };
    text.chars().filter_map(fold).collect()
}

/// Drops a terminal's colour codes.
fn without_colors(text: &str) -> String {
    let after_code = |part: &'_ str| {
        part.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';')
            .strip_prefix('m')
            .unwrap_or(part)
            .to_owned()
    };
    let mut parts = text.split("\x1b[");
    parts.next().map(str::to_owned).into_iter().chain(parts.map(after_code)).collect()
}

/// NumPy prints the items of a list as `np.int64(1)`.
fn without_scalar_types(text: &str) -> String {
    let unwrapped = |part: &str| {
        let (name, rest) = part.split_once('(')?;
        let (value, rest) = rest.split_once(')')?;
        (name.bytes().all(|byte| byte.is_ascii_alphanumeric()) && value.parse::<f64>().is_ok())
            .then(|| format!("{value}{rest}"))
    };
    let mut parts = text.split("np.");
    let first = parts.next().map(str::to_owned);
    first
        .into_iter()
        .chain(parts.map(|part| unwrapped(part).unwrap_or_else(|| format!("np.{part}"))))
        .collect()
}

/// Leaves the row of `text = """0 1 0`, `"0 1 0\n" +` or `` `0 1 0` ``.
fn without_string_syntax(text: &str) -> String {
    const QUOTES: [char; 3] = ['"', '\'', '`'];
    let value = text.split_once('=').filter(|(name, value)| {
        !name.contains(QUOTES)
            && !name.contains(['[', ']', '{', '(', ','])
            && value.trim_start().starts_with(QUOTES)
    });
    let text = value.map_or(text, |(_, value)| value.trim_start());
    let before_operator =
        text.trim_end_matches(' ').strip_suffix(['+', ';']).map(|text| text.trim_end_matches(' '));
    let is_concatenation = |start: &&str| {
        start.ends_with('`')
            || start.ends_with("\\n\"")
            || text.ends_with('+') && start.ends_with(QUOTES)
    };
    let text = before_operator.filter(is_concatenation).unwrap_or(text);
    // A backtick that touches no cell is a slip, since its key is beside `1`.
    let is_cell = |c: char| c.is_alphanumeric() || c == '.';
    let text = text.strip_prefix('`').filter(|rest| rest.starts_with(is_cell)).unwrap_or(text);
    let text = text.strip_suffix('`').filter(|rest| rest.ends_with(is_cell)).unwrap_or(text);
    text.replace("\\n", " ")
}
