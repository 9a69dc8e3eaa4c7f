//! Stage 2: splits a clean line into tokens: cells, blanks, brackets and whatever else it holds.

use std::ops::Range;

use super::{
    SHORTEST_ROW,
    lexicon::{self, Lexicon},
    symbol::{Symbol, Symbols},
    text::{Piece, Setting, Token},
    words::{self, Cut},
};

/// What a character does in a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Class {
    /// Part of a word.
    Letter,
    Space,
    Quote,
    Separator,
    Bar,
    Open,
    Close,
    Stroke,
    /// A token by itself, such as `●`.
    Alone(Symbol),
    /// The first byte of a character that is not ASCII.
    Wide,
}

static CLASSES: [Class; 256] = {
    let (mut classes, mut byte) = ([Class::Wide; 256], 0_u8);
    while byte.is_ascii() {
        classes[byte as usize] = match byte {
            b' ' | b'<' | b'>' | 0x0b | 0x0c | 0x1a => Class::Space,
            b'"' | b'\'' => Class::Quote,
            b',' | b';' | b'\t' => Class::Separator,
            b'|' => Class::Bar,
            b'[' | b'{' | b'(' => Class::Open,
            b']' | b'}' | b')' => Class::Close,
            _ => Class::Letter,
        };
        byte += 1;
    }
    classes
};

/// Remembers recent answers about short texts, since a board repeats a few of them endlessly.
#[derive(Debug)]
struct Memo<T>(Box<[(u64, T); 256]>);

impl<T: Copy> Memo<T> {
    fn new(unused: T) -> Memo<T> {
        Memo(Box::new([(0, unused); 256]))
    }

    /// `key` is the text's bytes, and so not 0.
    #[inline(always)]
    fn get(&mut self, key: u64, work_out: impl FnOnce() -> T) -> T {
        let slot = &mut self.0[(key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as usize];
        if slot.0 != key {
            *slot = (key, work_out());
        }
        slot.1
    }
}

#[derive(Debug)]
pub struct Tokenizer {
    lexicon: Lexicon,
    words: Memo<Option<Symbol>>,
    chars: Memo<Class>,
    tokens: Vec<Token>,
    /// The place of the line in the whole input.
    at: u32,
    has_strokes: bool,
    found: Found,
}

/// What a line has that most do not.
#[derive(Clone, Copy, Debug, Default)]
pub struct Found {
    pub brackets: usize,
    pub packed_words: usize,
    pub longest_word: usize,
}

/// The part of a line since the last separator or bracket.
#[derive(Clone, Copy)]
struct Field {
    start: usize,
    tokens_before: usize,
    opener: Option<Class>,
}

impl Tokenizer {
    pub fn new(lexicon: Lexicon) -> Tokenizer {
        Tokenizer {
            lexicon,
            words: Memo::new(None),
            chars: Memo::new(Class::Space),
            tokens: Vec::new(),
            at: 0,
            has_strokes: false,
            found: Found::default(),
        }
    }

    /// The tokens of the line with this number, which stands `at` this place in the input.
    pub fn split<'a>(&'a mut self, line: u64, at: u32, text: &'a str) -> (Piece<'a>, Found) {
        self.tokens.clear();
        (self.at, self.has_strokes, self.found) = (at, false, Found::default());
        self.scan(text);
        let (tokens, has_strokes) = (&self.tokens[..], self.has_strokes);
        (Piece { line, text, at, tokens, has_strokes, setting: Setting::Line }, self.found)
    }

    fn scan(&mut self, text: &str) {
        let bytes = text.as_bytes();
        let has_decimal_commas = has_decimal_commas(bytes);
        let mut field = Field { start: 0, tokens_before: 0, opener: None };
        let mut at = 0;
        while at < bytes.len() {
            if let [_, b' ', _, b' ', ..] = bytes[at..] {
                at = self.push_plain_cells(bytes, at);
                if at == bytes.len() {
                    break;
                }
            }
            let (class, mut end) = self.class_at(text, at);
            match class {
                Class::Letter => end = self.push_word(text, at, has_decimal_commas),
                Class::Alone(symbol) => {
                    self.push(symbol, at..end);
                    if bytes.get(end).is_some_and(u8::is_ascii_digit) {
                        end += move_number_after(symbol, &text[..at], &bytes[end..]);
                    }
                }
                Class::Space | Class::Wide => {}
                Class::Stroke => self.has_strokes = true,
                Class::Quote => end = self.push_empty_string(bytes, at),
                Class::Separator | Class::Bar | Class::Open | Class::Close => {
                    if field.tokens_before == self.tokens.len() || field.opener.is_none() {
                        self.close_field(field, Some(class), at);
                    }
                    if matches!(class, Class::Open | Class::Close) {
                        self.found.brackets += 1;
                        self.push(
                            if class == Class::Open { Symbol::Open } else { Symbol::Close },
                            at..end,
                        );
                    }
                    field =
                        Field { start: end, tokens_before: self.tokens.len(), opener: Some(class) };
                }
            }
            at = end + usize::from(bytes.get(end) == Some(&b' '));
        }
        self.close_field(field, None, bytes.len());
    }

    /// Adds the usual cells, which are single bytes with spaces after them, and returns where they end.
    #[inline(never)]
    fn push_plain_cells(&mut self, bytes: &[u8], at: usize) -> usize {
        let (lexicon, start) = (&self.lexicon, self.at);
        let is_plain = |&[cell, next]: &[u8; 2]| {
            (next == b' ') & (CLASSES[usize::from(cell)] == Class::Letter) & (cell != b':')
        };
        let pairs = bytes[at..].as_chunks::<2>().0;
        let pairs = &pairs[..pairs.iter().take_while(|pair| is_plain(pair)).count()];
        let first = start.wrapping_add(at as u32);
        self.tokens.extend(pairs.iter().enumerate().map(|(index, &[cell, _])| Token {
            at: first.wrapping_add(2 * index as u32),
            length: 1,
            symbol: lexicon.of_ascii(cell),
            is_joined: false,
        }));
        at + 2 * pairs.len()
    }

    /// The class of the character that starts here, and where it ends.
    #[inline(always)]
    fn class_at(&mut self, text: &str, at: usize) -> (Class, usize) {
        let first = text.as_bytes()[at];
        let class = CLASSES[usize::from(first)];
        if class != Class::Wide {
            return (class, at + 1);
        }
        let end = at + first.leading_ones() as usize;
        let lexicon = &self.lexicon;
        (self.chars.get(key(text, at..end), || wide_class(lexicon, &text[at..end])), end)
    }

    #[inline(always)]
    fn push(&mut self, symbol: Symbol, span: Range<usize>) {
        let (at, length) = (self.at.wrapping_add(span.start as u32), span.len() as u16);
        self.tokens.push(Token { at, length, symbol, is_joined: false });
    }

    /// Adds the blank that a field without a token stands for.
    fn close_field(&mut self, field: Field, closer: Option<Class>, end: usize) {
        use Class::{Bar, Close, Open, Separator};
        if field.tokens_before < self.tokens.len() {
            // In `7    | X |` a blank cell shares the first field with the row's label.
            if let ([label], None, Some(Bar)) = (&self.tokens[..], field.opener, closer)
                && label.symbol.is_in(Symbols::DIGITS | Symbol::Number)
                && end >= label.end().wrapping_sub(self.at) as usize + " _ ".len()
            {
                self.push(Symbol::Margin, end - 2..end - 1);
            }
            return;
        }
        let symbol = match (field.opener, closer) {
            (None, Some(Bar)) | (Some(Bar), None) => Symbol::Margin,
            (Some(Separator), None | Some(Close)) => Symbol::Trailing,
            (Some(Open), Some(Close)) if end > field.start => Symbol::Blank,
            (Some(Close), _) | (_, None | Some(Open | Close)) => return,
            _ => Symbol::Blank,
        };
        // A stone would stand in the middle.
        let middle = field.start.midpoint(end);
        self.push(symbol, middle..end.min(middle + 1));
    }

    /// Adds a blank for `''` or `' '`, and returns where that, or any other quote, ends.
    fn push_empty_string(&mut self, bytes: &[u8], at: usize) -> usize {
        let quote = bytes[at];
        let opens = at == 0 || b" \t,;[({".contains(&bytes[at - 1]);
        let spaces = usize::from(bytes.get(at + 1) == Some(&b' '));
        let end = at + spaces + 2;
        let closes = || bytes.get(end).is_none_or(|next| b" \t,;])}".contains(next));
        if opens && bytes.get(end - 1) == Some(&quote) && closes() {
            self.push(Symbol::Blank, at + 1..end - 1);
            return end;
        }
        at + 1
    }

    /// Adds the tokens of the word that starts here, and returns where it ends.
    #[inline(always)]
    fn push_word(&mut self, text: &str, start: usize, has_decimal_commas: bool) -> usize {
        let bytes = text.as_bytes();
        let mut end = start;
        while end < bytes.len() {
            match self.class_at(text, end) {
                (Class::Letter, next) => end = next,
                (Class::Separator, next) if has_decimal_commas && bytes[end] == b',' => end = next,
                _ => break,
            }
        }
        let symbol = match end - start {
            1 if bytes[start] != b':' => Some(self.lexicon.of_ascii(bytes[start])),
            ..=8 => {
                let lexicon = &self.lexicon;
                self.words.get(key(text, start..end), || whole(lexicon, &text[start..end]))
            }
            _ => None,
        };
        match symbol {
            Some(symbol) => self.push(symbol, start..end),
            None => self.push_other_word(text, start..end),
        }
        end
    }

    fn push_other_word(&mut self, text: &str, span: Range<usize>) {
        let rest = text[span.clone()].trim_start_matches(':');
        let (start, word) = (span.end - rest.len(), rest.trim_end_matches(':'));
        let span = start..start + word.len();
        let first = self.tokens.len();
        match words::cut(&self.lexicon, text, span.clone()) {
            Cut::Nothing => {}
            Cut::Whole(symbol) => self.push(symbol, span.start..span.end.min(start + 0xffff)),
            Cut::Rows => {
                for (index, row) in word.split('/').enumerate() {
                    let start = start + index * (row.len() + 1);
                    self.push_other_word(text, start..start + row.len());
                }
            }
            Cut::Labelled(length) => {
                let label = self.lexicon.cell(&word[..length]).unwrap_or(Symbol::Number);
                self.push(label, start..start + length);
                self.push_other_word(text, start + length + 1..span.end);
            }
            Cut::Glued => {
                for (at, byte) in
                    (start..).zip(word.bytes()).filter(|(_, byte)| b"xXoO.+".contains(byte))
                {
                    self.push(self.lexicon.of_ascii(byte), at..at + 1);
                }
            }
            Cut::Drawn => {
                self.has_strokes = true;
                for (at, c) in word.char_indices().filter(|&(_, c)| c != '-' && c != '=') {
                    self.push(self.lexicon.of_char(c), start + at..start + at + c.len_utf8());
                }
            }
            cut @ (Cut::Packed | Cut::Linked | Cut::Fragment) => {
                self.push_characters(word, start);
                let tokens = &mut self.tokens[first..];
                tokens[0].is_joined = false;
                if cut == Cut::Linked {
                    let dashes = tokens.iter_mut().filter(|token| token.symbol == Symbol::Dash);
                    dashes.for_each(|token| token.symbol = Symbol::Link);
                } else if cut == Cut::Packed {
                    self.found.packed_words += 1;
                    self.found.longest_word = self.found.longest_word.max(tokens.len());
                }
            }
        }
    }

    fn push_characters(&mut self, word: &str, start: usize) {
        let (lexicon, start) = (&self.lexicon, self.at.wrapping_add(start as u32));
        let token = |at: usize, length: usize, symbol| Token {
            at: start.wrapping_add(at as u32),
            length: length as u16,
            symbol,
            is_joined: true,
        };
        if word.is_ascii() {
            let bytes = word.as_bytes().iter().enumerate();
            self.tokens.extend(bytes.map(|(at, &byte)| token(at, 1, lexicon.of_ascii(byte))));
        } else {
            let chars = word.char_indices();
            self.tokens.extend(chars.map(|(at, c)| token(at, c.len_utf8(), lexicon.of_char(c))));
        }
    }
}

/// Up to eight bytes as a number.
#[inline(always)]
fn key(text: &str, span: Range<usize>) -> u64 {
    let bytes = &text.as_bytes()[span.start..];
    match bytes.first_chunk() {
        Some(&chunk) => u64::from_le_bytes(chunk) & u64::MAX >> (64 - 8 * span.len()),
        None => bytes[..span.len()].iter().rfold(0, |key, &byte| key << 8 | u64::from(byte)),
    }
}

#[cold]
fn wide_class(lexicon: &Lexicon, text: &str) -> Class {
    match text.chars().next().unwrap_or(' ') {
        '│' | '┃' | '║' => Class::Bar,
        '─' | '━' | '═' => Class::Stroke,
        c => match lexicon.of_char(c) {
            Symbol::Odd if c.is_alphabetic() => Class::Letter,
            symbol if symbol.is_in(Symbols::NAMES) => Class::Letter,
            symbol => Class::Alone(symbol),
        },
    }
}

/// The symbol of a short word that is one token wherever it stands.
#[cold]
fn whole(lexicon: &Lexicon, word: &str) -> Option<Symbol> {
    let is_label = word.len() == 2 && word.bytes().all(|byte| byte.is_ascii_digit()) && word > "09";
    lexicon.cell(word).or(is_label.then_some(Symbol::Number))
}

/// The length of the number in ` ●12`.
fn move_number_after(symbol: Symbol, before: &str, after: &[u8]) -> usize {
    let digits = after.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let is_numbered = symbol.is_in(Symbols::STONES)
        && (before.is_empty() || before.ends_with([' ', '\t', ',', '|', '[', '(']))
        && str::from_utf8(&after[..digits]).is_ok_and(lexicon::is_move_number);
    if is_numbered { digits } else { 0 }
}

/// Whether this is a row such as `0,0;1,0;2,0`.
fn has_decimal_commas(line: &[u8]) -> bool {
    let count = |wanted| memchr::memchr_iter(wanted, line).count();
    let fields = || count(b';') + 1;
    line.contains(&b';') && fields() >= SHORTEST_ROW && count(b',') <= fields()
}

#[cfg(test)]
mod tests {
    use super::{Symbol::*, *};

    fn symbols(text: &str) -> Vec<Symbol> {
        let mut tokenizer = Tokenizer::new(Lexicon::new(&Default::default()));
        Vec::from_iter(tokenizer.split(1, 0, text).0.tokens.iter().map(|token| token.symbol))
    }

    #[test]
    fn words_become_one_cell_or_many() {
        assert_eq!(symbols("12: -1 ●3 null q ab"), [Number, MinusOne, Disc, EmptyName, Odd, Word]);
        assert_eq!(symbols("--xb-"), [Dash, Dash, Cross, B, Dash]);
        assert_eq!(symbols("+--x--+"), [Junction, Cross, Junction]);
        assert_eq!(symbols("x-o-x"), [Cross, Link, Nought, Link, Cross]);
        assert_eq!(symbols("X1O2. ."), [Cross, Nought, Dot, Dot]);
        assert_eq!(symbols("..(x)"), [Dot, Dot, Open, Cross, Close]);
        assert_eq!(symbols("0,0;1,0;0,0;0,0;2,0"), [Zero, One, Zero, Zero, Two]);
    }

    #[test]
    fn nothing_between_separators_is_a_blank() {
        assert_eq!(symbols(",1,,"), [Blank, One, Blank, Trailing]);
        assert_eq!(symbols("| x |   |"), [Margin, Cross, Blank, Margin]);
        assert_eq!(symbols("[ ][x],[]"), [Open, Blank, Close, Open, Cross, Close, Open, Close]);
        assert_eq!(symbols("' ' 'x' 'o' ''"), [Blank, Cross, Nought, Blank]);
    }

    #[test]
    fn a_token_knows_its_place_even_where_places_wrap_around() {
        let mut tokenizer = Tokenizer::new(Lexicon::new(&Default::default()));
        let (piece, _) = tokenizer.split(1, u32::MAX - 3, " 10 ● 1.0");
        assert!(piece.written().map(|token| piece.spelling(token)).eq(["10", "●", "1.0"]));
    }
}
