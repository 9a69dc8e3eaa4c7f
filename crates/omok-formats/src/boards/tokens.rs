//! Splits a piece of text into cells.

use std::ops::Range;

use super::symbols::Kind;

/// The fewest cells of a row, and so of a word that is a packed row.
pub(super) const SHORTEST_ROW: usize = 5;
/// The fewest cells of a line that is a whole board.
pub(super) const SHORTEST_BOARD_LINE: usize = 81;

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    /// A line is short enough for `u32`, and may hold a million tokens.
    span: Range<u32>,
}

/// A piece of text and its tokens. One is reused for every piece.
#[derive(Debug, Default)]
pub(super) struct Tokens {
    text: String,
    tokens: Vec<Token>,
    /// Whether it has a stroke such as `-` or `─`.
    pub has_strokes: bool,
    /// The words that were split into a cell for each character.
    packed: Vec<Range<usize>>,
}

impl Tokens {
    /// Replaces the content with the tokens of `text`, which is [cleaned](super::clean).
    pub fn split(&mut self, text: &str) {
        self.text.clear();
        self.text.push_str(text);
        self.tokens.clear();
        self.packed.clear();
        self.has_strokes = false;
        if !self.split_plain_row(text.as_bytes()) {
            self.tokens.clear();
            self.split_any(text);
        }
    }

    /// Splits the usual row, which is single symbols between spaces. False if this is not one.
    fn split_plain_row(&mut self, text: &[u8]) -> bool {
        let mut follows_symbol = false;
        for (at, &byte) in text.iter().enumerate() {
            if byte != b' ' {
                let kind = Kind::of_byte(byte);
                if follows_symbol || kind == Kind::Other {
                    return false;
                }
                self.push(kind, at..at + 1);
            }
            follows_symbol = byte != b' ';
        }
        true
    }

    fn split_any(&mut self, text: &str) {
        let count = |wanted| memchr::memchr_iter(wanted, text.as_bytes()).count();
        let semicolons = count(b';');
        let decimal_commas = semicolons + 1 >= SHORTEST_ROW && count(b',') <= semicolons + 1;
        let mut word_start = 0;
        // The last separator, and how many tokens there were after it.
        let mut field: (Option<char>, usize) = (None, 0);
        for (at, c) in text.char_indices() {
            let is_separator = matches!(c, ';' | '\t' | '|') || c == ',' && !decimal_commas;
            let is_space = matches!(
                c,
                ' ' | '"'
                    | '\''
                    | '>'
                    | '['
                    | ']'
                    | '('
                    | ')'
                    | '{'
                    | '}'
                    | '\x0b'
                    | '\x0c'
                    | '\x1a'
            );
            let is_stroke = matches!(c, '─' | '━' | '═');
            let stands_alone = !c.is_ascii() && Kind::of_symbol(c) != Kind::Other;
            if !(is_separator || is_space || is_stroke || stands_alone) {
                continue;
            }
            self.push_word(text, word_start..at);
            word_start = at + c.len_utf8();
            self.has_strokes |= is_stroke;
            if stands_alone {
                self.push(Kind::of_symbol(c), at..word_start);
            } else if is_separator {
                // A bar at the start or end of a line is a frame, and not a separator.
                if field.1 == self.tokens.len() && (c != '|' || field.0.is_some()) {
                    self.push(Kind::Blank, at..at);
                }
                field = (Some(c), self.tokens.len());
            }
        }
        self.push_word(text, word_start..text.len());
        if field.1 == self.tokens.len() && field.0.is_some_and(|separator| separator != '|') {
            self.push(Kind::Blank, text.len()..text.len());
        }
        // Notes may stand beside a board that is one word.
        if let [board] = &self.packed[..]
            && board.len() >= SHORTEST_BOARD_LINE
        {
            self.tokens.retain(|token| board.contains(&(token.span.start as usize)));
        }
    }

    fn push(&mut self, kind: Kind, span: Range<usize>) {
        self.tokens.push(Token { kind, span: span.start as u32..span.end as u32 });
    }

    fn push_word(&mut self, text: &str, span: Range<usize>) {
        let word = match text[span.clone()].as_bytes() {
            [] => return,
            &[symbol] if symbol != b':' => return self.push(Kind::of_symbol(symbol.into()), span),
            _ => text[span.clone()].trim_matches(':'),
        };
        let symbols = word.chars().filter(|&c| Kind::of_symbol(c) != Kind::Other).count();
        let drawn = word.chars().filter(|&c| "+-=xXoO".contains(c)).count();
        let is_drawn = word.contains(['-', '='])
            && (drawn == word.len() || word.contains('+') && 5 * drawn >= 4 * word.len());
        // Round stones stand alone, and cut a packed row into short words.
        let is_stone = |c: char| !c.is_ascii() && Kind::of_symbol(c).is_cell();
        let touches_stone =
            text[..span.start].ends_with(is_stone) || text[span.end..].starts_with(is_stone);
        let is_between_stones =
            touches_stone && word.bytes().all(|byte| byte == b'+' || byte == b'.');
        // A date or a long decimal uses `0` and `.` together and a time has `:`, as no row does.
        let is_packed = word.len() >= SHORTEST_ROW
            && 5 * symbols >= 4 * word.len()
            && !(word.contains('0') && word.contains('.'))
            && !word.contains(':');
        if let Some(kind) = Kind::of_number(word) {
            self.push(kind, span);
        } else if is_drawn || is_packed || is_between_stones {
            let start = span.start + text[span].find(word).unwrap_or(0);
            self.has_strokes |= is_drawn;
            if !is_drawn && !is_between_stones {
                self.packed.push(start..start + word.len());
            }
            for (at, c) in
                word.char_indices().filter(|&(_, c)| !(is_drawn && matches!(c, '-' | '=')))
            {
                self.push(Kind::of_symbol(c), start + at..start + at + c.len_utf8());
            }
        } else if !word.is_empty() {
            self.push(Kind::Other, span);
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn all(&self) -> &[Token] {
        &self.tokens
    }

    pub fn spelling(&self, token: &Token) -> &str {
        &self.text[token.span.start as usize..token.span.end as usize]
    }

    /// The tokens that are not blank.
    pub fn written(&self) -> impl DoubleEndedIterator<Item = &Token> + Clone {
        self.tokens.iter().filter(|token| token.kind != Kind::Blank)
    }

    pub fn cells(&self) -> usize {
        self.tokens.iter().filter(|token| token.kind.is_cell()).count()
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.tokens.iter().any(|token| token.kind == kind)
    }

    pub fn packed_words(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.packed.iter().map(|span| &self.text[span.clone()])
    }
}
