//! `SWAP2BOARD`. The protocol writes its stones as `x,y`, and some engines insist on `x,y,f`.

use std::time::Duration;

use omok::{Game, Point, Rule};
use omok_formats::protocol::{Reply, Xy};

use super::{
    process::{Failure, Room, Take},
    talk::{DOUBT, Engine},
};
use crate::{
    Reason,
    clock::{Clock, milliseconds, seconds},
    config::Entrant,
    error::quoted,
};

/// The stones of a trial, as rows and columns of the central 5x5.
const TRIAL: [(u8, u8); 5] = [(2, 2), (2, 3), (4, 4), (0, 4), (4, 0)];
/// How long an engine is told to think in a trial, at most.
const TRIAL_TIME: Duration = Duration::from_secs(1);

/// How many points may follow so many stones, where none is `SWAP`; and that in words.
pub const fn answers_to(stones: usize) -> (&'static [usize], &'static str) {
    match stones {
        0 => (&[3], "three points"),
        3 => (&[0, 1, 2], "SWAP, one point or two"),
        _ => (&[0, 1], "SWAP or one point"),
    }
}

/// Tries the engine on each step of the opening, and finds the form of the stones that draws fewer
/// errors. Every trial has a process of its own, so an answer that follows an `ERROR` reaches no game.
///
/// A wrong answer is a fault only if `is_strict`, since in a match it costs just a game.
pub fn needs_owners(
    entrant: &Entrant,
    is_strict: bool,
    speaker: &str,
    room: &Room,
) -> Result<bool, Failure> {
    let mut entrant = entrant.clone();
    entrant.info.set(
        "timeout_turn",
        &milliseconds(entrant.clock.limit().min(TRIAL_TIME)).max(1).to_string(),
    );
    let mut errors = |steps: &[usize], needs_owners| {
        entrant.needs_owners = needs_owners;
        let trial = |&stones| {
            Engine::try_start(&entrant, speaker, room)?.try_swap2(stones, is_strict, &entrant, room)
        };
        steps.iter().map(trial).sum::<Result<usize, Failure>>()
    };
    errors(&[0], false)?;
    let without = errors(&[3, 5], false);
    if let Ok(0) | Err(Failure::Halt(_)) = without {
        return without.map(|_| false);
    }
    match (without, errors(&[3, 5], true)) {
        (_, Err(halt @ Failure::Halt(_))) => Err(halt),
        (without, Ok(with)) => Ok(without.ok().is_none_or(|without| with < without)),
        (without, Err(_)) => without.map(|_| false),
    }
}

impl Engine {
    /// The points that it adds to the opening, none for `SWAP`, and the time that it took.
    pub fn choose_swap2(
        &mut self,
        game: &Game,
        clock: &Clock,
        entrant: &Entrant,
        room: &Room,
    ) -> Result<(Vec<Xy>, Duration), Failure> {
        self.ask_swap2(game, clock, entrant, room)?;
        let points = self.process.wait(clock.allowance(), room, |reply, _| points_of(reply))?;
        Ok((points.ok_or_else(|| self.overrun(clock, room))?, self.process.time_taken()))
    }

    fn ask_swap2(
        &mut self,
        game: &Game,
        clock: &Clock,
        entrant: &Entrant,
        room: &Room,
    ) -> Result<(), Failure> {
        self.lead(clock, entrant, room)?;
        self.process.request.with_stones("SWAP2BOARD", game.moves(), entrant.needs_owners);
        self.known = None;
        self.process.ask(room)
    }

    /// Returns how many errors came before its answer.
    fn try_swap2(
        &mut self,
        stones: usize,
        is_strict: bool,
        entrant: &Entrant,
        room: &Room,
    ) -> Result<usize, Failure> {
        let (mut game, corner) =
            (Game::new(Rule::Freestyle, entrant.size), entrant.size.get() / 2 - 2);
        for (row, col) in &TRIAL[..stones] {
            game.play(Point::new(corner + row, corner + col))
                .expect("every board has a central 5x5");
        }
        self.ask_swap2(&game, &entrant.clock, entrant, room)?;
        let (limit, mut errors, mut first) =
            (entrant.clock.allowance().min(entrant.start_time), 0, None);
        let points = self.process.wait(limit, room, |reply, line| match reply {
            Reply::Error | Reply::Unknown => {
                errors += 1;
                first.get_or_insert_with(|| quoted(line));
                Take::Doubt(DOUBT)
            }
            _ => points_of(reply),
        })?;
        let (counts, wanted) = answers_to(stones);
        let points = match (points, first) {
            (Some(points), _) if counts.contains(&points.len()) => points,
            (_, Some(line)) => {
                let what = format!("answered SWAP2BOARD with {line}");
                return Err(self.process.fault(Reason::Protocol, what, room));
            }
            (Some(_), None) if is_strict => return Err(self.misanswer(wanted, room)),
            (Some(points), None) => points,
            (None, None) => {
                let what = format!(
                    "gave no answer to SWAP2BOARD in {}{}",
                    seconds(limit),
                    self.process.last_words()
                );
                return Err(self.process.fault(Reason::Protocol, what, room));
            }
        };
        for xy in points.into_iter().filter(|_| is_strict) {
            let point = self.empty_point(xy, &game, room)?;
            game.play(point).expect("so few stones end no game");
        }
        self.dismiss(room);
        Ok(errors)
    }
}

fn points_of(reply: Reply) -> Take<Vec<Xy>> {
    match reply {
        Reply::Points(count, points) => Take::Answer(points[..count].to_vec()),
        Reply::Swap => Take::Answer(Vec::new()),
        _ => Take::Skip,
    }
}
