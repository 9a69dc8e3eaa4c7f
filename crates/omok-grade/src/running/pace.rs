//! How long runs take, so that an endless loop need not use the whole time limit on each board.

use std::time::Duration;

/// Once a run has timed out, the next ones get this many times the average of those that ended...
const SLACK: u32 = 6;
/// ... and this much more for a busy machine.
const MARGIN: Duration = Duration::from_millis(200);
/// An edit gets only this much more than the solution's own runs, as many edits never end.
const EDIT_MARGIN: Duration = Duration::from_millis(50);
/// One that has cured something gets this many times more, so that a busy moment cannot sink it.
const TRUST: u32 = 10;

/// The times of a solution's runs, as whoever runs it has measured them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pace {
    ended: u32,
    total: Duration,
    longest: Duration,
    has_timed_out: bool,
}

impl Pace {
    /// Notes the time of a run, which is `None` if it timed out.
    pub fn note(&mut self, time: Option<Duration>) {
        match time {
            Some(time) => {
                self.ended += 1;
                self.total += time;
                self.longest = self.longest.max(time);
            }
            None => self.has_timed_out = true,
        }
    }

    /// The limit for the next run of a search.
    pub fn hurry(&self, limit: Duration) -> Duration {
        let usual = self.usual().filter(|_| self.has_timed_out);
        usual.map_or(limit, |usual| limit.min(usual + MARGIN))
    }

    /// The limit for a run of an edit of the solution.
    pub fn for_edit(&self, limit: Duration, is_promising: bool) -> Duration {
        let own = self.longest.max(self.usual().unwrap_or_default()) + EDIT_MARGIN;
        limit.min(own * if is_promising { TRUST } else { 1 })
    }

    fn usual(&self) -> Option<Duration> {
        self.total.checked_div(self.ended).map(|mean| mean * SLACK)
    }
}

#[test]
fn only_a_timeout_shortens_the_limit() {
    let (mut pace, ms) = (Pace::default(), Duration::from_millis);
    [10, 30].into_iter().for_each(|time| pace.note(Some(ms(time))));
    assert_eq!((pace.hurry(ms(5000)), pace.for_edit(ms(1000), false)), (ms(5000), ms(170)));
    pace.note(None);
    assert_eq!((pace.hurry(ms(5000)), pace.for_edit(ms(1000), true)), (ms(320), ms(1000)));
}
