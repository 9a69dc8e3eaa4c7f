//! A source file as people save or paste it, made fit for a compiler.

use std::{io::Read, path::Path};

use anyhow::{Context, Result, bail};
use encoding_rs::{EUC_KR, Encoding, UTF_8, WINDOWS_1252};

use crate::files::Input;

const MOST_BYTES: usize = 1 << 20;
/// A no-break space in Windows-1252.
const NO_BREAK_SPACE: u8 = 0xa0;

/// A change made to the temporary copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repair {
    /// Converted from this encoding to UTF-8.
    Encoding(&'static str),
    ByteOrderMark,
    /// No-break and other unusual spaces became plain ones.
    Spaces,
}

#[derive(Debug)]
pub struct Source {
    pub text: String,
    pub repairs: Vec<Repair>,
}

impl Source {
    pub fn read(path: &Path) -> Result<Source> {
        let Input { name, file } = Input::open(path)?;
        let mut bytes = Vec::new();
        let mut limited = file.take(MOST_BYTES as u64 + 1);
        limited.read_to_end(&mut bytes).with_context(|| format!("cannot read {name}"))?;
        if bytes.len() > MOST_BYTES {
            bail!("{name} is larger than 1 MiB, the limit for a source file");
        }
        Ok(Source::decode(&bytes))
    }

    fn decode(bytes: &[u8]) -> Source {
        let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess(bytes), 0));
        let decoded = encoding.decode_without_bom_handling(&bytes[mark..]).0;
        let text: String = decoded.chars().filter_map(plain).collect();
        let mut repairs = Vec::new();
        if encoding != UTF_8 {
            // The Encoding Standard's EUC-KR is what Windows calls CP949.
            repairs.push(Repair::Encoding(if encoding == EUC_KR {
                "CP949"
            } else {
                encoding.name()
            }));
        } else if mark > 0 {
            repairs.push(Repair::ByteOrderMark);
        }
        repairs.extend((text != decoded).then_some(Repair::Spaces));
        Source { text: text.replace("\r\n", "\n").replace('\r', "\n"), repairs }
    }
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    let fits = |encoding: &'static Encoding| !encoding.decode_without_bom_handling(bytes).1;
    // Two no-break spaces are also a Hangul syllable in CP949.
    let only_spaces = bytes.iter().all(|&byte| byte.is_ascii() || byte == NO_BREAK_SPACE);
    if fits(UTF_8) {
        UTF_8
    } else if fits(EUC_KR) && !only_spaces {
        EUC_KR
    } else {
        WINDOWS_1252
    }
}

/// Web pages indent with spaces that no compiler accepts, and hide others of no width.
fn plain(c: char) -> Option<char> {
    match c {
        '\u{200b}' | '\u{2060}' | '\u{feff}' => None,
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{205f}' | '\u{3000}' => Some(' '),
        _ => Some(c),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_the_clean_text() {
        let clean = "x = 1 # 오목\n  y\n";
        let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let cases: [(Vec<u8>, &[Repair]); 6] = [
            (clean.into(), &[]),
            (clean.replace('\n', "\r\n").into(), &[]),
            (format!("\u{feff}{clean}").into(), &[Repair::ByteOrderMark]),
            (EUC_KR.encode(clean).0.into(), &[Repair::Encoding("CP949")]),
            (utf16, &[Repair::Encoding("UTF-16LE")]),
            (clean.replace(' ', "\u{a0}\u{200b}").into(), &[Repair::Spaces]),
        ];
        for (bytes, repairs) in cases {
            let source = Source::decode(&bytes);
            assert_eq!((source.text.as_str(), &source.repairs[..]), (clean, repairs));
        }
        assert_eq!(Source::decode(b"\xa0\xa0y").text, "  y");
    }
}
