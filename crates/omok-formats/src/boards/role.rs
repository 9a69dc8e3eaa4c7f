//! Tells rows, and lines that are nearly rows, from prose and layout.

use super::{
    labels,
    symbols::Kind,
    tokens::{SHORTEST_ROW, Tokens},
};

/// What a piece of text is to a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// Nothing at all.
    Gap,
    /// A border such as `-----`, which may stand anywhere.
    Border,
    /// Separators alone, such as `,,,,`.
    Separators,
    /// Joined junctions alone, such as `+--+--+--+--+`: an empty row or a table's border.
    Ruled,
    /// A row, or nearly one.
    Row,
    /// Anything else, column labels included.
    Prose,
}

impl Tokens {
    pub fn role(&self) -> Role {
        let (written, cells) = (self.written().count(), self.cells());
        let blanks = self.all().len() - written;
        let mut spellings = self.written().map(|token| self.spelling(token));
        if written == 0 && !self.has_strokes {
            if blanks >= SHORTEST_ROW { Role::Separators } else { Role::Gap }
        } else if self.has_strokes && self.written().all(|token| token.kind == Kind::Junction) {
            if cells >= SHORTEST_ROW { Role::Ruled } else { Role::Border }
        } else if cells == written && cells >= 3 {
            Role::Row
        } else if blanks == 0
            && spellings.clone().all(|spelling| matches!(spelling, "-" | "=" | "*" | "_" | "~"))
        {
            Role::Border
        } else if labels::is_heading(spellings.clone())
            || spellings.any(|spelling| spelling == "=") && self.cells() + 1 < written
        {
            // Column labels, or a legend such as `x = 1, o = 2`.
            Role::Prose
        } else if self.is_nearly_a_row(written, cells) {
            Role::Row
        } else {
            Role::Prose
        }
    }

    fn is_nearly_a_row(&self, written: usize, cells: usize) -> bool {
        let strays =
            self.written().filter(|token| !token.kind.is_cell()).map(|token| self.spelling(token));
        let is_slip =
            |stray: &str| stray.is_ascii() && stray.len() <= 2 || stray.parse::<f32>().is_ok();
        let has_slips_only =
            (cells >= 3 || self.all().len() >= SHORTEST_ROW) && strays.clone().all(is_slip);
        let is_mostly_cells = cells >= 4 && 5 * cells >= 3 * written;
        let is_cut_short = written == 2 && cells == 2 && self.has(Kind::Empty);
        // A row in symbols that are not ours, such as `null` or `□`, still uses only three.
        let symbols = self.text().chars().filter(|c| !c.is_whitespace());
        let has_three_words =
            written >= SHORTEST_ROW && are_few(self.written().map(|token| self.spelling(token)));
        let has_three_symbols = cells > 0
            && symbols.clone().count() >= SHORTEST_ROW
            && are_few(symbols)
            && !strays.clone().all(|stray| stray.is_ascii());
        has_slips_only || is_mostly_cells || is_cut_short || has_three_words || has_three_symbols
    }
}

/// Whether there are at most three different items.
fn are_few<T: PartialEq>(mut items: impl Iterator<Item = T>) -> bool {
    let mut seen = Vec::new();
    items.all(|item| {
        if !seen.contains(&item) {
            seen.push(item);
        }
        seen.len() <= 3
    })
}
