use std::sync::Arc;

use omok::Record;

use super::error::ReadError;

/// One game of a file, or the reason why it cannot be read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The file's name. A member of an archive is `games.zip/member.sgf`.
    pub file: Arc<str>,
    /// The game's number in that file, from 1. Unreadable games count.
    pub game: u64,
    /// The game.
    pub record: Result<Record, ReadError>,
    /// The first of the [`warnings`](Entry::warnings).
    pub warning: Option<ReadError>,
    /// What the reader passed over or could not understand, in the game or next to it.
    pub warnings: Vec<ReadError>,
}

impl Entry {
    /// A game that came from elsewhere than a reader.
    pub fn new(file: &str, game: u64, record: Record) -> Entry {
        Entry::read(file.into(), game, Ok(record), Vec::new())
    }

    /// Stands for a file, or the rest of one, that cannot be read.
    pub fn unreadable(file: &str, game: u64, error: ReadError) -> Entry {
        Entry::read(file.into(), game, Err(error), Vec::new())
    }

    #[inline]
    pub(super) fn read(
        file: Arc<str>,
        game: u64,
        record: Result<Record, ReadError>,
        warnings: Vec<ReadError>,
    ) -> Entry {
        Entry { file, game, record, warning: warnings.first().cloned(), warnings }
    }

    /// Why games may be missing after this one, if it is the last of its file: it is unreadable, or
    /// the file ends early.
    #[doc(hidden)]
    pub fn damage(&self) -> Option<&ReadError> {
        self.record
            .as_ref()
            .err()
            .or_else(|| self.warnings.iter().find(|warning| warning.is_early_end()))
    }

    #[cfg(feature = "compression")]
    pub(crate) fn with_warning(mut self, warning: ReadError) -> Entry {
        self.warnings.push(warning);
        Entry::read(self.file, self.game, self.record, self.warnings)
    }
}
