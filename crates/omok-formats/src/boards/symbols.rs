//! What a character or a number means as a cell.

use omok::Color;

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
    pub const ALL: [Stone; 7] = [
        Stone::One,
        Stone::Cross,
        Stone::Disc,
        Stone::Two,
        Stone::MinusOne,
        Stone::Nought,
        Stone::Ring,
    ];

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
    /// The value on a board: 1 or 2 for a stone, otherwise 0.
    #[inline]
    pub fn cell(self) -> u8 {
        [1, 1, 1, 2, 2, 2, 2, 0, 0, 0, 0][self.index()]
    }

    #[inline]
    fn index(self) -> usize {
        match self {
            Kind::Stone(stone) => stone as usize,
            Kind::Empty => 7,
            Kind::Junction => 8,
            Kind::Blank => 9,
            Kind::Other => 10,
        }
    }

    pub fn is_cell(self) -> bool {
        !matches!(self, Kind::Blank | Kind::Other)
    }

    #[inline]
    pub fn of_symbol(symbol: char) -> Kind {
        if symbol.is_ascii() { Kind::of_byte(symbol as u8) } else { Kind::look_up(symbol) }
    }

    /// Any byte of a longer character is [`Kind::Other`].
    #[inline]
    pub fn of_byte(byte: u8) -> Kind {
        ASCII_KINDS[usize::from(byte)]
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
    pub fn of_number(word: &str) -> Option<Kind> {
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

/// A set of [`Kind`]s.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Kinds(u16);

impl Kinds {
    #[inline]
    pub fn with(self, kind: Kind) -> Kinds {
        Kinds(self.0 | 1 << kind.index())
    }

    #[inline]
    pub fn has(self, kind: Kind) -> bool {
        self.0 >> kind.index() & 1 != 0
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
