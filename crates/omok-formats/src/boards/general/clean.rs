//! Stage 1: takes off a line what only dresses it, such as colours, comments and string syntax.

use std::borrow::Cow;

/// `keeps_hashes` says that `#` is a cell, and so starts no comment. `None` for a line that is
/// nothing but a comment.
pub fn clean(line: &str, keeps_hashes: bool) -> Option<Cow<'_, str>> {
    if !may_be_dressed(line.as_bytes()) {
        return Some(line.into());
    }
    let mut text = Cow::from(line);
    if text.contains('\x1b') {
        text = without_escapes(&text).into();
    }
    if !text.is_ascii() && text.chars().any(|c| fold(c) != Some(c)) {
        text = text.chars().filter_map(fold).collect();
    }
    if text.contains('(') {
        for wrapper in ["np.", "Some", "tensor"] {
            if text.contains(wrapper) {
                text = unwrapped(&text, wrapper).into();
            }
        }
    }
    if memchr::memchr3(b'=', b'`', b'\\', text.as_bytes()).is_some() || text.ends_with(['+', ' ']) {
        text = without_string_syntax(&text).map_or(text, Cow::from);
    }
    let Some(comment) = comment_in(&text, keeps_hashes) else { return Some(text) };
    let code = &text[..comment];
    (!code.trim().is_empty()).then(|| code.to_owned().into())
}

/// False for most rows, and quickly: it looks at pairs of bytes, a vector at a time.
fn may_be_dressed(line: &[u8]) -> bool {
    const LANES: usize = 16;
    let is_sign = |a: u8, b: u8| {
        let is_ascii_sign = (a == 0x1b) | (a == b'(') | (a == b'=') | (a == b'`') | (a == b'\\');
        let is_comment = (a == b'#') | (a == b'/');
        // The first bytes of all that `fold` changes.
        let is_folded = (a == 0xef)
            | (a == 0xe1)
            | ((a == 0xc2) & (b != 0xb7))
            | ((a & 0xfe == 0xe2) & (b < 0x89));
        is_ascii_sign | is_comment | is_folded
    };
    let has_sign = |at: usize| {
        let window = &line[at..=at + LANES];
        (0..LANES).fold(false, |found, lane| found | is_sign(window[lane], window[lane + 1]))
    };
    let found = match line.len().checked_sub(LANES + 1) {
        Some(last) => (0..last).step_by(LANES).any(has_sign) || has_sign(last),
        None => line.windows(2).any(|pair| is_sign(pair[0], pair[1])),
    };
    let line = line.trim_ascii_end();
    found || line.last().is_some_and(|&last| is_sign(last, 0) || last == b'+')
}

/// Folds full-width forms and odd spaces, dashes and quotes to ASCII, and drops invisible marks.
fn fold(c: char) -> Option<char> {
    match c {
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(c) - 0xfee0),
        '\u{200b}'..='\u{200f}'
        | '\u{2060}'
        | '\u{feff}'
        | '\u{fe0e}'
        | '\u{fe0f}'
        | '\u{20e3}'
        | '\u{ad}' => None,
        '\u{2212}' | '\u{2013}' => Some('-'),
        '“' | '”' | '‘' | '’' => Some('"'),
        '、' => Some(','),
        _ if c.is_whitespace() && !c.is_ascii() => Some(' '),
        _ => Some(c),
    }
}

/// The length of the terminal's control sequence that `text` starts with, which sets a colour or
/// clears the screen.
#[inline]
pub fn escape_length(text: &[u8]) -> Option<usize> {
    match text {
        [0x1b, b'[', rest @ ..] => {
            let parameters = rest.iter().take_while(|byte| (b'0'..=b'?').contains(byte)).count();
            rest.get(parameters).filter(|end| end.is_ascii_alphabetic()).map(|_| parameters + 3)
        }
        [0x1b, b'(', b'B', ..] => Some(3),
        _ => None,
    }
}

fn without_escapes(text: &str) -> String {
    let (mut plain, mut from) = (String::with_capacity(text.len()), 0);
    for at in memchr::memchr_iter(0x1b, text.as_bytes()) {
        if let Some(length) = escape_length(&text.as_bytes()[at..]) {
            plain.push_str(&text[from..at]);
            from = at + length;
        }
    }
    plain + &text[from..]
}

/// Leaves the values of `np.int64(1)` and `Some(Black)`, as items of lists are printed.
fn unwrapped(text: &str, wrapper: &str) -> String {
    let is_name = |text: &str| text.chars().all(|c| c.is_alphanumeric() || "_.-+':".contains(c));
    let mut parts = text.split(wrapper);
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let call =
            part.split_once('(').and_then(|(name, rest)| Some((name, rest.split_once(')')?)));
        match call {
            Some((name, (value, rest))) if is_name(name) && is_name(value) => {
                plain.extend([value, rest]);
            }
            _ => plain.extend([wrapper, part]),
        }
    }
    plain
}

/// Leaves the row of `text = """0 1 0`, `"0 1 0\n" +` or `` `0 1 0` `` in its place.
fn without_string_syntax(line: &str) -> Option<String> {
    const QUOTES: [char; 3] = ['"', '\'', '`'];
    memchr::memchr3(b'"', b'\'', b'`', line.as_bytes())?;
    let value = line.split_once('=').filter(|(name, value)| {
        !name.contains(QUOTES)
            && !name.contains(['[', ']', '{', '(', ','])
            && value.trim_start().starts_with(QUOTES)
    });
    let text = value.map_or(line, |(_, value)| value.trim_start());
    // A backtick that touches no cell is a slip, since its key is beside `1`.
    let is_cell = |c: char| c.is_alphanumeric() || c == '.';
    let text = text.strip_prefix('`').filter(|rest| rest.starts_with(is_cell)).unwrap_or(text);
    let indent = " ".repeat(line.len() - text.len());

    let before_operator =
        text.trim_end_matches(' ').strip_suffix(['+', ';']).map(|text| text.trim_end_matches(' '));
    let is_concatenation = |start: &&str| {
        start.ends_with('`')
            || start.ends_with("\\n\"")
            || text.ends_with('+') && start.ends_with(QUOTES)
    };
    let text = before_operator.filter(is_concatenation).unwrap_or(text);
    let text = text.strip_suffix('`').filter(|rest| rest.ends_with(is_cell)).unwrap_or(text);
    Some(indent + &text.replace("\\n", "  "))
}

/// Where a comment starts. Its mark is taken for a cell if the rest of a row follows it.
fn comment_in(text: &str, keeps_hashes: bool) -> Option<usize> {
    let is_mark = |&at: &usize| match text.as_bytes()[at..] {
        [b'#', ..] => !keeps_hashes,
        [b'/', b'/' | b'*', ..] => true,
        _ => false,
    };
    let at = memchr::memchr2_iter(b'#', b'/', text.as_bytes()).find(is_mark)?;
    let rest = text[at + 1..].trim_start_matches(['/', '*']);
    let is_drawn = |c: char| ".+xXoO".contains(c) || !c.is_ascii() && !c.is_alphabetic();
    let has_words = rest.contains(|c: char| c.is_alphabetic() && !is_drawn(c));
    let numbers = rest.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let is_row = match numbers.count() {
        0 => text.contains(is_drawn),
        1 | 2 => rest.contains(is_drawn),
        _ => true,
    };
    (has_words || !is_row).then_some(at)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dressing_comes_off_and_rows_stay() {
        for (line, plain) in [
            ("０\u{3000}Ｘ\u{200b} −1", Some("0 X -1")),
            ("\x1b[2J\x1b[1;31mX\x1b[0m\x1b(B .", Some("X .")),
            ("[np.int64(1), Some(Black), np.array([0])]", Some("[1, Black, np.array([0])]")),
            ("s = \"0 1\\n\" +", Some("    \"0 1  \"")),
            ("0 0 1 // row 3", Some("0 0 1 ")),
            ("Case #10000", Some("Case ")),
            (". . x # 3", Some(". . x ")),
            ("# a comment", None),
            (". x # . #", Some(". x # . #")),
            ("0 # 0 1 2", Some("0 # 0 1 2")),
        ] {
            assert_eq!(clean(line, false).as_deref(), plain);
        }
        assert_eq!(clean("# # #", true).as_deref(), Some("# # #"));
    }

    #[test]
    fn the_quick_look_misses_no_character_that_is_folded() {
        for c in ('\0'..='\u{ffff}').filter(|&c| fold(c) != Some(c)) {
            for (before, after) in [(0, 0), (15, 20), (40, 0)] {
                let line = format!("{}{c}{}", ".".repeat(before), ".".repeat(after));
                assert!(may_be_dressed(line.as_bytes()), "{line:?}");
            }
        }
    }
}
