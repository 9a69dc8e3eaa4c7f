use std::{borrow::Cow, fmt, ops::Range, sync::Arc, vec};

use omok::Record;

use super::{
    cut::{Context, Fault, Parser},
    entry::Entry,
    hint,
    vocabulary::{results, rules},
};
use crate::{
    cause::{GameCause, excerpt},
    error::{Place, ReadError},
    lines,
    options::{Encoding, Form, Options},
};

/// A game that is cut out, and starts on this line.
pub struct Frame {
    pub line: u64,
    pub content: Content,
    pub warning: Option<ReadError>,
}

pub enum Content {
    /// Where it lies in its batch.
    Unparsed(Range<usize>, Parser),
    /// With the line of each move.
    Parsed(Box<Record>, Vec<u64>),
    Broken(ReadError),
}

/// Some games of a file, cut apart but not yet parsed. Iterating parses them, so batches let
/// several threads share one file. See [`Reader::next_batch`](crate::records::Reader::next_batch).
pub struct Batch {
    pub(super) file: Arc<str>,
    pub(super) form: Form,
    pub(super) options: Options,
    pub(super) encoding: Option<Encoding>,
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
    ) -> (Result<Record, ReadError>, Encoding) {
        let declared = match parser {
            Parser::Mended(declared, ..) => *declared,
            Parser::Shared(parser) => parser.encoding(),
            Parser::Binary(_) | Parser::Text(_) => None,
        };
        let encoding = self.encoding.or(declared).unwrap_or(Encoding::UTF_8);
        let mended = if let Parser::Mended(_, mend, _) = parser {
            mend(bytes, encoding)
        } else {
            bytes.into()
        };
        let is_text = !matches!(parser, Parser::Binary(_));
        let (text, is_garbled) =
            if is_text { encoding.decode_part(&mended) } else { (Cow::from(""), false) };
        let name = if self.is_only_game { &self.file } else { "" };
        let mut context =
            Context { name, options: &self.options, encoding, is_garbled, warnings: Vec::new() };
        let mut parsed = match parser {
            Parser::Binary(parse) => parse(bytes, &mut context),
            Parser::Text(parse) | Parser::Mended(.., parse) => parse(&text, &mut context),
            Parser::Shared(parser) => parser.parse(&text, &mut context),
        };
        let placed = |Fault { offset, cause }| {
            let above =
                lines::count(&text.as_bytes()[..offset.min(text.len())], lines::terminator(bytes));
            ReadError::new(
                if is_text { Place::Line(line + above) } else { Place::Byte(offset) },
                cause,
            )
        };
        if let Ok(record) = &mut parsed {
            record.set_garbled(context.is_garbled || record.is_garbled());
        }
        warnings.extend(context.warnings.into_iter().map(placed));
        (parsed.map_err(placed), encoding)
    }

    /// What holds in every form: the caller's rule comes first, and a rule, a result or text that is
    /// not understood is never passed over.
    #[inline]
    fn check(
        &self,
        record: &mut Record,
        encoding: Encoding,
        place: Place,
        warnings: &mut Vec<ReadError>,
    ) -> Result<(), ReadError> {
        if record.is_garbled() {
            warnings
                .push(ReadError::new(place, GameCause::Undecodable { encoding: encoding.name() }));
        }
        if self.options.rule.is_some() {
            record.set_rule(self.options.rule);
        } else if hint::stated_rule(record).is_none()
            && let Some(name) =
                record.root().property("RU").filter(|name| !rules::states_nothing(name))
        {
            return Err(ReadError::new(place, GameCause::UnknownRule(excerpt(name))));
        }
        if record.recorded().is_none() {
            let root = record.root();
            let words = root.property("RE").filter(|words| results::meaning(words).is_err());
            if let Some(words) = words.or_else(|| root.property("RESULT")) {
                warnings.push(ReadError::new(place, GameCause::UnknownResult(excerpt(words))));
                record.mark_result_unclear();
            }
        } else if record.root().properties().any(|(key, words)| {
            key == "RE"
                && results::meaning(words)
                    .is_ok_and(|own| own.is_some_and(|own| Some(own) != record.recorded()))
        }) {
            record.mark_result_unclear();
        }
        Ok(())
    }
}

impl Iterator for Batch {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        let Frame { line, content, warning } = self.frames.next()?;
        let (mut warnings, mut move_lines) = (Vec::from_iter(warning), Vec::new());
        let mut encoding = self.encoding.unwrap_or(Encoding::UTF_8);
        let mut record;
        match content {
            Content::Unparsed(range, parser) => {
                (record, encoding) = self.parse(&self.bytes[range], line, &parser, &mut warnings)
            }
            Content::Parsed(parsed, lines) => (record, move_lines) = (Ok(*parsed), lines),
            Content::Broken(error) => record = Err(error),
        }
        let line = Some(line).filter(|_| !matches!(self.form, Form::RenLib | Form::Pos));
        if let Ok(game) = &mut record
            && let Err(error) =
                self.check(game, encoding, line.map_or(Place::File, Place::Line), &mut warnings)
        {
            record = Err(error);
        }
        self.next_game += 1;
        let (file, game, form) = (Arc::clone(&self.file), self.next_game - 1, Some(self.form));
        Some(Entry { file, game, record, warnings, form, line, move_lines })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.frames.size_hint()
    }
}

impl fmt::Debug for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batch").field("file", &self.file).finish_non_exhaustive()
    }
}
