//! The stones that games start from.

mod file;

use std::{fs::File, io::Read};

use omok::{Game, OpeningRule, Point, Rule, Size, SplitMix, Zone};

use crate::{Config, Error, Hint, Message};

/// How many stones a seed places, unless `opening-moves` says.
const SEEDED_MOVES: usize = 4;
/// They lie in the central square with this side.
const SEEDED_SQUARE: u8 = 7;
const MOST_SEEDED_MOVES: usize = 16;

#[derive(Debug)]
pub enum Openings {
    Empty,
    /// The engines place the stones.
    Swap2,
    Seeded {
        seed: u64,
        moves: usize,
    },
    /// Each is legal, and leaves the game open.
    Listed(Vec<Vec<Point>>),
}

impl Openings {
    pub fn of(config: &Config, warnings: &mut Vec<Message>) -> Result<Openings, Error> {
        let moves = config.opening_moves;
        let is_swap2 = config.opening.is_some();
        if let Some(other) = config.opening.filter(|&rule| rule != OpeningRule::Swap2) {
            let why = format!("the protocol has no commands for {other}, only for swap2");
            return Err(Error::hinted(why, Hint::OpeningsFile));
        }
        match (&config.openings, config.seed) {
            (None, None) if moves.is_some() => {
                Err(Error::new("opening-moves needs openings or a seed"))
            }
            (None, None) => Ok(if is_swap2 { Openings::Swap2 } else { Openings::Empty }),
            _ if is_swap2 => Err(Error::new(
                "under swap2 the engines place the stones, so leave out openings and seed",
            )),
            (None, Some(_)) if moves > Some(MOST_SEEDED_MOVES) => {
                Err(Error::new(format!("a seed places {MOST_SEEDED_MOVES} stones at most")))
            }
            (None, Some(seed)) => {
                Ok(Openings::Seeded { seed, moves: moves.unwrap_or(SEEDED_MOVES) })
            }
            (Some(path), seed) => {
                let (name, mut bytes) = (path.display().to_string(), Vec::new());
                File::open(path)
                    .and_then(|file| file.take(file::SIZE_LIMIT as u64 + 1).read_to_end(&mut bytes))
                    .map_err(|error| Error::from(error).at(format_args!("cannot read {name}")))?;
                let terms = file::Terms {
                    rule: config.rule(),
                    size: config.size(),
                    moves,
                    origin: config.origin,
                };
                let mut list =
                    file::read(bytes, &name, terms, warnings).map_err(|error| error.at(&name))?;
                seed.into_iter().for_each(|seed| SplitMix(seed).shuffle(&mut list));
                Ok(Openings::Listed(list))
            }
        }
    }

    /// The game as the engines get it in this round.
    pub fn start(&self, round: u64, rule: Rule, size: Size) -> Game {
        let mut game = Game::new(rule, size);
        match self {
            Openings::Empty | Openings::Swap2 => {}
            Openings::Listed(list) => {
                for &point in &list[(round % list.len() as u64) as usize] {
                    game.play(point).expect("the reader has played it");
                }
            }
            Openings::Seeded { seed, moves } => {
                let mut dice = SplitMix(SplitMix(*seed).bits() ^ SplitMix(!round).bits());
                let is_central = |point: &Point| Zone::Inside(SEEDED_SQUARE).contains(*point, size);
                let mut points = Vec::from_iter(size.points().filter(is_central));
                while game.moves().len() < *moves && !points.is_empty() {
                    let point = points.swap_remove(dice.below(points.len()));
                    if let Ok(Some(_)) = game.play(point) {
                        game.undo();
                    }
                }
            }
        }
        game
    }
}
