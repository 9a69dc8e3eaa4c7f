//! Takes off a line what only dresses it: terminal colours, wide characters and drawn lines.

/// A quick test that passes ASCII, dots, round stones, emoji and Korean.
pub fn is_clean(text: &str) -> bool {
    let is_dress = |(&byte, &next): (&u8, &u8)| {
        (byte == 0x1b)
            | (byte == 0xef)
            | (byte & 0xfd == 0xe1)
            | (byte == 0xc2) & (next < 0xa1)
            | (byte == 0xe2) & (next < 0x96)
    };
    let bytes = text.as_bytes();
    !bytes.iter().zip(bytes.iter().skip(1)).fold(false, |any, pair| any | is_dress(pair))
}

/// Appends the plain text to `out`. Wherever that loses step with `text`, `places` gets the lengths of both.
pub fn clean(text: &str, out: &mut String, places: &mut Vec<(u32, u32)>) {
    let (bytes, mut at, mut copied) = (text.as_bytes(), 0, 0);
    while let Some(plain) = bytes[at..].iter().position(|&byte| byte == 0x1b || !byte.is_ascii()) {
        let start = at + plain;
        let c = text[start..].chars().next().unwrap_or_default();
        at = start + c.len_utf8();
        let replacement = match c {
            '\x1b' if bytes.get(at) == Some(&b'[') => {
                let end = bytes[at..].iter().position(u8::is_ascii_alphabetic);
                at = end.map_or(bytes.len(), |end| at + end + 1);
                None
            }
            // Joiners, variation selectors, keycaps, and the lines that join the points of a drawing.
            '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' => None,
            '\u{20e3}' | '─' | '━' | '═' => None,
            '│' | '┃' | '║' => Some('|'),
            '\u{250c}'..='\u{254b}' | '\u{2552}'..='\u{2570}' => Some('+'),
            '−' => Some('-'),
            '“' | '”' => Some('"'),
            '‘' | '’' => Some('\''),
            '\u{ff01}'..='\u{ff5e}' => Some(char::from((u32::from(c) - 0xfee0) as u8)),
            _ if c.is_whitespace() => Some(' '),
            _ => continue,
        };
        out.push_str(&text[copied..start]);
        out.extend(replacement);
        places.push((out.len() as u32, at as u32));
        copied = at;
    }
    out.push_str(&text[copied..]);
}
