//! Bytes to text, however it was saved. Records, boards and program sources all come through here.
//!
//! ```
//! let decoded = omok_formats::text::decode(b"// \xbf\xc0\xb8\xf1");
//! assert_eq!((&*decoded.text, decoded.encoding), ("// 오목", "CP949"));
//! ```

mod code_page;
mod decoder;
pub(crate) mod encoding;
mod latin;
mod unicode;

use std::{borrow::Cow, io};

pub(crate) use decoder::{Decoder, Detector, is_boundary};
pub(crate) use encoding::Encoding;
pub(crate) use unicode::{Utf8Reader, wide_encoding};

/// A text, and how it was saved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decoded<'a> {
    /// The text, without a byte order mark. Bytes that are no character have become U+FFFD.
    pub text: Cow<'a, str>,
    /// The encoding's usual name, such as `"UTF-8"`, `"UTF-16LE"` or `"CP949"`.
    pub encoding: &'static str,
    /// Whether it began with a byte order mark.
    pub has_bom: bool,
}

/// Decodes a whole text: UTF-8, UTF-16, UTF-32, or else the code page in which it reads best.
/// Where too little is written to tell, that is Korean Windows' CP949.
pub fn decode(bytes: &[u8]) -> Decoded<'_> {
    let mark = unicode::mark_length(bytes);
    let (text, encoding) = match (wide_encoding(bytes), str::from_utf8(&bytes[mark..])) {
        (Some(name), _) => {
            let text = io::read_to_string(Utf8Reader::new(bytes));
            (text.expect("memory can be read, and transcoding gives UTF-8").into(), name)
        }
        (None, Ok(text)) => (text.into(), "UTF-8"),
        (None, Err(_)) if mark > 0 || decoder::is_damaged_utf8(bytes) => {
            (String::from_utf8_lossy(&bytes[mark..]), "UTF-8")
        }
        (None, Err(_)) => {
            let page = code_page::guess(&decoder::sample(bytes), Some(encoding_rs::EUC_KR));
            (page.decode_without_bom_handling(bytes).0, encoding::usual_name(page))
        }
    };
    Decoded { text, encoding, has_bom: mark > 0 }
}
