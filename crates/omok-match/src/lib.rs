//! Referees games between engines that speak the Gomocup protocol, and rates the players.
//!
//! No engine can hang, kill or fool the referee: whatever goes wrong in a game is a forfeit with a reason.
//!
//! ```no_run
//! use std::ops::ControlFlow;
//!
//! use omok_match::{Config, Event, Match};
//!
//! let mut config = Config::default();
//! config.add_engine("./pbrain-new")?;
//! config.add_engine("./pbrain-old")?;
//! config.games = Some(100);
//! config.set("move-time", "0.1")?;
//!
//! let mut contest = Match::start(&config)?;
//! contest.play(|event| {
//!     if let Event::Finished { game, .. } = event {
//!         println!("game {}: {}", game.number(), game.reason().name());
//!     }
//!     ControlFlow::Continue(())
//! })?;
//! println!("{:?}", contest.standings().score().and_then(|score| score.elo()));
//! # Ok::<(), omok_match::Error>(())
//! ```

mod check;
mod clock;
mod config;
mod contest;
mod engine;
mod error;
mod finished;
mod game;
mod identity;
mod lineup;
mod log;
mod openings;
mod plan;
mod schedule;
mod stamp;
mod stats;
mod workers;

pub use check::{Check, Mark, check_engine};
pub use clock::Timing;
pub use config::{Config, EngineSettings, SprtSettings};
pub use contest::Match;
pub use error::{Error, Hint, Message};
pub use finished::{FinishedGame, Reason};
pub use plan::Event;
pub use schedule::Shard;
pub use stats::{Counted, Hypothesis, Player, Rating, Results, Score, Scored, Sprt, Standings};
