//! Decodes a file piece by piece. Files misdeclare their encoding so often that the bytes must agree.

use std::borrow::Cow;

use encoding_rs::UTF_8;
use memchr::memmem;

use super::{Encoding, code_page, encoding::usual_name};

type Page = &'static encoding_rs::Encoding;

/// More text than this no longer changes a guess.
const SAMPLE_BYTES: usize = 2 << 10;

/// How to decode the games of one file.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Decoder {
    /// For games that are not UTF-8: one file may mix the two.
    code_page: Page,
    is_forced: bool,
}

impl Decoder {
    pub const UTF_8: Decoder = Decoder { code_page: UTF_8, is_forced: false };

    /// The encoding of one game, which may have been joined on from a file in another encoding.
    fn settle(self, bytes: &[u8]) -> Page {
        let is_utf8 = str::from_utf8(bytes).is_ok();
        if self.is_forced {
            return self.code_page;
        } else if is_utf8 && !may_be_utf8_by_chance(bytes) || !is_utf8 && is_damaged_utf8(bytes) {
            return UTF_8;
        }
        match declared(bytes).filter(|&page| page != UTF_8) {
            Some(page) if is_utf8 && !page.is_single_byte() && code_page::fits(bytes, page) => page,
            _ if is_utf8 => UTF_8,
            Some(page) if page == self.code_page && code_page::fits(bytes, page) => page,
            Some(page) => code_page::believe(&sample(bytes), page),
            None if self.code_page != UTF_8 && code_page::fits(bytes, self.code_page) => {
                self.code_page
            }
            None => code_page::guess(&sample(bytes), Some(self.code_page)),
        }
    }

    #[inline]
    pub fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        match self.as_utf8(bytes) {
            Some(text) => text.into(),
            None => self.settle(bytes).decode_without_bom_handling(bytes).0,
        }
    }

    /// The text, if it is plainly UTF-8.
    #[inline]
    pub fn as_utf8(self, bytes: &[u8]) -> Option<&str> {
        let is_doubtful =
            if self.is_forced { !bytes.is_ascii() } else { may_be_utf8_by_chance(bytes) };
        str::from_utf8(bytes).ok().filter(|_| !is_doubtful)
    }

    /// The decoder that [`Decoder::decode`] would choose for these bytes, and that keeps to its choice.
    pub fn settled(self, bytes: &[u8]) -> Decoder {
        Decoder { code_page: self.settle(bytes), is_forced: true }
    }

    pub fn name(self) -> &'static str {
        usual_name(self.code_page)
    }

    /// The encoding that these bytes declare, if it is not this one.
    pub fn overruled(self, bytes: &[u8]) -> Option<&'static str> {
        declared(bytes)
            .filter(|&page| page != self.code_page && self.code_page != UTF_8)
            .map(usual_name)
    }

    /// For short texts that are known to share a code page, of which some pass for UTF-8 by chance.
    pub fn decode_code_page(self, bytes: &[u8]) -> Cow<'_, str> {
        self.code_page.decode_without_bom_handling(bytes).0
    }

    /// Whether this byte starts a character of two.
    pub fn is_lead(self, byte: u8) -> bool {
        self.code_page != UTF_8 && code_page::is_lead(byte, self.code_page)
    }

    /// Whether the byte after `text`, which starts on a character, is the second half of one.
    /// In GBK, Big5 and Shift-JIS that half can look like a bracket or a backslash.
    #[inline]
    pub fn ends_inside_character(self, text: &[u8]) -> bool {
        text.last().is_some_and(|last| !last.is_ascii()) && self.ends_on_lead_byte(text)
    }

    fn ends_on_lead_byte(self, text: &[u8]) -> bool {
        self.code_page != UTF_8
            && (self.is_forced || str::from_utf8(text).is_err())
            && text.iter().fold(false, |inside, &byte| !inside && self.is_lead(byte))
    }
}

/// Whether this is UTF-8 with a few bad bytes. Text in a code page has more bad than good.
pub(super) fn is_damaged_utf8(bytes: &[u8]) -> bool {
    let (mut good, mut bad) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        good += chunk.valid().bytes().filter(|&byte| byte >= 0xc0).count();
        bad += usize::from(!chunk.invalid().is_empty());
    }
    good > 3 * bad
}

/// Whether all that is not ASCII is a few pairs of bytes that stand in no Latin word.
/// A short Chinese or Korean name is often such UTF-8.
#[inline]
fn may_be_utf8_by_chance(bytes: &[u8]) -> bool {
    const LONGEST_NAME: usize = 6;
    let is_short_name = |word: &[u8]| {
        word.is_ascii()
            || word.len() <= LONGEST_NAME && word.iter().all(|byte| (0x80..0xe0).contains(byte))
    };
    !bytes.is_ascii()
        && bytes.iter().all(|&byte| byte < 0xe0)
        && bytes.split(|byte| byte.is_ascii() && !byte.is_ascii_alphabetic()).all(is_short_name)
}

/// Learns a file's code page from the text that is not UTF-8, as it streams by.
#[derive(Debug)]
pub(crate) struct Detector {
    decoder: Decoder,
    declared: Option<Page>,
    sample: Vec<u8>,
}

impl Detector {
    pub fn new(forced: Option<Encoding>) -> Detector {
        let forced = forced.filter(|forced| forced.utf16_mark().is_none());
        let decoder = forced
            .map_or(Decoder::UTF_8, |Encoding(code_page)| Decoder { code_page, is_forced: true });
        Detector { decoder, declared: None, sample: Vec::new() }
    }

    pub const fn decoder(&self) -> Decoder {
        self.decoder
    }

    /// Takes a piece of the file that neither starts nor ends inside a character.
    pub fn observe(&mut self, bytes: &[u8]) {
        let is_settled = self.decoder.is_forced || self.sample.len() >= SAMPLE_BYTES;
        if is_settled || str::from_utf8(bytes).is_ok() {
            return;
        }
        self.declared = self.declared.or_else(|| declared(bytes).filter(|&page| page != UTF_8));
        self.sample.extend(sample(bytes));
        self.decoder.code_page = match self.declared {
            _ if self.sample.is_empty() => UTF_8,
            Some(page) => code_page::believe(&self.sample, page),
            None => code_page::guess(&self.sample, None),
        };
    }
}

/// The first words that are not UTF-8, up to any binary data or UTF-16 that was joined on.
pub(super) fn sample(bytes: &[u8]) -> Vec<u8> {
    let text = bytes.iter().position(|&byte| byte < 8).map_or(bytes, |binary| {
        &bytes[..bytes[..binary].iter().rposition(|&byte| is_boundary(byte)).unwrap_or(0)]
    });
    let is_telling = |word: &&[u8]| {
        str::from_utf8(word).is_err() && encoding_rs::Encoding::for_bom(word).is_none()
    };
    let mut sample = Vec::new();
    for word in text.split(|&byte| is_boundary(byte)).filter(is_telling) {
        sample.extend(&word[..word.len().min(SAMPLE_BYTES)]);
        if word.len() <= SAMPLE_BYTES {
            sample.push(b' ');
        }
        if sample.len() >= SAMPLE_BYTES {
            break;
        }
    }
    sample
}

/// Whether this byte is a character of its own in every code page.
pub(crate) const fn is_boundary(byte: u8) -> bool {
    byte < b'0' || matches!(byte, b':'..=b'?')
}

/// The encoding that SGF's `CA` or XML's declaration names.
fn declared(bytes: &[u8]) -> Option<Page> {
    ["CA[", "encoding=\"", "encoding='"].into_iter().find_map(|before| {
        let rest = &bytes[memmem::find(bytes, before.as_bytes())? + before.len()..];
        let name = rest.split(|byte| b"]\"'".contains(byte)).next()?;
        let Encoding(encoding) = str::from_utf8(name).ok()?.parse().ok()?;
        encoding.is_ascii_compatible().then_some(encoding)
    })
}
