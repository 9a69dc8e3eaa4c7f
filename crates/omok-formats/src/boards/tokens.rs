//! Splits a piece of text into cells, and tells rows from prose.

use std::{borrow::Cow, ops::Range};

use omok::Color;

use super::labels;

/// The fewest cells of a row, and so of a word that is a packed row.
const SHORTEST_ROW: usize = 5;
/// The fewest cells of a line that is a whole board.
pub(super) const SHORTEST_BOARD_LINE: usize = 81;

/// The ways to write a stone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stone {
    One,
    Cross,
    Disc,
    Two,
    MinusOne,
    Nought,
    Ring,
}

impl Stone {
    pub fn color(self) -> Color {
        if matches!(self, Stone::One | Stone::Cross | Stone::Disc) {
            Color::Black
        } else {
            Color::White
        }
    }

    pub fn spelling(self) -> &'static str {
        ["1", "x", "●", "2", "-1", "o", "○"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Stone(Stone),
    /// `0` or `.`.
    Empty,
    /// `+` or a box-drawing mark: an empty point, or part of a table's border.
    Junction,
    /// Nothing between two separators.
    Blank,
    /// A label, a word or a mistake.
    Other,
}

impl Kind {
    pub fn is_cell(self) -> bool {
        !matches!(self, Kind::Blank | Kind::Other)
    }

    #[inline]
    fn of_symbol(symbol: char) -> Kind {
        if symbol.is_ascii() { ASCII_KINDS[symbol as usize] } else { Kind::look_up(symbol) }
    }

    const fn look_up(symbol: char) -> Kind {
        match symbol {
            '0' | '.' | '·' | '・' | 'ㆍ' => Kind::Empty,
            '1' => Kind::Stone(Stone::One),
            '2' => Kind::Stone(Stone::Two),
            'x' | 'X' => Kind::Stone(Stone::Cross),
            'o' | 'O' => Kind::Stone(Stone::Nought),
            '●' | '⚫' => Kind::Stone(Stone::Disc),
            '○' | '⚪' | '◯' => Kind::Stone(Stone::Ring),
            '+' | '\u{250c}'..='\u{254b}' | '\u{2552}'..='\u{2570}' => Kind::Junction,
            _ => Kind::Other,
        }
    }

    /// Reads `-1`, `1.0`, `2.000e+00`, `0u8` and their like.
    fn of_number(word: &str) -> Option<Kind> {
        const SUFFIXES: [&str; 10] = ["u8", "i8", "u32", "i32", "i64", "usize", "L", "u", "f", "n"];
        let bare = SUFFIXES
            .iter()
            .find_map(|suffix| word.strip_suffix(suffix))
            .unwrap_or(word)
            .trim_end_matches('_');
        let digits = bare.strip_prefix(['-', '+']).unwrap_or(bare).as_bytes();
        // `01` is two cells that lack a space, or a label.
        if !matches!(digits, [b'0'..=b'9'] | [b'0'..=b'9', b'.' | b',' | b'e' | b'E', ..]) {
            return None;
        }
        let value: f64 =
            if bare.contains(',') { bare.replace(',', ".").parse() } else { bare.parse() }.ok()?;
        Some(match value {
            0.0 => Kind::Empty,
            1.0 => Kind::Stone(Stone::One),
            2.0 => Kind::Stone(Stone::Two),
            -1.0 => Kind::Stone(Stone::MinusOne),
            _ => Kind::Other,
        })
    }
}

/// Cells come in no predictable order, so a table beats a `match`.
static ASCII_KINDS: [Kind; 256] = {
    let mut kinds = [Kind::Other; 256];
    let mut byte = 0_u8;
    while byte.is_ascii() {
        kinds[byte as usize] = Kind::look_up(byte as char);
        byte += 1;
    }
    kinds
};

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    /// A line is short enough for `u32`, and may hold a million tokens.
    span: Range<u32>,
}

/// What a piece of text is to a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// Nothing at all.
    Gap,
    /// A border such as `-----`, which may stand anywhere.
    Border,
    /// Separators alone, such as `,,,,`.
    Separators,
    /// Joined junctions alone, such as `+--+--+--+--+`: an empty row or a table's border.
    Ruled,
    /// A row, or nearly one.
    Row,
    /// Anything else, column labels included.
    Prose,
}

/// A piece of text and its tokens. One is reused for every piece.
#[derive(Debug, Default)]
pub(super) struct Tokens {
    text: String,
    tokens: Vec<Token>,
    /// Whether it has a stroke such as `-` or `─`.
    has_strokes: bool,
    /// The words that were split into a cell for each character.
    packed: Vec<Range<usize>>,
}

/// Folds full-width forms and odd spaces, dashes and quotes to ASCII, and drops invisible marks.
pub(super) fn normalize(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let fold = |c: char| match c {
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(c) - 0xfee0),
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{fe0e}' | '\u{fe0f}' | '\u{ad}' => {
            None
        }
        '\u{2212}' | '\u{2013}' => Some('-'),
        '“' | '”' | '‘' | '’' => Some('"'),
        '│' | '┃' | '║' => Some('|'),
        '、' => Some(','),
        _ if c.is_whitespace() && !c.is_ascii() => Some(' '),
        _ => Some(c),
    };
    text.chars().filter_map(fold).collect()
}

impl Tokens {
    /// Replaces the content with the tokens of `text`, which is [normalized](normalize).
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
                let kind = ASCII_KINDS[usize::from(byte)];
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
                    | '`'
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
        let is_drawn = word.contains(['-', '=']) && word.chars().all(|c| "+-=xXoO".contains(c));
        // A date or a long decimal uses `0` and `.` together, and a row never does.
        let is_packed = word.len() >= SHORTEST_ROW
            && 5 * symbols >= 4 * word.len()
            && !(word.contains('0') && word.contains('.'));
        if let Some(kind) = Kind::of_number(word) {
            self.push(kind, span);
        } else if is_drawn || is_packed {
            let start = span.start + text[span].find(word).unwrap_or(0);
            self.has_strokes |= is_drawn;
            if !is_drawn {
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

    pub fn role(&self) -> Role {
        let (written, cells) = (self.written().count(), self.cells());
        let blanks = self.tokens.len() - written;
        let spellings = self.written().map(|token| self.spelling(token));
        let mut strays =
            self.written().filter(|token| !token.kind.is_cell()).map(|token| self.spelling(token));
        let is_short = |spelling: &str| {
            spelling.is_ascii() && spelling.len() <= 2 || spelling.parse::<f32>().is_ok()
        };

        if written == 0 && !self.has_strokes {
            if blanks >= SHORTEST_ROW { Role::Separators } else { Role::Gap }
        } else if self.has_strokes && self.written().all(|token| token.kind == Kind::Junction) {
            if cells >= SHORTEST_ROW { Role::Ruled } else { Role::Border }
        } else if cells == 0
            && blanks == 0
            && spellings.clone().all(|spelling| matches!(spelling, "-" | "=" | "*" | "_" | "~"))
        {
            Role::Border
        } else if cells == written && cells >= 3 {
            Role::Row
        } else if labels::is_heading(spellings) {
            Role::Prose
        } else if cells >= 3 && 5 * cells > 3 * written
            || self.tokens.len() >= SHORTEST_ROW && strays.all(is_short)
            // What is left of a row when a file is cut short.
            || written == 2 && cells == 2 && self.has(Kind::Empty)
        {
            Role::Row
        } else {
            Role::Prose
        }
    }
}
