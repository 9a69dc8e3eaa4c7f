//! What one word or character is, given the caller's [`Stones`].

use super::{
    SHORTEST_ROW,
    symbol::{Symbol, Symbols},
};
use crate::boards::Stones;

#[derive(Clone, Debug)]
pub struct Lexicon {
    /// The given spellings that no familiar symbol stands for.
    unfamiliar: Vec<(String, Symbol)>,
    ascii: [Symbol; 128],
    /// The symbols given for Black, White and empty. Each set has one member or none.
    pub given: [Symbols; 3],
}

impl Lexicon {
    pub fn new(stones: &Stones) -> Lexicon {
        let mut lexicon =
            Lexicon { unfamiliar: Vec::new(), ascii: Symbol::OF_ASCII, given: Default::default() };
        let usual = Vec::from_iter(stones.spellings().map(|spelling| lexicon.cell(spelling)));
        let own = [Symbol::GivenBlack, Symbol::GivenWhite, Symbol::GivenEmpty];
        for (index, spelling) in stones.spellings().enumerate() {
            // `X,x` needs two symbols where there is usually one.
            let is_shared = usual.iter().filter(|&&other| other == usual[index]).count() > 1;
            let symbol = usual[index].filter(|_| !is_shared).unwrap_or(own[index]);
            if symbol == own[index] {
                lexicon.unfamiliar.push((spelling.to_owned(), symbol));
            }
            lexicon.given[index] = symbol.into();
        }
        if !lexicon.unfamiliar.is_empty() {
            lexicon.ascii = std::array::from_fn(|byte| {
                let given = lexicon.given(char::from(byte as u8).encode_utf8(&mut [0]));
                given.unwrap_or(Symbol::OF_ASCII[byte])
            });
        }
        lexicon
    }

    /// The symbols given for stones, which therefore show no empty point.
    pub fn stones(&self) -> Symbols {
        self.given[0] | self.given[1]
    }

    #[inline]
    pub fn of_ascii(&self, byte: u8) -> Symbol {
        self.ascii[usize::from(byte & 0x7f)]
    }

    pub fn of_char(&self, c: char) -> Symbol {
        if c.is_ascii() {
            return self.of_ascii(c as u8);
        }
        let mut room = [0; 4];
        let text = c.encode_utf8(&mut room);
        self.given(text).or_else(|| Symbol::familiar(text)).unwrap_or(Symbol::Odd)
    }

    fn given(&self, word: &str) -> Option<Symbol> {
        let is_alike = |spelling: &str| {
            spelling.eq_ignore_ascii_case(word)
                || number(word).is_some_and(|n| number(spelling) == Some(n))
        };
        let all = || self.unfamiliar.iter();
        let found = all().find(|(spelling, _)| spelling == word);
        found.or_else(|| all().find(|(spelling, _)| is_alike(spelling))).map(|&(_, symbol)| symbol)
    }

    /// The symbol of a word that is one cell: `x`, `-1.0`, `null`, `Stone.BLACK`, `X12` or `**O**`.
    pub fn cell(&self, word: &str) -> Option<Symbol> {
        let plain = |word: &str| self.given(word).or_else(|| Symbol::familiar(word));
        if let Some(value) = number(word) {
            return self.given(word).or(match value {
                0.0 => Some(Symbol::Zero),
                1.0 => Some(Symbol::One),
                2.0 => Some(Symbol::Two),
                -1.0 => Some(Symbol::MinusOne),
                _ => None,
            });
        }
        let qualified = || {
            let (kind, name) = word.rsplit_once(['.', ':'])?;
            let is_type = kind.contains(|c: char| c.is_alphabetic() && !"xXoObBwW".contains(c));
            plain(name).filter(|_| is_type && name.starts_with(char::is_alphabetic))
        };
        let marked = || {
            let bare = word.trim_matches(['*', '!', '^', '~']);
            let stone = bare.trim_end_matches(|c: char| c.is_ascii_digit());
            let is_marked = match &bare[stone.len()..] {
                // Five characters may be a packed row.
                "" => word.len() < SHORTEST_ROW,
                digits => stone.len() == 1 && "xXoO".contains(stone) && is_move_number(digits),
            };
            let is_stone = |symbol: &Symbol| symbol.is_in(Symbols::STONES | Symbols::GIVEN);
            plain(stone).filter(|symbol| is_marked && is_stone(symbol))
        };
        plain(word).or_else(qualified).or_else(marked)
    }
}

pub fn is_move_number(digits: &str) -> bool {
    (1..=3).contains(&digits.len()) && !digits.starts_with('0')
}

/// Reads `-1`, `1.0`, `2,0`, `2.000e+00`, `0u8` and their like.
pub fn number(word: &str) -> Option<f64> {
    const SUFFIXES: [&str; 10] = ["u8", "i8", "u32", "i32", "i64", "usize", "L", "u", "f", "n"];
    let digits = word.strip_prefix(['-', '+']).unwrap_or(word).as_bytes();
    // `01` is two cells that lack a space, or a label, and so is `1000000`.
    if !matches!(digits, [b'0'..=b'9', ..]) || matches!(digits, [b'0', b'0'..=b'9', ..]) {
        return None;
    }
    let bare = SUFFIXES.iter().find_map(|suffix| word.strip_suffix(suffix)).unwrap_or(word);
    let bare = bare.trim_end_matches('_');
    if bare.contains(',') { bare.replace(',', ".").parse() } else { bare.parse() }.ok()
}

/// The symbol of a word that is no cell.
pub fn stranger(word: &str) -> Symbol {
    let is_foreign = |c: char| c.is_alphabetic() && !"xXoO".contains(c);
    let letters = word.chars().filter(|c| c.is_alphabetic()).count();
    let is_date_or_time =
        word.split([':', '-', '/', '.']).filter(|part| part.len() > 1).count() > 1;
    if word.parse::<f64>().is_ok() && letters <= 1 {
        Symbol::Number
    } else if word.contains(is_foreign) && (letters > 1 || !word.is_ascii()) || is_date_or_time {
        Symbol::Word
    } else {
        Symbol::Odd
    }
}

#[cfg(test)]
mod tests {
    use super::{Symbol::*, *};

    #[test]
    fn a_cell_is_known_through_its_dress() {
        let lexicon = Lexicon::new(&Stones::default());
        for (words, symbol) in [
            ("1 1.0 1. 1,0 +1 1.000e+00 1u8", Some(One)),
            ("x X X12 X* *x*", Some(Cross)),
            ("BLACK Stone.Black Cell::BLACK 흑", Some(BlackName)),
            ("None null NaN", Some(EmptyName)),
            ("01 3 10 X0 x.o b1 **x** hello", None),
        ] {
            words.split(' ').for_each(|word| assert_eq!(lexicon.cell(word), symbol, "{word}"));
        }
    }

    #[test]
    fn given_spellings_become_cells() {
        let lexicon = Lexicon::new(&"X,x,9".parse().unwrap());
        let cells = ["X", "x", "9.0"].map(|word| lexicon.cell(word).unwrap());
        assert_eq!(cells, [GivenBlack, GivenWhite, GivenEmpty]);
        assert_eq!(Lexicon::new(&"o,red".parse().unwrap()).cell("Red"), Some(GivenWhite));
    }
}
