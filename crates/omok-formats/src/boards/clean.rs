//! Takes off a line what only dresses it: terminal colours, wide characters and drawn lines.

/// Appends the plain text to `out`, and to `places` where each of its bytes came from.
pub fn clean(text: &str, out: &mut String, places: &mut Vec<u32>) {
    let mut chars = text.char_indices();
    while let Some((at, c)) = chars.next() {
        let plain = match c {
            '\x1b' if text[at + 1..].starts_with('[') => {
                chars.by_ref().skip(1).find(|(_, c)| c.is_ascii_alphabetic());
                continue;
            }
            _ if c.is_ascii() => c,
            // Joiners, variation selectors, keycaps, and the lines that join the points of a drawing.
            '\u{200b}'..='\u{200f}'
            | '\u{2060}'
            | '\u{fe00}'..='\u{fe0f}'
            | '\u{feff}'
            | '\u{20e3}' => continue,
            '─' | '━' | '═' => continue,
            '│' | '┃' | '║' => '|',
            '\u{250c}'..='\u{254b}' | '\u{2552}'..='\u{2570}' => '+',
            '−' => '-',
            '“' | '”' => '"',
            '‘' | '’' => '\'',
            '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(c) - 0xfee0) as u8),
            _ if c.is_whitespace() => ' ',
            _ => c,
        };
        out.push(plain);
        places.resize(out.len(), at as u32);
    }
}
