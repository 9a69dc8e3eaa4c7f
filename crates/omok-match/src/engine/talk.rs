//! The commands of the protocol, with patience for untidy answers.

use std::{
    io::ErrorKind,
    path::Path,
    time::{Duration, Instant},
};

use omok::{Game, Point};
use omok_formats::protocol::{Reply, Xy, about, message};

use super::process::{Failure, Process, Room, Take};
use crate::{
    Error, Hint, Message, Reason,
    clock::{Clock, seconds},
    config::Entrant,
    error::quoted,
};

/// An `ERROR` may be about something else than the request, so the answer gets this long to follow.
pub const DOUBT: Duration = Duration::from_secs(3);
/// An engine that takes longer over `RESTART` than this, and than its tolerance, is launched again.
const RESTART_TIME: Duration = Duration::from_secs(1);

/// What an engine says when it starts.
#[derive(Clone, Debug, Default)]
pub struct Greeting {
    pub name: Option<String>,
    pub version: Option<String>,
    /// An `ERROR` that came before its `OK`.
    pub complaint: Option<String>,
}

/// An engine that has accepted the board, and waits for a request.
#[derive(Debug)]
pub struct Engine {
    pub(super) process: Process,
    pub greeting: Greeting,
    /// The time of its launch, without that of its settings, that no game has been charged for yet.
    pub debt: Duration,
    /// How many stones of this game it knows of. `None` makes the next request a `BOARD`.
    pub(super) known: Option<usize>,
    /// Whether it has been asked anything in this game.
    is_used: bool,
}

impl Engine {
    /// An engine that cannot start is an error, never a loser.
    pub fn start(entrant: &Entrant, speaker: &str, room: &Room) -> Result<Engine, Error> {
        Engine::try_start(entrant, speaker, room).map_err(|failure| {
            failure.into_error(format!("engine {} did not start: it ", quoted(&entrant.command)))
        })
    }

    pub fn try_start(entrant: &Entrant, speaker: &str, room: &Room) -> Result<Engine, Failure> {
        if let Some(file) = entrant.program.rebuilt_file() {
            let (engine, file) = (quoted(&entrant.command), file.display());
            let cause =
                format!("engine {engine} has been rebuilt during the match: {file} has changed");
            return Err(Error::new(cause).into());
        }
        let mut process = Process::launch(entrant, speaker.to_owned()).map_err(|error| {
            let program = Path::new(entrant.launch.program());
            let is_here = error.kind() == ErrorKind::NotFound
                && program.components().count() == 1
                && program.is_file();
            let hint = if is_here {
                format!("; for the file in this folder, write ./{}", program.display())
            } else {
                String::new()
            };
            Error::new(format!("cannot run engine {}: {error}{hint}", quoted(&entrant.command)))
        })?;
        // Nothing waits for ABOUT, which some never answer: whatever they say comes before their OK.
        // So does the work that the settings cause, and the two answers show how long that took.
        process.request.line("ABOUT");
        entrant.info.0.iter().for_each(|(key, value)| _ = process.request.info(key, value));
        let start = format!("START {}", entrant.size);
        process.request.line("ABOUT").line(&start);
        process.ask(room)?;
        let (mut greeting, mut named_at) = (Greeting::default(), [None; 2]);
        let accepted = process.wait(entrant.start_time, room, |reply, line| match reply {
            Reply::Ok => Take::Answer(()),
            Reply::Error => {
                greeting.complaint.get_or_insert_with(|| quoted(line));
                let is_in_settings = matches!(named_at, [Some(_), None]);
                if is_in_settings {
                    Take::Skip
                } else {
                    Take::Doubt(DOUBT.max(entrant.clock.tolerance))
                }
            }
            Reply::Stray if about(line, "name").is_some() => {
                named_at[usize::from(greeting.name.is_some())] = Some(Instant::now());
                (greeting.name, greeting.version) = (about(line, "name"), about(line, "version"));
                Take::Skip
            }
            _ => Take::Skip,
        })?;
        if accepted.is_none() {
            let what = match greeting.complaint {
                Some(first) if first == quoted(&process.complaint) => {
                    format!("answered {start} with {first}").into()
                }
                Some(first) => {
                    format!("said {first} and did not accept {start}{}", process.last_words())
                        .into()
                }
                None => {
                    let time = seconds(entrant.start_time);
                    let what = format!(
                        "did not answer {start} with OK in {time} (does it flush its output?"
                    );
                    Message::hinted(what, Hint::StartTime, &format!("){}", process.last_words()))
                }
            };
            return Err(process.fault(Reason::Protocol, what, room));
        }
        // Without both answers its launch cannot be told from its settings, and neither is charged.
        let settling = named_at[1].zip(named_at[0]).map(|(after, before)| after - before);
        let debt = process.time_taken().saturating_sub(settling.unwrap_or(Duration::MAX));
        Ok(Engine { debt, process, greeting, known: Some(0), is_used: false })
    }

    /// Before its first request: how long it took to accept the board.
    pub fn started_in(&self) -> Duration {
        self.process.time_taken()
    }

    pub fn call(&mut self, speaker: &str) {
        speaker.clone_into(&mut self.process.speaker);
    }

    /// Clears its board, and returns whether it did. A second `START` would leave some engines with
    /// stale state, so the only other way is a new process.
    pub fn restart(&mut self, entrant: &Entrant, room: &Room) -> Result<bool, Failure> {
        if !self.is_used {
            return Ok(true);
        }
        self.process.request.time_left(entrant.clock.time_left()).line("RESTART");
        self.process.ask(room)?;
        let answer =
            self.process.wait(RESTART_TIME.max(entrant.clock.tolerance), room, |reply, _| {
                match reply {
                    Reply::Ok => Take::Answer(true),
                    Reply::Unknown => Take::Answer(false),
                    _ => Take::Skip,
                }
            })?;
        (self.known, self.is_used) = (Some(0), false);
        Ok(answer == Some(true))
    }

    /// Sends `END`. Dropping the engine ends it in any case.
    pub fn dismiss(&mut self, room: &Room) {
        self.process.request.line("END");
        let _ = self.process.ask(room);
    }

    /// After [`Engine::dismiss`]: gives it a moment, and returns whether it exited by itself.
    pub fn see_off(&mut self, limit: Duration, room: &Room) -> bool {
        matches!(self.process.wait_for_exit(limit, room), Ok(Some(_)))
    }

    /// An empty point of the board, which may be a foul, and the time that it took.
    pub fn choose_move(
        &mut self,
        game: &Game,
        clock: &Clock,
        entrant: &Entrant,
        room: &Room,
    ) -> Result<(Point, Duration), Failure> {
        self.lead(clock, entrant, room)?;
        let (moves, request) = (game.moves(), &mut self.process.request);
        match (self.known, moves.last().and_then(|last| last.point())) {
            (Some(0), None) => request.line("BEGIN"),
            (Some(known), Some(last)) if known + 1 == moves.len() => {
                request.with_point("TURN", last)
            }
            _ => request.with_stones("BOARD", moves, true),
        };
        self.known = Some(moves.len() + 1);
        self.process.ask(room)?;
        let reply = self.process.wait(clock.allowance(), room, |reply, _| match reply {
            Reply::Points(..) | Reply::Suggest(_) => Take::Answer(reply),
            _ => Take::Skip,
        })?;
        let used = self.process.time_taken();
        match reply {
            Some(Reply::Points(1, [xy, ..])) => Ok((self.empty_point(xy, game, room)?, used)),
            Some(Reply::Suggest(xy)) => {
                let point = self.empty_point(xy, game, room)?;
                self.process.request.with_point("PLAY", point);
                self.process.ask(room)?;
                let echo = self.process.wait(
                    clock.allowance().saturating_sub(used),
                    room,
                    |reply, _| match reply {
                        Reply::Points(count, [echo, ..]) => Take::Answer((count, echo) == (1, xy)),
                        _ => Take::Skip,
                    },
                )?;
                match echo {
                    Some(true) => Ok((point, used + self.process.time_taken())),
                    Some(false) => Err(self.misanswer("the point that it had suggested", room)),
                    None => Err(self.overrun(clock, room)),
                }
            }
            Some(_) => Err(self.misanswer("one point", room)),
            None => Err(self.overrun(clock, room)),
        }
    }

    /// What it last said for people to read, before its latest answer.
    pub fn comment(&self) -> Option<String> {
        Some(&self.process.message).filter(|line| !line.is_empty()).and_then(|line| message(line))
    }

    pub fn empty_point(&mut self, xy: Xy, game: &Game, room: &Room) -> Result<Point, Failure> {
        let problem = match xy.on(game.size()) {
            Some(point) if game.board().get(point).is_none() => return Ok(point),
            Some(point) => format!("{} already holds a stone", point.notation(game.size())),
            None => format!("that is off the {0}x{0} board", game.size()),
        };
        let what = format!("answered {}, and {problem}", quoted(&self.process.answer));
        Err(self.process.fault(Reason::Illegal, what, room))
    }

    pub fn misanswer(&mut self, wanted: &str, room: &Room) -> Failure {
        let what =
            format!("answered {} when it had to give {wanted}", quoted(&self.process.answer));
        self.process.fault(Reason::Protocol, what, room)
    }

    pub(super) fn lead(
        &mut self,
        clock: &Clock,
        entrant: &Entrant,
        room: &Room,
    ) -> Result<(), Failure> {
        let request = self.process.request.time_left(clock.time_left());
        if std::mem::replace(&mut self.is_used, true) {
            return Ok(());
        }
        // An engine may forget its settings with its board. It would allocate its memory anew.
        for (key, value) in entrant.info.0.iter().filter(|(key, _)| key != "max_memory") {
            request.info(key, value);
        }
        // An option may be slow too, so the clock starts when the engine has taken them all in.
        if entrant.has_options && self.greeting.name.is_some() {
            request.line("ABOUT");
            self.process.ask(room)?;
            // One that gives no name now is not asked again.
            self.greeting.name = self.process.wait(entrant.start_time, room, |_, line| {
                about(line, "name").map_or(Take::Skip, Take::Answer)
            })?;
        }
        // Some engines reset their clock when they hear the game's limit.
        self.process.request.time_left(clock.time_left());
        Ok(())
    }

    /// No move came in time. An engine that said something else instead has broken the protocol.
    pub(super) fn overrun(&mut self, clock: &Clock, room: &Room) -> Failure {
        let (limit, tolerance) = (seconds(clock.limit()), seconds(clock.tolerance));
        let what = format!(
            "gave no move in {limit}, plus the {tolerance} left of its tolerance{}",
            self.process.last_words()
        );
        let reason =
            if self.process.complaint.is_empty() { Reason::Time } else { Reason::Protocol };
        self.process.fault(reason, what, room)
    }
}
