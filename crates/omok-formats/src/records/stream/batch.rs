use std::{fmt, ops::Range, sync::Arc, vec};

use omok::Record;

use crate::{
    records::{
        cause::{Cause, Fault},
        descriptor::{Context, Parser},
        entry::Entry,
        error::{Place, ReadError},
        lines,
        options::Options,
    },
    text::Decoder,
};

/// A game that is cut out but not yet parsed.
pub struct Frame {
    /// Where it lies in its batch, and the line of the file on which it starts.
    pub range: Range<usize>,
    pub line: u64,
    /// Or why it is unreadable, if that is known already.
    pub parser: Result<Parser, ReadError>,
    /// Of what lies next to it.
    pub warnings: Vec<ReadError>,
}

/// Some games of a file, cut apart but not yet parsed. Iterating parses them, so batches let
/// several threads share one file. See [`Reader::next_batch`](crate::records::Reader::next_batch).
pub struct Batch {
    pub(super) file: Arc<str>,
    pub(super) options: Options,
    pub(super) decoder: Decoder,
    /// Whether the file holds just this one game, so that its name can speak of it.
    pub(super) is_only_game: bool,
    pub(super) bytes: Vec<u8>,
    pub(super) frames: vec::IntoIter<Frame>,
    pub(super) next_game: u64,
}

impl Batch {
    #[inline]
    fn parse(
        &self,
        bytes: &[u8],
        line: u64,
        parser: &Parser,
        warnings: &mut Vec<ReadError>,
    ) -> Result<Record, ReadError> {
        let name = if self.is_only_game { &self.file } else { "" };
        let mut context = Context { name, options: self.options, warnings: Vec::new() };
        let decoded;
        let text = match parser {
            Parser::Binary(_) => None,
            Parser::Text(_) | Parser::Mended(..) | Parser::Shared(_) => {
                match self.decoder.as_utf8(bytes) {
                    None => {
                        decoded = self.decode(bytes, parser, |cause| {
                            warnings.push(ReadError::malformed(Place::Line(line), cause))
                        });
                        Some(decoded.as_str())
                    }
                    text => text,
                }
            }
        };
        let parsed = match parser {
            Parser::Binary(parse) => parse(bytes, &mut context),
            Parser::Text(parse) | Parser::Mended(_, parse) => {
                parse(text.unwrap_or_default(), &mut context)
            }
            Parser::Shared(parser) => parser.parse(text.unwrap_or_default(), &mut context),
        };
        let placed = |Fault { offset, cause }| {
            let place = text.map_or(Place::Byte(offset), |text| {
                let before = &text.as_bytes()[..offset.min(text.len())];
                Place::Line(line + lines::count(before, lines::terminator(bytes)))
            });
            ReadError::malformed(place, cause)
        };
        if !context.warnings.is_empty() {
            warnings.extend(context.warnings.into_iter().map(placed));
            crate::sort::sort_by(warnings, |a, b| a.line().cmp(&b.line()));
        }
        parsed.map_err(placed)
    }

    /// For a game that is not plainly UTF-8.
    fn decode(&self, bytes: &[u8], parser: &Parser, mut warn: impl FnMut(Cause)) -> String {
        let decoder = self.decoder.settled(bytes);
        if let Some(declared) = decoder.overruled(bytes).filter(|_| self.options.encoding.is_none())
        {
            warn(Cause::Misdeclared { declared, used: decoder.name() });
        }
        let mended =
            if let Parser::Mended(mend, _) = parser { mend(bytes, decoder) } else { bytes.into() };
        let text = decoder.decode_code_page(&mended);
        if text.contains(char::REPLACEMENT_CHARACTER) {
            warn(Cause::Undecodable { encoding: decoder.name() });
        }
        text.into_owned()
    }
}

impl Iterator for Batch {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        let Frame { range, line, parser, mut warnings } = self.frames.next()?;
        let record = match parser {
            Ok(parser) => self.parse(&self.bytes[range], line, &parser, &mut warnings),
            Err(error) => Err(error),
        };
        self.next_game += 1;
        Some(Entry::read(Arc::clone(&self.file), self.next_game - 1, record, warnings))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.frames.size_hint()
    }
}

impl fmt::Debug for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batch")
            .field("file", &self.file)
            .field("games", &self.frames.len())
            .finish_non_exhaustive()
    }
}
