//! The lines of the Gomocup protocol, for a referee that hears them and for the reader of a log. Any
//! bytes at all are some reply, and cost bounded memory.

use omok::{Point, Rule, Size};

/// The rest of a longer line is dropped.
const LINE_LIMIT: usize = 4096;

/// The value of `INFO rule`, if the protocol has one for this rule.
pub const fn rule_number(rule: Rule) -> Option<&'static str> {
    match rule {
        Rule::Freestyle => Some("0"),
        Rule::Standard => Some("1"),
        Rule::Renju => Some("4"),
        Rule::CaroOverline => Some("8"),
        Rule::Caro => Some("9"),
        Rule::Korean | Rule::CaroBlocked | Rule::FourInARow | Rule::SixInARow => None,
    }
}

/// The rule with this [number](rule_number).
pub fn numbered_rule(text: &str) -> Option<Rule> {
    Rule::ALL.iter().copied().find(|&rule| rule_number(rule) == Some(text))
}

/// Cuts a stream into lines, which may end in CRLF, LF or CR.
#[derive(Debug, Default)]
pub struct Lines {
    unfinished: Vec<u8>,
}

impl Lines {
    /// Calls `take` with each line that the chunk completes, trimmed, unless it is empty.
    pub fn feed(&mut self, chunk: &[u8], mut take: impl FnMut(&[u8])) {
        for piece in chunk.split_inclusive(|&byte| matches!(byte, b'\r' | b'\n')) {
            let is_ended = matches!(piece.last(), Some(b'\r' | b'\n'));
            // Nearly every line comes in one piece, and needs no copy.
            let line = if is_ended && self.unfinished.is_empty() && piece.len() < LINE_LIMIT {
                trimmed(piece)
            } else {
                let room = LINE_LIMIT - self.unfinished.len();
                self.unfinished.extend_from_slice(&piece[..piece.len().min(room)]);
                if !is_ended {
                    break;
                }
                // What is left of a line must never pass for a move.
                if self.unfinished.len() == LINE_LIMIT {
                    self.unfinished.extend_from_slice(b"...");
                }
                self.unfinished()
            };
            if !line.is_empty() {
                take(line);
            }
            self.unfinished.clear();
        }
    }

    /// The line that has no end yet.
    pub fn unfinished(&self) -> &[u8] {
        trimmed(&self.unfinished)
    }
}

/// Some runtimes begin their output with a byte order mark.
fn trimmed(line: &[u8]) -> &[u8] {
    line.strip_prefix(b"\xef\xbb\xbf").unwrap_or(line).trim_ascii()
}

/// A column and a row as an engine gave them, on the board or not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Xy(pub i32, pub i32);

impl Xy {
    /// The point, if it is on the board.
    pub fn on(self, size: Size) -> Option<Point> {
        let point = Point::new(self.1.try_into().ok()?, self.0.try_into().ok()?);
        size.contains(point).then_some(point)
    }
}

/// What one line means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    /// `OK`.
    Ok,
    /// So many points, up to the three of a Swap2 opening.
    Points(usize, [Xy; 3]),
    /// `SUGGEST x,y`.
    Suggest(Xy),
    /// `SWAP`.
    Swap,
    /// `ERROR`, with any text.
    Error,
    /// `UNKNOWN`, with any text.
    Unknown,
    /// `MESSAGE`, whose text [`message`] gives.
    Message,
    /// `DEBUG`, with any text.
    Debug,
    /// Nothing that an engine may say.
    Stray,
}

impl Reply {
    /// Reads a line without its end.
    #[inline]
    pub fn parse(line: &[u8]) -> Reply {
        let (word, rest) = line.split_at(word_length(line));
        let is = |name: &str| word.eq_ignore_ascii_case(name.as_bytes());
        match word {
            [] => points(line).unwrap_or(Reply::Stray),
            _ if is("MESSAGE") => Reply::Message,
            _ if is("DEBUG") => Reply::Debug,
            _ if is("OK") && rest.first().is_none_or(u8::is_ascii_whitespace) => Reply::Ok,
            _ if is("ERROR") => Reply::Error,
            _ if is("UNKNOWN") => Reply::Unknown,
            _ if is("SWAP") && rest.is_empty() => Reply::Swap,
            _ if is("SUGGEST") => match points(rest) {
                Some(Reply::Points(1, [point, ..])) => Reply::Suggest(point),
                _ => Reply::Stray,
            },
            _ => Reply::Stray,
        }
    }
}

/// The length of the command or the reply that a line starts with, which is 0 before a number.
pub(crate) fn word_length(line: &[u8]) -> usize {
    let is_swap2 = line.get(..5).is_some_and(|start| start.eq_ignore_ascii_case(b"SWAP2"));
    let start = if is_swap2 { 5 } else { 0 };
    start + line[start..].iter().take_while(|byte| byte.is_ascii_alphabetic()).count()
}

/// `x,y` or `x,y,owner`.
pub(crate) fn stone(text: &[u8]) -> Option<(Xy, Option<i32>)> {
    let (point, rest) = point(text)?;
    match rest.trim_ascii() {
        [] => Some((point, None)),
        rest => match number(rest.strip_prefix(b",")?)? {
            (owner, []) => Some((point, Some(owner))),
            _ => None,
        },
    }
}

fn points(mut text: &[u8]) -> Option<Reply> {
    let mut points = [Xy::default(); 3];
    for count in 1..=points.len() {
        (points[count - 1], text) = point(text)?;
        match text {
            [] => return Some(Reply::Points(count, points)),
            [b' ' | b'\t', ..] => {}
            _ => break,
        }
    }
    None
}

fn point(text: &[u8]) -> Option<(Xy, &[u8])> {
    let (x, rest) = number(text)?;
    let (y, rest) = number(rest.trim_ascii_start().strip_prefix(b",")?)?;
    Some((Xy(x, y), rest))
}

/// A huge number saturates, so that it stays off the board.
fn number(text: &[u8]) -> Option<(i32, &[u8])> {
    let (sign, text) = match text.trim_ascii_start() {
        [b'-', rest @ ..] => (-1, rest),
        rest => (1, rest),
    };
    let (digits, rest) =
        text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count());
    let add =
        |value: i32, digit: &u8| value.saturating_mul(10).saturating_add((digit - b'0').into());
    (!digits.is_empty()).then(|| (sign * digits.iter().fold(0, add), rest))
}

/// A field of an answer to `ABOUT`, made fit to name a player.
pub fn about(line: &[u8], key: &str) -> Option<String> {
    let line = String::from_utf8_lossy(line);
    let mut parts = line.split('"');
    loop {
        let (label, value) = (parts.next()?, parts.next()?);
        if label.trim_matches([',', '=', ' ', '\t']).eq_ignore_ascii_case(key) {
            return shown(value, 60);
        }
    }
}

/// The text of a `MESSAGE`, made fit to be a comment.
pub fn message(line: &[u8]) -> Option<String> {
    shown(&String::from_utf8_lossy(&line[word_length(line)..]).replace('\t', " "), 250)
}

fn shown(text: &str, longest: usize) -> Option<String> {
    let text = String::from_iter(text.chars().filter(|c| !c.is_control()).take(longest));
    Some(text.trim().to_owned()).filter(|text| !text.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn replies(chunks: &[&[u8]]) -> Vec<Reply> {
        let (mut lines, mut replies) = (Lines::default(), Vec::new());
        for chunk in chunks {
            lines.feed(chunk, |line| replies.push(Reply::parse(line)));
            assert!(lines.unfinished.len() <= LINE_LIMIT);
        }
        replies
    }

    fn point(x: i32, y: i32) -> Reply {
        Reply::Points(1, [Xy(x, y), Xy(0, 0), Xy(0, 0)])
    }

    #[test]
    fn lines_end_in_three_ways_and_arrive_in_any_pieces() {
        let text = b"\xef\xbb\xbfok\r\n\r\n7,8\r 9 , 10 \nMESSAGE 1,1\nSWAP\n11,";
        let expected = [Reply::Ok, point(7, 8), point(9, 10), Reply::Message, Reply::Swap];
        for length in 1..=text.len() {
            assert_eq!(replies(&Vec::from_iter(text.chunks(length))), expected);
        }
    }

    #[test]
    fn only_a_whole_line_of_points_is_a_move() {
        for line in
            [",", "7,", "7 7", "7,7,1", "7,7x", "7.5,7", "7,7-1,2", "1,1 2,2 3,3 4,4", "OKAY"]
        {
            assert_eq!(Reply::parse(line.as_bytes()), Reply::Stray, "{line}");
        }
        assert_eq!(replies(&[b"7,7", &[b' '; 9000], b"junk\n1,2\n"]), [Reply::Stray, point(1, 2)]);
        assert_eq!(Reply::parse(b"SUGGEST 3,4"), Reply::Suggest(Xy(3, 4)));
        assert_eq!(Reply::parse(b"7,7 8,7  9,9"), Reply::Points(3, [Xy(7, 7), Xy(8, 7), Xy(9, 9)]));
    }

    #[test]
    fn no_number_wraps_onto_the_board() {
        for line in ["15,3", "3,39", "263,7", "-1,7", "4294967303,7", "99999999999999999999999,1"] {
            let Reply::Points(1, [xy, ..]) = Reply::parse(line.as_bytes()) else {
                panic!("{line}")
            };
            assert_eq!(xy.on(Size::FIFTEEN), None, "{line}");
        }
        assert_eq!(Xy(14, 0).on(Size::FIFTEEN), Some(Point::new(0, 14)));
    }

    #[test]
    fn names_come_from_their_own_field() {
        let line = b"nickname=\"x\", name = \"A\x1b, B\", version=\"1\"";
        assert_eq!(about(line, "name").as_deref(), Some("A, B"));
        assert_eq!(about(line, "version").as_deref(), Some("1"));
        assert_eq!(about(b"An old engine, 1998", "name"), None);
    }
}
