use std::str::FromStr;

use encoding_rs::{REPLACEMENT, UTF_8};

use omok::ParseNameError;

/// A text encoding. [`FromStr`] takes the usual names, such as `gbk`, `cp949` or `shift-jis`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(crate) &'static encoding_rs::Encoding);

impl Encoding {
    /// The encoding of text that declares none.
    pub const UTF_8: Encoding = Encoding(UTF_8);

    /// The name that users know, which [`FromStr`] accepts.
    pub fn name(self) -> &'static str {
        if self.0 == encoding_rs::EUC_KR { "CP949" } else { self.0.name() }
    }
}

impl FromStr for Encoding {
    type Err = ParseNameError;

    fn from_str(name: &str) -> Result<Encoding, ParseNameError> {
        // Windows' and Python's names, which the web's list lacks.
        let label = match &*name.trim().to_ascii_lowercase().replace(['-', '_'], "") {
            "cp949" | "ms949" | "uhc" | "euckr" => "euc-kr",
            "cp932" | "shiftjis" => "shift_jis",
            "cp936" => "gbk",
            "cp950" => "big5",
            "utf16" | "utf16le" => "utf-16le",
            "utf16be" => "utf-16be",
            _ => name,
        };
        let found = encoding_rs::Encoding::for_label(label.as_bytes());
        found.filter(|&found| found != REPLACEMENT).map(Encoding).ok_or_else(|| {
            let examples = "one such as utf-8, utf-16, cp949, gbk, big5, shift-jis or cp1251";
            ParseNameError::new(name, "an encoding", examples)
        })
    }
}
