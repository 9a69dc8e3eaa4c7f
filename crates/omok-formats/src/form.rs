//! Which one form a stream has: the one that the caller names, or its extension, or else its start.

use std::io::Read;

use crate::{
    boards::Start,
    cause::{SourceCause, excerpt},
    error::ReadError,
    games::{self, Typed},
    json,
    limits::{HEAD_BYTES, LINE_BYTES},
    lines, name,
    options::{Encoding, Form, Options},
    source::Window,
};

/// Enough of a file to tell that it is not text.
const BINARY_BYTES: usize = 512;
/// How many lines may come before a record's sign. After more, it is an example in a document.
const TITLE_LINES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holds {
    Boards(Form),
    Games(Form),
}

/// Reads no more of a pipe than it takes to tell.
pub fn detect(
    window: &mut Window<impl Read>,
    name: &str,
    options: &Options,
) -> Result<Holds, ReadError> {
    window.fill_to(1);
    let extension = name::extension(name);
    if window.unread().starts_with(b"\xffR") || ["lib", "pos"].contains(&&*extension) {
        window.fill_to(BINARY_BYTES);
    }
    let head = &window.unread()[..window.unread().len().min(BINARY_BYTES)];
    let by_extension = match &*extension {
        // What macOS adds beside each file of an archive.
        _ if head.starts_with(&[0, 5, 0x16, 7]) => None,
        "sgfs" => Some(Form::Sgf),
        "sgf" | "psq" | "rec" | "rif" | "bdt" | "sav" | "moves" => extension.parse().ok(),
        _ => games::binary_form(head, &extension),
    };
    let is_json = matches!(options.form, Some(Form::Json | Form::JsonLines));
    match options.form.or(by_extension) {
        Some(form @ (Form::Grid | Form::Array)) => return Ok(Holds::Boards(form)),
        Some(form) if !is_json => return Ok(Holds::Games(form)),
        Some(_) | None => {}
    }

    let encoding = window.start_text(options.encoding).unwrap_or(Encoding::UTF_8);
    let mut limit = 4 << 10;
    loop {
        let (bytes, is_last) = (window.unread(), window.is_last());
        let head = &bytes[..bytes.len().min(limit)];
        let is_whole = is_last && head.len() == bytes.len();
        let whole_lines = head.iter().rposition(|byte| b"\n\r".contains(byte)).map(|end| end + 1);
        // A longer line is seen whole, up to the limit of a board's.
        let is_enough = is_whole
            || window.has_failed()
            || head.len() >= whole_lines.map_or(LINE_BYTES, |_| HEAD_BYTES);
        let text = &head[..if is_whole {
            head.len()
        } else {
            whole_lines.unwrap_or(if is_enough { head.len() } else { 0 })
        }];
        let start = Head {
            text: &encoding.decode_part(text).0,
            is_whole,
            is_enough,
            is_live: window.is_live,
            is_json,
            options,
        };
        match start.holds().or_else(|| is_enough.then(|| Err(start.nothing()))) {
            Some(Err(_)) if window.has_failed() => {
                return Err(window.fill().expect_err("it has failed"));
            }
            Some(found) => return found,
            None if head.len() < bytes.len() => limit *= 4,
            None => window.fill()?,
        }
    }
}

/// The start of a text, in whole lines.
struct Head<'a> {
    text: &'a str,
    /// Whether it is all of the text, and whether no more need be waited for.
    is_whole: bool,
    is_enough: bool,
    is_live: bool,
    is_json: bool,
    options: &'a Options,
}

impl Head<'_> {
    /// Each line that is not blank, with its number and all the text from it on.
    fn lines(&self) -> impl Iterator<Item = (u64, &str, &str)> {
        let (bytes, mut counted) = (self.text.as_bytes(), (0, 1));
        let terminator = lines::terminator(bytes);
        lines::from(bytes, 0).map(move |line| {
            counted =
                (line.start, counted.1 + lines::count(&bytes[counted.0..line.start], terminator));
            let indent = self.text[..line.start].trim_end_matches([' ', '\t']).len();
            (counted.1, &self.text[indent..line.end], &self.text[line.start..])
        })
    }

    /// `None` if more must come first, or if it is in no form.
    fn holds(&self) -> Option<Result<Holds, ReadError>> {
        let (mut boards, mut typed, mut titles) =
            (Start::new(self.options.stones), Typed::default(), 0);
        for (number, line, rest) in self.lines() {
            let is_comment = lines::is_comment(rest);
            if line.contains('\0') && games::form_by_sign(rest.as_bytes()).is_none() {
                return (titles == 0)
                    .then(|| Err(self.nothing()))
                    .or_else(|| self.typed(&typed, true));
            } else if titles <= TITLE_LINES && !is_comment && !typed.has_moves() {
                if let Some(form) = games::form_by_sign(rest.as_bytes()).filter(|_| !self.is_json) {
                    return Some(Ok(Holds::Games(form)));
                } else if self.is_json
                    && rest.starts_with('[')
                    && boards.form(line) == Some(Form::Array)
                    && !starts_json(rest)
                {
                    return Some(Ok(Holds::Boards(Form::Array)));
                } else if self.is_json || starts_json(rest) {
                    return self.json(
                        rest,
                        titles == 0
                            && !self.text[..self.text.len() - rest.len()].contains(['#', '/']),
                    );
                } else if games::starts_csv(rest) {
                    return (self.is_enough || lines::trimmed(rest).nth(1).is_some())
                        .then_some(Ok(Holds::Games(Form::Csv)));
                }
            }
            titles += usize::from(!is_comment);
            let form = boards.form(line);
            // A row of digits is no list of pairs, and need not be read as one to find that out.
            let is_plain_row =
                form.is_some() && line.bytes().all(|byte| matches!(byte, b'0'..=b'2' | b' '));
            if let Some(form) = form.filter(|_| is_plain_row || !typed.read(number, line)) {
                return Some(Ok(Holds::Boards(form)));
            } else if form.is_none() {
                typed.read(number, line);
            }
        }
        self.typed(&typed, self.is_enough)
    }

    fn typed(&self, typed: &Typed, is_enough: bool) -> Option<Result<Holds, ReadError>> {
        if !is_enough {
            return ((self.is_live || self.text.len() > 2 << 10)
                && typed.starts_closed(self.options))
            .then_some(Ok(Holds::Games(Form::Moves)));
        }
        Some(typed.form(self.text, self.options)?.map(Holds::Games))
    }

    fn json(&self, text: &str, is_bare: bool) -> Option<Result<Holds, ReadError>> {
        let form = if text.starts_with("{\"omok\"") { Form::JsonLines } else { Form::Json };
        match games::json_start(text.as_bytes(), self.is_whole) {
            Some(Ok(true)) if is_bare && (self.is_enough || self.is_live) => {
                Some(Ok(Holds::Boards(form)))
            }
            Some(Ok(true)) | None if !self.is_enough => None,
            Some(Err(error)) => Some(Err(error)),
            Some(Ok(_)) | None => Some(Ok(Holds::Games(form))),
        }
    }

    fn nothing(&self) -> ReadError {
        match self.lines().next() {
            None => ReadError::anywhere(SourceCause::Empty),
            Some(_) if self.text.as_bytes().get(257..262) == Some(b"ustar") => {
                ReadError::anywhere(SourceCause::Tar)
            }
            Some(_) if self.text.contains('\0') => ReadError::anywhere(SourceCause::Binary),
            Some((number, line, _)) => ReadError::at(number, SourceCause::NoForm(excerpt(line))),
        }
    }
}

/// Whether the text starts with objects, or with a list whose innermost values are moves.
fn starts_json(text: &str) -> bool {
    let inner = text.trim_start_matches(|c: char| c == '[' || c.is_whitespace());
    let first = &inner[..inner.find(']').unwrap_or(inner.len())];
    let is_pair = first.len() < inner.len()
        && first.split(',').map(|number| number.trim().parse::<i32>().is_ok()).eq([true; 2]);
    let is_name = inner.strip_prefix('"').is_some_and(|name| {
        lines::joined_points(name.as_bytes()) == 1
            && !name.starts_with(['X', 'O'])
            && name.split('"').next().is_some_and(|name| name.len() <= 3)
    });
    let is_nested = text[..text.len() - inner.len()].matches('[').count() > 1;
    json::starts_objects(text.as_bytes())
        || text.starts_with('[')
            && (is_pair && is_nested
                || is_name
                || json::starts_objects(inner.trim_start_matches("null,").as_bytes()))
}
