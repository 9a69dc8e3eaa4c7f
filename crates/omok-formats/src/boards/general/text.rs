//! Text with its tokens, as the stages hand it on.

use std::ops::Range;

use super::symbol::{Symbol, Symbols};

#[derive(Clone, Copy, Debug)]
pub struct Token {
    /// Its place in the whole input. Only distances matter, so it may wrap around.
    pub at: u32,
    /// Its length in bytes, or the start of it.
    pub length: u16,
    pub symbol: Symbol,
    /// Whether it goes on the word of the token before it, as in a packed row.
    pub is_joined: bool,
}

impl Token {
    pub fn end(self) -> u32 {
        self.at.wrapping_add(self.length.into())
    }

    pub fn is_written(&self) -> bool {
        !self.symbol.is_in(Symbols::UNWRITTEN)
    }
}

/// A line or a part of one, or an array's row that runs over several.
#[derive(Clone, Copy, Debug)]
pub struct Piece<'a> {
    pub line: u64,
    pub text: &'a str,
    /// The place of `text` in the whole input.
    pub at: u32,
    pub tokens: &'a [Token],
    /// Whether it has a stroke such as `─`, which gives no token.
    pub has_strokes: bool,
    pub setting: Setting,
}

/// What stood around a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    /// Nothing: it is a line of its own.
    Line,
    /// The brackets of an array, or the other fields of a table.
    Array,
    /// Brackets that are a value of their own, as in `dx = [0, 1, 1]`, or that were among its tokens.
    Code,
}

impl<'a> Piece<'a> {
    fn offset(&self, at: u32) -> usize {
        at.wrapping_sub(self.at) as usize
    }

    /// The text between two places.
    pub fn between(&self, from: u32, to: u32) -> &'a str {
        self.text.get(self.offset(from)..self.offset(to)).unwrap_or_default()
    }

    pub fn spelling(&self, token: Token) -> &'a str {
        self.between(token.at, token.end())
    }

    pub fn written(&self) -> impl DoubleEndedIterator<Item = Token> + Clone + use<'a> {
        self.tokens.iter().copied().filter(Token::is_written)
    }

    /// The runs of tokens that were each one word.
    pub fn words(&self) -> impl Iterator<Item = Range<usize>> + use<'a> {
        let lengths = self.tokens.chunk_by(|_, next| next.is_joined).map(<[Token]>::len);
        lengths.scan(0, |end, length| Some(std::mem::replace(end, *end + length)..*end))
    }

    /// Some of the tokens, with their text alone.
    pub fn part(&self, range: Range<usize>, setting: Setting) -> Piece<'a> {
        let tokens = &self.tokens[range];
        let (at, end) = match (tokens.first(), tokens.last()) {
            (Some(first), Some(last)) => (first.at, last.end()),
            _ => (self.at, self.at),
        };
        Piece { text: self.between(at, end), at, tokens, setting, ..*self }
    }
}

/// Copies of pieces, for a stage that must see more before it can go on.
#[derive(Debug, Default)]
pub struct Sheet {
    text: String,
    tokens: Vec<Token>,
    /// Each piece without its content, and where that lies.
    pieces: Vec<(Piece<'static>, Range<usize>, Range<usize>)>,
}

impl Sheet {
    pub fn clear(&mut self) {
        self.text.clear();
        self.tokens.clear();
        self.pieces.clear();
    }

    #[inline]
    pub fn push(&mut self, piece: &Piece<'_>) {
        let (text, tokens) = (self.text.len(), self.tokens.len());
        self.text.push_str(piece.text);
        self.tokens.extend_from_slice(piece.tokens);
        let bare = Piece { text: "", tokens: &[], ..*piece };
        self.pieces.push((bare, text..self.text.len(), tokens..self.tokens.len()));
    }

    pub fn len(&self) -> usize {
        self.pieces.len()
    }

    #[inline]
    pub fn get(&self, index: usize) -> Piece<'_> {
        let (bare, text, tokens) = self.pieces[index].clone();
        Piece { text: &self.text[text], tokens: &self.tokens[tokens], ..bare }
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Piece<'_>> + Clone {
        (0..self.len()).map(|index| self.get(index))
    }
}
