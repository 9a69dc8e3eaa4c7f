//! One player's time in one game.

use std::{fmt, time::Duration};

use omok::{Color, Record};

/// What the protocol says for "no limit".
const UNLIMITED: u32 = i32::MAX as u32;

/// The limits, and what is left of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    pub move_time: Option<Duration>,
    pub game_time: Option<Duration>,
    pub increment: Duration,
    /// It pays for every overrun of either limit, and never grows again.
    pub tolerance: Duration,
}

impl Clock {
    /// The longest that the next move may take.
    pub fn allowance(&self) -> Duration {
        self.limit().saturating_add(self.tolerance)
    }

    pub fn limit(&self) -> Duration {
        self.move_time.unwrap_or(Duration::MAX).min(self.game_time.unwrap_or(Duration::MAX))
    }

    /// Charges a move that was made within the allowance.
    pub fn charge_move(&mut self, used: Duration) {
        self.tolerance = self.tolerance.saturating_sub(used.saturating_sub(self.limit()));
        self.game_time =
            self.game_time.map(|left| left.saturating_sub(used).saturating_add(self.increment));
    }

    /// Charges the engine's start, for which only the game's limit holds.
    pub fn charge_start(&mut self, used: Duration) {
        if let Some(left) = &mut self.game_time {
            self.tolerance = self.tolerance.saturating_sub(used.saturating_sub(*left));
            *left = left.saturating_sub(used);
        }
    }

    /// For `INFO time_left`.
    pub fn time_left(&self) -> u32 {
        self.game_time.map_or(UNLIMITED, milliseconds)
    }

    /// For `INFO timeout_turn`, where 0 would mean "at once".
    pub fn timeout_turn(&self) -> u32 {
        self.move_time.or(self.game_time).map_or(UNLIMITED, milliseconds).max(1)
    }

    /// For `INFO timeout_match`, where 0 means "no limit".
    pub fn timeout_match(&self) -> u32 {
        self.game_time.map_or(0, |time| milliseconds(time).max(1))
    }
}

/// The time control in words.
impl fmt::Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let increment = Some(self.increment).filter(|time| !time.is_zero());
        let limits =
            [(self.game_time, "a game"), (increment, "added a move"), (self.move_time, "a move")];
        for (time, what) in limits {
            time.into_iter().try_for_each(|time| write!(f, "{} {what}, ", seconds(time)))?;
        }
        write!(f, "{} of tolerance a game", seconds(self.tolerance))
    }
}

/// How long an engine took over its moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Timing {
    /// How often it was asked to move.
    pub moves: u32,
    /// The time of all those moves.
    pub total: Duration,
    /// The time of the longest.
    pub longest: Duration,
    /// How many took longer than its limit.
    pub overruns: u32,
}

impl Timing {
    const KEYS: [&str; 2] = ["BUSED", "WUSED"];

    /// The time of a move on average.
    pub fn mean(&self) -> Option<Duration> {
        self.total.checked_div(self.moves)
    }

    pub(crate) fn add_move(&mut self, used: Duration, clock: &Clock) {
        let overruns = u32::from(used > clock.limit());
        self.add(Timing { moves: 1, total: used, longest: used, overruns });
    }

    pub(crate) fn add(&mut self, other: Timing) {
        self.moves = self.moves.saturating_add(other.moves);
        self.total = self.total.saturating_add(other.total);
        self.longest = self.longest.max(other.longest);
        self.overruns = self.overruns.saturating_add(other.overruns);
    }

    pub(crate) fn write(&self, record: &mut Record, color: Color) {
        let [total, longest] = [self.total, self.longest].map(|time| time.as_micros() as u64);
        let text = format!("{} {total} {longest} {}", self.moves, self.overruns);
        record.add_property(Timing::KEYS[color as usize], &text);
    }

    pub(crate) fn read(record: &Record, color: Color) -> Option<Timing> {
        let mut words = record.root().property(Timing::KEYS[color as usize])?.split(' ');
        let moves = words.next()?.parse().ok()?;
        let mut time = || words.next()?.parse().ok().map(Duration::from_micros);
        let (total, longest) = (time()?, time()?);
        Some(Timing { moves, total, longest, overruns: words.next()?.parse().ok()? })
    }
}

pub fn seconds(time: Duration) -> String {
    format!("{} s", time.as_millis() as f64 / 1000.0)
}

pub fn milliseconds(time: Duration) -> u32 {
    time.as_millis().min(UNLIMITED.into()) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn ms(count: u64) -> Duration {
        Duration::from_millis(count)
    }

    #[test]
    fn the_tolerance_is_spent_once() {
        let mut clock = Clock {
            move_time: Some(ms(100)),
            game_time: None,
            increment: ms(0),
            tolerance: ms(50),
        };
        for (used, allowance) in [(100, 150), (130, 120), (1, 120), (120, 100)] {
            clock.charge_move(ms(used));
            assert_eq!(clock.allowance(), ms(allowance));
        }
    }

    #[test]
    fn the_game_clock_pays_for_the_start_and_gains_the_increment() {
        let (move_time, game_time) = (Some(ms(300)), Some(ms(1000)));
        let mut clock = Clock { move_time, game_time, increment: ms(20), tolerance: ms(50) };
        clock.charge_start(ms(600));
        assert_eq!((clock.time_left(), clock.allowance()), (400, ms(350)));
        clock.charge_move(ms(300));
        assert_eq!((clock.time_left(), clock.allowance()), (120, ms(170)));
        clock.charge_move(ms(150));
        assert_eq!((clock.time_left(), clock.allowance()), (20, ms(40)));
    }
}
