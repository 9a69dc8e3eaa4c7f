//! The words of a line of moves.

use omok::{Color, Point, Recorded, Size, Step};

use crate::{games::vocabulary::results, options::Origin};

/// A move, before a board gives it a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Spot {
    Name {
        col: u8,
        number: u8,
    },
    /// From 0 at the top left.
    Pair {
        x: u32,
        y: u32,
    },
    Pass,
}

impl Spot {
    /// `None` if it is off the board.
    #[inline]
    pub fn step(self, size: Size, origin: Origin) -> Option<Step<'static>> {
        let side = size.get();
        let (row, col) = match (self, origin) {
            (Spot::Pass, _) => return Some(Step::Pass),
            (Spot::Name { col, number }, Origin::Bottom) => (side.wrapping_sub(number), col),
            (Spot::Name { col, number }, Origin::Top) => (number.wrapping_sub(1), col),
            (Spot::Pair { x, y }, _) => (y.try_into().ok()?, x.try_into().ok()?),
        };
        (row < side && col < side).then_some(Step::Place(Point::new(row, col)))
    }

    pub fn spelling(self) -> String {
        match self {
            Spot::Name { col, number } => format!("{}{number}", char::from(b'a' + col)),
            Spot::Pair { x, y } => format!("{x},{y}"),
            Spot::Pass => "pass".to_owned(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
    Move(Spot),
    Number(u32),
    Color(Color),
    Score(Recorded),
    Other,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub word: Word,
    pub text: &'a str,
    /// The separators before it.
    pub gap: &'a str,
}

/// A point's name at the start of the bytes, and its length.
#[inline(always)]
pub fn name(bytes: &[u8]) -> Option<(Spot, usize)> {
    let digit = |at: usize| bytes.get(at).map_or(10, |byte| byte.wrapping_sub(b'0'));
    let (col, one, two) = ((bytes.first()? | 0x20).wrapping_sub(b'a'), digit(1), digit(2));
    // Whether a row has one digit or two cannot be predicted, so nothing branches on it.
    let is_long = two < 10;
    ((col < 26) & (one < 10) & !(is_long & (digit(3) < 10))).then(|| {
        let number = one + u8::from(is_long) * (9 * one).wrapping_add(two);
        (Spot::Name { col, number }, 2 + usize::from(is_long))
    })
}

/// The colour that a word names.
pub fn color(word: &str) -> Option<Color> {
    match &*word.to_lowercase() {
        "black" | "b" | "흑" | "흑돌" | "黑" | "黒" | "●" => Some(Color::Black),
        "white" | "w" | "백" | "백돌" | "白" | "○" => Some(Color::White),
        _ => None,
    }
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;:.-_|!?\"'`*#()[]<>→–，、：\x1a\u{feff}\u{200b}".contains(c)
}

pub fn tokens(mut rest: &str) -> impl Iterator<Item = Token<'_>> {
    const SCORES: [&str; 5] = ["1-0", "0-1", "1/2-1/2", "½-½", "0.5-0.5"];
    let mut is_first = true;
    std::iter::from_fn(move || {
        let (gap, text) = rest.split_at(rest.find(|c| !is_separator(c))?);
        let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
        let starts = |word: &str| {
            text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
        };
        let is_apart = std::mem::take(&mut is_first)
            || gap.ends_with(|c: char| c.is_whitespace() || ",;|(".contains(c));
        let score = SCORES.into_iter().find(|score| {
            starts(score) && is_apart && text[score.len()..].chars().all(is_separator)
        });
        let (word, length) = if let Some((spot, length)) = name(text.as_bytes()) {
            (Word::Move(spot), length)
        } else if starts("pass") || starts("패스") {
            (Word::Move(Spot::Pass), if starts("pass") { 4 } else { "패스".len() })
        } else if let Some((score, Ok(Some(recorded)))) =
            score.map(|score| (score, results::meaning(score)))
        {
            (Word::Score(recorded), score.len())
        } else if let length @ 1.. = digits(text) {
            let counter =
                ["수", "번", "手"].into_iter().find(|counter| text[length..].starts_with(counter));
            (
                text[..length].parse().map_or(Word::Other, Word::Number),
                length + counter.map_or(0, str::len),
            )
        } else {
            let letters =
                text.find(|c: char| is_separator(c) || c.is_ascii_digit()).unwrap_or(text.len());
            let length = letters + digits(&text[letters..]);
            // A single letter at the end is more likely a move that was cut short.
            let is_cut = length == 1 && text[1..].chars().all(is_separator);
            (color(&text[..length]).filter(|_| !is_cut).map_or(Word::Other, Word::Color), length)
        };
        rest = &text[length..];
        Some(Token { word, text: &text[..length], gap })
    })
}

/// Reads text that should be one move.
pub fn step(text: &str, size: Size, origin: Origin) -> Step<'_> {
    let named =
        name(text.as_bytes()).filter(|&(_, length)| length == text.len()).map(|(spot, _)| spot);
    let spot = named.or_else(|| text.eq_ignore_ascii_case("pass").then_some(Spot::Pass));
    spot.and_then(|spot| spot.step(size, origin)).unwrap_or(Step::Malformed(text))
}

/// Each word of a record's field as a move, in the players' notation.
pub fn steps(text: &str, size: Size) -> impl Iterator<Item = Step<'_>> {
    text.split(|c: char| c.is_whitespace() || c == ',').flat_map(move |mut word| {
        std::iter::from_fn(move || {
            let first;
            (first, word) =
                word.split_at(name(word.as_bytes()).map_or(word.len(), |(_, length)| length));
            (!first.is_empty()).then(|| step(first, size, Origin::Bottom))
        })
    })
}

/// Regroups a line of numbers as x,y pairs. The two of a pair must stand closer than two pairs do.
pub fn pair_up(tokens: &[Token<'_>]) -> Option<Vec<Word>> {
    let numbers = tokens.iter().filter(|token| matches!(token.word, Word::Number(_))).count();
    let (mut words, mut rest, mut inner) = (Vec::new(), tokens, None);
    while let [first, after @ ..] = rest {
        let is_marked = |next: &Token<'_>| {
            next.gap.starts_with(['.', ':'])
                || next.gap.starts_with(')') && words.is_empty() && !first.gap.contains('(')
        };
        let is_index = after
            .first()
            .is_some_and(|next| is_marked(next) || matches!(next.word, Word::Color(_)))
            || numbers == 3 && words.is_empty();
        match (first.word, after) {
            (Word::Number(x), [Token { word: Word::Number(y), gap, .. }, more @ ..])
                if !is_index =>
            {
                let is_close = gap.trim().len() <= 1
                    && gap.chars().all(|c| c.is_whitespace() || ",;".contains(c));
                let is_apart = inner.is_none()
                    || inner != Some(first.gap) && first.gap.trim() != ","
                    || matches!(words.last(), Some(Word::Number(_)));
                if !is_close || !is_apart || first.gap.ends_with('-') {
                    return None;
                }
                words.push(Word::Move(Spot::Pair { x, y: *y }));
                (rest, inner) = (more, Some(*gap));
            }
            (word, _) => {
                words.push(word);
                rest = after;
            }
        }
    }
    inner.map(|_| words)
}
