//! One way in which rows may make a square.

use omok::Size;

use crate::boards::{
    error::{Fault, excerpt},
    general::{
        SHORTEST_BOARD_LINE,
        labels::Sequence,
        role::{Role, Row},
        symbol::{Symbol, Symbols},
        text::Token,
    },
};

/// How a board shows its empty points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Empties {
    /// With a symbol. Blank cells and ruled lines are only layout.
    Written,
    /// As blank cells. Ruled lines are a table's borders.
    Blank,
    /// As the junctions of drawn lines. Bars alone are the lines between rows.
    Drawn,
    /// With a mark that also draws borders, so that `-----` is a row.
    Dashed,
    /// As blank cells, in a table without outer bars.
    Open,
    /// As blank cells, with a separator after the last one too.
    Terminated,
}

impl Empties {
    /// The plainest first.
    pub const ALL: [Empties; 6] = [
        Empties::Written,
        Empties::Blank,
        Empties::Drawn,
        Empties::Dashed,
        Empties::Open,
        Empties::Terminated,
    ];

    /// The unwritten tokens that are no cells.
    pub fn ignored(self) -> Symbols {
        use Symbol::{Link, Margin, Trailing};
        match self {
            Empties::Written => Symbols::UNWRITTEN,
            Empties::Blank | Empties::Drawn => const { Symbols::of(&[Margin, Link]) },
            Empties::Dashed => Symbols::UNWRITTEN - Link,
            Empties::Open => Link.into(),
            Empties::Terminated => const { Symbols::of(&[Margin, Link, Trailing]) },
        }
    }

    /// The symbols that show empty points in another way.
    fn rivals(self) -> Symbols {
        use Symbol::{Blank, Dash, Junction, Trailing, Underscore};
        match self {
            Empties::Written => Symbols::NONE,
            Empties::Drawn => Symbols::PLAIN_EMPTY | Blank | Trailing | Dash | Underscore,
            Empties::Dashed => Symbols::PLAIN_EMPTY,
            Empties::Blank | Empties::Open | Empties::Terminated => {
                Symbols::PLAIN_EMPTY | Junction | Dash | Underscore
            }
        }
    }

    pub fn are_blank(self) -> bool {
        matches!(self, Empties::Blank | Empties::Open | Empties::Terminated)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub empties: Empties,
    pub left: Option<Sequence>,
    pub right: Option<Sequence>,
    /// The size, and the line of the first row, which gave it.
    pub start: Option<(Size, u64)>,
    pub cells: usize,
    pub symbols: Symbols,
    /// A bit for each piece of the draft that is one of its rows.
    pub taken: u128,
    /// Whether a label could not be a cell.
    pub has_odd_label: bool,
    /// Whether its first row is the blank heading of a Markdown table.
    pub has_blank_heading: bool,
}

impl Shape {
    pub fn new(empties: Empties, left: bool, right: bool) -> Shape {
        Shape {
            empties,
            left: left.then(Sequence::default),
            right: right.then(Sequence::default),
            start: None,
            cells: 0,
            symbols: Symbols::NONE,
            taken: 0,
            has_odd_label: false,
            has_blank_heading: false,
        }
    }

    pub fn restart(&mut self) {
        *self = Shape::new(self.empties, self.left.is_some(), self.right.is_some());
    }

    pub fn side(&self) -> usize {
        self.start.map_or(0, |(size, _)| usize::from(size.get()))
    }

    pub fn rows(&self) -> usize {
        (self.cells as u32).checked_div(self.side() as u32).unwrap_or(0) as usize
    }

    pub fn is_complete(&self) -> bool {
        let heading = usize::from(self.has_blank_heading);
        self.start
            .is_some_and(|(size, _)| self.cells == size.area() + heading * usize::from(size.get()))
    }

    pub fn labels(&self) -> impl Iterator<Item = Sequence> + Clone {
        [self.left, self.right].into_iter().flatten()
    }

    /// Whether its labels count on, and cannot be cells.
    pub fn has_sure_labels(&self) -> bool {
        self.has_odd_label && self.labels().all(|labels| labels.len() >= 2)
    }

    pub fn takes(&self, role: Role) -> bool {
        match role {
            Role::Separators => self.empties.are_blank(),
            Role::Ruled => self.empties == Empties::Drawn,
            Role::Uniform => self.empties == Empties::Dashed,
            _ => true,
        }
    }

    /// Adds the draft's piece at `index`. `stones` are the symbols that the caller gave for them.
    #[inline]
    pub fn push(&mut self, row: &Row<'_>, index: usize, stones: Symbols) -> Result<(), Fault> {
        let (tokens, ignored) = (row.piece.tokens, self.empties.ignored());
        let mut symbols = row.inner;
        let mut found = tokens.len();
        if symbols.meets(ignored) {
            found -= if self.empties == Empties::Written {
                found - row.written
            } else {
                row.count(ignored)
            };
        }
        let (first, last) = row.ends.unzip();
        let outside = [&tokens[..first.unwrap_or(0)], &tokens[last.map_or(0, |last| last + 1)..]];
        let mut is_used = false;
        for (labels, end, outside) in
            [(&mut self.left, first, outside[0]), (&mut self.right, last, outside[1])]
        {
            let token = end.map(|end| tokens[end]).filter(|_| !is_used);
            let Some(labels) = labels else {
                symbols |= token.map_or(Symbols::NONE, |token| token.symbol.into());
                is_used = false;
                continue;
            };
            let is_outermost = |_: &Token| outside.iter().all(|token| token.symbol.is_in(ignored));
            let label = token.filter(is_outermost).map_or("", |token| row.piece.spelling(token));
            if !labels.accept(label) {
                return Err(Fault::BadLabel(excerpt(label, 20)));
            }
            self.has_odd_label |= token.is_some_and(|token| token.symbol.is_in(Symbols::STRANGERS));
            found -= 1;
            is_used = first == last;
        }
        if first == last && self.labels().count() > 0 {
            symbols = row.inner;
        }
        if symbols.meets(self.empties.rivals() - stones) {
            return Err(Fault::MixedEmpties);
        }
        self.symbols |= symbols - ignored;
        self.taken |= 1 << index;
        self.check_length(found, row.piece.line)?;
        self.cells += found;
        if self.is_complete() && self.labels().any(|labels| !labels.has_origin()) {
            return Err(Fault::PartOfBoard);
        }
        Ok(())
    }

    #[inline]
    fn check_length(&mut self, found: usize, line: u64) -> Result<(), Fault> {
        match self.start {
            Some((size, _)) if found == usize::from(size.get()) => Ok(()),
            Some((size, first_line)) => Err(Fault::RowLength { found, size, first_line }),
            None => {
                let is_whole_board = self.labels().count() == 0
                    && found >= SHORTEST_BOARD_LINE
                    && found.isqrt().pow(2) == found;
                let size = Size::new(if is_whole_board { found.isqrt() } else { found });
                self.start = Some((size.map_err(|_| Fault::BadSize(found))?, line));
                Ok(())
            }
        }
    }

    /// How much of the input it has explained, for choosing whose fault to report.
    pub fn merit(&self, heading: Option<Sequence>) -> (bool, usize) {
        let rows = self.rows();
        let is_labelled = self.labels().count() > 0;
        // A digit beside cells that are no digits is a label. Among digits, one alone may be chance.
        let stands_out =
            is_labelled && rows > 0 && !self.symbols.meets(Symbols::DIGITS | Symbol::Number);
        let counts_on = self.labels().all(|labels| labels.len() >= 2);
        let is_sure = heading.is_some_and(|labels| labels.len() == self.side())
            || self.has_sure_labels()
            || stands_out && self.has_odd_label;
        (is_sure, if counts_on || stands_out { 2 * rows + 1 + usize::from(stands_out) } else { 0 })
    }
}
