//! One way to read the rows of a board.
//!
//! A first row does not show whether its first `1` is a stone or a label, or whether `,,,,` is a row.
//! So every reading is tried side by side, and later rows rule out all but one.

use omok::{Color, Size};

use super::{
    error::{BoardError, Fault, excerpt},
    labels::Sequence,
    role::Role,
    symbols::{Kind, Kinds, Stone},
    tokens::{SHORTEST_BOARD_LINE, Token, Tokens},
};

/// How a board shows its empty points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Empties {
    /// With a symbol. Blank cells and ruled lines are only layout.
    Written,
    /// As blank cells. Ruled lines are a table's borders.
    Blank,
    /// As the junctions of drawn lines. Bars alone are the lines between rows.
    Drawn,
}

#[derive(Clone, Debug)]
pub(super) struct Reading {
    pub empties: Empties,
    left: Option<Sequence>,
    right: Option<Sequence>,
    /// The size, and the line of the first row, which gave it.
    start: Option<(Size, u64)>,
    cells: Vec<u8>,
    kinds: Kinds,
}

/// Why a reading failed, and how likely it is to be the one that was meant.
#[derive(Debug)]
pub(super) struct Failure {
    fault: Fault,
    line: u64,
    text: String,
    pub merit: usize,
}

impl Failure {
    pub fn into_error(self) -> BoardError {
        self.fault.at(self.line, &self.text)
    }
}

impl Reading {
    /// Every reading, the plainest first.
    pub fn all() -> impl Iterator<Item = Reading> {
        let sides = [(false, false), (true, false), (false, true), (true, true)];
        sides.into_iter().flat_map(|(left, right)| {
            [Empties::Written, Empties::Blank, Empties::Drawn].map(|empties| Reading {
                empties,
                left: left.then(Sequence::default),
                right: right.then(Sequence::default),
                start: None,
                cells: Vec::new(),
                kinds: Kinds::default(),
            })
        })
    }

    pub fn rows(&self) -> usize {
        self.start.map_or(0, |(size, _)| self.cells.len() / usize::from(size.get()))
    }

    /// Whether a `0` or `.` was seen.
    pub fn has_written_empty(&self) -> bool {
        self.kinds.has(Kind::Empty)
    }

    pub fn is_complete(&self) -> bool {
        self.start.is_some_and(|(size, _)| self.cells.len() == size.area())
    }

    pub fn into_board(self) -> Option<(Size, Vec<u8>)> {
        self.start.map(|(size, _)| (size, self.cells))
    }

    /// The fault of a board that stops after this many rows.
    pub fn missing_rows(&self, found: usize) -> Option<Fault> {
        self.start.map(|(size, first_line)| Fault::MissingRows { found, size, first_line })
    }

    /// How much of the input this reading has explained. A label or two may be chance, as stones
    /// can count up too, so they speak for it only if they are no cells.
    pub fn merit(&self) -> usize {
        let labels = [self.left, self.right].into_iter().flatten();
        let is_proven =
            labels.clone().all(|labels| labels.len() >= 2 || labels.len() > self.rows());
        if is_proven { 2 * self.rows() + 1 } else { 0 }
    }

    pub fn push(&mut self, line: u64, tokens: &Tokens, role: Role) -> Result<(), Failure> {
        if !matches!(
            (role, self.empties),
            (Role::Row, _) | (Role::Separators, Empties::Blank) | (Role::Ruled, Empties::Drawn)
        ) {
            return Ok(());
        }
        let whole_rows = self.cells.len();
        self.push_row(line, tokens).map_err(|(fault, is_at_edge)| {
            self.cells.truncate(whole_rows);
            let merit = match fault {
                Fault::MixedEmpties if self.rows() < 2 => 0,
                // At the edge, another reading may take the token for a label and find the real fault.
                Fault::BadCell { .. } if !is_at_edge && self.merit() > 0 => self.merit() + 1,
                _ => self.merit(),
            };
            Failure { fault, line, text: tokens.text().to_owned(), merit }
        })
    }

    /// On failure, also tells whether the first or last token is at fault.
    fn push_row(&mut self, line: u64, tokens: &Tokens) -> Result<(), (Fault, bool)> {
        let keeps_blanks = self.empties != Empties::Written;
        let mut row = tokens.all().iter().filter(|token| keeps_blanks || token.kind != Kind::Blank);
        let check = |labels: &mut Sequence, token: Option<&Token>| {
            let label = token.map_or("", |token| tokens.spelling(token));
            if labels.accept(label) {
                Ok(())
            } else {
                Err((Fault::BadLabel(excerpt(label, 20)), true))
            }
        };
        if let Some(labels) = &mut self.left {
            check(labels, row.next())?;
        }
        if let Some(labels) = &mut self.right {
            check(labels, row.next_back())?;
        }

        // Cells come in no predictable order, so they are checked together and only searched on a fault.
        let (before, kinds_before) = (self.cells.len(), self.kinds);
        self.cells.extend(row.clone().map(|token| {
            self.kinds = self.kinds.with(token.kind);
            token.kind.cell()
        }));
        let found = self.cells.len() - before;
        if self.clash(self.kinds).is_some() {
            let mut kinds = kinds_before;
            for (position, token) in (1..).zip(row) {
                kinds = kinds.with(token.kind);
                if token.kind == Kind::Other {
                    let fault =
                        Fault::BadCell { position, cell: excerpt(tokens.spelling(token), 30) };
                    return Err((fault, position == 1 || position == found));
                }
                self.clash(kinds).map_or(Ok(()), |fault| Err((fault, false)))?;
            }
        }
        self.check_length(found, line).map_err(|fault| (fault, false))?;
        let is_part =
            [self.left, self.right].into_iter().flatten().any(|labels| !labels.has_first());
        if self.is_complete() && is_part { Err((Fault::PartOfBoard, false)) } else { Ok(()) }
    }

    /// Why these kinds of token cannot all be cells of one board.
    fn clash(&self, kinds: Kinds) -> Option<Fault> {
        let strangers: &[Kind] = match self.empties {
            Empties::Written => &[Kind::Other],
            Empties::Blank => &[Kind::Other, Kind::Empty, Kind::Junction],
            Empties::Drawn => &[Kind::Other, Kind::Empty, Kind::Blank],
        };
        if strangers.iter().any(|&kind| kinds.has(kind)) {
            return Some(Fault::MixedEmpties);
        }
        // Two symbols for one colour are more likely a typing slip, such as `o` for `0`, than meant.
        Color::ALL.into_iter().find_map(|color| {
            let mut used = Stone::ALL
                .into_iter()
                .filter(|&stone| stone.color() == color && kinds.has(Kind::Stone(stone)));
            Some(Fault::TwoSpellings(used.next()?, used.next()?))
        })
    }

    fn check_length(&mut self, found: usize, line: u64) -> Result<(), Fault> {
        match self.start {
            Some((size, _)) if found == usize::from(size.get()) => Ok(()),
            Some((size, first_line)) => Err(Fault::RowLength { found, size, first_line }),
            None => {
                let is_labelled = self.left.is_some() || self.right.is_some();
                let is_whole_board =
                    !is_labelled && found >= SHORTEST_BOARD_LINE && found.isqrt().pow(2) == found;
                let size = Size::new(if is_whole_board { found.isqrt() } else { found });
                self.start = Some((size.map_err(|_| Fault::BadSize(found))?, line));
                Ok(())
            }
        }
    }
}
