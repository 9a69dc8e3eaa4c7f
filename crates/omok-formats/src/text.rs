//! Bytes to text. A byte order mark tells the encoding, or else the caller does, or else it is UTF-8.
//!
//! ```
//! use omok_formats::text::{self, Encoding};
//!
//! let saved = b"// \xbf\xc0\xb8\xf1";
//! assert!(text::decode(saved).is_garbled);
//! assert_eq!("cp949".parse::<Encoding>()?.decode(saved).text, "// 오목");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::borrow::Cow;

pub use crate::options::Encoding;

/// A text, and how it was saved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decoded<'a> {
    /// The text, without a byte order mark.
    pub text: Cow<'a, str>,
    /// The encoding's usual name, such as `"UTF-8"`, `"UTF-16LE"` or `"CP949"`.
    pub encoding: &'static str,
    /// Whether it began with a byte order mark.
    pub has_bom: bool,
    /// Whether some bytes were no text in that encoding, and have become U+FFFD.
    pub is_garbled: bool,
}

/// Decodes a whole text that has a byte order mark or is UTF-8.
pub fn decode(bytes: &[u8]) -> Decoded<'_> {
    Encoding::UTF_8.decode(bytes)
}

impl Encoding {
    /// Decodes a whole text that has a byte order mark or is in this encoding.
    pub fn decode(self, bytes: &[u8]) -> Decoded<'_> {
        let (text, used, is_garbled) = self.0.decode(bytes);
        let has_bom = encoding_rs::Encoding::for_bom(bytes).is_some();
        Decoded { text, encoding: Encoding(used).name(), has_bom, is_garbled }
    }

    /// Decodes a part of a text, and tells whether it is garbled.
    #[inline]
    pub(crate) fn decode_part(self, bytes: &[u8]) -> (Cow<'_, str>, bool) {
        self.0.decode_without_bom_handling(bytes)
    }

    /// The encoding whose name starts these bytes, as in SGF's `CA` and XML's declaration. Text whose
    /// declaration can be read is not in UTF-16, whatever it says.
    pub(crate) fn declared(bytes: &[u8]) -> Option<Encoding> {
        let name = bytes.split(|byte| b"]\"'".contains(byte)).next()?;
        str::from_utf8(name)
            .ok()?
            .parse()
            .ok()
            .filter(|Encoding(named)| named.is_ascii_compatible())
    }
}
