//! Victory by continuous fours: depth first, a four and its stop at a time.

use std::ops::Range;

use super::{
    Search,
    failures::ANY_DEPTH,
    grid::{Few, Frame},
    plan::{Step, StepId},
};
use crate::Point;

/// A frame with three stones: a stone `at` one gap makes the other a winning point. Later stones may
/// have spoilt the frame, so only playing it tells.
#[derive(Clone, Copy)]
pub struct Four {
    at: Point,
    gap: Point,
}

/// Which fours may follow one another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// All of them, so that a failure is final.
    All,
    /// Only those that the previous four made possible, which finds most wins in a few nodes.
    Chain,
}

/// How long a chain is worth a look before anything slower.
pub const QUICK_DEPTH: u32 = 6;

/// A place in the search's stack of fours. The first `fresh` ones are new in this position.
struct Fours {
    all: Range<usize>,
    fresh: usize,
}

impl Search {
    /// A VCF of at most `depth` fours, for an attacker who is to move and has no winning point.
    /// `dangers` are the defender's winning points.
    pub(super) fn vcf(&mut self, dangers: &Few, depth: u32, reach: Reach) -> Option<StepId> {
        let Search { grid, fours, .. } = self;
        fours.clear();
        grid.frames::<3>(self.attacker, |frame| push_both(fours, frame));
        (self.reach, self.is_cut) = (reach, false);
        self.attack(&Fours { all: 0..self.fours.len(), fresh: self.fours.len() }, dangers, depth)
    }

    /// As [`Search::vcf`], for any position with the attacker to move, without needless fours.
    pub(super) fn whole_vcf(&mut self, wants_shortest: bool) -> Option<StepId> {
        if let Some(&point) = self.grid.winning_points(self.attacker).first() {
            return Some(self.plan.add(Step::new(point, None)));
        }
        let dangers = self.grid.winning_points(!self.attacker);
        let found = (self.vcf(&dangers, QUICK_DEPTH, Reach::Chain))
            .or_else(|| self.vcf(&dangers, ANY_DEPTH, Reach::All))?;
        let mut best = self.trim(found, &dangers);
        if wants_shortest {
            let mut depths = 1..self.plan.length(best);
            best = depths.find_map(|depth| self.vcf(&dangers, depth, Reach::All)).unwrap_or(best);
            if self.is_stopped {
                return None;
            }
        }
        Some(best)
    }

    fn attack(&mut self, fours: &Fours, dangers: &Few, depth: u32) -> Option<StepId> {
        if fours.all.is_empty() || self.must_stop() {
            return None;
        }
        let was_cut = std::mem::replace(&mut self.is_cut, depth == 1);
        let found = self.try_fours(fours, dangers, depth);
        if found.is_none() && self.reach == Reach::All && !self.is_stopped {
            self.failures.store(self.grid.key(), if self.is_cut { depth } else { ANY_DEPTH });
        }
        self.is_cut |= was_cut;
        found
    }

    #[inline(always)]
    fn try_fours(&mut self, fours: &Fours, dangers: &Few, depth: u32) -> Option<StepId> {
        let Range { start, end } = fours.all;
        let is_free = self.reach == Reach::All || !dangers.is_empty();
        let tried = start..if is_free { end } else { start + fours.fresh };
        let ending = if depth == 1 { tried.clone() } else { start..start + fours.fresh };
        for index in ending {
            let four = self.fours[index];
            if self.may_end(four, fours)
                && self.grid.parries(four.at, self.attacker, dangers)
                && self.is_unstoppable(four.at)
            {
                return Some(self.plan.add(Step::new(four.at, None)));
            }
        }
        if depth == 1 {
            return None;
        }
        let depth = if depth == ANY_DEPTH { depth } else { depth - 1 };
        for index in tried {
            let four = self.fours[index];
            if self.grid.parries(four.at, self.attacker, dangers)
                && !self.is_known_to_fail(four, depth)
                && let Some(step) = self.play_four(four.at, fours, depth)
            {
                return Some(step);
            }
        }
        None
    }

    /// Whether a four may have two winning points, or a forbidden block.
    #[inline(always)]
    fn may_end(&self, four: Four, fours: &Fours) -> bool {
        let is_twin = |other: &Four| (other.at == four.at) & (other.gap != four.gap);
        self.fours[fours.all.clone()].iter().fold(false, |any, other| any | is_twin(other))
            || self.grid.may_be_foul(four.gap, !self.attacker)
    }

    fn is_unstoppable(&mut self, point: Point) -> bool {
        if !self.grid.is_legal(point, self.attacker) {
            return false;
        }
        self.grid.place(point, self.attacker);
        let winning = self.grid.winning_points_by(point, self.attacker);
        let wins = !winning.is_empty() && self.grid.stops(&winning, !self.attacker).is_empty();
        self.grid.lift(point, self.attacker);
        wins
    }

    /// Most fours lead to a position that another order of moves has reached already. Only a foul
    /// can make the order matter.
    #[inline(always)]
    fn is_known_to_fail(&mut self, Four { at, gap }: Four, depth: u32) -> bool {
        let stones =
            self.grid.stone_key(at, self.attacker) ^ self.grid.stone_key(gap, !self.attacker);
        let known = self.failures.depth(self.grid.key() ^ stones);
        let fails = known >= depth && !self.grid.may_be_foul(gap, !self.attacker);
        self.is_cut |= fails && known != ANY_DEPTH;
        fails
    }

    /// Plays a four, and looks for a VCF of `depth` more after each of its stops.
    fn play_four(&mut self, point: Point, fours: &Fours, depth: u32) -> Option<StepId> {
        if !self.grid.is_legal(point, self.attacker) {
            return None;
        }
        self.grid.place(point, self.attacker);
        let (winning, mark) = (self.grid.winning_points_by(point, self.attacker), self.plan.len());
        let mut answers = (!winning.is_empty()).then_some(None);
        if answers.is_some() {
            for &stop in self.grid.stops(&winning, !self.attacker).iter() {
                self.grid.place(stop, !self.attacker);
                let found = self.go_on(point, stop, fours, depth);
                self.grid.lift(stop, !self.attacker);
                answers = found.map(|step| Some(self.plan.link(step, stop, answers.flatten())));
                if answers.is_none() {
                    self.plan.truncate(mark);
                    break;
                }
            }
        }
        self.grid.lift(point, self.attacker);
        answers.map(|answers| self.plan.add(Step::new(point, answers)))
    }

    #[inline(always)]
    fn go_on(&mut self, four: Point, stop: Point, before: &Fours, depth: u32) -> Option<StepId> {
        let known = self.failures.depth(self.grid.key());
        if known >= depth {
            self.is_cut |= known != ANY_DEPTH;
            return None;
        }
        let Search { grid, fours, .. } = self;
        let start = fours.len();
        grid.frames_through::<3>(four, self.attacker, |frame| push_both(fours, frame));
        let fresh = fours.len() - start;
        let dangers = grid.winning_points_by(stop, !self.attacker);
        if fresh == 0 && self.reach == Reach::Chain && dangers.is_empty() {
            return None;
        }
        fours.extend_from_within(before.all.clone());
        let mut end = start + fresh;
        for index in start + fresh..fours.len() {
            let old = fours[index];
            fours[end] = old;
            let is_taken = |point| (point == four) | (point == stop);
            end += usize::from(!(is_taken(old.at) | is_taken(old.gap)));
        }
        fours.truncate(end);
        let found = self.attack(&Fours { all: start..end, fresh }, &dangers, depth);
        self.fours.truncate(start);
        found
    }
}

#[inline(always)]
fn push_both(fours: &mut Vec<Four>, frame: Frame) {
    let [first, last] = frame.outer_gaps();
    fours.extend([Four { at: first, gap: last }, Four { at: last, gap: first }]);
}
