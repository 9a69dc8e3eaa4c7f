//! VCFs that have been found, and whether they still work once the board has changed.

use std::{iter, num::NonZero, ops::Index};

use super::{Search, frame::Few};
use crate::{Point, PointSet, Ruling};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct StepId(NonZero<u32>);

/// One move of the attacker in a VCF. Under Caro a four can have several stops, so a VCF is a tree.
#[derive(Clone, Copy)]
pub struct Step {
    pub point: Point,
    /// The defender's move that this step answers, unless it is the first.
    pub stop: Point,
    /// The answer to one of this four's stops.
    answers: Option<StepId>,
    /// The answer to another stop of the previous four.
    sibling: Option<StepId>,
}

impl Step {
    pub const fn new(point: Point, answers: Option<StepId>) -> Step {
        Step { point, stop: point, answers, sibling: None }
    }
}

#[derive(Default)]
pub struct Plan(Vec<Step>);

impl Plan {
    pub const fn len(&self) -> usize {
        self.0.len()
    }

    pub fn truncate(&mut self, len: usize) {
        self.0.truncate(len);
    }

    pub fn add(&mut self, step: Step) -> StepId {
        self.0.push(step);
        StepId(NonZero::new(self.0.len() as u32).expect("memory is capped far below 2^32 steps"))
    }

    /// Makes a step the answer to `stop`, in front of the answers to the other stops.
    pub fn link(&mut self, id: StepId, stop: Point, others: Option<StepId>) -> StepId {
        let step = &mut self.0[id.0.get() as usize - 1];
        (step.stop, step.sibling) = (stop, others);
        id
    }

    pub fn answers(&self, id: StepId) -> impl Iterator<Item = StepId> {
        iter::successors(self[id].answers, |&answer| self[answer].sibling)
    }

    pub fn answer(&self, id: StepId, stop: Point) -> Option<StepId> {
        self.answers(id).find(|&answer| self[answer].stop == stop)
    }

    /// The most fours that it can take.
    pub fn length(&self, id: StepId) -> u32 {
        1 + self.answers(id).map(|answer| self.length(answer)).max().unwrap_or(0)
    }

    pub fn copy_from(&mut self, other: &Plan, id: StepId) -> StepId {
        let answers = other.answers(id).fold(None, |others, answer| {
            let copy = self.copy_from(other, answer);
            Some(self.link(copy, other[answer].stop, others))
        });
        self.add(Step::new(other[id].point, answers))
    }
}

impl Index<StepId> for Plan {
    type Output = Step;

    fn index(&self, id: StepId) -> &Step {
        &self.0[id.0.get() as usize - 1]
    }
}

/// The points where one more stone of the defender might break a VCF.
#[derive(Default)]
struct Zone {
    points: PointSet,
    /// A ruling on a foul can depend on stones anywhere.
    is_everywhere: bool,
}

impl Search {
    /// Whether a VCF works here. The attacker is to move and has no winning point.
    pub(super) fn replays(&mut self, id: StepId, dangers: &Few) -> bool {
        let (point, attacker) = (self.plan[id].point, self.attacker);
        if !(self.grid.is_empty(point)
            && self.grid.parries(point, attacker, dangers)
            && self.grid.is_legal(point, attacker))
        {
            return false;
        }
        self.grid.place(point, attacker);
        let winning = self.grid.winning_points_by(point, attacker);
        let works = !winning.is_empty()
            && self.grid.stops(&winning, !attacker).iter().all(|&stop| {
                self.plan.answer(id, stop).is_some_and(|answer| self.replays_after(stop, answer))
            });
        self.grid.toggle(point, attacker);
        works
    }

    /// Whether a VCF works after this move of the defender, who has no winning point before it.
    pub(super) fn replays_after(&mut self, reply: Point, id: StepId) -> bool {
        self.grid.place(reply, !self.attacker);
        let works = self.replays(id, &self.grid.winning_points_by(reply, !self.attacker));
        self.grid.toggle(reply, !self.attacker);
        works
    }

    /// A copy of a VCF that works here, without the fours that it does not need.
    pub(super) fn trim(&mut self, id: StepId, dangers: &Few) -> StepId {
        let id = self.copy_with(id, |search, stop, answer| {
            search.trim(answer, &search.grid.winning_points_by(stop, !search.attacker))
        });
        match self.plan[id].answers.filter(|&next| self.replays(next, dangers)) {
            Some(next) => self.refit(next),
            None => id,
        }
    }

    /// A copy of a VCF that works here, without its answers to stops that are none on this board.
    fn refit(&mut self, id: StepId) -> StepId {
        self.copy_with(id, |search, _, answer| search.refit(answer))
    }

    /// Copies the first four of a VCF that works here, and has `copy` do the rest after each stop.
    fn copy_with(&mut self, id: StepId, copy: fn(&mut Search, Point, StepId) -> StepId) -> StepId {
        let (point, attacker) = (self.plan[id].point, self.attacker);
        self.grid.place(point, attacker);
        let winning = self.grid.winning_points_by(point, attacker);
        let mut answers = None;
        for &stop in self.grid.stops(&winning, !attacker).iter() {
            self.grid.place(stop, !attacker);
            let answer = self.plan.answer(id, stop).expect("a VCF that works answers every stop");
            let answer = copy(self, stop, answer);
            answers = Some(self.plan.link(answer, stop, answers));
            self.grid.toggle(stop, !attacker);
        }
        self.grid.toggle(point, attacker);
        self.plan.add(Step::new(point, answers))
    }

    /// The defender's legal moves after which this VCF, which works after a pass, does not replay.
    /// Neither side has a winning point.
    pub(super) fn breakers(&mut self, id: StepId, mut found: impl FnMut(&mut Search, Point)) {
        let (mut zone, defender) = (Zone::default(), !self.attacker);
        self.grid.frames::<3>(defender, |frame| zone.points.extend(frame.outer_gaps()));
        self.survey(id, &mut zone);
        if zone.is_everywhere {
            zone.points = PointSet::full(self.grid.size());
        }
        for point in zone.points {
            if self.grid.is_empty(point)
                && self.grid.is_legal(point, defender)
                && !self.replays_after(point, id)
            {
                found(self, point);
            }
        }
    }

    /// A stone breaks a VCF only if it takes one of its points, encloses one of its fives, makes a
    /// four with the defender's stones and forced stops, or changes a foul.
    fn survey(&mut self, id: StepId, zone: &mut Zone) {
        let (point, attacker) = (self.plan[id].point, self.attacker);
        zone.points.insert_unchecked(point);
        zone.is_everywhere |= self.grid.doubt(point, attacker) == Some(Ruling::Allowed);
        self.grid.place(point, attacker);
        self.grid.frames_through::<4>(point, attacker, |frame| {
            zone.points.extend(frame.gaps());
            if self.grid.is_enclosable() {
                zone.points.extend(self.grid.neighbours(frame));
            }
        });
        let winning = self.grid.winning_points_by(point, attacker);
        let stops = self.grid.stops(&winning, !attacker);
        zone.is_everywhere |= stops.is_empty() && winning.len() == 1;
        for &stop in stops.iter() {
            self.grid.place(stop, !attacker);
            self.grid
                .frames_through::<3>(stop, !attacker, |frame| zone.points.extend(frame.gaps()));
            let answer = self.plan.answer(id, stop);
            self.survey(answer.expect("a VCF that works answers every stop"), zone);
            self.grid.toggle(stop, !attacker);
        }
        self.grid.toggle(point, attacker);
    }
}
