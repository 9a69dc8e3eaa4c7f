//! Opens a position of the threat search: settles it at sight, or lists the moves to try.
//!
//! Leaving out an attack can only lose a win, so attacks are chosen by rules of thumb. Leaving out a
//! defence would prove a false one, so every legal reply gets an edge or loses to a known VCF.

use super::{
    Search,
    failures::ANY_DEPTH,
    graph::{Edge, NodeId},
    grid::{Few, SLOTS, slot},
    plan::{Step, StepId},
    vcf::Reach,
};
use crate::{Point, PointSet};

/// Which threats the search knows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Breadth {
    /// A third or fourth stone in a frame, which threatens a short chain of fours.
    Likely,
    /// Every move that threatens any VCF, so that a failure is final.
    Full,
}

/// What lies on the four lines through a point.
#[derive(Clone, Copy, Default)]
struct Prospect {
    /// For each direction, the frames with two stones.
    pairs: [u8; 4],
    fours: u8,
}

impl Search {
    /// The node of the position on the grid, with the attacker to move. `last` is the defender's
    /// move, if it is known that nobody had a winning point before it.
    pub(super) fn open_attack(&mut self, key: u128, last: Option<Point>) -> NodeId {
        let (attacker, first_edge) = (self.attacker, self.graph.edges.len());
        let dangers = match last {
            Some(last) => self.grid.winning_points_by(last, !attacker),
            None => self.grid.winning_points(!attacker),
        };
        let five = last.is_none().then(|| self.grid.winning_points(attacker).first().copied());
        let vcf = match five.flatten() {
            Some(point) => Some(self.plan.add(Step::new(point, None))),
            None => self.threatened_vcf(&dangers, 6),
        };
        if vcf.is_none() && dangers.is_empty() {
            self.list_attacks();
        } else if vcf.is_none() {
            let stops = self.grid.stops(&dangers, attacker);
            self.graph.edges.extend(stops.iter().map(|&point| unopened(point, 1)));
        }
        if vcf.is_none() && self.graph.edges.len() == first_edge {
            return NodeId::DISPROVED;
        }
        self.graph.add(key, first_edge, vcf)
    }

    /// The node of the position after the attacker's `last` move, which was legal and left the
    /// defender no winning point.
    pub(super) fn open_defence(&mut self, key: u128, last: Point) -> NodeId {
        let first_edge = self.graph.edges.len();
        let winning = self.grid.winning_points_by(last, self.attacker);
        if !winning.is_empty() {
            let stops = self.grid.stops(&winning, !self.attacker);
            self.graph.edges.extend(stops.iter().map(|&point| unopened(point, 1)));
            return self.graph.add(key, first_edge, None);
        }
        let Some(vcf) = self.threatened_vcf(&Few::NONE, 4) else { return NodeId::DISPROVED };
        self.breakers(vcf, |search, point| search.graph.edges.push(unopened(point, 1)));
        self.graph.add(key, first_edge, Some(vcf))
    }

    fn threatened_vcf(&mut self, dangers: &Few, depth: u32) -> Option<StepId> {
        let found = self.vcf(dangers, depth, Reach::Chain).or_else(|| match self.breadth {
            Breadth::Likely => None,
            Breadth::Full => self.vcf(dangers, ANY_DEPTH, Reach::All),
        })?;
        Some(if self.plan.length(found) > 1 { self.trim(found, dangers) } else { found })
    }

    fn list_attacks(&mut self) {
        let attacker = self.attacker;
        let (mut prospects, mut points) = ([Prospect::default(); SLOTS], PointSet::EMPTY);
        self.grid.frames::<2>(attacker, |frame| {
            for gap in frame.gaps() {
                prospects[slot(gap)].pairs[frame.direction as usize] += 1;
                points.insert_unchecked(gap);
            }
        });
        self.grid.frames::<3>(attacker, |frame| {
            for gap in frame.outer_gaps() {
                prospects[slot(gap)].fours += 1;
                points.insert_unchecked(gap);
            }
        });
        if self.breadth == Breadth::Full {
            points.extend(self.grid.empty_points());
        }
        for point in points {
            if self.grid.is_legal(point, attacker) {
                let Prospect { pairs, fours } = prospects[slot(point)];
                let mut singles = 0;
                self.grid.frames_through::<1>(point, attacker, |_| singles += 1);
                let threes = pairs.iter().filter(|&&frames| frames >= 2).count() as u32;
                let weak = pairs.iter().filter(|&&frames| frames == 1).count() as u32;
                let all: u32 = pairs.iter().map(|&frames| u32::from(frames)).sum();
                let score =
                    threes * 12 + weak * 4 + all * 2 + singles + u32::from(fours.min(1)) * 4;
                let estimate = (40_u32.saturating_sub(score) / 2).max(1)
                    + if threes == 0 && fours == 0 { 10 } else { 0 };
                self.graph.edges.push(unopened(point, estimate));
            }
        }
    }
}

const fn unopened(point: Point, estimate: u32) -> Edge {
    Edge { point, estimate: estimate as u16, node: NodeId::UNOPENED }
}
