//! What the workers of a match are given, and what they report.

use omok::{Rule, Size};

use crate::{
    FinishedGame, Sprt, Standings, config::Entrant, engine::Room, identity::Identity,
    openings::Openings, schedule::Schedule,
};

/// What happens while a match is played.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A game is over. Games that are played at once can finish in any order.
    #[non_exhaustive]
    Finished {
        /// The game.
        game: &'a FinishedGame,
        /// The score, with that game.
        standings: &'a Standings,
        /// The lowest number among the games that are still being played.
        earliest_unfinished: Option<u64>,
    },
}

/// What stays the same while a match is played.
#[derive(Debug)]
pub(crate) struct Plan {
    pub rule: Rule,
    pub size: Size,
    pub entrants: Vec<Entrant>,
    pub names: Vec<String>,
    /// Empty if the match goes on from a file that has none.
    pub identities: Vec<Identity>,
    /// Each engine's time control in words.
    pub controls: Vec<String>,
    pub schedule: Schedule,
    pub openings: Openings,
    pub draw_after: Option<usize>,
    pub sprt: Option<Sprt>,
    pub concurrency: usize,
    pub settings: String,
    pub run: String,
    pub room: Room,
}
