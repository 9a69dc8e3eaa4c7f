//! Labels that run in sequence along one side of a board.

use omok::{Labels, Size};

use super::symbol::Symbol;

/// The labels of one side, in the order in which they are printed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Axis(Vec<Symbol>);

/// 1 if `next` comes after `label`, and -1 if before. Letters may skip `i`, and digits may go on with
/// `a` or start again.
pub fn step(label: Symbol, next: Symbol) -> Option<i8> {
    let follows = |label: Symbol, next: Symbol| match (label.number(), next.number()) {
        (Some(label), Some(next)) => label + 1 == next || (label, next) == (9, 0),
        _ => match (label.to_lowercase().ascii(), next.to_lowercase().ascii()) {
            (Some(b'h'), Some(b'j')) | (Some(b'9'), Some(b'a')) => true,
            (Some(label @ b'a'..=b'y'), Some(next)) => label + 1 == next,
            _ => false,
        },
    };
    if follows(label, next) { Some(1) } else { follows(next, label).then_some(-1) }
}

impl Axis {
    /// The labels that a line holds, apart from blank cells and a sign in the corner.
    pub fn of_columns(symbols: impl Iterator<Item = Symbol> + Clone) -> Option<Axis> {
        let symbols = symbols.filter(|&symbol| symbol != Symbol::BLANK);
        (0..2)
            .find_map(|corner| {
                let mut axis = Axis::default();
                symbols.clone().skip(corner).all(|label| axis.push(label)).then_some(axis)
            })
            .filter(|axis| axis.len() >= Size::MIN.get().into() && axis.is_whole())
    }

    /// Adds a label if it is the next in sequence, and says whether it is.
    pub fn push(&mut self, label: Symbol) -> bool {
        let follows = match self.0[..] {
            [] => {
                label.number().is_some()
                    || label.ascii().is_some_and(|byte| byte.is_ascii_alphabetic())
            }
            [only] => step(only, label).is_some(),
            [.., before, last] => step(last, label) == step(before, last),
        };
        self.0.extend(follows.then_some(label));
        follows
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether it counts from 0, 1 or `a` at one end.
    pub fn is_whole(&self) -> bool {
        let is_first = |label: &Symbol| {
            matches!(label.number(), Some(0 | 1)) || label.to_lowercase() == Symbol::of('a')
        };
        self.0.first().is_some_and(is_first) || self.0.last().is_some_and(is_first)
    }

    fn is_lettered(&self) -> bool {
        self.0.iter().all(|label| label.number().is_none())
    }

    /// Digits that start again stand for the numbers that go on.
    fn names(&self) -> Vec<String> {
        let numbers: Option<Vec<u32>> = self.0.iter().map(|label| label.number()).collect();
        match numbers.as_deref() {
            Some(&[first @ (0 | 1), second, ..]) if second == first + 1 => {
                (first..).take(self.len()).map(|number| number.to_string()).collect()
            }
            Some(&[.., last]) => {
                (last..last + self.len() as u32).rev().map(|number| number.to_string()).collect()
            }
            _ => self.0.iter().map(Symbol::to_string).collect(),
        }
    }
}

/// A side without labels gets those of the players' notation, or numbers if the other has the letters.
pub fn labels(size: Size, rows: Option<&Axis>, cols: Option<&Axis>) -> Option<Labels> {
    rows.or(cols)?;
    let usual =
        if rows.is_some_and(Axis::is_lettered) { Labels::row_col } else { Labels::notation };
    let labels = rows.map_or(Some(usual(size)), |rows| usual(size).with_rows(rows.names()))?;
    cols.map_or(Some(labels), |cols| labels.with_cols(cols.names()))
}
