//! Tells from their first lines whether typed moves are one game or one game a line.

use std::collections::HashSet;

use omok::{Color, Ending, Record};

use super::{
    build::push,
    line::{Line, Moves},
    protocol,
    tokens::Spot,
};
use crate::{
    cause::GameCause,
    error::ReadError,
    options::{Form, Options},
};

/// After more titles than this, moves are an example in a document.
const MOST_TITLES: usize = 12;

/// The start of some text, as far as it is typed moves.
#[derive(Debug, Default)]
pub struct Typed {
    /// With their lines' numbers.
    rows: Vec<(u64, Moves)>,
    titles: usize,
    unknown: usize,
    /// Whether a title, a comment or a score stands between two lines of moves.
    is_parted: bool,
    follows_words: bool,
    is_other: bool,
}

/// Whether these moves reach a five, and how many follow it.
pub fn moves_after_five(
    spots: impl Iterator<Item = Spot>,
    mut record: Record,
    options: &Options,
) -> Option<usize> {
    spots
        .zip(Color::ALL.into_iter().cycle())
        .for_each(|(spot, color)| push(&mut record, color, spot, options));
    let audit = record.audit(options.rule);
    (audit.ending() == Some(Ending::Five)).then(|| audit.moves() - audit.at().unwrap_or(0))
}

impl Typed {
    /// Takes in the next line, and returns whether it is nothing but moves.
    pub fn read(&mut self, number: u64, text: &str) -> bool {
        let line = Line::read(text);
        // Cells look like moves too, as in `0u8, 0u8` and `[1, 0], [0, 0]`.
        let is_moves = matches!(&line, Line::Moves(moves) if moves.stranger.is_none() && {
            let is_new_name = |spot: &Spot| moves.spots().filter(|other| other == spot).count() == 1;
            moves.spots().take(9).any(|spot| match spot {
                Spot::Pair { y, .. } => y > 0,
                _ => is_new_name(&spot),
            })
        });
        self.add(number, line);
        is_moves
    }

    pub(super) fn add(&mut self, number: u64, line: Line) {
        let moves = match line {
            Line::Moves(moves) => moves,
            Line::Link(_) => Moves { is_closed: true, ..Moves::default() },
            Line::Blank => return,
            other => {
                self.titles += usize::from(matches!(other, Line::Title(_)));
                self.unknown += usize::from(matches!(other, Line::Unknown(_)));
                self.follows_words |= !matches!(other, Line::Unknown(_));
                return;
            }
        };
        // The answer to a board, `1` and `3 2`, is no list of pairs.
        self.is_other |= self.rows.is_empty()
            && (self.titles > MOST_TITLES || self.unknown > usize::from(!moves.has_pairs()));
        self.is_parted |= std::mem::take(&mut self.follows_words) && !self.rows.is_empty();
        self.rows.push((number, moves));
    }

    pub fn has_moves(&self) -> bool {
        !self.rows.is_empty()
    }

    /// Whether the first line of moves is a whole game beyond doubt, with no label.
    pub fn starts_closed(&self, options: &Options) -> bool {
        let is_finished = |moves: &Moves| {
            moves_after_five(moves.spots(), Record::new(options.size_or_default()), options)
                .is_some()
        };
        !self.is_other
            && self.rows.first().is_some_and(|(_, first)| {
                first.label.is_empty()
                    && (first.is_closed || first.number().is_none() && is_finished(first))
            })
    }

    /// The form of `head`, all of whose lines have been read.
    pub fn form(&self, head: &str, options: &Options) -> Option<Result<Form, ReadError>> {
        if protocol::is_log(head) {
            return Some(Ok(Form::Pairs));
        }
        let (_, first) = self.rows.first().filter(|_| !self.is_other)?;
        match first.spots().next() {
            Some(Spot::Pair { .. })
                if self.rows.len() == 1 && first.spots().count() == 1 && !head.contains(',') =>
            {
                None
            }
            Some(Spot::Pair { .. }) => Some(Ok(Form::Pairs)),
            _ => Some(
                self.is_sheet(options)
                    .map(|is_sheet| if is_sheet { Form::Sheet } else { Form::Moves }),
            ),
        }
    }

    pub(super) fn is_sheet(&self, options: &Options) -> Result<bool, ReadError> {
        let rows = || self.rows.iter().map(|(_, moves)| moves);
        let [earlier @ .., _] = &self.rows[..] else { return Ok(false) };
        let most = |test: &dyn Fn(&Moves) -> bool, rows: &[(u64, Moves)]| {
            2 * rows.iter().filter(|(_, moves)| test(moves)).count() >= rows.len()
        };
        if earlier.is_empty() || most(&|moves| moves.is_closed, &self.rows) {
            return Ok(false);
        } else if most(&|moves| moves.number().is_some(), &self.rows) {
            // Otherwise each number is the label of a game.
            return Ok(most(
                &|moves| moves.spots().count() <= 2 * moves.numbers().count(),
                &self.rows,
            ));
        } else if rows().all(|moves| moves.spots().next() == self.rows[0].1.spots().next()) {
            return Ok(false);
        } else if most(&|moves| moves.spots().count() <= 2, earlier) {
            return Ok(true);
        }
        let mut taken = HashSet::new();
        let is_finished = |(_, moves): &(u64, Moves)| {
            moves_after_five(moves.spots(), Record::new(options.size_or_default()), options)
                .is_some()
        };
        let are_several = self.is_parted
            || !self.rows[0].1.label.is_empty()
            || rows().flat_map(Moves::spots).any(|spot| spot != Spot::Pass && !taken.insert(spot))
            || earlier.iter().any(is_finished);
        if are_several {
            Ok(false)
        } else {
            Err(ReadError::at(self.rows[1].0, GameCause::OneOrSeveral))
        }
    }
}
