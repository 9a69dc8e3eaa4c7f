//! A match: its engines, its schedule and its score.

use std::{
    collections::BTreeSet,
    hash::{BuildHasher, RandomState},
    ops::ControlFlow,
};

use omok::{Color, Record};
use omok_formats::protocol::rule_number;

use crate::{
    Config, Error, Event, Hint, Message, Standings,
    config::Entrant,
    engine::{EXIT_TIME, Engine, Room, needs_owners},
    error::quoted,
    identity::Identity,
    lineup::{identities, names, settings},
    openings::Openings,
    plan::Plan,
    schedule::Schedule,
    stamp::{Stamp, differences},
    workers,
};

/// For each two engines, unless a test decides when to stop.
const GAMES: u32 = 2;
const GAMES_OF_A_TEST: u32 = 1_000_000_000;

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
        let (mut entrants, sprt) = (Entrant::all(config)?, config.test.sprt()?);
        let shard = config.shard.unwrap_or_default();
        if entrants.len() < 2 {
            return Err(Error::hinted("a match needs two engines or more", Hint::Engines));
        } else if sprt.is_some() && entrants.len() > 2 {
            return Err(Error::new("sprt compares two engines, and no more"));
        } else if sprt.is_some() && shard.count > 1 {
            let refusal = "a shard cannot stop a test on its own";
            return Err(Error::hinted(refusal, Hint::TestAfterShards));
        }
        let mut warnings = Vec::new();
        let openings = Openings::of(config, &mut warnings)?;
        let games = config.games.unwrap_or(if sprt.is_some() { GAMES_OF_A_TEST } else { GAMES });
        warnings.extend(doubts(config, &openings, games, sprt.is_some()));

        let room = Room { log: config.log.clone(), ..Room::default() };
        let (mut engines, mut greetings) = (Vec::new(), Vec::new());
        for (number, entrant) in (1..).zip(&mut entrants) {
            let speaker = format!("start engine {number}");
            let mut engine = Engine::start(entrant, &speaker, &room)?;
            if matches!(openings, Openings::Swap2) {
                let refusal = format!("engine {} cannot play Swap2: it ", quoted(&entrant.command));
                entrant.needs_owners = needs_owners(entrant, false, &speaker, &room)
                    .map_err(|failure| failure.into_error(refusal))?;
            }
            greetings.push(engine.greeting.clone());
            if number <= 2 {
                engines.push(engine);
            } else {
                engine.dismiss(&room);
                engine.see_off(EXIT_TIME, &room);
            }
        }
        let names = names(&entrants, &greetings)?;
        let identities = identities(&entrants, &greetings);
        for (name, greeting) in names.iter().zip(greetings) {
            warnings.extend(greeting.complaint.map(|line| {
                Message::from(format!(
                    "{name} said {line} as it started; omok check-engine tells whether it plays {}",
                    config.rule()
                ))
            }));
        }
        let plan = Plan {
            rule: config.rule(),
            size: config.size(),
            schedule: Schedule::new(
                entrants.len(),
                config.gauntlet == Some(true),
                games.into(),
                shard,
            ),
            draw_after: config.draw_after,
            concurrency: config.concurrency.unwrap_or(1),
            settings: settings(config, &entrants, &names, &openings, sprt),
            run: format!("{:012x}", RandomState::new().hash_one(std::process::id()) >> 16),
            controls: entrants.iter().map(|entrant| entrant.clock.to_string()).collect(),
            entrants,
            names,
            identities,
            openings,
            sprt,
            room,
        };
        if plan.schedule.len() == 0 {
            let doubt = "this shard has no games, as there are more shards than pairs";
            warnings.push(doubt.to_owned().into());
        }
        let standings = Standings::of_match(&plan.names, &plan.identities, sprt.is_some());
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
    /// If it was played under other settings or by another build, is not in the schedule, or has been counted already.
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
        let played = Color::ALL.map(|color| Identity::read(record, color));
        for (name, then) in players.into_iter().zip(&played) {
            let mut now = plan.names.iter().zip(&plan.identities);
            if now.any(|(own, now)| {
                name == Some(own) && then.as_ref().is_some_and(|then| then != now)
            }) {
                let name = name.unwrap_or_default();
                return Err(Error::new(format!(
                    "{name} has been rebuilt or changed since; start a new file"
                )));
            }
        }
        // Games that do not say which build played must not be rated apart from those that follow.
        if played.contains(&None) {
            self.plan.identities.clear();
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
    /// If an engine cannot be started again or only ever forfeits, if the games can give its test no
    /// [verdict](Standings::verdict), or on Ctrl-C. The games that were being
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
    let (mut doubts, rule) = (Vec::new(), config.rule());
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
