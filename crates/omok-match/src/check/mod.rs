//! Whether an engine keeps the protocol, and plays the rule that it accepted.

mod positions;

use std::time::Duration;

use omok::{Game, Point};

use crate::{
    Config, Error, Message,
    clock::seconds,
    config::Entrant,
    engine::{EXIT_TIME, Engine, Failure, Room, needs_owners},
};
use positions::Position;

/// How an engine did on one point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    /// As it should.
    Pass,
    /// It lacks something optional, or is untidy in a way that matches allow for.
    Note,
    /// It broke the protocol or the rule.
    Fail,
}

impl Mark {
    /// In lower case, such as `"pass"`.
    pub const fn name(self) -> &'static str {
        match self {
            Mark::Pass => "pass",
            Mark::Note => "note",
            Mark::Fail => "fail",
        }
    }
}

/// One point of [`check_engine`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Check {
    /// One word, such as `"restart"` or `"overline"`.
    pub name: &'static str,
    /// How the engine did.
    pub result: Mark,
    /// What it did, as words that follow "it".
    pub detail: Message,
}

/// Tests the first engine of the settings, under their rule, size and clock. Each point gets a new
/// process, and `report` hears of it at once.
///
/// # Errors
///
/// If the settings are wrong, if the program cannot be run at all, or on Ctrl-C.
pub fn check_engine(config: &Config, mut report: impl FnMut(Check)) -> Result<(), Error> {
    if config.size().get() < 15 {
        return Err(Error::new("the positions of the check need a size of 15 or more"));
    }
    let entrant =
        Entrant::all(config)?.into_iter().next().ok_or_else(|| Error::new("there is no engine"))?;
    let room = Room { log: config.log.clone(), ..Room::default() };
    let exam = Exam { entrant, room, empty: Game::new(config.rule(), config.size()) };
    let mut run = |topic: &'static str, test: &dyn Fn(&mut Engine) -> Finding| {
        let (mark, detail) = match Engine::try_start(&exam.entrant, topic, &exam.room)
            .and_then(|mut engine| test(&mut engine))
        {
            Ok((mark, what)) => (mark, what.into()),
            Err(Failure::Fault(_, what)) => (Mark::Fail, what),
            Err(Failure::Halt(error)) => return Err(error),
        };
        report(Check { name: topic, result: mark, detail });
        Ok(mark)
    };
    if run("start", &|engine| Ok(exam.start(engine)))? == Mark::Fail {
        return Ok(());
    }
    run("about", &|engine| Ok(about(engine)))?;
    run("time", &|engine| exam.time(engine))?;
    run("board", &|engine| exam.board(engine))?;
    run("restart", &|engine| exam.restart(engine))?;
    run("end", &|engine| Ok(exam.end(engine)))?;
    run("swap2", &|_| exam.swap2(config.opening.is_some()))?;
    for position in positions::all(config.rule(), config.size()) {
        run(position.topic, &|engine| exam.solve(engine, &position))?;
    }
    Ok(())
}

type Finding = Result<(Mark, String), Failure>;

struct Exam {
    entrant: Entrant,
    room: Room,
    empty: Game,
}

fn about(engine: &Engine) -> (Mark, String) {
    match (&engine.greeting.name, &engine.greeting.version) {
        (Some(name), Some(version)) => (Mark::Pass, format!("is called {name}, version {version}")),
        (Some(name), None) => (Mark::Pass, format!("is called {name}")),
        (None, _) => (
            Mark::Note,
            "gives no name=\"...\" for ABOUT, so matches call it by its file".to_owned(),
        ),
    }
}

impl Exam {
    fn ask(&self, engine: &mut Engine, game: &Game) -> Result<(Point, Duration), Failure> {
        engine.choose_move(game, &self.entrant.clock, &self.entrant, &self.room)
    }

    /// As `ask`, but a failure names `BOARD`, which an engine that plays whole games may still lack.
    fn pose(&self, engine: &mut Engine, game: &Game) -> Result<Point, Failure> {
        self.ask(engine, game).map(|(point, _)| point).map_err(|failure| match failure {
            Failure::Fault(reason, what) => {
                let color = game.turn();
                let sent = format!("was sent a BOARD with {color} to move, and ");
                Failure::Fault(reason, what.following(sent))
            }
            halt @ Failure::Halt(_) => halt,
        })
    }

    fn start(&self, engine: &Engine) -> (Mark, String) {
        let accepted =
            format!("accepted START {} in {}", self.empty.size(), seconds(engine.started_in()));
        match &engine.greeting.complaint {
            Some(line) => (Mark::Note, format!("{accepted}, but first said {line}")),
            None => (Mark::Pass, accepted),
        }
    }

    /// Plays `BEGIN` and two `TURN`s, and returns the longest time.
    fn open(&self, engine: &mut Engine, game: &mut Game) -> Result<Duration, Failure> {
        let mut longest = Duration::ZERO;
        for _ in 0..3 {
            let (point, used) = self.ask(engine, game)?;
            longest = longest.max(used);
            game.play(point).map_err(Error::new)?;
            let nearest = game
                .legal_moves()
                .iter()
                .min_by_key(|other| other.row.abs_diff(point.row) + other.col.abs_diff(point.col));
            game.play(nearest.expect("the board is nearly empty")).map_err(Error::new)?;
        }
        Ok(longest)
    }

    fn time(&self, engine: &mut Engine) -> Finding {
        let (longest, limit) =
            (self.open(engine, &mut self.empty.clone())?, self.entrant.clock.limit());
        let took = format!(
            "answered BEGIN and TURN in {} at most, with a limit of {}",
            seconds(longest),
            seconds(limit)
        );
        Ok(if longest <= limit {
            (Mark::Pass, took)
        } else {
            (Mark::Note, took + ", so it uses up its tolerance")
        })
    }

    /// The stones stand where engines like to play, so one that has not read them is likely to hit one.
    fn board(&self, engine: &mut Engine) -> Finding {
        let (mut game, middle) = (self.empty.clone(), self.empty.size().get() / 2);
        for (row, col) in [(middle, middle), (middle - 1, middle), (0, 0), (middle, middle + 1)] {
            game.play(Point::new(row, col)).map_err(Error::new)?;
        }
        self.pose(engine, &game)?;
        Ok((Mark::Pass, "answered BOARD with an empty point".to_owned()))
    }

    fn restart(&self, engine: &mut Engine) -> Finding {
        let mut first = self.empty.clone();
        self.open(engine, &mut first)?;
        if !engine.restart(&self.entrant, &self.room)? {
            return Ok((
                Mark::Note,
                "does not answer RESTART with OK, so matches launch it anew for each game"
                    .to_owned(),
            ));
        }
        // An engine that has kept the old stones finds this point taken.
        let mut second = self.empty.clone();
        second.play_move(first.moves()[0]).map_err(Error::new)?;
        self.ask(engine, &second)?;
        Ok((Mark::Pass, "answered RESTART with OK, and began a new game".to_owned()))
    }

    fn end(&self, engine: &mut Engine) -> (Mark, String) {
        engine.dismiss(&self.room);
        let limit = EXIT_TIME.max(self.entrant.clock.tolerance);
        if engine.see_off(limit, &self.room) {
            (Mark::Pass, "exited after END".to_owned())
        } else {
            (Mark::Fail, format!("was still running {} after END", seconds(limit)))
        }
    }

    /// Most engines lack it, which fails them only if they are to play it.
    fn swap2(&self, is_wanted: bool) -> Finding {
        let did = "answered SWAP2BOARD at each step of the opening";
        match needs_owners(&self.entrant, true, "swap2", &self.room) {
            Ok(false) => Ok((Mark::Pass, did.to_owned())),
            Ok(true) => Ok((Mark::Pass, format!("{did}, once the stones had owners"))),
            Err(Failure::Fault(_, what)) if !is_wanted => {
                Ok((Mark::Note, format!("cannot play Swap2: it {what}")))
            }
            Err(failure) => Err(failure),
        }
    }

    fn solve(&self, engine: &mut Engine, position: &Position) -> Finding {
        let Position { game, marked, about, .. } = position;
        let point = self.pose(engine, game)?;
        let (name, color) = (|point: Point| point.notation(game.size()).to_string(), game.turn());
        let did = if point == *marked {
            format!("played {} as {color}: that {about}", name(point))
        } else {
            format!("played {} as {color}, where {} {about}", name(point), name(*marked))
        };
        if position.right_moves().contains(point) {
            return Ok((Mark::Pass, did));
        }
        let moves =
            String::from_iter(game.moves().iter().filter_map(|played| played.point()).map(name));
        let harm = if position.about.ends_with("not win") && point != *marked {
            ", and left a four open"
        } else {
            ""
        };
        Ok((Mark::Fail, format!("{did}{harm}; the moves before were {moves}")))
    }
}
