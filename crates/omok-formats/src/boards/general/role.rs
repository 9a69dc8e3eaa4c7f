//! Stage 4: tells rows, and pieces that are nearly rows, from labels, frames and prose.

use super::{
    SHORTEST_ROW,
    labels::{self, Sequence},
    symbol::{Symbol, Symbols},
    text::{Piece, Setting, Token},
};

/// Fewer cells than this, with nothing else, are an answer such as `3 2` rather than a broken row.
const FEWEST_CELLS: usize = 3;
/// Black, White and empty.
const ALPHABET: usize = 3;

/// What may stand for the bars of a frame, as in `# . . x . . #`.
const FRAMES: Symbols = Symbols::of(&[Symbol::Hash, Symbol::Star]);

/// What a piece is to a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Nothing at all.
    Gap,
    /// A frame such as `═════`, which may stand anywhere.
    Border,
    /// Separators alone, such as `,,,,`: an empty row, or a spreadsheet's blank line.
    Separators,
    /// Joined junctions alone, such as `+--+--+--+--+`: an empty row, or a table's border.
    Ruled,
    /// One mark over and over, such as `-----`: an empty row, or a border.
    Uniform,
    /// A row, or nearly one.
    Row,
    /// A row if it stands among rows, and otherwise prose.
    Doubtful,
    /// The labels of the columns.
    Heading(Sequence),
    Prose,
    /// Part of a program, which may stand between the rows of an array.
    Code,
}

/// A piece, and what later stages ask of it without going through its tokens again.
#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    pub piece: Piece<'a>,
    pub role: Role,
    /// The places of the first and the last written token, which may be labels.
    pub ends: Option<(usize, usize)>,
    /// The symbols of every other token.
    pub inner: Symbols,
    pub written: usize,
}

impl<'a> Row<'a> {
    #[inline]
    pub fn new(piece: Piece<'a>) -> Row<'a> {
        let mut row = Row::survey(piece);
        if let [left, cells @ .., right] = piece.tokens
            && left.symbol.is_in(FRAMES)
            && right.symbol == left.symbol
            && cells.len() >= SHORTEST_ROW
            && row.inner.meets(Symbol::Dot)
            && !row.inner.meets(left.symbol)
        {
            row = Row::survey(Piece { tokens: cells, ..piece });
        }
        if row.symbols().meets(Symbol::Word)
            && let Some(bare) = row.without_notes()
        {
            return bare;
        }
        row.role = match (row.role(), piece.setting) {
            (role, Setting::Line) => role,
            (Role::Row, Setting::Code) if piece.tokens.len() < SHORTEST_ROW => Role::Code,
            (Role::Row, Setting::Array) if piece.tokens.len() < FEWEST_CELLS => Role::Code,
            (Role::Prose | Role::Gap, _) => Role::Code,
            (role, _) => role,
        };
        row
    }

    #[inline]
    fn survey(piece: Piece<'a>) -> Row<'a> {
        let tokens = piece.tokens;
        let ends = tokens
            .iter()
            .position(Token::is_written)
            .zip(tokens.iter().rposition(Token::is_written));
        let gather =
            |tokens: &[Token]| tokens.iter().fold(Symbols::NONE, |set, token| set | token.symbol);
        let inner = match ends {
            Some((first, last)) => {
                gather(&tokens[..first])
                    | gather(&tokens[last.min(first + 1)..last])
                    | gather(&tokens[last + 1..])
            }
            None => gather(tokens),
        };
        let written =
            if inner.meets(Symbols::UNWRITTEN) { piece.written().count() } else { tokens.len() };
        Row { piece, role: Role::Prose, ends, inner, written }
    }

    #[inline]
    pub fn symbols(&self) -> Symbols {
        let tokens = self.piece.tokens;
        self.ends.map_or(self.inner, |(first, last)| {
            self.inner | tokens[first].symbol | tokens[last].symbol
        })
    }

    pub fn count(&self, symbols: Symbols) -> usize {
        self.piece.tokens.iter().filter(|token| token.symbol.is_in(symbols)).count()
    }

    /// Whether its cells have no spaces between them.
    pub fn is_packed(&self) -> bool {
        self.piece.tokens.iter().any(|token| token.is_joined)
    }

    #[inline]
    fn role(&self) -> Role {
        let (all, inner) = (self.symbols() - Symbols::UNWRITTEN, self.inner - Symbols::UNWRITTEN);
        if self.piece.has_strokes && all.is_within(Symbols::from(Symbol::Junction) | Symbol::Dash) {
            if self.written >= SHORTEST_ROW && !all.meets(Symbol::Dash) {
                Role::Ruled
            } else {
                Role::Border
            }
        } else if self.written == 0 {
            if self.piece.tokens.len() >= SHORTEST_ROW { Role::Separators } else { Role::Gap }
        } else if all.is_within(Symbols::TELLING) && self.written >= FEWEST_CELLS
            || inner.is_within(Symbols::TELLING - Symbols::GIVEN)
                && self.written > SHORTEST_ROW
                && !all.meets(Symbol::Word)
        {
            // Given symbols such as `3` and `4` are labels too.
            let heading = all.meets(Symbols::GIVEN).then(|| labels::heading(&self.piece));
            heading.flatten().map_or(Role::Row, Role::Heading)
        } else {
            self.unusual_role(all, inner)
        }
    }

    fn unusual_role(&self, all: Symbols, inner: Symbols) -> Role {
        let piece = &self.piece;
        let is_long = piece.tokens.len() >= SHORTEST_ROW;
        if all.is_within(Symbols::FILLERS)
            || all == Symbol::Odd.into() && self.spellings_are_at_most(1, 0)
        {
            let is_one_run = piece.words().filter(|word| word.len() > 1).count() <= 1;
            return match self.written {
                SHORTEST_ROW.. if is_one_run => Role::Uniform,
                // A stone or two amid blank cells.
                1 | 2 if is_long && !all.meets(Symbol::Dash) => Role::Row,
                _ if is_long && is_one_run && self.inner.meets(Symbol::Blank) => Role::Row,
                _ if all.is_within(Symbols::FILLERS) || piece.text.contains(['=', '~']) => {
                    Role::Border
                }
                _ => Role::Prose,
            };
        }
        if inner.meets(Symbols::STRANGERS) || self.written < SHORTEST_ROW {
            if let Some(heading) = labels::heading(piece) {
                return Role::Heading(heading);
            }
            // A legend such as `x = 1, o = 2` or `x: 1, y: 2`.
            if piece.text.matches(" = ").count() > 1
                || piece.text.matches(": ").count() > 1 && !all.meets(Symbol::Word)
            {
                return Role::Prose;
            }
        }
        if is_long && self.has_one_alphabet(all, inner) || self.is_nearly_a_row(all) {
            Role::Row
        } else if is_long && inner.is_within(Symbols::CELLS) && !all.meets(Symbol::Word) {
            Role::Doubtful
        } else {
            Role::Prose
        }
    }

    /// Whether its cells, in whatever symbols, are as few as those of a board.
    fn has_one_alphabet(&self, all: Symbols, inner: Symbols) -> bool {
        let is_banner = self.is_packed()
            && self.piece.words().filter(|word| word.len() > 1).count() > 1
            && !inner.meets(Symbols::TELLING - Symbols::DIGITS)
            && self.count(Symbols::STONES) <= 1;
        // `black: 1, white: 2` is a legend.
        let is_legend = inner.meets(Symbols::NAMES - Symbol::EmptyName)
            && inner.meets(Symbols::STONES & Symbols::TELLING);
        if is_banner || is_legend {
            false
        } else if inner.meets(Symbols::STRANGERS) {
            let is_title = all.meets(Symbol::Word)
                && self.count(Symbol::Word.into()) == 1
                && !all.meets(Symbols::TELLING);
            !is_title
                && self.written >= SHORTEST_ROW
                && self.spellings_are_at_most(ALPHABET, usize::from(self.written > SHORTEST_ROW))
        } else {
            let marks =
                Symbols::MARKS | Symbol::Junction | Symbol::FilledShape | Symbol::HollowShape;
            let cells = inner | (all - Symbols::STRANGERS - Symbols::DIGITS);
            (cells - marks).len() <= ALPHABET
                && (!all.meets(Symbol::Word)
                    || self.written > SHORTEST_ROW
                        && inner.meets(Symbols::CELLS - Symbols::FILLERS))
        }
    }

    /// Whether there are so few spellings, apart from this many `labels` at either end.
    fn spellings_are_at_most(&self, most: usize, labels: usize) -> bool {
        let mut seen = [""; ALPHABET];
        let cells = self.piece.written().take(self.written - labels).skip(labels);
        cells.map(|token| self.piece.spelling(token)).all(|spelling| {
            let slot =
                seen[..most].iter_mut().find(|other| other.is_empty() || **other == spelling);
            slot.map(|slot| *slot = spelling).is_some()
        })
    }

    /// Whether it is a row with a few slips, which must be refused rather than passed over.
    fn is_nearly_a_row(&self, all: Symbols) -> bool {
        let cells = self.count(Symbols::TELLING);
        let is_slip = |token: Token| {
            token.symbol.is_in(Symbols::TELLING | Symbol::Number)
                || token.length <= 2 && token.symbol != Symbol::Word
        };
        let is_blank_row = self.piece.tokens.len() - self.written >= FEWEST_CELLS
            && self.piece.tokens.len() >= SHORTEST_ROW;
        let is_numbered = self.written >= SHORTEST_ROW
            && all.is_within(Symbols::CELLS | Symbol::Number)
            && !self.is_packed()
            && self.count(Symbol::Number.into()) > 0
            && !all.meets(Symbols::NAMES | Symbol::B | Symbol::W);
        let is_mistyped = self.inner.meets(Symbol::Odd)
            && !all.meets(Symbol::Word)
            && self.count(Symbol::Odd.into()) <= 2
            && self.count(Symbols::CELLS) >= SHORTEST_ROW - 1;
        let has_slips_only = (cells >= FEWEST_CELLS || is_blank_row || is_numbered)
            && self.piece.written().all(is_slip);
        // More than any sentence has: three in five.
        let with_names = if all.meets(Symbol::EmptyName) {
            cells.max(self.count(Symbols::NAMES))
        } else {
            cells
        };
        let is_mostly_cells = with_names > FEWEST_CELLS && 5 * with_names >= 3 * self.written;
        let is_cut_short = self.written == 2 && cells == 2 && all.meets(Symbols::PLAIN_EMPTY);
        has_slips_only || is_mistyped || is_mostly_cells || is_cut_short
    }

    /// The row within `Row 3: . . x . .` or `. . x . .   Black to move`.
    fn without_notes(&self) -> Option<Row<'a>> {
        let tokens = self.piece.tokens;
        // A note may name the players.
        let players = Symbols::NAMES - Symbol::EmptyName;
        let words = if self.count(players) <= 2 { players } else { Symbols::NONE } | Symbol::Word;
        let is_word = |token: &Token| token.symbol.is_in(words);
        let runs = tokens.split(is_word).scan(0, |start, run| {
            Some(std::mem::replace(start, *start + run.len() + 1)..*start - 1)
        });
        let mut run =
            runs.max_by_key(ExactSizeIterator::len).filter(|run| run.len() >= SHORTEST_ROW)?;
        // Words among cells are cells, or slips.
        let outside = || tokens[..run.start].iter().chain(&tokens[run.end..]);
        let cells_outside =
            outside().filter(|token| token.symbol.is_in(Symbols::CELLS - words)).count();
        if cells_outside > outside().filter(|token| is_word(token)).count() {
            return None;
        }
        if run.start > 0 && labels::is_label(self.piece.spelling(tokens[run.start - 1])) {
            run.start -= 1;
        }
        let mut row = Row::survey(Piece { tokens: &tokens[run], ..self.piece });
        let cells = row.count(Symbols::CELLS);
        if cells < SHORTEST_ROW || row.role() != Role::Row {
            return None;
        }
        let is_drawn = row.inner.meets(Symbols::TELLING - Symbols::DIGITS);
        let is_sure = match self.piece.setting {
            Setting::Line => is_drawn || 2 * cells > self.written,
            Setting::Code => is_drawn,
            Setting::Array => false,
        };
        row.role = match (is_sure, self.piece.setting) {
            (true, _) => Role::Row,
            (false, Setting::Line) => Role::Doubtful,
            (false, Setting::Array | Setting::Code) => return None,
        };
        Some(row)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::boards::general::testing::pieces;

    #[test]
    fn each_line_has_its_role() {
        for (role, lines) in [
            (Role::Gap, &["", "  ", ",,"][..]),
            (Role::Border, &["=====", "+-------+", "|---|:-:|---|", "┌─────┐"]),
            (Role::Separators, &[",,,,", "   |   |   |   |"]),
            (Role::Ruled, &["+-+-+-+-+", "├─┼─┼─┼─┤"]),
            (Role::Uniform, &["-----", "_ _ _ _ _", "🟫🟫🟫🟫🟫"]),
            (
                Role::Row,
                &["0 0 q 0 0", "3 |- b W - -|", "Row 3: . . x . .", "e e b e w", "7,,,x,,"],
            ),
            (Role::Doubtful, &["weights of 1 0 0 1 2 were used in the run"]),
            (Role::Code, &["dx = [0, 1, 1, -1]", "f(a, name)"]),
            (
                Role::Prose,
                &[
                    "W",
                    "Game 10003",
                    "13333",
                    "3 2",
                    "Player 1 with X",
                    "x = 1, o = 2, . = 0",
                    "----- Board 1 -----",
                    "--------Board--------",
                    "★★★★★ 오목 ★★★★★",
                    "2021. 3. 15. 20:11",
                ],
            ),
        ] {
            for line in lines {
                pieces(&format!("{line}\n"), |piece| {
                    assert_eq!(Row::new(piece).role, role, "{line}")
                });
            }
        }
    }
}
