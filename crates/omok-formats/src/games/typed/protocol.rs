//! What a manager and its engines said in the Gomocup protocol, with or without a log's prefixes.

use omok::{Color, Point, Setup, Step};

use super::{build::push, tokens::Spot};
use crate::{
    cause::{GameCause, excerpt},
    games::{
        cut::{At, Cut, Cutter, Fault, Finish, Parsed, Scope},
        facts::{Facts, Key},
    },
    lines,
    options::Options,
    protocol::{self, Reply, Xy},
};

/// What ends a prefix such as `12:03:04 engine-a ->`.
const MARKS: [char; 7] = ['<', '>', ':', ']', '→', '←', '|'];

/// A line's first word in upper case, or nothing if that is a number, and what follows. `None` for what
/// an engine says for people to read.
fn split(line: &str) -> Option<(String, &str)> {
    let is_remark = |part: &str| {
        let word = part.split_whitespace().next().unwrap_or_default();
        ["MESSAGE", "DEBUG", "ERROR", "UNKNOWN", "FORBID", "SUGGEST"].contains(&word)
    };
    let mut parts = line.split(MARKS);
    // In omok's own log, `!` marks standard error.
    let said = parts.next_back()?.trim().trim_start_matches("- ");
    if is_remark(said) || parts.any(is_remark) || line.contains(" ! ") || lines::is_comment(line) {
        return None;
    }
    let (word, rest) = said.split_at(protocol::word_length(said.as_bytes()));
    Some((word.to_ascii_uppercase(), rest.trim()))
}

fn spot(Xy(x, y): Xy) -> Option<Spot> {
    Some(Spot::Pair { x: x.try_into().ok()?, y: y.try_into().ok()? })
}

fn stone(text: &str) -> Option<(Spot, Option<i32>)> {
    protocol::stone(text.as_bytes()).and_then(|(xy, owner)| Some((spot(xy)?, owner)))
}

/// Whether a game is begun in this text, and a point named. A board may well be titled BOARD.
pub fn is_log(head: &str) -> bool {
    let said = || lines::trimmed(head).filter_map(split);
    said().any(|(command, rest)| match &*command {
        "TURN" => stone(rest).is_some(),
        command => {
            matches!(command, "BEGIN" | "BOARD" | "YXBOARD" | "SWAP2BOARD") && rest.is_empty()
        }
    }) && said().any(|(command, rest)| matches!(&*command, "" | "TURN") && stone(rest).is_some())
}

pub struct Log {
    options: Options,
    facts: Facts,
    stones: Vec<(Color, Spot)>,
    /// Whether the stones came in no order of play.
    is_set_up: bool,
    /// The stones of a `BOARD` so far, each with whether it is the engine's own.
    listed: Option<Vec<(Spot, Option<bool>)>>,
    /// Whether an error has spoilt the game, so that the rest of it is passed over.
    is_spoilt: bool,
    /// Why the last `START` has no board. Each game up to the next fails with it.
    bad_size: Option<GameCause>,
}

type Ended = Option<Parsed>;

impl Log {
    pub fn new(options: &Options) -> Log {
        Log {
            options: *options,
            facts: Facts::default(),
            stones: Vec::new(),
            is_set_up: false,
            listed: None,
            is_spoilt: false,
            bad_size: None,
        }
    }

    fn hear(&mut self, line: &str) -> Result<Ended, GameCause> {
        let Some((command, rest)) = split(line) else { return Ok(None) };
        let bad = |example| GameCause::Expected { example, found: excerpt(line) };
        let pair = |text| {
            stone(text)
                .filter(|(_, owner)| owner.is_none())
                .map(|(spot, _)| spot)
                .ok_or_else(|| bad("7,7"))
        };
        let area = self.facts.record(&self.options).size().area();
        match (&*command, &mut self.listed) {
            ("DONE", _) => return self.set_up(),
            ("", Some(listed)) if listed.len() < area => {
                let (spot, owner) = stone(rest)
                    .filter(|(_, owner)| matches!(owner, None | Some(1 | 2)))
                    .ok_or_else(|| bad("7,7,1"))?;
                listed.push((spot, owner.map(|owner| owner == 1)));
            }
            (_, Some(_)) => return Err(bad("7,7,1")),
            _ if self.bad_size.is_some() && !command.ends_with("START") => return self.sized(),
            ("START" | "RECTSTART" | "RESTART" | "BEGIN", _) => {
                let ended = self.end_game();
                if !rest.is_empty() {
                    self.bad_size = self.facts.set(Key::Size, rest).err();
                }
                return if ended.is_some() { Ok(ended) } else { self.sized() };
            }
            ("INFO", _) => {
                if let Some((_, code)) =
                    rest.split_once(' ').filter(|(key, _)| key.eq_ignore_ascii_case("rule"))
                {
                    self.facts.set(Key::Rule, code)?;
                }
            }
            ("BOARD" | "YXBOARD" | "SWAP2BOARD", _) => self.listed = Some(Vec::new()),
            ("TURN" | "PLAY", _) => self.play(pair(rest)?, area),
            ("TAKEBACK", _) => {
                let spot = pair(rest)?;
                self.stones.retain(|&(_, other)| other != spot);
            }
            ("", _) if !rest.is_empty() => {
                let Reply::Points(count, points) = Reply::parse(rest.as_bytes()) else {
                    return Err(bad("7,7"));
                };
                for &xy in &points[..count] {
                    self.play(spot(xy).ok_or_else(|| bad("7,7"))?, area);
                }
            }
            // A command that is misspelt or cut short would lose a move.
            ("T" | "TU" | "TUR", _) => return Err(bad("TURN 7,7")),
            _ if stone(rest).is_some() => return Err(bad("TURN 7,7")),
            _ => {}
        }
        Ok(None)
    }

    fn sized(&self) -> Result<Ended, GameCause> {
        self.bad_size.clone().map_or(Ok(None), Err)
    }

    fn play(&mut self, spot: Spot, area: usize) {
        let last = self.stones.last().copied();
        // In a log of both engines, one's reply comes again as the other's TURN.
        if last.is_none_or(|(_, last)| last != spot) && self.stones.len() <= area {
            let blacks = self.stones.iter().filter(|(color, _)| *color == Color::Black).count();
            let by_count = if 2 * blacks > self.stones.len() { Color::White } else { Color::Black };
            self.stones.push((
                last.filter(|_| !self.is_set_up).map_or(by_count, |(color, _)| !color),
                spot,
            ));
        }
    }

    /// `BOARD` tells the engine's stones from its opponent's, and the engine is to move.
    fn set_up(&mut self) -> Result<Ended, GameCause> {
        let Some(stones) = self.listed.take() else {
            return Err(GameCause::Expected { example: "BOARD", found: excerpt("DONE") });
        };
        let own =
            |index: usize| stones[index].1.unwrap_or((stones.len() - index).is_multiple_of(2));
        let owned = (0..stones.len()).filter(|&index| own(index)).count();
        let own_is_black = match (stones.len() - owned).checked_sub(owned) {
            Some(ahead @ (0 | 1)) => ahead == 0,
            _ => return Err(GameCause::WhoIsBlack),
        };
        let color = |index| if own(index) == own_is_black { Color::Black } else { Color::White };
        let next = Vec::from_iter((0..stones.len()).map(|index| (color(index), stones[index].0)));
        let goes_on = !self.is_spoilt && self.stones.iter().all(|stone| next.contains(stone));
        let ended = if goes_on { None } else { self.end_game() };
        self.is_set_up = (0..next.len()).any(|index| next[index].0 != Color::ALL[index % 2]);
        self.stones = next;
        Ok(ended)
    }

    fn end_game(&mut self) -> Ended {
        let (mut record, mut seen) = (self.facts.record(&self.options), Vec::<Point>::new());
        let is_game = !std::mem::take(&mut self.is_spoilt) && !self.stones.is_empty();
        for (color, spot) in self.stones.drain(..) {
            // From a stone that cannot be placed on, they are moves, so that a replay stops there.
            match spot.step(record.size(), self.options.origin) {
                Some(Step::Place(point)) if self.is_set_up && !seen.contains(&point) => {
                    record.add_setup(Setup::Stone(point, Some(color)));
                    seen.push(point);
                }
                _ => {
                    self.is_set_up = false;
                    push(&mut record, color, spot, &self.options);
                }
            }
        }
        self.is_set_up = false;
        is_game.then(|| record.into())
    }
}

impl Cutter for Log {
    fn cut(&mut self, bytes: &[u8], scope: &Scope<'_>) -> Cut {
        let Some(end) = lines::whole(bytes, scope.is_last) else { return Cut::More };
        match self.hear(&scope.decode(&bytes[..end]).0) {
            Ok(Some(game)) => Cut::Read(end, Box::new(Ok(game))),
            Err(cause) if !std::mem::replace(&mut self.is_spoilt, true) => {
                Cut::broken(end, cause.at(0))
            }
            Ok(None) | Err(_) => Cut::Skip(end),
        }
    }

    fn finish(&mut self) -> Finish {
        let last: Option<Result<Parsed, Fault>> = match self.listed {
            Some(_) if !self.is_spoilt => Some(Err(GameCause::EndsEarly { missing: "DONE" }.at(0))),
            _ if self.bad_size.is_some() && !self.is_spoilt => {
                self.bad_size.take().map(|cause| Err(cause.at(0)))
            }
            _ => self.end_game().map(Ok),
        };
        last.map_or(Finish::Nothing, |last| Finish::Game(Box::new(last)))
    }
}
