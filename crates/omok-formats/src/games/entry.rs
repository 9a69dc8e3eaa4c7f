use std::{collections::HashSet, sync::Arc};

use omok::{Audit, Color, Illegal, Record, Step};

use crate::{
    cause::{Cause, GameCause, excerpt},
    error::ReadError,
    options::Form,
};

/// One game of a file, or the reason why it cannot be read.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The file's name. A member of an archive is `games.zip/member.sgf`.
    pub file: Arc<str>,
    /// The game's number in that file, from 1. Unreadable games count.
    pub game: u64,
    /// The game.
    pub record: Result<Record, ReadError>,
    /// What the reader noticed that cannot change the game's moves.
    pub warnings: Vec<ReadError>,
    /// The form that it was read in, if it was read.
    pub form: Option<Form>,
    /// The line on which it starts, and that of each move if they differ.
    pub(super) line: Option<u64>,
    pub(super) move_lines: Vec<u64>,
}

/// How much of a game's text a caller relies on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Text {
    /// None: only the moves count.
    None,
    /// A result in words, which is checked.
    Result,
    /// That, and the players' names, which are compared.
    Names,
    /// All of it, which is saved.
    All,
}

impl Entry {
    /// A game that came from elsewhere than a reader, or what stands for a file that cannot be read.
    pub fn new(file: &str, game: u64, record: Result<Record, ReadError>) -> Entry {
        let (warnings, move_lines) = Default::default();
        Entry { file: file.into(), game, record, warnings, form: None, line: None, move_lines }
    }

    /// Refuses the game if text that is relied on did not decode. Of other text it still warns, unless
    /// none is relied on.
    #[must_use]
    pub fn relying_on(mut self, text: Text) -> Entry {
        if text == Text::None {
            self.warnings.retain(|warning| {
                !matches!(warning.facts(), Cause::Game(GameCause::UnknownResult(_)))
            });
        }
        let Some(record) = self.record.as_ref().ok().filter(|record| record.is_garbled()) else {
            return self;
        };
        let has_bad_name =
            |color| record.player(color).is_some_and(|name| name.contains('\u{fffd}'));
        let is_refused = match text {
            Text::None => false,
            Text::Result => record.has_unclear_result(),
            Text::Names => record.has_unclear_result() || Color::ALL.into_iter().any(has_bad_name),
            Text::All => true,
        };
        let is_about_it = |warning: &mut ReadError| {
            matches!(warning.facts(), Cause::Game(GameCause::Undecodable { .. }))
        };
        if is_refused || text != Text::Result {
            let warning = self.warnings.extract_if(.., is_about_it).last();
            if let Some(error) = warning.filter(|_| is_refused) {
                (self.record, self.warnings) = (Err(error), Vec::new());
            }
        }
        self
    }

    /// Why games may be missing after this one, if it is the last of its file: it is unreadable, or
    /// the file ends early.
    pub fn damage(&self) -> Option<&ReadError> {
        self.record
            .as_ref()
            .err()
            .or_else(|| self.warnings.iter().find(|warning| warning.is_early_end()))
    }

    /// Why the game, by this audit of it, has no final position: a move is illegal, or the file breaks
    /// off before the game does. In typed moves, an impossible one after the end counts too, since it
    /// shows that two games have run together.
    pub fn impossible(&self, audit: &Audit) -> Option<ReadError> {
        let (record, size) = (self.record.as_ref().ok()?, audit.size());
        let illegal = audit.at().zip(audit.illegal().cloned()).or_else(|| {
            let mut taken = HashSet::new();
            let moves = (1..).zip(record.moves());
            moves
                .take_while(|_| audit.played_on() && self.form.is_some_and(Form::is_typed))
                .find_map(|(at, (_, step))| match step {
                    Step::Place(point) if !taken.insert(point) => {
                        Some((at, Illegal::Occupied(point)))
                    }
                    Step::Malformed(text) => Some((at, Illegal::Malformed(text.to_owned()))),
                    Step::Place(_) | Step::Pass => None,
                })
        });
        let Some((at, illegal)) = illegal else {
            // A library has no end but its first line's.
            return self
                .damage()
                .filter(|_| audit.outcome().is_none() && self.line.is_some())
                .cloned();
        };
        let cause = match illegal {
            Illegal::Malformed(text) => GameCause::NoPoint { at, text: excerpt(&text), size },
            Illegal::Occupied(point) => {
                GameCause::Taken { at, point: point.notation(size).to_string() }
            }
            Illegal::OutOfTurn(color) => GameCause::OutOfTurn { at, color },
            Illegal::Conflict => GameCause::BothHaveFive,
            Illegal::Opening(_) => return None,
        };
        let line = self.move_lines.get(at.wrapping_sub(1)).copied().or(self.line);
        Some(line.map_or(ReadError::anywhere(cause.clone()), |line| ReadError::at(line, cause)))
    }
}
