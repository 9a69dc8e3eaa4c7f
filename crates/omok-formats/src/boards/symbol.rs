//! What a cell is written as, and what that usually means.

use std::{cell::Cell, fmt};

use crate::options::Stones;

/// A character, or one of the words and numbers that stand for a single cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symbol(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Black,
    White,
    Empty,
    /// An empty point that people also draw lines with, such as `+`.
    Filler,
    /// Nothing between two separators.
    Blank,
    /// An unfamiliar sign.
    Mark,
    /// An unfamiliar letter or number.
    Strange,
    /// Prose, which is no cell.
    Word,
}

const NAMES: [(Symbol, &[&str]); 3] = [
    (Symbol::BLACK, &["black", "흑돌"]),
    (Symbol::WHITE, &["white", "백돌"]),
    (Symbol::EMPTY, &["empty", "null", "none", "nil", "nan", "na", "undefined", "blank", "빈칸"]),
];

impl Symbol {
    const SPECIAL: u32 = char::MAX as u32 + 1;
    pub const WORD: Symbol = Symbol(Symbol::SPECIAL);
    pub const BLANK: Symbol = Symbol(Symbol::SPECIAL + 1);
    pub const MINUS_ONE: Symbol = Symbol(Symbol::SPECIAL + 2);
    pub const BLACK: Symbol = Symbol(Symbol::SPECIAL + 3);
    pub const WHITE: Symbol = Symbol(Symbol::SPECIAL + 4);
    const EMPTY: Symbol = Symbol(Symbol::SPECIAL + 5);
    /// A number that can be neither a label nor a move's.
    const FRACTION: Symbol = Symbol(Symbol::SPECIAL + 6);
    /// A stretch of a border, such as `---`.
    pub const BORDER: Symbol = Symbol(Symbol::SPECIAL + 7);
    const GIVEN: u32 = Symbol::SPECIAL + 8;
    const NUMBER: u32 = Symbol::GIVEN + 3;

    pub const fn of(c: char) -> Symbol {
        Symbol(c as u32)
    }

    pub fn of_number(number: u32) -> Symbol {
        char::from_digit(number, 10).map_or(Symbol(Symbol::NUMBER + number), Symbol::of)
    }

    pub fn char(self) -> Option<char> {
        char::from_u32(self.0)
    }

    #[inline]
    pub fn ascii(self) -> Option<u8> {
        (self.0 < 128).then_some(self.0 as u8)
    }

    /// A place in a table of 256, which the symbols of one board seldom share.
    #[inline]
    pub fn slot(self) -> usize {
        (self.0 ^ self.0 >> 13) as usize % 256
    }

    pub fn number(self) -> Option<u32> {
        self.0.checked_sub(Symbol::NUMBER).or_else(|| self.char()?.to_digit(10))
    }

    pub fn is_name(self) -> bool {
        matches!(self, Symbol::BLACK | Symbol::WHITE | Symbol::EMPTY)
    }

    pub fn is_numeric(self) -> bool {
        self.number().is_some() || self == Symbol::MINUS_ONE
    }

    pub fn to_lowercase(self) -> Symbol {
        self.ascii().map_or(self, |byte| Symbol(byte.to_ascii_lowercase().into()))
    }

    pub fn familiar_kind(self) -> Kind {
        let Some(c) = self.to_lowercase().char() else {
            return match self {
                Symbol::BLACK => Kind::Black,
                Symbol::WHITE | Symbol::MINUS_ONE => Kind::White,
                Symbol::EMPTY => Kind::Empty,
                Symbol::BLANK => Kind::Blank,
                Symbol::BORDER => Kind::Mark,
                Symbol::WORD => Kind::Word,
                _ => Kind::Strange,
            };
        };
        match c {
            '1' | 'x' | 'b' | '●' | '⚫' | '⬤' | '⏺' | '×' | '✕' | '✖' | '✗' | '❌' => {
                Kind::Black
            }
            '■' | '⬛' | '◼' | '◾' | '◆' | '▲' | '★' | '◉' | '흑' | '黑' | '黒' => {
                Kind::Black
            }
            '2' | 'o' | 'w' | '○' | '⚪' | '◯' | '〇' | '⭕' => Kind::White,
            '□' | '⬜' | '◻' | '◽' | '◇' | '△' | '☆' | '◎' | '백' | '白' => {
                Kind::White
            }
            '0' | '.' | '·' | '・' | 'ㆍ' | '∙' | '⋅' | '‧' | '空' => Kind::Empty,
            '+' | '-' | '_' | '*' | '➕' | '十' => Kind::Filler,
            '=' => Kind::Word,
            _ if c.is_alphanumeric() => Kind::Strange,
            _ => Kind::Mark,
        }
    }
}

/// As it could be given in [`Stones`].
impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.char(), self.number(), NAMES.iter().find(|(name, _)| name == self)) {
            (Some(c), ..) => c.fmt(f),
            (_, Some(number), _) => number.fmt(f),
            (.., Some((_, spellings))) => f.write_str(spellings[0]),
            _ => f.write_str(if *self == Symbol::MINUS_ONE { "-1" } else { "" }),
        }
    }
}

/// Symbols as the caller's [`Stones`] make them.
#[derive(Clone, Debug)]
pub struct Lexicon {
    stones: Stones,
    /// Those of Black, White and empty, as far as they were given.
    given: Vec<Symbol>,
    /// What was last looked up, by a hash: a board repeats a few words hundreds of times.
    kinds: [Cell<(Symbol, Kind)>; 256],
    words: [Cell<(u64, Symbol)>; 256],
}

impl Lexicon {
    pub fn new(stones: Stones) -> Lexicon {
        let symbol = |(spelling, index)| match plain(spelling) {
            Some(Symbol::FRACTION) | None => Symbol(Symbol::GIVEN + index),
            Some(symbol) => symbol,
        };
        let given = stones.spellings().zip(0..).map(symbol).collect();
        let kinds = std::array::from_fn(|_| Cell::new((Symbol::WORD, Kind::Word)));
        Lexicon {
            stones,
            given,
            kinds,
            words: std::array::from_fn(|_| Cell::new((0, Symbol::WORD))),
        }
    }

    pub fn has_given(&self) -> bool {
        !self.given.is_empty()
    }

    /// The symbol that this one counts as. Case matters only if it tells two given ones apart.
    pub fn fold(&self, symbol: Symbol) -> Symbol {
        let is_alike = |given: &Symbol| given.to_lowercase() == symbol.to_lowercase();
        let mut given = self.given.iter().copied();
        given
            .clone()
            .find(|&given| given == symbol)
            .or_else(|| given.find(is_alike))
            .unwrap_or(symbol.to_lowercase())
    }

    /// What a symbol was given as.
    pub fn given(&self, symbol: Symbol) -> Option<Kind> {
        let index = self.given.iter().position(|&given| given == self.fold(symbol))?;
        Some([Kind::Black, Kind::White, Kind::Empty][index])
    }

    #[inline]
    pub fn kind(&self, symbol: Symbol) -> Kind {
        let slot = &self.kinds[symbol.slot()];
        if slot.get().0 != symbol {
            slot.set((symbol, self.look_up(symbol)));
        }
        slot.get().1
    }

    pub fn is_familiar(&self, symbol: Symbol) -> bool {
        matches!(self.kind(symbol), Kind::Black | Kind::White | Kind::Empty | Kind::Filler)
    }

    #[cold]
    fn look_up(&self, symbol: Symbol) -> Kind {
        match (self.given(symbol), symbol.familiar_kind()) {
            (Some(Kind::Empty), Kind::Filler) => Kind::Filler,
            (given, familiar) => given.unwrap_or(familiar),
        }
    }

    /// As [`Lexicon::symbol`]. `tail` holds the word's last eight bytes.
    #[inline]
    pub fn remembered(&self, word: &str, tail: u64) -> Symbol {
        let key = tail << 8 | word.len() as u64;
        let slot = &self.words[(key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as usize];
        if word.len() > 7 {
            return self.symbol(word);
        } else if slot.get().0 != key {
            slot.set((key, self.symbol(word)));
        }
        slot.get().1
    }

    /// The symbol of a word: `x`, `-1.0`, `null`, `Stone.BLACK`, `X12`, `**O**`, or [`Symbol::WORD`].
    pub fn symbol(&self, word: &str) -> Symbol {
        let bare = |word: &str| {
            let mut given = self.stones.spellings().zip(&self.given);
            let is_unfamiliar =
                |symbol: Symbol| (Symbol::GIVEN..Symbol::NUMBER).contains(&symbol.0);
            let found = self.has_given().then(|| {
                given
                    .find(|&(own, &symbol)| is_unfamiliar(symbol) && own.eq_ignore_ascii_case(word))
            });
            found.flatten().map(|(_, &symbol)| symbol).or_else(|| plain(word))
        };
        let numbered = || match word.as_bytes() {
            [stone @ (b'X' | b'O'), b'1'..=b'9', rest @ ..] if rest.len() < 3 => {
                rest.iter().all(u8::is_ascii_digit).then(|| Symbol((*stone).into()))
            }
            _ => None,
        };
        let qualified = || {
            let (kind, name) = word.rsplit_once('.')?;
            let is_type =
                kind.matches(|c: char| c.is_alphabetic() && !"xXoObBwW".contains(c)).count() > 1;
            bare(name).filter(|_| is_type && name.starts_with(char::is_alphabetic))
        };
        // Five characters may be a packed row, but for the stars that make Markdown bold.
        let marked = || {
            let inner = word.strip_prefix("**").and_then(|word| word.strip_suffix("**"));
            let inner =
                inner.or((word.len() < 5).then(|| word.trim_matches(['*', '!', '^', '~'])))?;
            bare(inner).filter(|_| inner.contains(|c: char| c.is_alphanumeric() || !c.is_ascii()))
        };
        let drawn = || match word {
            "..." => Some(Symbol::of('…')),
            _ => word.bytes().all(|byte| b"-=+_*#~".contains(&byte)).then_some(Symbol::BORDER),
        };
        bare(word)
            .or_else(numbered)
            .or_else(qualified)
            .or_else(marked)
            .or_else(drawn)
            .unwrap_or(Symbol::WORD)
    }
}

fn plain(word: &str) -> Option<Symbol> {
    let mut chars = word.chars();
    match (chars.next()?, chars.next()) {
        (only, None) => Some(Symbol::of(only)),
        ('0'..='9' | '-' | '+', _) => number(word),
        _ => {
            let spells = |all: &[&str]| all.iter().any(|name| name.eq_ignore_ascii_case(word));
            NAMES.iter().find(|(_, all)| spells(all)).map(|&(symbol, _)| symbol)
        }
    }
}

/// Reads `-1`, `07`, `1.0`, `2,0`, `2.000e+00`, `0u8` and their like.
fn number(word: &str) -> Option<Symbol> {
    const SUFFIXES: [&str; 10] = ["u8", "i8", "u32", "i32", "i64", "usize", "L", "u", "f", "n"];
    let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
    let (whole, rest) = digits.split_at(digits.bytes().take_while(u8::is_ascii_digit).count());
    let value: u32 = whole.parse().ok().filter(|_| whole.len() < 10)?;
    let is_whole = |rest: &str| {
        let rest = rest.trim_end_matches("e+00").trim_end_matches("E+00");
        let fraction = rest.strip_prefix(['.', ',']);
        rest.is_empty() || fraction.is_some_and(|zeros| zeros.bytes().all(|byte| byte == b'0'))
    };
    let bare = || SUFFIXES.iter().find_map(|suffix| rest.strip_suffix(suffix));
    if !is_whole(rest) && !bare().is_some_and(|rest| is_whole(rest.trim_end_matches('_'))) {
        return word.parse::<f32>().ok().map(|_| Symbol::FRACTION);
    }
    Some(match (word.starts_with('-'), value) {
        (true, 1) => Symbol::MINUS_ONE,
        (true, 2..) => Symbol::FRACTION,
        // `01` may be a label, but as a cell it is two that lack a space.
        _ if whole.len() > 1 => Symbol(Symbol::NUMBER + value),
        _ => Symbol::of_number(value),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_is_known_through_its_dress() {
        let lexicon = Lexicon::new(Stones::default());
        for (words, symbol) in [
            ("1 1.0 1. 1,0 +1 1.000e+00 1E+00 1u8", Symbol::of('1')),
            ("X X12 X* **X**", Symbol::of('X')),
            ("BLACK Stone.Black", Symbol::BLACK),
            ("None null NaN", Symbol::EMPTY),
            ("X0 x.o b1 hello", Symbol::WORD),
        ] {
            words.split(' ').for_each(|word| assert_eq!(lexicon.symbol(word), symbol, "{word}"));
        }
        assert_eq!(lexicon.kind(lexicon.symbol("01")), Kind::Strange);
    }

    #[test]
    fn given_spellings_become_cells() {
        let kinds = |stones: &str, words: [&str; 3]| {
            let lexicon = Lexicon::new(stones.parse().unwrap());
            words.map(|word| lexicon.kind(lexicon.symbol(word)))
        };
        let all = [Kind::Black, Kind::White, Kind::Empty];
        assert_eq!(kinds("X,x,9", ["X", "x", "9.0"]), all);
        assert_eq!(kinds("o,red", ["O", "Red", "."]), all);
    }
}
