//! One player's time in one game.

use std::time::Duration;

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
        self.game_time = self.game_time.map(|left| left.saturating_sub(used) + self.increment);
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
