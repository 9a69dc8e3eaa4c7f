//! Row and column labels, which are known by counting up or down.

use omok::{Labels, Size};

use super::{LONGEST_ROW, SHORTEST_ROW, text::Piece};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Label {
    Number(u8),
    /// From 0 for `a`.
    Letter(u8),
}

const I: u8 = b'i' - b'a';

impl Label {
    /// Reads `7`, `07`, `7.`, `7.0`, `**7**`, `row7` or `G`.
    #[inline]
    fn parse(text: &str) -> Option<Label> {
        match *text.as_bytes() {
            [ones @ b'0'..=b'9'] => Some(Label::Number(ones - b'0')),
            [tens @ b'0'..=b'9', ones @ b'0'..=b'9'] => {
                Some(Label::Number(10 * (tens - b'0') + ones - b'0'))
            }
            [letter] if letter.is_ascii_alphabetic() => {
                Some(Label::Letter(letter.to_ascii_lowercase() - b'a'))
            }
            [] | [_] => None,
            _ => Label::parse_dressed(text),
        }
    }

    fn parse_dressed(text: &str) -> Option<Label> {
        let text = text.strip_suffix(".0").unwrap_or(text).trim_matches('*').trim_end_matches('.');
        // `X12` is a stone with its move number.
        let is_stone = text.len() > 1 && text.starts_with(['x', 'X', 'o', 'O']);
        let number = text.trim_matches(|c: char| c.is_alphabetic() || c == '_').parse().ok();
        if text.len() == 1 {
            Label::parse(text)
        } else {
            number.filter(|_| !is_stone).map(Label::Number)
        }
    }

    fn precedes(self, next: Label) -> bool {
        match (self, next) {
            // Last digits alone, and hexadecimal.
            (Label::Number(9), Label::Number(0) | Label::Letter(0)) => true,
            (Label::Number(a), Label::Number(b)) => a.checked_add(1) == Some(b),
            // Go diagrams leave out the letter i.
            (Label::Letter(a), Label::Letter(b)) => a + 1 == b || (a, b) == (I - 1, I + 1),
            _ => false,
        }
    }
}

pub fn is_label(text: &str) -> bool {
    Sequence::default().accept(text)
}

/// The labels seen so far along one side of a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sequence {
    /// The first and the last.
    ends: Option<(Label, Label)>,
    rises: bool,
    length: u8,
    has_i: bool,
    has_origin: bool,
}

impl Sequence {
    /// Adds a label if it goes on in the same direction.
    #[inline]
    pub fn accept(&mut self, text: &str) -> bool {
        let Some(label) = Label::parse(text) else { return false };
        let first = match self.ends {
            Some((first, last)) => {
                let rises = last.precedes(label);
                if !(rises || label.precedes(last)) || self.length > 1 && self.rises != rises {
                    return false;
                }
                self.rises = rises;
                first
            }
            None if matches!(label, Label::Number(number) if usize::from(number) > LONGEST_ROW) => {
                return false;
            }
            None => label,
        };
        self.ends = Some((first, label));
        self.length = self.length.saturating_add(1);
        self.has_i |= label == Label::Letter(I);
        self.has_origin |= matches!(label, Label::Number(0 | 1) | Label::Letter(0));
        true
    }

    /// Adds labels that have no room between them, as in `abcde` or `9101112`.
    fn accept_run(&mut self, mut text: &str) -> bool {
        let mut longer = *self;
        while !text.is_empty() {
            let mut splits = [2, 1].into_iter().filter_map(|length| text.split_at_checked(length));
            let is_next = |(label, _): &(&str, &str)| {
                let is_two_digits = longer.length > 0 && label.parse::<u8>().is_ok_and(|n| n >= 10);
                (label.len() == 1 || is_two_digits) && longer.accept(label)
            };
            let Some((_, rest)) = splits.find(is_next) else { return false };
            text = rest;
        }
        *self = longer;
        true
    }

    /// Whether it holds 0, 1 or `a`, as the labels of a whole board do.
    pub fn has_origin(self) -> bool {
        self.has_origin
    }

    pub fn len(self) -> usize {
        self.length.into()
    }

    /// Every label. Last digits alone become whole numbers.
    fn names(self) -> Vec<String> {
        let Some((first, last)) = self.ends else { return Vec::new() };
        let (lowest, highest) = if self.rises { (first, last) } else { (last, first) };
        let next = |label: &Label| {
            Some(match (*label, highest) {
                (Label::Number(9), Label::Letter(_)) => Label::Letter(0),
                (Label::Number(number), _) => Label::Number(number + 1),
                (Label::Letter(letter), _) => {
                    Label::Letter(letter + 1 + u8::from(letter + 1 == I && !self.has_i))
                }
            })
        };
        let labels = std::iter::successors(Some(lowest), next).take(self.len());
        let mut names = Vec::from_iter(labels.map(|label| match label {
            Label::Number(number) => number.to_string(),
            Label::Letter(letter) => char::from(b'a' + letter).to_string(),
        }));
        if !self.rises {
            names.reverse();
        }
        names
    }

    fn is_lettered(self) -> bool {
        matches!(self.ends, Some((Label::Letter(_), Label::Letter(_))))
    }
}

/// The labels of the columns, if that is what this piece holds. Either corner may have a title.
pub fn heading(piece: &Piece<'_>) -> Option<Sequence> {
    const MOST_CORNER_WORDS: usize = 2;
    (0..=MOST_CORNER_WORDS).find_map(|corner| {
        let mut labels = Sequence::default();
        // `9101112` looks like a packed row.
        let written = piece.words().filter(|word| piece.tokens[word.start].is_written());
        let mut words = written.skip(corner).map(|word| piece.part(word, piece.setting).text);
        let is_next = |word: &str| labels.accept(word) || word.len() > 2 && labels.accept_run(word);
        let _other_corner = words.by_ref().map(is_next).find(|&is_label| !is_label);
        (labels.len() >= SHORTEST_ROW && words.next().is_none()).then_some(labels)
    })
}

/// The labels around a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Margins {
    pub rows: Option<Sequence>,
    pub cols: Option<Sequence>,
}

impl Margins {
    /// A side without labels gets those of the players' notation, or numbers beside lettered rows.
    pub fn labels(self, size: Size) -> Option<Labels> {
        let mut labels = match self {
            Margins { rows: None, cols: None } => return None,
            Margins { rows: Some(rows), .. } if rows.is_lettered() => Labels::row_col(size),
            _ => Labels::notation(size),
        };
        if let Some(rows) = self.rows {
            labels = labels.with_rows(rows.names())?;
        }
        self.cols.map_or(Some(labels), |cols| labels.with_cols(cols.names()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::boards::general::testing::pieces;

    #[test]
    fn headings_give_their_names() {
        for (text, names) in [
            ("   F G H J K", "f g h j k"),
            ("y\\x | 4 | 3 | 2 | 1 | 0 |", "4 3 2 1 0"),
            ("7 8 9 0 1 2", "7 8 9 10 11 12"),
            ("7 8 9 A B", "7 8 9 a b"),
            (" 7 8 9 1011 12", "7 8 9 10 11 12"),
            (" 7 8 9101112", "7 8 9 10 11 12"),
            ("abcde", "a b c d e"),
            ("0 1 2 1 0", ""),
            ("1 2 3 4", ""),
        ] {
            pieces(text, |piece| {
                assert_eq!(heading(&piece).unwrap_or_default().names().join(" "), names, "{text}");
            });
        }
    }
}
