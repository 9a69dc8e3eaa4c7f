//! Encodings by name.

use std::{error::Error, fmt, str::FromStr};

use encoding_rs::{BIG5, EUC_KR, GBK, SHIFT_JIS, UTF_16BE, UTF_16LE};

/// A text encoding. [`FromStr`] takes the usual names, such as `gbk`, `cp949` or `shift-jis`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(super) &'static encoding_rs::Encoding);

impl Encoding {
    /// The byte order mark, if this is UTF-16.
    pub(crate) fn utf16_mark(self) -> Option<[u8; 2]> {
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
        let names = "utf-8, utf-16, gbk, big5, cp949, shift-jis, cp1250, cp1251, cp1252 or cp1257";
        write!(f, "{:?} is not an encoding; use one such as {names}", self.0)
    }
}

impl Error for ParseEncodingError {}

/// The name that users know, which [`Encoding`] also accepts.
pub(super) fn usual_name(encoding: &'static encoding_rs::Encoding) -> &'static str {
    match encoding.name() {
        "EUC-KR" => "CP949",
        "windows-1250" => "CP1250",
        "windows-1251" => "CP1251",
        "windows-1252" => "CP1252",
        "windows-1257" => "CP1257",
        name => name,
    }
}
