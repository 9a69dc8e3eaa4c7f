//! Several games at once: each has one thread, which talks to both of its engines.

use std::{
    collections::BTreeSet,
    ops::ControlFlow,
    sync::{Condvar, Mutex, MutexGuard, PoisonError, atomic::Ordering},
    thread,
};

use crate::{
    Error, Event, FinishedGame, Standings, Timing,
    engine::{EXIT_TIME, Engine, Failure},
    game::{Side, Table},
    openings::Openings,
    plan::Plan,
    schedule::Fixture,
    stamp::Stamp,
};

type Watch<'a> = &'a mut (dyn FnMut(Event<'_>) -> ControlFlow<()> + Send);

/// What the threads share.
struct Desk<'a> {
    /// The place in the schedule of the next game to hand out.
    next: u64,
    recalled: BTreeSet<u64>,
    /// The latest pair of which a game has been begun.
    last_pair: u64,
    /// The numbers of the games that are being played.
    playing: Vec<u64>,
    is_decided: bool,
    standings: &'a mut Standings,
    watch: Watch<'a>,
    /// How the match ends, once it has been broken off.
    ending: Option<Result<(), Error>>,
}

struct Hall<'a> {
    plan: &'a Plan,
    desk: Mutex<Desk<'a>>,
    /// Wakes the threads that wait to see whether a test's verdict stands.
    finished: Condvar,
}

pub fn run<'a>(
    plan: &'a Plan,
    engines: Vec<Engine>,
    recalled: BTreeSet<u64>,
    standings: &'a mut Standings,
    watch: Watch<'a>,
) -> Result<(), Error> {
    let left = plan.schedule.len().saturating_sub(standings.games());
    let desk = Desk {
        // A match that has been played once has nothing left to hand out.
        next: if standings.games() > recalled.len() as u64 { plan.schedule.len() } else { 0 },
        last_pair: recalled.last().map_or(0, |&place| plan.schedule.get(place).pair),
        playing: Vec::new(),
        is_decided: is_decided(plan, standings)?,
        recalled,
        standings,
        watch,
        ending: None,
    };
    let hall = Hall { plan, desk: Mutex::new(desk), finished: Condvar::new() };
    thread::scope(|scope| {
        for _ in 1..left.min(plan.concurrency as u64) {
            if let Err(error) = thread::Builder::new().spawn_scoped(scope, || hall.work(Vec::new()))
            {
                hall.halt(Error::from(error).at("cannot play so many games at once"));
            }
        }
        hall.work(engines);
    });
    hall.desk().ending.take().unwrap_or(Ok(()))
}

fn is_decided(plan: &Plan, standings: &Standings) -> Result<bool, Error> {
    standings.check_engines_play()?;
    let verdict = plan.sprt.filter(|_| standings.pairs() > 0).map(|sprt| standings.verdict(&sprt));
    Ok(verdict.transpose()?.flatten().is_some())
}

impl<'a> Hall<'a> {
    fn desk(&self) -> MutexGuard<'_, Desk<'a>> {
        self.desk.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self, engines: Vec<Engine>) {
        let mut worker = Worker::new(self.plan, engines);
        while let Some(fixture) = self.take() {
            if let Err(error) = worker.play(fixture).and_then(|game| self.deliver(&game)) {
                self.halt(error);
            }
        }
        worker.dismiss_all_but(&[]);
    }

    /// Once a test has passed a bound, only the pairs that have been begun are finished. If they take
    /// it back inside, the match goes on. So its verdict is always that of all the saved games.
    fn take(&self) -> Option<Fixture> {
        let mut desk = self.desk();
        loop {
            let place = desk.next;
            if desk.ending.is_some() || place >= self.plan.schedule.len() {
                return None;
            }
            let fixture = self.plan.schedule.get(place);
            if desk.recalled.remove(&place) {
                desk.next += 1;
            } else if !desk.is_decided || fixture.pair <= desk.last_pair {
                desk.next += 1;
                desk.last_pair = desk.last_pair.max(fixture.pair);
                desk.playing.push(fixture.number);
                return Some(fixture);
            } else if desk.playing.is_empty() {
                return None;
            } else {
                desk = self.finished.wait(desk).unwrap_or_else(PoisonError::into_inner);
            }
        }
    }

    fn deliver(&self, game: &FinishedGame) -> Result<(), Error> {
        let desk = &mut *self.desk();
        // After a failed write, another game would follow half a line.
        if desk.ending.is_some() {
            return Ok(());
        }
        let pairs = desk.standings.pairs();
        desk.standings.add(game.record());
        desk.playing.retain(|&number| number != game.number());
        let earliest_unfinished = desk.playing.first().copied();
        let event = Event::Finished { game, standings: desk.standings, earliest_unfinished };
        if (desk.watch)(event).is_break() {
            desk.ending = Some(Ok(()));
            return Err(Error::new("interrupted"));
        }
        if self.plan.sprt.is_none() || desk.standings.pairs() > pairs {
            desk.is_decided = is_decided(self.plan, desk.standings)?;
        }
        if self.plan.sprt.is_some() {
            self.finished.notify_all();
        }
        Ok(())
    }

    /// The first error is the one to report: the others follow from it.
    fn halt(&self, error: Error) {
        self.desk().ending.get_or_insert(Err(error));
        self.plan.room.is_halted.store(true, Ordering::Relaxed);
        self.finished.notify_all();
    }
}

/// One thread's engines. Only those of its latest game are running.
struct Worker<'a> {
    plan: &'a Plan,
    /// Each with whether it is known to lack `RESTART`.
    engines: Vec<(Option<Engine>, bool)>,
}

impl<'a> Worker<'a> {
    fn new(plan: &'a Plan, running: Vec<Engine>) -> Worker<'a> {
        let mut running = running.into_iter();
        Worker { plan, engines: plan.entrants.iter().map(|_| (running.next(), false)).collect() }
    }

    fn play(&mut self, fixture: Fixture) -> Result<FinishedGame, Error> {
        let (plan, seats) = (self.plan, fixture.seats);
        self.dismiss_all_but(&seats);
        seats.iter().try_for_each(|&seat| self.prepare(seat, fixture.number))?;
        let [first, second] = self.engines.get_disjoint_mut(seats).expect("no engine plays itself");
        let sides = [(seats[0], first), (seats[1], second)].map(|(seat, (engine, _))| Side {
            name: &plan.names[seat],
            entrant: &plan.entrants[seat],
            engine: engine.as_mut().expect("it has been prepared"),
            control: &plan.controls[seat],
            identity: plan.identities.get(seat),
            timing: Timing::default(),
            clock: plan.entrants[seat].clock,
        });
        let start = plan.openings.start(fixture.round, plan.rule, plan.size);
        let mut table =
            Table::new(sides, start, matches!(plan.openings, Openings::Swap2), &plan.room);
        let stamp = Stamp {
            settings: &plan.settings,
            run: &plan.run,
            game: fixture.number,
            pair: fixture.pair,
        };
        let game = table.play(plan.draw_after, stamp)?;
        if let Some(log) = &plan.room.log {
            let ending = format!(
                "{}: {}",
                game.reason().name(),
                game.detail().unwrap_or("the game is over")
            );
            log.write(&format!("game {}", game.number()), '=', ending.as_bytes())?;
        }
        // Whatever state it is in, nothing of that may reach the next game.
        if game.reason().is_forfeit() {
            let loser = seats[table.asked];
            self.engines[loser].0 = None;
        }
        Ok(game)
    }

    /// Leaves this engine running, with an empty board.
    fn prepare(&mut self, seat: usize, number: u64) -> Result<(), Error> {
        let (entrant, room) = (&self.plan.entrants[seat], &self.plan.room);
        let (slot, lacks_restart) = &mut self.engines[seat];
        let speaker = room
            .log
            .as_ref()
            .map(|_| format!("game {number} {}", self.plan.names[seat]))
            .unwrap_or_default();
        if let Some(engine) = slot {
            engine.call(&speaker);
            match if *lacks_restart { Ok(false) } else { engine.restart(entrant, room) } {
                Ok(true) => return Ok(()),
                Ok(false) => *lacks_restart = true,
                // It has ended since its last move, which costs it nothing.
                Err(Failure::Fault(..)) => {}
                Err(Failure::Halt(error)) => return Err(error),
            }
            engine.dismiss(room);
            engine.see_off(EXIT_TIME, room);
        }
        *slot = None;
        *slot = Some(Engine::start(entrant, &speaker, room)?);
        Ok(())
    }

    fn dismiss_all_but(&mut self, kept: &[usize]) {
        let others = self.engines.iter_mut().enumerate().filter(|(seat, _)| !kept.contains(seat));
        let mut leaving = Vec::from_iter(others.filter_map(|(_, (engine, _))| engine.take()));
        leaving.iter_mut().for_each(|engine| engine.dismiss(&self.plan.room));
        if !omok_process::is_interrupted() {
            leaving.iter_mut().for_each(|engine| _ = engine.see_off(EXIT_TIME, &self.plan.room));
        }
    }
}
