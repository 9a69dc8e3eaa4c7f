//! Unicode text as UTF-8, however it was saved.

use std::io::{self, Read};

const UTF8_BOM: &[u8] = b"\xef\xbb\xbf";
const CHUNK: usize = 16 * 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Form {
    Unread,
    Ended,
    Bytes,
    /// UTF-16 or UTF-32.
    Wide {
        width: usize,
        big_endian: bool,
    },
}

impl Form {
    /// The form of text that starts with `head`, and the length of its byte order mark.
    fn of(head: &[u8]) -> (Form, usize) {
        let wide = |width, big_endian| Form::Wide { width, big_endian };
        match *head {
            [0xff, 0xfe, 0, 0, ..] => (wide(4, false), 4),
            [0, 0, 0xfe, 0xff, ..] => (wide(4, true), 4),
            [0xff, 0xfe, ..] => (wide(2, false), 2),
            [0xfe, 0xff, ..] => (wide(2, true), 2),
            // Without a mark, ASCII still shows by its zero bytes.
            [9..=126, 0, 0, 0, ..] => (wide(4, false), 0),
            [0, 0, 0, 9..=126, ..] => (wide(4, true), 0),
            [9..=126, 0, 9..=126, 0, ..] => (wide(2, false), 0),
            [0, 9..=126, 0, 9..=126, ..] => (wide(2, true), 0),
            _ if head.starts_with(UTF8_BOM) => (Form::Bytes, UTF8_BOM.len()),
            _ => (Form::Bytes, 0),
        }
    }
}

/// The name of the encoding, if text that starts with `head` is UTF-16 or UTF-32.
pub(crate) fn wide_encoding(head: &[u8]) -> Option<&'static str> {
    let Form::Wide { width, big_endian } = Form::of(head).0 else { return None };
    Some([["UTF-16LE", "UTF-16BE"], ["UTF-32LE", "UTF-32BE"]][width / 4][usize::from(big_endian)])
}

pub(super) fn mark_length(head: &[u8]) -> usize {
    Form::of(head).1
}

/// Drops a byte order mark and transcodes UTF-16 and UTF-32. Any other bytes pass unchanged.
#[derive(Debug)]
pub(crate) struct Utf8Reader<R> {
    source: R,
    form: Form,
    /// Bytes of a character that has not arrived whole.
    raw: Vec<u8>,
    ready: io::Cursor<Vec<u8>>,
}

impl<R: Read> Utf8Reader<R> {
    pub fn new(source: R) -> Utf8Reader<R> {
        Utf8Reader { source, form: Form::Unread, raw: Vec::new(), ready: io::Cursor::default() }
    }

    /// For a source that may not be text, and so passes unchanged.
    pub fn raw(source: R) -> Utf8Reader<R> {
        Utf8Reader { form: Form::Bytes, ..Utf8Reader::new(source) }
    }

    pub fn is_transcoding(&self) -> bool {
        matches!(self.form, Form::Wide { .. })
    }

    /// Takes back bytes that passed unchanged, as the start of a text in another form.
    pub fn restart(&mut self, mut unread: Vec<u8>) {
        let (form, mark) = Form::of(&unread);
        unread.drain(..mark);
        (self.form, self.raw) = (form, unread);
    }

    /// The source, if reading it directly would now give the same bytes.
    pub fn transparent_source(&mut self) -> Option<&mut R> {
        (self.form == Form::Bytes && self.is_drained()).then_some(&mut self.source)
    }

    fn is_drained(&self) -> bool {
        self.ready.position() == self.ready.get_ref().len() as u64
    }

    fn detect(&mut self) -> io::Result<()> {
        let wanted = 4 - self.raw.len() as u64;
        self.source.by_ref().take(wanted).read_to_end(&mut self.raw)?;
        let is_all = self.raw.len() < 4;
        let (form, mark) = Form::of(&self.raw);
        self.raw.drain(..mark);
        self.form = form;
        if form == Form::Bytes {
            self.ready = io::Cursor::new(std::mem::take(&mut self.raw));
            // A terminal reports its end only once.
            self.form = if is_all { Form::Ended } else { form };
        }
        Ok(())
    }

    /// Refills `ready`. False at the end of the source.
    fn transcode(&mut self, width: usize, big_endian: bool) -> io::Result<bool> {
        let mut chunk = [0; CHUNK];
        let length = self.source.read(&mut chunk)?;
        self.raw.extend_from_slice(&chunk[..length]);
        let unit = |bytes: &[u8]| {
            let append = |value: u32, &byte: &u8| value << 8 | u32::from(byte);
            if big_endian { bytes.iter().fold(0, append) } else { bytes.iter().rfold(0, append) }
        };
        let mut whole = self.raw.len() / width * width;
        // The first half of a surrogate pair waits for the second.
        if length > 0
            && width == 2
            && whole > 0
            && (0xd800..0xdc00).contains(&unit(&self.raw[whole - 2..whole]))
        {
            whole -= 2;
        }
        let units = self.raw[..whole].chunks_exact(width).map(unit);
        let or_mark = |c: Option<char>| c.unwrap_or(char::REPLACEMENT_CHARACTER);
        let mut text: String = match width {
            2 => char::decode_utf16(units.map(|unit| unit as u16))
                .map(Result::ok)
                .map(or_mark)
                .collect(),
            _ => units.map(char::from_u32).map(or_mark).collect(),
        };
        self.raw.drain(..whole);
        if length == 0 && !self.raw.is_empty() {
            self.raw.clear();
            text.push(char::REPLACEMENT_CHARACTER);
        }
        let more = length > 0 || !text.is_empty();
        self.ready = io::Cursor::new(text.into_bytes());
        Ok(more)
    }
}

impl<R: Read> Read for Utf8Reader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.is_drained() {
            match self.form {
                Form::Unread => self.detect()?,
                Form::Ended => break,
                Form::Bytes => return self.source.read(buffer),
                Form::Wide { width, big_endian } => {
                    if !self.transcode(width, big_endian)? {
                        break;
                    }
                }
            }
        }
        self.ready.read(buffer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Trickle<'a>(&'a [u8]);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.by_ref().take(1).read(buffer)
        }
    }

    #[test]
    fn every_form_gives_the_same_text_even_a_byte_at_a_time() {
        let plain = "0 1 오목 \u{1f600}\n";
        for text in [plain.to_owned(), format!("\u{feff}{plain}")] {
            let forms: [Vec<u8>; 5] = [
                text.bytes().collect(),
                text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
                text.chars().flat_map(|c| u32::from(c).to_le_bytes()).collect(),
                text.chars().flat_map(|c| u32::from(c).to_be_bytes()).collect(),
            ];
            for bytes in forms {
                assert_eq!(io::read_to_string(Utf8Reader::new(&bytes[..])).unwrap(), plain);
                assert_eq!(io::read_to_string(Utf8Reader::new(Trickle(&bytes))).unwrap(), plain);
            }
        }
    }
}
