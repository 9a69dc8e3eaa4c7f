//! The symbols that boards are known to be written with, and sets of them.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

/// What a token is, before its board gives it a meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    One,
    Cross,
    Disc,
    B,
    BlackName,
    FilledSquare,
    /// Such as `◆`, which often marks the last move.
    FilledShape,
    Two,
    MinusOne,
    Nought,
    Ring,
    W,
    WhiteName,
    HollowSquare,
    HollowShape,
    Zero,
    Dot,
    EmptyName,
    /// `+` or a box-drawing mark: an empty point, or part of a table's border.
    Junction,
    Dash,
    Underscore,
    Star,
    Hash,
    Query,
    Bang,
    /// Unfamiliar spellings that the caller gave.
    GivenBlack,
    GivenWhite,
    GivenEmpty,
    /// Nothing between two separators.
    Blank,
    /// Nothing after the last separator.
    Trailing,
    /// Nothing outside the first or the last bar.
    Margin,
    /// The dash of `x-o-x`: a line between two stones, or an empty point.
    Link,
    /// Any number but 0, 1, 2 and -1.
    Number,
    /// An unfamiliar mark, a letter, or a slip of the finger.
    Odd,
    /// Prose.
    Word,
    Open,
    Close,
}

use Symbol::*;

/// Every spelling that has a usual meaning, in lower case. Messages use the first of each.
const SPELLINGS: [(Symbol, &[&str]); 25] = [
    (One, &["1"]),
    (Cross, &["x", "×", "✕", "✖", "✗", "❌"]),
    (Disc, &["●", "⚫", "⬤", "⏺"]),
    (B, &["b"]),
    (BlackName, &["black", "흑", "흑돌", "黑", "黒"]),
    (FilledSquare, &["■", "⬛", "◼", "◾"]),
    (FilledShape, &["◆", "▲", "★", "◉"]),
    (Two, &["2"]),
    (MinusOne, &["-1"]),
    (Nought, &["o", "⭕"]),
    (Ring, &["○", "⚪", "◯", "〇"]),
    (W, &["w"]),
    (WhiteName, &["white", "백", "백돌", "白"]),
    (HollowSquare, &["□", "⬜", "◻", "◽"]),
    (HollowShape, &["◇", "△", "☆", "◎"]),
    (Zero, &["0"]),
    (Dot, &[".", "·", "・", "ㆍ", "∙", "⋅", "‧"]),
    (EmptyName, &["null", "none", "nil", "nan", "na", "undefined", "empty", "blank", "빈칸", "空"]),
    (Junction, &["+", "➕", "十"]),
    (Dash, &["-"]),
    (Underscore, &["_"]),
    (Star, &["*"]),
    (Hash, &["#"]),
    (Query, &["?"]),
    (Bang, &["!"]),
];

impl Symbol {
    /// More than there are symbols: the length of a table that they index.
    pub const LIMIT: usize = u64::BITS as usize;

    /// The symbol with this spelling, in either case.
    pub fn familiar(text: &str) -> Option<Symbol> {
        let is_drawn = |c| matches!(c, '\u{250c}'..='\u{254b}' | '\u{2552}'..='\u{2570}');
        if text.strip_prefix(is_drawn) == Some("") {
            return Some(Junction);
        }
        let spells = |all: &[&str]| all.iter().any(|one| one.eq_ignore_ascii_case(text));
        SPELLINGS.iter().find(|(_, all)| spells(all)).map(|&(symbol, _)| symbol)
    }

    /// The symbol of each ASCII character.
    pub const OF_ASCII: [Symbol; 128] = {
        let (mut table, mut index) = ([Odd; 128], 0);
        while index < SPELLINGS.len() {
            if let &[byte] = SPELLINGS[index].1[0].as_bytes() {
                table[byte as usize] = SPELLINGS[index].0;
                table[byte.to_ascii_uppercase() as usize] = SPELLINGS[index].0;
            }
            index += 1;
        }
        let mut digit = b'3';
        while digit <= b'9' {
            table[digit as usize] = Number;
            digit += 1;
        }
        table
    };

    #[inline]
    pub const fn is_in(self, set: Symbols) -> bool {
        set.0 >> self as u8 & 1 != 0
    }
}

/// A set of [`Symbol`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Symbols(u64);

impl Symbols {
    pub const NONE: Symbols = Symbols(0);
    pub const BLACK: Symbols =
        Symbols::of(&[One, Cross, Disc, B, BlackName, FilledSquare, FilledShape]);
    pub const WHITE: Symbols =
        Symbols::of(&[Two, MinusOne, Nought, Ring, W, WhiteName, HollowSquare, HollowShape]);
    pub const STONES: Symbols = Symbols::BLACK.and(Symbols::WHITE);
    /// Empty points that nobody draws a border with.
    pub const PLAIN_EMPTY: Symbols = Symbols::of(&[Zero, Dot, EmptyName]);
    /// What omok's own diagrams put on an empty point.
    pub const MARKS: Symbols = Symbols::of(&[Star, Hash, Query, Bang]);
    /// Empty points or marks, a line of which may as well be a border.
    pub const FILLERS: Symbols = Symbols::of(&[Dash, Underscore]).and(Symbols::MARKS);
    pub const GIVEN: Symbols = Symbols::of(&[GivenBlack, GivenWhite, GivenEmpty]);
    /// Cells that are rare enough in prose for a few of them to betray a row.
    pub const TELLING: Symbols =
        Symbols::of(&[One, Cross, Disc, Two, MinusOne, Nought, Ring, Zero, Dot, Junction])
            .and(Symbols::GIVEN);
    pub const CELLS: Symbols =
        Symbols::TELLING.and(Symbols::STONES).and(Symbols::PLAIN_EMPTY).and(Symbols::FILLERS);
    pub const DIGITS: Symbols = Symbols::of(&[Zero, One, Two, MinusOne]);
    pub const NAMES: Symbols = Symbols::of(&[BlackName, WhiteName, EmptyName]);
    /// Empty points in some layouts, and nothing in others.
    pub const UNWRITTEN: Symbols = Symbols::of(&[Blank, Trailing, Margin, Link]);
    pub const STRANGERS: Symbols = Symbols::of(&[Number, Odd, Word]);
    pub const BRACKETS: Symbols = Symbols::of(&[Open, Close]);

    pub const fn of(symbols: &[Symbol]) -> Symbols {
        match symbols {
            [] => Symbols::NONE,
            [first, rest @ ..] => Symbols(1 << *first as u8).and(Symbols::of(rest)),
        }
    }

    pub const fn and(self, other: Symbols) -> Symbols {
        Symbols(self.0 | other.0)
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn meets(self, other: impl Into<Symbols>) -> bool {
        self.0 & other.into().0 != 0
    }

    pub fn is_within(self, other: impl Into<Symbols>) -> bool {
        (self - other).is_empty()
    }

    /// Each member, as a set of its own.
    pub fn singles(mut self) -> impl Iterator<Item = Symbols> {
        std::iter::from_fn(move || {
            let first = Symbols(self.0 & self.0.wrapping_neg());
            self = self - first;
            (!first.is_empty()).then_some(first)
        })
    }

    /// The place of its first member in a table of [`Symbol::LIMIT`] entries.
    pub fn index(self) -> usize {
        self.0.trailing_zeros() as usize
    }
}

impl From<Symbol> for Symbols {
    #[inline]
    fn from(symbol: Symbol) -> Symbols {
        Symbols(1 << symbol as u8)
    }
}

impl<T: Into<Symbols>> BitOr<T> for Symbols {
    type Output = Symbols;

    #[inline]
    fn bitor(self, other: T) -> Symbols {
        self.and(other.into())
    }
}

impl<T: Into<Symbols>> BitOrAssign<T> for Symbols {
    #[inline]
    fn bitor_assign(&mut self, other: T) {
        *self = *self | other;
    }
}

impl<T: Into<Symbols>> BitAnd<T> for Symbols {
    type Output = Symbols;

    #[inline]
    fn bitand(self, other: T) -> Symbols {
        Symbols(self.0 & other.into().0)
    }
}

impl<T: Into<Symbols>> Sub<T> for Symbols {
    type Output = Symbols;

    #[inline]
    fn sub(self, other: T) -> Symbols {
        Symbols(self.0 & !other.into().0)
    }
}
