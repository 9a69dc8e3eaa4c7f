//! A match: its engines, its schedule and its score.

use std::{
    collections::BTreeSet,
    hash::{BuildHasher, RandomState},
    ops::ControlFlow,
};

use omok::{Color, Record, Rule, Size};

use crate::{
    Config, Error, FinishedGame, Hint, Message, Sprt, Standings,
    config::Entrant,
    engine::{EXIT_TIME, Engine, Greeting, Room},
    openings::Openings,
    protocol::rule_number,
    schedule::Schedule,
    stamp::{Stamp, differences, digest},
    workers,
};

/// For each two engines, unless a test decides when to stop.
const GAMES: u32 = 2;
const GAMES_OF_A_TEST: u32 = 1_000_000_000;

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
    pub schedule: Schedule,
    pub openings: Openings,
    pub draw_after: Option<usize>,
    pub sprt: Option<Sprt>,
    pub concurrency: usize,
    pub settings: String,
    pub run: String,
    pub room: Room,
}

/// Games between engines. Dropping it ends them.
#[derive(Debug)]
pub struct Match {
    plan: Plan,
    /// Those of the first game, which are running already.
    engines: Vec<Engine>,
    /// The places in the schedule of the games that were recalled.
    recalled: BTreeSet<u64>,
    standings: Standings,
    warnings: Vec<Message>,
}

impl Match {
    /// Checks the settings, reads the openings and sees that every engine starts.
    ///
    /// # Errors
    ///
    /// If any of that fails.
    pub fn start(config: &Config) -> Result<Match, Error> {
        let (entrants, sprt) = (config.entrants()?, config.sprt()?);
        if entrants.len() < 2 {
            return Err(Error::hinted("a match needs two engines or more", Hint::Engines));
        } else if sprt.is_some() && entrants.len() > 2 {
            return Err(Error::new("sprt compares two engines, and no more"));
        } else if sprt.is_some() && config.shard.count > 1 {
            let refusal = "a shard cannot stop a test on its own";
            return Err(Error::hinted(refusal, Hint::TestAfterShards));
        }
        let mut warnings = Vec::new();
        let openings = Openings::of(config, &mut warnings)?;
        let games = config.games.unwrap_or(if sprt.is_some() { GAMES_OF_A_TEST } else { GAMES });
        warnings.extend(doubts(config, &openings, games, sprt.is_some()));

        let room = Room { log: config.log.clone(), ..Room::default() };
        let (mut engines, mut greetings) = (Vec::new(), Vec::new());
        for (number, entrant) in (1..).zip(&entrants) {
            let mut engine = Engine::start(entrant, &format!("start engine {number}"), &room)?;
            greetings.push(engine.greeting.clone());
            if number <= 2 {
                engines.push(engine);
            } else {
                engine.dismiss(&room);
                engine.see_off(EXIT_TIME, &room);
            }
        }
        let names = names(&entrants, &greetings)?;
        for (name, greeting) in names.iter().zip(greetings) {
            warnings.extend(greeting.complaint.map(|line| {
                Message::from(format!(
                    "{name} said {line} as it started; omok check-engine tells whether it plays {}",
                    config.rule
                ))
            }));
        }
        let plan = Plan {
            rule: config.rule,
            size: config.size(),
            schedule: Schedule::new(entrants.len(), config.is_gauntlet, games.into(), config.shard),
            draw_after: config.draw_after,
            concurrency: config.concurrency.unwrap_or(1),
            settings: settings(config, &entrants, &names, &openings, sprt),
            run: format!("{:012x}", RandomState::new().hash_one(std::process::id()) >> 16),
            entrants,
            names,
            openings,
            sprt,
            room,
        };
        if plan.schedule.len() == 0 {
            let doubt = "this shard has no games, as there are more shards than pairs";
            warnings.push(doubt.to_owned().into());
        }
        let standings = Standings::of_match(&plan.names);
        Ok(Match { plan, engines, recalled: BTreeSet::new(), standings, warnings })
    }

    /// What the user should know about the settings, the openings and the engines.
    pub fn warnings(&self) -> &[Message] {
        &self.warnings
    }

    /// How many games it has in all. `None` if only its test can end it.
    pub fn total_games(&self) -> Option<u64> {
        Some(self.plan.schedule.len())
            .filter(|&games| self.plan.sprt.is_none() || games < GAMES_OF_A_TEST.into())
    }

    /// The score so far.
    pub const fn standings(&self) -> &Standings {
        &self.standings
    }

    /// Counts a game that an earlier run saved, so that it is not played again.
    ///
    /// # Errors
    ///
    /// If it was played under other settings, is not in the schedule, or has been counted already.
    pub fn recall(&mut self, record: &Record) -> Result<(), Error> {
        let (stamp, plan) = (Stamp::read(record)?, &self.plan);
        if stamp.settings != plan.settings {
            let names = Vec::from_iter(differences(stamp.settings, &plan.settings)).join(", ");
            return Err(Error::new(format!("it was played under other settings ({names})")));
        }
        let players = Color::ALL.map(|color| record.player(color));
        let is_scheduled = |&place: &u64| {
            let fixture = plan.schedule.get(place);
            let mut names = fixture.seats.map(|seat| Some(&*plan.names[seat]));
            names.rotate_left(usize::from(record.swapped() == Some(true)));
            fixture.pair == stamp.pair && names == players
        };
        let number = stamp.game;
        let Some(place) = plan.schedule.place_of(number).filter(is_scheduled) else {
            return Err(Error::hinted(
                format!("this match has no such game {number}"),
                Hint::Games,
            ));
        };
        if record.recorded().is_none() || record.audit(None).status().is_finding() {
            return Err(Error::new("its result is missing or wrong; omok audit tells more"));
        }
        if !self.recalled.insert(place) {
            return Err(Error::new(format!("game {number} is there twice")));
        }
        self.standings.add(record);
        Ok(())
    }

    /// Plays the games that are left, or until the test has decided. `watch` sees one event at a time,
    /// and can break the match off. A match is played once: to go on, start another and
    /// [`recall`](Match::recall) the games.
    ///
    /// # Errors
    ///
    /// If an engine cannot be started again, or on Ctrl-C. The games that were being
    /// played are dropped, and the standings hold the others.
    pub fn play(
        &mut self,
        mut watch: impl FnMut(Event<'_>) -> ControlFlow<()> + Send,
    ) -> Result<(), Error> {
        let (engines, recalled) =
            (std::mem::take(&mut self.engines), std::mem::take(&mut self.recalled));
        workers::run(&self.plan, engines, recalled, &mut self.standings, &mut watch)
    }
}

fn doubts(config: &Config, openings: &Openings, games: u32, is_test: bool) -> Vec<Message> {
    let (mut doubts, rule) = (Vec::new(), config.rule);
    if rule_number(rule).is_none() {
        let doubt = format!(
            "the protocol has no number for the {rule} rule, so engines are told \"exactly five\" (INFO rule 1)"
        );
        doubts.push(Message::hinted(doubt, Hint::RuleNumber, ""));
    }
    if games % 2 == 1 && games > 1 {
        let doubt =
            format!("{games} games are an odd number, so the last opening is played only once");
        doubts.push(doubt.into());
    }
    let repeats = "engines that always play alike will repeat their games, and the margins will be too narrow";
    match openings {
        Openings::Listed(list) if list.len() < games.div_ceil(2) as usize => {
            let games = 2 * list.len();
            doubts.push(format!("the openings start again after {games} games; {repeats}").into());
        }
        Openings::Empty if is_test || games > 2 => {
            let doubt = format!("every game starts on the empty board; {repeats}");
            doubts.push(Message::hinted("", Hint::AnyOpenings, &doubt));
        }
        _ => {}
    }
    doubts
}

/// A name of its own for each engine: the user's, else its own, else its file's.
fn names(entrants: &[Entrant], greetings: &[Greeting]) -> Result<Vec<String>, Error> {
    let name = |(entrant, greeting): (&Entrant, &Greeting)| {
        entrant
            .name
            .clone()
            .or_else(|| greeting.name.clone())
            .unwrap_or_else(|| entrant.file_name.clone())
    };
    let plain = Vec::from_iter(entrants.iter().zip(greetings).map(name));
    let mut names: Vec<String> = Vec::new();
    for (index, own) in plain.iter().enumerate() {
        let mut namesakes = (0..plain.len()).filter(|&other| plain[other] == *own);
        let is_chosen =
            |name: &String| entrants.iter().any(|entrant| entrant.name.as_ref() == Some(name));
        let name = match (&entrants[index].name, &greetings[index].version) {
            (Some(name), _) if names.contains(name) => {
                return Err(Error::new(format!("two engines have the name {name}")));
            }
            (Some(name), _) => {
                names.push(name.clone());
                continue;
            }
            (None, Some(version))
                if namesakes.any(|other| greetings[other].version.as_ref() != Some(version)) =>
            {
                format!("{own} {version}")
            }
            (None, _) => own.clone(),
        };
        let mut candidates =
            [name.clone()].into_iter().chain((2..).map(|count| format!("{name} #{count}")));
        let free = candidates.find(|name| !names.contains(name) && !is_chosen(name));
        names.extend(free);
    }
    Ok(names)
}

/// All that a resumed run must share with the first. The number of games may grow.
fn settings(
    config: &Config,
    entrants: &[Entrant],
    names: &[String],
    openings: &Openings,
    sprt: Option<Sprt>,
) -> String {
    let of_each = |text: &dyn Fn(&Entrant) -> String| {
        digest(entrants.iter().flat_map(|entrant| (text(entrant) + "\0").into_bytes()))
    };
    let clock = |entrant: &Entrant| {
        let clock = entrant.clock;
        let times =
            [clock.move_time, clock.game_time, Some(clock.increment), Some(clock.tolerance)];
        times.map(|time| time.unwrap_or_default().as_micros().to_string()).join(" ")
    };
    let options = |entrant: &Entrant| {
        let is_said_elsewhere = |key: &str, value: &str| match key {
            "timeout_turn" => value == entrant.clock.timeout_turn().to_string(),
            "timeout_match" => value == entrant.clock.timeout_match().to_string(),
            "rule" => value == rule_number(config.rule).unwrap_or(1).to_string(),
            _ => false,
        };
        let own = entrant.info.iter().filter(|(key, value)| !is_said_elsewhere(key, value));
        own.map(|(key, value)| format!("{key} {value}\n")).collect()
    };
    let mut words = vec![
        format!("rule={}", config.rule),
        format!("size={}", config.size()),
        format!("engines={}", of_each(&|entrant| entrant.identity.clone())),
        format!("names={}", digest(names.join("\n").into_bytes())),
        format!("clocks={}", of_each(&clock)),
        format!("options={}", of_each(&options)),
    ];
    words.extend(match openings {
        Openings::Empty => None,
        Openings::Swap2 => Some("openings=swap2".to_owned()),
        Openings::Seeded { seed, moves } => Some(format!("openings=seed-{seed}-{moves}")),
        Openings::Listed(list) => {
            let points = list.iter().flat_map(|line| {
                line.iter().flat_map(|point| [point.row, point.col]).chain([u8::MAX])
            });
            Some(format!("openings={}", digest(points)))
        }
    });
    words.extend(config.is_gauntlet.then(|| "gauntlet=true".to_owned()));
    words.extend(config.draw_after.map(|stones| format!("draw-after={stones}")));
    words.extend(sprt.map(|sprt| format!("sprt={}", sprt.terms())));
    let shard = config.shard;
    words.extend((shard.count > 1).then(|| format!("shard={}/{}", shard.index + 1, shard.count)));
    words.join(" ")
}
