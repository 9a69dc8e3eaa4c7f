//! Hands the lines or the JSON values of a stream to a grid, one at a time.

use std::borrow::Cow;

use omok::Board;
use serde_json::value::RawValue;

use super::{array::Arrays, grid::Grid, start::Start};
use crate::{
    cause::{BoardCause, SourceCause},
    error::ReadError,
    json::{self, Next, Values},
    limits::LINE_BYTES,
    lines,
    options::{Encoding, Form, Options},
};

#[derive(Debug)]
enum Syntax {
    /// Until the first row shows. The lines so far are all titles to a grid.
    Unknown(Box<Start>, Arrays),
    Grid,
    Array(Arrays),
    Json(Values),
}

#[derive(Debug)]
pub struct Pieces {
    syntax: Syntax,
    pub encoding: Encoding,
    /// The number of the line that comes next.
    pub line: u64,
}

impl Pieces {
    pub fn new(options: &Options) -> Pieces {
        let syntax = match options.form {
            Some(Form::Grid) => Syntax::Grid,
            Some(Form::Array) => Syntax::Array(Arrays::default()),
            Some(Form::Json | Form::JsonLines) => Syntax::Json(Values::default()),
            _ => Syntax::Unknown(Box::new(Start::new(options.stones)), Arrays::default()),
        };
        Pieces { syntax, encoding: Encoding::UTF_8, line: 1 }
    }

    /// Takes the next piece of the bytes at this offset, and returns its length if all of it is there.
    pub fn take(
        &mut self,
        bytes: &[u8],
        offset: u64,
        is_last: bool,
        grid: &mut Grid,
    ) -> Result<Option<usize>, ReadError> {
        if bytes.is_empty() {
            return Ok(None);
        } else if matches!(self.syntax, Syntax::Json(_)) {
            return self.take_json(bytes, offset, is_last, grid);
        }
        let end = memchr::memchr3(b'\n', b'\r', 0, bytes).unwrap_or(bytes.len());
        let length = match bytes[end..] {
            _ if end > LINE_BYTES => {
                return Err(ReadError::at(self.line, SourceCause::TooLong { limit: LINE_BYTES }));
            }
            [0, ..] => return Err(ReadError::at(self.line, SourceCause::Binary)),
            [b'\r', b'\n', ..] => end + 2,
            [] | [b'\r'] if !is_last => return Ok(None),
            _ => bytes.len().min(end + 1),
        };
        let (line, text) = (self.line, self.encoding.decode_part(&bytes[..length]).0);
        let bare = text.trim_end_matches(['\n', '\r']);
        if let Syntax::Unknown(start, arrays) = &mut self.syntax {
            self.syntax = match start.form(bare) {
                _ if grid.boards == 0 && json::starts_objects(bytes) => {
                    self.syntax = Syntax::Json(Values::default());
                    return self.take_json(bytes, offset, is_last, grid);
                }
                Some(Form::Array) => Syntax::Array(std::mem::take(arrays)),
                Some(_) => Syntax::Grid,
                None => {
                    // Either may turn out to need it.
                    arrays.follow(line, offset, &text);
                    self.line += 1;
                    let row = grid.cut(line, offset, bare);
                    return grid.push(row).map(|()| Some(length));
                }
            };
        }
        self.line += 1;
        if let Syntax::Array(arrays) = &mut self.syntax {
            arrays.push(line, offset, &text, grid)?;
        } else {
            let row = grid.cut(line, offset, bare);
            grid.push(row)?;
        }
        Ok(Some(length))
    }

    fn take_json(
        &mut self,
        bytes: &[u8],
        offset: u64,
        is_last: bool,
        grid: &mut Grid,
    ) -> Result<Option<usize>, ReadError> {
        let Syntax::Json(values) = &mut self.syntax else { return Ok(None) };
        let line = |at: usize| self.line + lines::count(&bytes[..at], b'\n');
        let next = match lines::skip_blanks(bytes, 0) {
            0 if bytes.starts_with(b"```") => {
                lines::whole(bytes, is_last).map_or(Next::More, Next::Skip)
            }
            0 => values.next(bytes, is_last),
            blanks => Next::Skip(blanks),
        };
        let length = match next {
            Next::More if bytes.len() > LINE_BYTES => {
                return Err(ReadError::at(self.line, SourceCause::TooLong { limit: LINE_BYTES }));
            }
            Next::More => return Ok(None),
            Next::Broken { offset, cause, .. } => return Err(ReadError::at(line(offset), cause)),
            Next::Skip(length) => length,
            Next::Value(length) => {
                let text = self.encoding.decode_part(&bytes[..length]).0;
                let object =
                    json::object(&text).map_err(|cause| ReadError::at(self.line, cause))?;
                let board = json::board(&object)
                    .ok_or_else(|| ReadError::at(self.line, json::other_keys(&object)))?;
                let at = board.get().as_ptr().addr() - text.as_ptr().addr();
                push_value(board, line(at.min(length)), offset + at as u64, grid)?;
                length
            }
        };
        self.line = line(length);
        Ok(Some(length))
    }

    pub fn finish(&mut self, grid: &mut Grid) -> Result<(), ReadError> {
        match &mut self.syntax {
            Syntax::Array(arrays) => arrays.check_closed(grid)?,
            Syntax::Json(Values { is_in_array: true }) => {
                let detail = "the array is not closed".to_owned();
                return Err(ReadError::at(
                    self.line,
                    SourceCause::Syntax { language: "JSON", detail },
                ));
            }
            _ => {}
        }
        grid.finish()
    }
}

/// Adds the one board that an array or a string holds.
fn push_value(value: &RawValue, line: u64, offset: u64, grid: &mut Grid) -> Result<(), ReadError> {
    let before = grid.boards;
    if let Ok(text) = serde_json::from_str::<Cow<'_, str>>(value.get()) {
        for text in text.lines() {
            let row = grid.cut(line, offset + 1, text);
            grid.push(row)?;
        }
    } else {
        let (mut arrays, mut at) = (Arrays::default(), offset);
        for (number, text) in (line..).zip(value.get().split_inclusive('\n')) {
            arrays.push(number, at, text, grid)?;
            at += text.len() as u64;
        }
    }
    grid.end_rows()?;
    match grid.boards - before {
        0 => Err(ReadError::at(line, BoardCause::NoBoard)),
        1 => Ok(()),
        several => Err(ReadError::at(line, BoardCause::Several(several))),
    }
}

/// The board of a JSON object that holds a game's facts too.
pub fn board_in_json(value: &RawValue, options: &Options) -> Result<Board, ReadError> {
    let mut grid = Grid::new(options);
    push_value(value, 1, 0, &mut grid)?;
    grid.release()?;
    let ready = grid.ready.pop_front().expect("the value holds one board");
    Ok(Board::from_cells(&ready.cells, ready.size).expect("a grid gives only valid cells"))
}
