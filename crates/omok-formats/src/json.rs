//! Cuts a stream of JSON into its values. The elements of an array of boards or games count as
//! values of their own, so that such an array may have any size.

use std::{borrow::Cow, collections::BTreeMap};

use serde::de::IgnoredAny;
use serde_json::{Deserializer, value::RawValue};

use crate::{
    cause::{SourceCause, excerpt},
    lines,
};

/// An object's members, unparsed.
pub type Object<'a> = BTreeMap<Cow<'a, str>, &'a RawValue>;

pub enum Next {
    Value(usize),
    /// Brackets and commas around the values.
    Skip(usize),
    /// What is wrong at an offset, and how much is lost by it.
    Broken {
        length: usize,
        offset: usize,
        cause: SourceCause,
    },
    More,
}

#[derive(Debug, Default)]
pub struct Values {
    pub is_in_array: bool,
}

impl Values {
    /// `bytes` start with no blank.
    pub fn next(&mut self, bytes: &[u8], is_last: bool) -> Next {
        match (bytes[0], self.is_in_array) {
            (b',', _) => return Next::Skip(1),
            (b']', true) => {
                self.is_in_array = false;
                return Next::Skip(1);
            }
            (b'[', false) => match holds_games(&bytes[1..]) {
                None if !is_last => return Next::More,
                Some(true) => {
                    self.is_in_array = true;
                    return Next::Skip(1);
                }
                None | Some(false) => {}
            },
            _ => {}
        }
        match length(bytes) {
            Ok(length) => Next::Value(length),
            Err(error) if error.is_eof() && !is_last => Next::More,
            Err(error) => {
                // A line that starts an object is the next line of JSON Lines.
                let mut starts = memchr::memchr_iter(b'\n', bytes).map(|end| end + 1);
                let next = starts.clone().find(|&at| bytes.get(at) == Some(&b'{'));
                let Some(length) = next.or(is_last.then_some(bytes.len())) else {
                    return Next::More;
                };
                let line = error.line().checked_sub(2).and_then(|lines| starts.nth(lines));
                let offset = line.filter(|&line| line < length).unwrap_or(0);
                self.is_in_array = false;
                Next::Broken { length, offset, cause: broken(&error) }
            }
        }
    }
}

/// Whether an object starts here, or an array of them.
pub fn starts_objects(bytes: &[u8]) -> bool {
    let mut signs = bytes.iter().filter(|byte| !byte.is_ascii_whitespace()).take(3);
    matches!(
        [(); 3].map(|()| signs.next()),
        [Some(b'{'), Some(b'"'), _] | [Some(b'['), Some(b'{'), Some(b'"')]
    )
}

fn length(bytes: &[u8]) -> serde_json::Result<usize> {
    let mut values = Deserializer::from_slice(bytes).into_iter::<IgnoredAny>();
    values.next().transpose().map(|_| values.byte_offset())
}

/// Whether an array with this content holds boards or games, and is not one itself. `None` until
/// its first element has arrived.
fn holds_games(content: &[u8]) -> Option<bool> {
    let first = &content[lines::skip_blanks(content, 0)..];
    match *first.first()? {
        b'{' => match length(first) {
            Err(error) if error.is_eof() => None,
            Err(_) => Some(true),
            Ok(length) => {
                let text = String::from_utf8_lossy(&first[..length]);
                Some(!object(&text).is_ok_and(|object| coordinates(&object).is_some()))
            }
        },
        // A pair holds numbers, and a list of moves anything else.
        b'[' => Some(!matches!(first.get(lines::skip_blanks(first, 1))?, b'0'..=b'9' | b'-')),
        _ => Some(false),
    }
}

/// The column and the row of an object that is a move.
pub fn coordinates<'a>(object: &Object<'a>) -> Option<[&'a RawValue; 2]> {
    let both = |x, y| Some([*object.get(x)?, *object.get(y)?]);
    both("x", "y").or_else(|| both("col", "row")).or_else(|| both("column", "row"))
}

pub fn object(text: &str) -> Result<Object<'_>, SourceCause> {
    serde_json::from_str(text).map_err(|error| broken(&error))
}

/// An object's board. A number or `15x15` in that place is only its size.
pub fn board<'a>(object: &Object<'a>) -> Option<&'a RawValue> {
    const LONGEST_SIZE: usize = "\"26 x 26\"".len();
    object.get("board").copied().filter(|board| board.get().len() > LONGEST_SIZE)
}

pub fn other_keys(object: &Object<'_>) -> SourceCause {
    SourceCause::OtherKeys(
        Vec::from_iter(object.keys().take(20).map(|key| excerpt(key))).join(", "),
    )
}

pub fn broken(error: &serde_json::Error) -> SourceCause {
    // The library counts lines from the start of the value.
    let detail =
        error.to_string().replace(&format!(" at line {} column", error.line()), " at column");
    SourceCause::Syntax { language: "JSON", detail }
}
