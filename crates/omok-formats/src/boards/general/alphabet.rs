//! Stage 7: works out which of a lattice's symbols are Black, White and empty.

use omok::Color;

use super::{
    lattice::{Cell, Lattice},
    lexicon::Lexicon,
    symbol::{Symbol, Symbols},
};
use crate::boards::{
    Stones,
    error::{BoardError, Fault, excerpt},
    warning::Doubt,
};

/// The places of the three meanings, which are also their values on a board.
const EMPTY: usize = 0;
const BLACK: usize = 1;
const WHITE: usize = 2;

/// Symbols that are the two colours when they meet.
const PAIRS: [[Symbol; 2]; 6] = {
    use Symbol::*;
    [[One, Two], [One, MinusOne], [Cross, Nought], [Disc, Ring], [B, W], [BlackName, WhiteName]]
};

/// Fewer numbers than this are likelier Black, White and a slip than the moves of a game.
const FEWEST_NUMBERED_MOVES: usize = 4;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Alphabet {
    /// The symbols of empty points, Black and White.
    pub meanings: [Symbols; 3],
    /// The spelling of the one unfamiliar symbol among them.
    stranger: Option<String>,
    /// Whether stones are move numbers, of which Black has the odd ones.
    pub is_numbered: bool,
}

impl Alphabet {
    /// Whether it gives a meaning to every cell. A file's boards then share one alphabet, even
    /// where a board has too few symbols to show it.
    #[inline]
    pub fn covers(&self, lattice: &Lattice<'_>) -> bool {
        let [empty, black, white] = self.meanings;
        let is_known = |cell: Cell<'_>| Some(cell.spelling()) == self.stranger.as_deref();
        !self.is_numbered
            && lattice.symbols().is_within(empty | black | white)
            && (!lattice.symbols().meets(Symbols::STRANGERS)
                || cells_of(lattice, Symbols::STRANGERS).all(is_known))
    }

    /// The alphabet that this lattice shows by itself, and any guess that it rests on.
    pub fn of(
        lattice: &Lattice<'_>,
        lexicon: &Lexicon,
    ) -> Result<(Alphabet, Option<Doubt>), BoardError> {
        let mut work = Work { lattice, alphabet: Alphabet::default(), doubt: None };
        if !lexicon.stones().is_empty() {
            work.take_given(lexicon)?;
        } else if work.is_numbered() {
            work.alphabet.is_numbered = true;
        } else {
            work.take_usual()?;
        }
        Ok((work.alphabet, work.doubt))
    }
}

/// The number of a move, if that is what this cell is.
pub fn move_number(cell: &Cell<'_>) -> Option<usize> {
    let is_number =
        cell.token.symbol.is_in(Symbols::of(&[Symbol::One, Symbol::Two, Symbol::Number]));
    let digits = cell.spelling().trim_end_matches(".0").trim_end_matches('.');
    digits.parse().ok().filter(|_| is_number)
}

fn cells_of<'a>(
    lattice: &Lattice<'a>,
    symbols: Symbols,
) -> impl Iterator<Item = Cell<'a>> + use<'a> {
    lattice.cells().filter(move |cell| cell.token.symbol.is_in(symbols))
}

struct Work<'a, 'b> {
    lattice: &'b Lattice<'a>,
    alphabet: Alphabet,
    doubt: Option<Doubt>,
}

impl Work<'_, '_> {
    fn count(&self, symbols: Symbols) -> usize {
        cells_of(self.lattice, symbols).count()
    }

    /// Whether they take more than half the board, as no player's stones do.
    fn fills_most(&self, symbols: Symbols) -> bool {
        2 * self.count(symbols) > self.count(self.lattice.symbols())
    }

    /// Whether they are one cell that a finger could have typed by mistake.
    fn may_be_slip(&self, symbols: Symbols) -> bool {
        self.count(symbols) == 1
            && self.spelling(symbols).is_some_and(|cell| cell.is_ascii() && cell != "*")
    }

    fn spelling(&self, symbols: Symbols) -> Option<String> {
        cells_of(self.lattice, symbols)
            .next()
            .map(|cell| excerpt(&cell.spelling().to_lowercase(), 30))
    }

    fn fault(&self, symbols: Symbols, fault: impl FnOnce(&Cell<'_>) -> Fault) -> BoardError {
        match cells_of(self.lattice, symbols).next() {
            Some(cell) => fault(&cell).at(cell.row.line, cell.row.text),
            None => Fault::NoBoard.anywhere(),
        }
    }

    /// Blames the rarest spelling among these symbols, since a slip is rare.
    fn bad_cell(&self, symbols: Symbols, is_given: bool) -> BoardError {
        let cells =
            Vec::from_iter(cells_of(self.lattice, symbols).take(self.lattice.size().area()));
        let count = |cell: &&Cell<'_>| {
            cells.iter().filter(|other| other.spelling() == cell.spelling()).count()
        };
        let Some(cell) = cells.iter().min_by_key(count) else { return Fault::NoBoard.anywhere() };
        Fault::BadCell { position: cell.position, cell: excerpt(cell.spelling(), 30), is_given }
            .at(cell.row.line, cell.row.text)
    }

    /// Whether these symbols are one spelling, which is then remembered if it is unfamiliar.
    fn are_one(&mut self, symbols: Symbols) -> bool {
        let mut spellings =
            cells_of(self.lattice, symbols & Symbols::STRANGERS).map(|cell| cell.spelling());
        let first = spellings.next();
        self.alphabet.stranger = first.map(str::to_owned);
        symbols.len() == 1 && spellings.all(|other| Some(other) == first)
    }

    fn take_given(&mut self, lexicon: &Lexicon) -> Result<(), BoardError> {
        let [black, white, given_empty] = lexicon.given;
        let rest = self.lattice.symbols() - black - white;
        let usual = (Symbols::CELLS - Symbols::STONES) | Symbols::UNWRITTEN;
        let mut empty = given_empty | rest & usual;
        if !given_empty.is_empty() {
            // What could be a player is not passed over, unless it was named.
            empty = given_empty | (empty - Symbol::Zero);
        }
        let unknown = rest - empty;
        if !unknown.is_empty() {
            let is_only_one_left = (empty - Symbols::MARKS - Symbol::Junction).is_empty();
            if !(is_only_one_left && self.are_one(unknown)) {
                return Err(self.bad_cell(unknown, true));
            }
            empty |= unknown;
        }
        self.alphabet.meanings = [empty, black, white];
        Ok(())
    }

    /// Whether the stones are the numbers from 1, once each.
    fn is_numbered(&self) -> bool {
        let symbols = self.lattice.symbols();
        let numbers = Symbols::of(&[Symbol::One, Symbol::Two, Symbol::Number]);
        let others = symbols - numbers;
        if !numbers.is_within(symbols)
            || others.len() > 2
            || others.meets(Symbols::STONES | Symbols::STRANGERS)
        {
            return false;
        }
        let mut moves =
            Vec::from_iter(cells_of(self.lattice, numbers).map(|cell| move_number(&cell)));
        crate::sort::sort_by(&mut moves, Ord::cmp);
        moves.len() >= FEWEST_NUMBERED_MOVES
            && (1..).zip(moves).all(|(due, found)| found == Some(due))
    }

    fn take_usual(&mut self) -> Result<(), BoardError> {
        let symbols = self.lattice.symbols();
        let mut empty = symbols - Symbols::STONES - Symbols::STRANGERS - Symbols::MARKS;
        let mut unknown = symbols & (Symbols::STRANGERS | Symbols::MARKS);
        let mut stones = [symbols & Symbols::BLACK, symbols & Symbols::WHITE];
        if (empty - Symbol::Junction).is_empty() {
            let found = self.find_empty(empty, unknown, stones);
            (empty, unknown, stones) =
                (empty | found, unknown - found, stones.map(|stones| stones - found));
        }
        for color in Color::ALL {
            self.check_one_spelling(color, stones[usize::from(color.number()) - 1], unknown)?;
        }
        self.alphabet.meanings = [empty, stones[0], stones[1]];
        if empty.len() > 1 {
            self.check_zero()?;
        }
        if unknown.is_empty() { Ok(()) } else { self.place(unknown) }
    }

    /// The symbol that must be empty because no usual one is there.
    fn find_empty(
        &mut self,
        stars: Symbols,
        unknown: Symbols,
        [black, white]: [Symbols; 2],
    ) -> Symbols {
        let has_partner = |symbol: Symbols| {
            PAIRS
                .iter()
                .map(|pair| Symbols::of(pair))
                .any(|pair| pair.meets(symbol) && pair.is_within(black | white))
        };
        let doubles = [black, white]
            .into_iter()
            .filter(|color| color.len() > 1)
            .fold(Symbols::NONE, Symbols::and);
        let squares = (black | white) & Symbols::of(&[Symbol::FilledSquare, Symbol::HollowSquare]);
        let spare = (unknown | doubles | squares).singles();
        let Some(found) = spare.max_by_key(|&symbol| (!has_partner(symbol), self.count(symbol)))
        else {
            return Symbols::NONE;
        };
        let has_both = !(black - found).is_empty() && !(white - found).is_empty();
        // One odd cell on a full board is a slip, and digits alone are no board.
        let is_left_over = has_both && stars.is_empty() && !self.may_be_slip(found);
        let is_bare_number = found.meets(Symbol::Number) && (black | white).is_empty();
        if (is_left_over || self.fills_most(found)) && !is_bare_number && self.are_one(found) {
            found
        } else {
            Symbols::NONE
        }
    }

    /// Two symbols for one colour are likelier a slip, such as `o` for `0`, than meant. A shape
    /// such as `◆` may mark the last move.
    fn check_one_spelling(
        &self,
        color: Color,
        stones: Symbols,
        unknown: Symbols,
    ) -> Result<(), BoardError> {
        let shapes = Symbols::of(&[
            Symbol::FilledSquare,
            Symbol::FilledShape,
            Symbol::HollowSquare,
            Symbol::HollowShape,
        ]);
        if stones.len() <= 1 || (stones - shapes).len() == 1 && self.count(stones & shapes) == 1 {
            return Ok(());
        }
        if unknown.meets(Symbols::STRANGERS) {
            return Err(self.bad_cell(unknown, false));
        }
        let rarest = stones
            .singles()
            .min_by_key(|&symbol| (self.count(symbol), symbol.meets(Symbols::DIGITS)))
            .unwrap_or(stones);
        let [first, second] =
            [stones - rarest, rarest].map(|symbols| self.spelling(symbols).unwrap_or_default());
        Err(self.fault(rarest, |_| Fault::TwoSpellings { color, first, second }))
    }

    /// Refuses a board on which `0` could be a player, or another empty symbol a slip among zeros.
    fn check_zero(&self) -> Result<(), BoardError> {
        let [empty, black, white] = self.alphabet.meanings;
        let zero = Symbols::from(Symbol::Zero);
        if !empty.meets(zero) {
            return Ok(());
        }
        let are_digits = (black | white).len() == 2 && (black | white).is_within(Symbols::DIGITS);
        if are_digits || self.fills_most(zero) {
            let slips = empty - zero - Symbol::Dot - Symbol::Junction;
            return if slips.is_empty() { Ok(()) } else { Err(self.bad_cell(slips, false)) };
        }
        let [black, white] = [black, white].map(|stones| self.spelling(stones));
        let stones = match (black.as_deref(), white.as_deref()) {
            (Some("1") | None, None) => Stones::of(&["0", "1"]),
            (black, white) => Stones::of(&[black.unwrap_or("0"), white.unwrap_or("0")]),
        };
        Err(self.fault(zero, |_| Fault::Zero(stones)))
    }

    /// Gives marks and unfamiliar symbols the meaning that is left.
    fn place(&mut self, unknown: Symbols) -> Result<(), BoardError> {
        let [empty, black, white] = self.alphabet.meanings;
        let (stones, marks) = (black | white, unknown & Symbols::MARKS);
        let is_digit_grid = empty.meets(Symbol::Zero) || stones.meets(Symbols::DIGITS);
        if empty.is_empty() || is_digit_grid {
            return Err(self.bad_cell(unknown, false));
        }
        let missing =
            [BLACK, WHITE].into_iter().find(|&color| self.alphabet.meanings[color].is_empty());
        let missing = missing.filter(|_| !stones.is_empty());
        let is_diagram = !marks.is_empty() && self.lattice.is_diagram();
        let are_stars = unknown == Symbol::Star.into();
        if unknown == marks && (is_diagram || are_stars && missing.is_none()) {
            self.alphabet.meanings[EMPTY] |= marks;
            return Ok(());
        }
        let has_stranger = self.alphabet.stranger.is_some();
        let can_be_stone = !(unknown.meets(Symbol::Number) || has_stranger && unknown != marks);
        let remembered = self.alphabet.stranger.take();
        let Some(color) = missing.filter(|_| can_be_stone && self.are_one(unknown)) else {
            return Err(self.bad_cell(unknown, false));
        };
        self.alphabet.stranger = self.alphabet.stranger.take().or(remembered);

        // Players take turns, so their counts are nearly equal.
        let count = self.count(unknown);
        let is_balanced = count.abs_diff(self.count(stones)) <= 1;
        if count == 1 && !is_balanced && !are_stars {
            return Err(self.bad_cell(unknown, false));
        }
        let meaning = if are_stars && !is_balanced { EMPTY } else { color };
        self.alphabet.meanings[meaning] |= unknown;
        if are_stars || count == 1 || !is_balanced {
            let [symbol, other] =
                [unknown, stones].map(|symbols| self.spelling(symbols).unwrap_or_default());
            let stones = Stones::of(&if color == BLACK {
                [&symbol[..], &other]
            } else {
                [&other[..], &symbol]
            });
            let color = [None, Some(Color::Black), Some(Color::White)][meaning];
            self.doubt = Some(Doubt::Guess { symbol, color, stones });
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::boards::general::{build::build, testing::lattice};

    /// The values of a first row, above rows that are all like its first cell. `?` marks a guess.
    fn read(row: &str, stones: &str) -> Result<String, String> {
        let stones = stones.parse().unwrap_or_default();
        let (first, side) = (row.split(' ').next().unwrap(), row.split(' ').count());
        let text = format!("{row}\n{}", (vec![first; side].join(" ") + "\n").repeat(side - 1));
        lattice(&text, &stones, |lattice| {
            let (alphabet, doubt) = Alphabet::of(lattice, &Lexicon::new(&stones))?;
            let mut cells = Vec::new();
            build(lattice, &alphabet, &mut cells);
            Ok(String::from_iter(cells[..side].iter().map(u8::to_string))
                + doubt.map_or("", |_| "?"))
        })
    }

    #[test]
    fn what_is_not_familiar_follows_by_elimination() {
        for (row, stones, values) in [
            ("_ b W b _", "", "01210"),
            ("x b w b x", "", "01210"),
            ("x b x x x", "", "01000"),
            ("-1 1 2 1 -1", "", "01210"),
            ("e X O X e", "", "01210"),
            ("□ ● ○ ◆ □", "", "01210"),
            (". @ O @ O", "", "01212"),
            (". X O * +", "", "01200"),
            (". * O * O", "", "01212?"),
            (". X * * *", "", "01000?"),
            (". 3 1 4 2", "", "01122"),
            ("0 1 2 . 0", "", "01200"),
            ("-1 0 1 0 -1", "0,1", "01210"),
            (". 🔴 🔵 . .", "🔴,🔵", "01200"),
            (". o x # .", "o,x", "01200"),
        ] {
            assert_eq!(read(row, stones).as_deref(), Ok(values), "{row}");
        }
    }

    #[test]
    fn what_could_mean_two_things_is_refused() {
        for (row, stones, message) in [
            (". X 0 . .", "", "--stones x,0"),
            (". 1 0 . .", "", "--stones 0,1"),
            (". X O 0 .", "", "--stones x,o"),
            (". 🔴 🔵 . .", "", "cell 2 is `🔴`"),
            (". X X X q", "", "cell 5 is `q`"),
            ("0 1 3 0 0", "", "cell 3 is `3`"),
            ("0 1 - 0 0", "", "cell 3 is `-`"),
            ("0 2 2 o 0", "", "both as `2` and as `o`"),
            ("0 1 2 0 0", "o,x", "cell 2 is `1`"),
        ] {
            let found = read(row, stones).unwrap_err();
            assert!(found.contains(message), "{row}: {found}");
        }
    }
}
