//! What the standings need to know of one game.

use omok::{Color, Record, Recorded, Rule};

use super::{
    Counted,
    copies::{Likeness, hash},
    roster::Known,
    trust::FEWEST_MOVES,
};
use crate::{Reason, Timing, stamp::Stamp};

/// A game without its moves and comments, which is small enough to be kept until its turn comes.
#[derive(Clone, Debug)]
pub struct Scored {
    pub(super) players: [(Known, String); 2],
    pub(super) recorded: Recorded,
    pub(super) rule: Option<Rule>,
    pub(super) is_swapped: bool,
    pub(super) timing: [Timing; 2],
    /// What the loser did, if it lost off the board.
    pub(super) forfeit: Option<String>,
    /// A digest of its moves, unless so few are alike by chance.
    pub(super) moves: Option<u64>,
    pub(super) likeness: Likeness,
    pub(super) mark: Option<OwnedStamp>,
}

/// The facts of a [`Stamp`].
#[derive(Clone, Debug)]
pub(super) struct OwnedStamp {
    settings: String,
    run: String,
    game: u64,
    pair: u64,
}

impl OwnedStamp {
    pub fn stamp(&self) -> Stamp<'_> {
        Stamp { settings: &self.settings, run: &self.run, game: self.game, pair: self.pair }
    }
}

impl Scored {
    /// # Errors
    ///
    /// Why the game cannot count.
    pub fn of(record: &Record) -> Result<Scored, Counted> {
        Scored::read(record, false)
    }

    /// A match knows its own engines by name, and has no copies to look for.
    pub(super) fn read(record: &Record, is_own: bool) -> Result<Scored, Counted> {
        let player = |color| {
            let name = record.player(color)?;
            let known =
                if is_own { Known::Named(name.into()) } else { Known::of(record, color, name) };
            Some((known, name.to_owned()))
        };
        let players = match Color::ALL.map(player) {
            [Some(black), Some(white)] if black.0 != white.0 => [black, white],
            _ => return Err(Counted::NoPlayers),
        };
        let mark = Stamp::read(record).ok().map(|Stamp { settings, run, game, pair }| OwnedStamp {
            settings: settings.into(),
            run: run.into(),
            game,
            pair,
        });
        let moves = Vec::from_iter(record.moves());
        let digest = (!moves.is_empty()).then(|| hash((record.size(), &moves)));
        let what = || record.root().property("GC").unwrap_or_default().to_owned();
        Ok(Scored {
            players,
            recorded: record.recorded().ok_or(Counted::NoResult)?,
            rule: record.rule(),
            is_swapped: record.swapped() == Some(true),
            timing: Color::ALL.map(|color| Timing::read(record, color).unwrap_or_default()),
            forfeit: Reason::is_forfeit_in(record).then(what),
            moves: digest.filter(|_| mark.is_some() || moves.len() >= FEWEST_MOVES),
            likeness: if is_own { Likeness::default() } else { Likeness::of(record, digest) },
            mark,
        })
    }

    /// Whether a [`Match`](crate::Match) saved it. Count such games before the others, since of two
    /// copies the first counts, and a converted one may have lost its engines and its forfeit.
    pub const fn is_from_match(&self) -> bool {
        self.mark.is_some()
    }
}
