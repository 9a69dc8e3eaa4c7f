//! A lattice that has been found: its cells, with labels and frames set aside.

use omok::Size;

use super::shape::Shape;
use crate::boards::general::{
    LONGEST_ROW, SHORTEST_ROW,
    labels::{Margins, Sequence},
    symbol::Symbols,
    text::{Piece, Sheet, Token},
};

/// The cells of a board, or of as much of one as there was before a fault.
#[derive(Clone, Copy, Debug)]
pub struct Lattice<'a> {
    pub(super) sheet: &'a Sheet,
    pub(super) shape: &'a Shape,
    pub(super) heading: Option<Sequence>,
}

/// One cell, for a message.
#[derive(Clone, Copy, Debug)]
pub struct Cell<'a> {
    pub row: Piece<'a>,
    /// From 1.
    pub position: usize,
    pub token: Token,
}

impl<'a> Cell<'a> {
    pub fn spelling(&self) -> &'a str {
        self.row.spelling(self.token)
    }
}

impl<'a> Lattice<'a> {
    pub fn size(&self) -> Size {
        self.shape.start.map_or(Size::MIN, |(size, _)| size)
    }

    pub fn side(&self) -> usize {
        self.size().get().into()
    }

    pub fn first_line(&self) -> u64 {
        self.shape.start.map_or(0, |(_, line)| line)
    }

    pub fn symbols(&self) -> Symbols {
        self.shape.symbols
    }

    pub fn margins(&self) -> Margins {
        let cols = self.heading.filter(|labels| labels.len() == self.side());
        Margins { rows: self.shape.left.or(self.shape.right), cols }
    }

    /// Each row without its labels. It may still hold tokens that are not among [`Self::symbols`].
    #[inline]
    pub fn rows(&self) -> impl Iterator<Item = Piece<'a>> + use<'a> {
        let Lattice { sheet, shape, .. } = *self;
        let taken = (0..sheet.len()).filter(|index| shape.taken >> index & 1 != 0);
        taken.skip(shape.has_blank_heading.into()).map(|index| {
            let mut row = sheet.get(index);
            if shape.left.is_some() {
                row.tokens = &row.tokens
                    [row.tokens.iter().position(Token::is_written).map_or(0, |at| at + 1)..];
            }
            if shape.right.is_some() {
                row.tokens =
                    &row.tokens[..row.tokens.iter().rposition(Token::is_written).unwrap_or(0)];
            }
            row
        })
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell<'a>> + use<'a> {
        let symbols = self.symbols();
        self.rows().flat_map(move |row| {
            let tokens = row.tokens.iter().filter(move |token| token.symbol.is_in(symbols));
            (1..).zip(tokens).map(move |(position, &token)| Cell { row, position, token })
        })
    }

    /// Whether it has labels on two sides and room for brackets, as omok's own diagrams do.
    pub fn is_diagram(&self) -> bool {
        let is_roomy = |row: Piece<'_>| row.text.len() >= "(x)".len() * self.side();
        matches!(self.margins(), Margins { rows: Some(_), cols: Some(_) })
            && self.rows().all(is_roomy)
    }

    /// Whether gutters run down the whole lattice and part it into boards. Three or more groups of
    /// five columns are only an aid to counting.
    #[inline]
    pub fn has_gutters(&self) -> bool {
        let side = self.side();
        let mut widths = (SHORTEST_ROW..=side / 2).filter(|width| side.is_multiple_of(*width));
        widths.any(|width| {
            (width > SHORTEST_ROW || side == 2 * width)
                && self.rows().all(|row| {
                    row.tokens.len() < 2 * side && has_gutter_after(&row, width, self.symbols())
                })
        })
    }

    /// Whether an unfinished lattice looks like boards side by side.
    pub(super) fn is_side_by_side(&self) -> bool {
        let (rows, side) = (self.shape.rows(), self.shape.side());
        let has_gutter = |row: Piece<'_>| {
            let widths = SHORTEST_ROW..=(row.tokens.len() / 2 + 1).min(LONGEST_ROW + 2);
            row.tokens.len() < 4 * LONGEST_ROW
                && widths.clone().any(|width| has_gutter_after(&row, width, self.symbols()))
        };
        // Labels between the boards may add two columns.
        let fills_width = rows >= SHORTEST_ROW && (2 * rows..=2 * rows + 2).contains(&side);
        let has_labels_between = self.symbols().meets(Symbols::STRANGERS);
        fills_width && (side == 2 * rows || has_labels_between)
            || self.shape.taken != 0
                && (side == 0 || side >= 2 * rows.max(SHORTEST_ROW))
                && self.rows().all(has_gutter)
    }
}

/// Whether there is more room after this many cells than between any two of them.
fn has_gutter_after(row: &Piece<'_>, width: usize, symbols: Symbols) -> bool {
    let mut cells = row.tokens.iter().filter(|token| token.symbol.is_in(symbols));
    let mut last = cells.next();
    let mut gaps = cells.map(|token| {
        let gap = last.replace(token).map_or("", |last| row.between(last.end(), token.at));
        // A bar or a tab parts more than a space does.
        gap.len() + usize::from(gap.bytes().any(|byte| byte != b' '))
    });
    let widest = gaps.by_ref().take(width - 1).max();
    gaps.next() > widest && gaps.count() + 1 >= SHORTEST_ROW
}
