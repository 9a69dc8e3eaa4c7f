//! Text in code pages. Files misdeclare theirs so often that the bytes decide.

use std::{borrow::Cow, error::Error, fmt, str::FromStr};

use encoding_rs::{BIG5, EUC_KR, GBK, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE};
use memchr::memmem;

use super::code_page;

/// A text encoding. [`FromStr`] takes the usual names, such as `gbk`, `cp949` or `shift-jis`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Encoding {
    /// The byte order mark, if this is UTF-16.
    pub(super) fn utf16_mark(self) -> Option<[u8; 2]> {
        [(UTF_16LE, [0xff, 0xfe]), (UTF_16BE, [0xfe, 0xff])]
            .into_iter()
            .find_map(|(encoding, mark)| (encoding == self.0).then_some(mark))
    }
}

impl FromStr for Encoding {
    type Err = ParseEncodingError;

    fn from_str(name: &str) -> Result<Encoding, ParseEncodingError> {
        let known = match name.trim().to_ascii_lowercase().replace(['-', '_'], "").as_str() {
            "cp949" | "ms949" | "uhc" | "euckr" => Some(EUC_KR),
            "cp932" | "shiftjis" => Some(SHIFT_JIS),
            "cp936" => Some(GBK),
            "cp950" => Some(BIG5),
            "utf16" | "utf16le" => Some(UTF_16LE),
            "utf16be" => Some(UTF_16BE),
            _ => encoding_rs::Encoding::for_label(name.as_bytes())
                .filter(|encoding| encoding.is_ascii_compatible()),
        };
        known.map(Encoding).ok_or_else(|| ParseEncodingError(name.to_owned()))
    }
}

/// A name that no [`Encoding`] has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseEncodingError(String);

impl fmt::Display for ParseEncodingError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = "utf-8, utf-16, gbk, big5, cp949, shift-jis, cp1251 or cp1252";
        write!(f, "{:?} is not an encoding; use one such as {names}", self.0)
    }
}

impl Error for ParseEncodingError {}

/// How to decode the games of one file.
#[derive(Clone, Copy, Debug)]
pub(super) struct Decoder {
    /// For games that are not UTF-8: one file may mix the two.
    code_page: &'static encoding_rs::Encoding,
    is_forced: bool,
}

impl Decoder {
    pub const UTF_8: Decoder = Decoder { code_page: UTF_8, is_forced: false };

    pub fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        match str::from_utf8(bytes) {
            Ok(text) if !self.is_forced => text.into(),
            Err(_) if !self.is_forced && is_damaged_utf8(bytes) => String::from_utf8_lossy(bytes),
            _ => match self.code_page.decode_without_bom_handling(bytes) {
                // A game that was joined on from a file in yet another code page.
                (_, true) if !self.is_forced => {
                    let mut detector = Detector::new(None);
                    detector.declared = Some(self.code_page).filter(|&page| page != UTF_8);
                    detector.observe(bytes);
                    detector.decoder.decode_code_page(bytes)
                }
                (text, _) => text,
            },
        }
    }

    /// For short texts that are known to share a code page, of which some pass for UTF-8 by chance.
    pub fn decode_code_page(self, bytes: &[u8]) -> Cow<'_, str> {
        self.code_page.decode_without_bom_handling(bytes).0
    }

    /// Whether the byte after `text`, which starts on a character, is the second half of one.
    /// In GBK, Big5 and Shift-JIS that half can look like a bracket or a backslash.
    #[inline]
    pub fn ends_inside_character(self, text: &[u8]) -> bool {
        text.last().is_some_and(|last| !last.is_ascii()) && self.ends_on_lead_byte(text)
    }

    fn ends_on_lead_byte(self, text: &[u8]) -> bool {
        (self.is_forced || str::from_utf8(text).is_err())
            && text
                .iter()
                .fold(false, |inside, &byte| !inside && code_page::is_lead(byte, self.code_page))
    }
}

/// Whether this is UTF-8 with a few bad bytes. Text in a code page has more bad than good.
fn is_damaged_utf8(bytes: &[u8]) -> bool {
    let (mut good, mut bad) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        good += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        bad += usize::from(!chunk.invalid().is_empty());
    }
    good > 3 * bad
}

/// Learns a file's code page from the text that is not UTF-8, as it streams by.
#[derive(Debug)]
pub(super) struct Detector {
    decoder: Decoder,
    declared: Option<&'static encoding_rs::Encoding>,
    sample: Vec<u8>,
}

impl Detector {
    /// More text than this no longer changes the guess.
    const SAMPLE_BYTES: usize = 2 << 10;

    pub fn new(forced: Option<Encoding>) -> Detector {
        let decoder = forced
            .map_or(Decoder::UTF_8, |Encoding(code_page)| Decoder { code_page, is_forced: true });
        Detector { decoder, declared: None, sample: Vec::new() }
    }

    pub const fn decoder(&self) -> Decoder {
        self.decoder
    }

    /// Takes a piece of the file that neither starts nor ends inside a character.
    pub fn observe(&mut self, bytes: &[u8]) {
        let is_settled = self.decoder.is_forced || self.sample.len() >= Detector::SAMPLE_BYTES;
        if is_settled || str::from_utf8(bytes).is_ok() {
            return;
        }
        self.declared = self.declared.or_else(|| declared(bytes));
        let words = bytes.split(|&byte| is_boundary(byte));
        for word in words.filter(|word| str::from_utf8(word).is_err()) {
            self.sample.extend(&word[..word.len().min(Detector::SAMPLE_BYTES)]);
            self.sample.push(b' ');
            if self.sample.len() >= Detector::SAMPLE_BYTES {
                break;
            }
        }
        self.decoder.code_page = code_page::guess(&self.sample, self.declared);
    }
}

/// Whether this byte is a character of its own in every code page.
pub(super) const fn is_boundary(byte: u8) -> bool {
    byte < b'0' || matches!(byte, b':'..=b'?')
}

/// The encoding that SGF's `CA` or XML's declaration names.
fn declared(bytes: &[u8]) -> Option<&'static encoding_rs::Encoding> {
    ["CA[", "encoding=\"", "encoding='"].into_iter().find_map(|before| {
        let rest = &bytes[memmem::find(bytes, before.as_bytes())? + before.len()..];
        let name = rest.split(|byte| b"]\"'".contains(byte)).next()?;
        let Encoding(encoding) = str::from_utf8(name).ok()?.parse().ok()?;
        (encoding != UTF_8 && encoding.is_ascii_compatible()).then_some(encoding)
    })
}
