//! Stage 8: turns a lattice into cells, and doubts counts of stones that no game has.

use super::{
    alphabet::{Alphabet, move_number},
    lattice::Lattice,
    symbol::{Symbol, Symbols},
};
use crate::boards::warning::Doubt;

/// Replaces `cells` with the lattice's: 0 for empty, 1 for Black and 2 for White.
#[inline]
pub fn build(lattice: &Lattice<'_>, alphabet: &Alphabet, cells: &mut Vec<u8>) {
    cells.clear();
    if alphabet.is_numbered {
        let value = |number: usize| 2 - (number % 2) as u8;
        return cells.extend(lattice.cells().map(|cell| move_number(&cell).map_or(0, value)));
    }
    let mut values = [0; Symbol::LIMIT];
    for (value, symbols) in (0..).zip(alphabet.meanings) {
        symbols.singles().for_each(|symbol| values[symbol.index()] = value);
    }
    let (symbols, side) = (lattice.symbols(), lattice.side());
    for row in lattice.rows() {
        let all = row.tokens.iter().map(|token| token.symbol);
        if row.tokens.len() == side {
            cells.extend(all.map(|symbol| values[symbol as usize]));
        } else {
            cells.extend(
                all.filter(|symbol| symbol.is_in(symbols)).map(|symbol| values[symbol as usize]),
            );
        }
    }
}

/// The doubts that counting stones could raise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Watch {
    order: bool,
    minus_one: bool,
    crowd: bool,
}

impl Watch {
    pub const ALL: Watch = Watch { order: true, minus_one: true, crowd: true };

    /// Those of these doubts that a board with this alphabet can raise.
    pub fn within(self, alphabet: &Alphabet) -> Watch {
        let [_, black, white] = alphabet.meanings;
        Watch {
            order: self.order && white == Symbol::Nought.into() && black.is_within(Symbol::Cross),
            minus_one: self.minus_one && white == Symbol::MinusOne.into(),
            crowd: self.crowd && !(black | white).is_within(Symbols::DIGITS),
        }
    }

    pub fn without(self, doubt: &Doubt) -> Watch {
        match doubt {
            Doubt::Order => Watch { order: false, ..self },
            Doubt::MinusOne => Watch { minus_one: false, ..self },
            Doubt::Crowd(_) => Watch { crowd: false, ..self },
            Doubt::Guess { .. } => self,
        }
    }

    #[inline(always)]
    pub fn check(self, cells: &[u8]) -> Option<Doubt> {
        if self == Watch::default() {
            return None;
        }
        let [black, white] = count_stones(cells);
        let (color, most) =
            if black > white { (omok::Color::Black, black) } else { (omok::Color::White, white) };
        if self.order && white == black + 1 {
            Some(Doubt::Order)
        } else if self.minus_one && 2 * white > cells.len() {
            Some(Doubt::MinusOne)
        } else if self.crowd && black + white == cells.len() && most > 2 * (cells.len() - most) {
            Some(Doubt::Crowd(color))
        } else {
            None
        }
    }
}

#[inline(always)]
fn count_stones(cells: &[u8]) -> [usize; 2] {
    const LANES: usize = 32;
    let (chunks, rest) = cells.as_chunks::<LANES>();
    // No board has enough chunks for a lane to overflow.
    let (mut black, mut white) = ([0_u8; LANES], [0_u8; LANES]);
    for chunk in chunks {
        for lane in 0..LANES {
            black[lane] += chunk[lane] & 1;
            white[lane] += chunk[lane] >> 1;
        }
    }
    let mut counts = [0_u32; 2];
    for lane in 0..LANES {
        counts[0] += u32::from(black[lane]);
        counts[1] += u32::from(white[lane]);
    }
    for &cell in rest {
        counts[0] += u32::from(cell & 1);
        counts[1] += u32::from(cell >> 1);
    }
    [counts[0] as usize, counts[1] as usize]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_counts_that_no_game_has_are_doubted() {
        let check = |black, white| {
            Watch::ALL
                .check(&[vec![1; black], vec![0; 81 - black - white], vec![2; white]].concat())
        };
        assert_eq!([check(4, 4), check(5, 4), check(2, 9), check(41, 40)], [const { None }; 4]);
        assert_eq!(check(4, 5), Some(Doubt::Order));
        assert_eq!(check(5, 70), Some(Doubt::MinusOne));
        assert_eq!(check(80, 1), Some(Doubt::Crowd(omok::Color::Black)));
    }
}
