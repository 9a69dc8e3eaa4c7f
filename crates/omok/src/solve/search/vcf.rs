//! Victory by continuous fours: depth first, a four and its stop at a time.

use std::ops::Range;

use super::{
    Search,
    failures::ANY_DEPTH,
    frame::{Few, Frame, Star, ones},
    plan::{Step, StepId},
};
use crate::Point;

/// A frame with three stones: a stone `at` one gap makes the other a winning point. Later stones may
/// have spoilt the frame, so only playing it tells.
#[derive(Clone, Copy)]
#[repr(align(4))]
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
        let mut tried = start..if is_free { end } else { start + fours.fresh };
        let ending = if depth == 1 { tried.clone() } else { start..start + fours.fresh };
        for index in ending {
            let four = self.fours[index];
            if self.may_end(four, fours)
                && let found @ Some(_) = self.finish_with(four.at, dangers)
            {
                return found;
            }
        }
        if depth == 1 {
            return None;
        }
        let depth = if depth == ANY_DEPTH { depth } else { depth - 1 };
        while !tried.is_empty() {
            let (first, batch) = (tried.start, tried.start..tried.end.min(tried.start + 64));
            tried.start = batch.end;
            let (new, suspects) = self.sift(batch, depth);
            for index in ones(suspects).map(|offset| first + usize::from(offset)) {
                if let found @ Some(_) = self.finish_with(self.fours[index].at, dangers) {
                    return found;
                }
            }
            for index in ones(new).map(|offset| first + usize::from(offset)) {
                let point = self.fours[index].at;
                if self.grid.parries(point, self.attacker, dangers)
                    && let found @ Some(_) = self.play_four(point, fours, depth)
                {
                    return found;
                }
            }
        }
        None
    }

    /// Most fours lead to a position where another order of moves has failed already. Returns a bit
    /// for each that does not, and one for each that does, but whose block may be a foul in this order.
    #[inline(always)]
    fn sift(&mut self, batch: Range<usize>, depth: u32) -> (u64, u64) {
        let all = u64::MAX >> (64 - batch.len());
        if self.reach == Reach::Chain {
            return (all, 0);
        }
        let (mut new, mut suspects, mut is_cut) = (0, 0, false);
        let (grid, attacker) = (&self.grid, self.attacker);
        for &Four { at, gap } in self.fours[batch].iter().rev() {
            let stones = grid.stone_key(at, attacker) ^ grid.stone_key(gap, !attacker);
            let known = self.failures.depth(grid.key() ^ stones);
            new = new << 1 | u64::from(known < depth);
            suspects = suspects << 1 | u64::from(grid.may_be_foul(gap, !attacker));
            is_cut |= (known >= depth) & (known != ANY_DEPTH);
        }
        self.is_cut |= is_cut;
        (new, suspects & !new)
    }

    /// Whether a four may have two winning points, or a forbidden block.
    #[inline(always)]
    fn may_end(&self, four: Four, fours: &Fours) -> bool {
        let is_twin = |other: &Four| same(other.at, four.at) & !same(other.gap, four.gap);
        self.fours[fours.all.clone()].iter().fold(false, |any, other| any | is_twin(other))
            || self.grid.may_be_foul(four.gap, !self.attacker)
    }

    /// The VCF of this one move, if it is a four without a stop.
    #[inline(never)]
    fn finish_with(&mut self, point: Point, dangers: &Few) -> Option<StepId> {
        if !self.grid.parries(point, self.attacker, dangers) {
            return None;
        }
        self.grid.place(point, self.attacker);
        let winning = self.grid.winning_points_by(point, self.attacker);
        let wins = !winning.is_empty() && self.grid.stops(&winning, !self.attacker).is_empty();
        self.grid.toggle(point, self.attacker);
        (wins && self.grid.is_legal(point, self.attacker))
            .then(|| self.plan.add(Step::new(point, None)))
    }

    /// Plays a four, and looks for a VCF of `depth` more after each of its stops.
    fn play_four(&mut self, point: Point, fours: &Fours, depth: u32) -> Option<StepId> {
        if !self.grid.is_legal(point, self.attacker) {
            return None;
        }
        self.grid.place(point, self.attacker);
        let star = self.grid.star(point, self.attacker);
        let (winning, mark) = (star.winning_points(), self.plan.len());
        let mut answers = (!winning.is_empty()).then_some(None);
        if answers.is_some() {
            for &stop in self.grid.stops(&winning, !self.attacker).iter() {
                self.grid.place(stop, !self.attacker);
                let found = self.go_on(star, stop, fours, depth);
                self.grid.toggle(stop, !self.attacker);
                answers = found.map(|step| Some(self.plan.link(step, stop, answers.flatten())));
                if answers.is_none() {
                    self.plan.truncate(mark);
                    break;
                }
            }
        }
        self.grid.toggle(point, self.attacker);
        answers.map(|answers| self.plan.add(Step::new(point, answers)))
    }

    #[inline(always)]
    fn go_on(&mut self, four: Star, stop: Point, before: &Fours, depth: u32) -> Option<StepId> {
        let Search { grid, fours, .. } = self;
        let start = fours.len();
        four.frames::<3>(|frame| {
            if !frame.outer_gaps().contains(&stop) {
                push_both(fours, frame);
            }
        });
        let fresh = fours.len() - start;
        let dangers = grid.winning_points_by(stop, !self.attacker);
        if fresh == 0 && self.reach == Reach::Chain && dangers.is_empty() {
            return None;
        }
        let is_taken = |point| same(point, four.centre) | same(point, stop);
        fours.resize(start + fresh + before.all.len(), Four { at: stop, gap: stop });
        let (earlier, free) = fours.split_at_mut(start + fresh);
        let mut kept = 0;
        for &old in &earlier[before.all.clone()] {
            free[kept] = old;
            kept += usize::from(!(is_taken(old.at) | is_taken(old.gap)));
        }
        let end = start + fresh + kept;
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

/// `==` in one comparison rather than two.
#[inline(always)]
fn same(a: Point, b: Point) -> bool {
    u16::from_le_bytes([a.row, a.col]) == u16::from_le_bytes([b.row, b.col])
}
