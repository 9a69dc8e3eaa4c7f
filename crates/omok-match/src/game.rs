//! One game between two engines.

use std::time::{Duration, SystemTime};

use omok::{Color, Game, OpeningRule, Point, Record, Recorded, Step};

use crate::{
    Error, FinishedGame, Reason, Timing,
    clock::{Clock, milliseconds},
    config::Entrant,
    engine::{Engine, Failure, Room, STDERR_ENDS_WITH, answers_to},
    finished::REASON,
    identity::Identity,
    stamp::Stamp,
};

/// An engine at the board.
pub struct Side<'a> {
    pub name: &'a str,
    pub entrant: &'a Entrant,
    pub engine: &'a mut Engine,
    /// Its time control in words.
    pub control: &'a str,
    pub identity: Option<&'a Identity>,
    pub clock: Clock,
    pub timing: Timing,
}

impl Side<'_> {
    /// Returns what the record says of the move.
    fn charge(&mut self, used: Duration) -> Note {
        self.timing.add_move(used, &self.clock);
        self.clock.charge_move(used);
        Note { time: Some(used), comment: self.engine.comment() }
    }
}

/// A stone that the opening gave has neither.
#[derive(Clone, Default)]
struct Note {
    time: Option<Duration>,
    comment: Option<String>,
}

pub struct Table<'a> {
    /// The opener and the other, whatever their colours.
    sides: [Side<'a>; 2],
    room: &'a Room,
    game: Game,
    /// For each stone.
    notes: Vec<Note>,
    /// Under Swap2: whether the opener has given up Black.
    is_swapped: Option<bool>,
    /// The side that was asked last.
    pub asked: usize,
}

impl<'a> Table<'a> {
    pub fn new(mut sides: [Side<'a>; 2], game: Game, is_swap2: bool, room: &'a Room) -> Table<'a> {
        for side in &mut sides {
            side.clock.charge_start(std::mem::take(&mut side.engine.debt));
        }
        let mut notes = Vec::with_capacity(game.size().area());
        notes.resize(game.moves().len(), Note::default());
        Table { sides, room, game, notes, is_swapped: is_swap2.then_some(false), asked: 0 }
    }

    pub fn play(
        &mut self,
        draw_after: Option<usize>,
        stamp: Stamp<'_>,
    ) -> Result<FinishedGame, Error> {
        let played = self.play_out(draw_after.unwrap_or(usize::MAX));
        let stones = self.game.moves().len();
        let (winner, reason, detail) = match (played, self.game.outcome()) {
            (Err(Failure::Halt(error)), _) => return Err(error),
            (Err(Failure::Fault(reason, what)), _) => {
                let Side { timing, clock, .. } = &mut self.sides[self.asked];
                if reason == Reason::Time {
                    timing.add_move(clock.allowance() + Duration::from_nanos(1), clock);
                }
                let winner = if self.asked == self.side_of(Color::Black) {
                    Color::White
                } else {
                    Color::Black
                };
                (Some(winner), reason, Some(format!("{} {what}", self.sides[self.asked].name)))
            }
            (Ok(()), Some(outcome)) => match outcome.reason() {
                omok::Reason::Five => (outcome.winner(), Reason::Five, None),
                omok::Reason::Foul(foul) => {
                    let last = self.game.moves().last().and_then(|last| last.point());
                    let point = last.expect("a foul is a stone").notation(self.game.size());
                    let detail = format!(
                        "{} played {point}, a forbidden {foul}",
                        self.sides[self.asked].name
                    );
                    (outcome.winner(), Reason::Foul, Some(detail))
                }
                // Engines neither pass nor resign, and the clock is the referee's.
                _ => (None, Reason::Draw, Some("the board is full".to_owned())),
            },
            (Ok(()), None) => {
                (None, Reason::Draw, Some(format!("nobody has won after {stones} stones")))
            }
        };
        Ok(FinishedGame {
            number: stamp.game,
            reason,
            record: self.record(winner, reason, detail.as_deref(), stamp),
            detail,
        })
    }

    fn side_of(&self, color: Color) -> usize {
        usize::from((color == Color::White) != (self.is_swapped == Some(true)))
    }

    fn play_out(&mut self, most_stones: usize) -> Result<(), Failure> {
        if self.is_swapped.is_some() {
            self.swap2()?;
        }
        while self.game.outcome().is_none() && self.game.moves().len() < most_stones {
            self.asked = self.side_of(self.game.turn());
            let side = &mut self.sides[self.asked];
            let (point, used) =
                side.engine.choose_move(&self.game, &side.clock, side.entrant, self.room)?;
            let note = side.charge(used);
            self.place(point, note);
        }
        Ok(())
    }

    /// No line can be made with so few stones, so the game cannot end here.
    fn swap2(&mut self) -> Result<(), Failure> {
        self.add_stones(0)?;
        self.is_swapped = Some(match self.add_stones(1)? {
            0 => true,
            1 => false,
            _ => self.add_stones(0)? == 1,
        });
        Ok(())
    }

    /// Returns how many stones the side added.
    fn add_stones(&mut self, seat: usize) -> Result<usize, Failure> {
        self.asked = seat;
        let side = &mut self.sides[seat];
        let (points, used) =
            side.engine.choose_swap2(&self.game, &side.clock, side.entrant, self.room)?;
        let (counts, wanted) = answers_to(self.game.moves().len());
        if !counts.contains(&points.len()) {
            return Err(side.engine.misanswer(wanted, self.room));
        }
        let mut note = side.charge(used);
        for &xy in &points {
            let point = self.sides[seat].engine.empty_point(xy, &self.game, self.room)?;
            self.place(point, note);
            note = Note { time: Some(Duration::ZERO), comment: None };
        }
        Ok(points.len())
    }

    fn place(&mut self, point: Point, note: Note) {
        self.game.play_allowing_foul(point).expect("the point is empty, and the game is open");
        self.notes.push(note);
    }

    fn record(
        &self,
        winner: Option<Color>,
        reason: Reason,
        detail: Option<&str>,
        stamp: Stamp<'_>,
    ) -> Record {
        let mut record = Record::new(self.game.size());
        record.set_rule(Some(self.game.rule()));
        record.set_recorded(Some(winner.map_or(Recorded::Draw, Recorded::Win)));
        let [black, white] = Color::ALL.map(|color| &self.sides[self.side_of(color)]);
        record.add_property("PB", black.name);
        record.add_property("PW", white.name);
        let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
        record.add_property("DT", &now[.."1970-01-01".len()]);
        if black.control == white.control {
            record.add_property("OT", black.control);
        } else {
            record
                .add_property("OT", &format!("Black: {}; White: {}", black.control, white.control));
        }
        if let Some(winner) = winner.filter(|_| reason.is_forfeit()) {
            let how = if reason == Reason::Time { 'T' } else { 'F' };
            record.add_property(
                "RE",
                &format!("{}+{how}", if winner == Color::Black { 'B' } else { 'W' }),
            );
        }
        record.add_property(REASON, reason.name());
        // A record may be published, and a traceback holds paths and variables.
        if let Some(public) = detail.and_then(|detail| detail.split(STDERR_ENDS_WITH).next()) {
            record.add_property("GC", public);
        }
        if let Some(is_swapped) = self.is_swapped {
            record.set_opening_rule(OpeningRule::Swap2);
            record.set_swapped(is_swapped);
        }
        stamp.write(&mut record);
        for (side, color) in [black, white].into_iter().zip(Color::ALL) {
            side.identity.inspect(|identity| identity.write(&mut record, color));
            side.timing.write(&mut record, color);
        }
        let mut color = Color::Black;
        for (point, Note { time, comment }) in
            self.game.moves().iter().filter_map(|played| played.point()).zip(&self.notes)
        {
            record.push(color, Step::Place(point));
            match time.map(milliseconds) {
                None => {}
                // Where the referee's own time matters at all, this is every move.
                Some(0) => record.add_property("MS", "0"),
                Some(time) => record.add_property("MS", &time.to_string()),
            }
            comment.iter().for_each(|text| record.add_property("C", text));
            color = !color;
        }
        record
    }
}
