//! Opens a position of the threat search: settles it at sight, or lists the moves to try.
//!
//! Leaving out an attack can only lose a win, so attacks are chosen by rules of thumb. Leaving out a
//! defence would prove a false one, so every legal reply gets an edge or loses to a known VCF.

use super::{
    Search,
    failures::ANY_DEPTH,
    frame::Few,
    graph::{Edge, MovesLeft, NodeId},
    grid::{SLOTS, slot},
    plan::{Step, StepId},
    vcf::{QUICK_DEPTH, Reach},
};
use crate::{Point, PointSet};

/// The most fours, in any order, that are tried before any threat. A VCF that is overlooked here
/// comes back as a far larger proof by threats.
const ATTACK_DEPTH: u32 = 4;
/// The most fours, in any order, that a likely threat threatens.
const THREAT_DEPTH: u32 = 3;

/// Which threats the search knows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Breadth {
    /// A third or fourth stone in a frame, which threatens a short VCF.
    Likely,
    /// Every move that threatens any VCF, so that a failure is final.
    Full,
}

/// What lies on the four lines through a point.
#[derive(Clone, Copy, Default)]
struct Prospect {
    /// For each direction, the frames with two stones.
    pairs: [u8; 4],
    /// The frames with one stone.
    singles: u8,
    is_four: bool,
}

impl Prospect {
    /// The weights were tuned on positions from real games.
    fn edge(self, point: Point, ply: u32) -> Edge {
        // Two frames on one line make an open three, as a rule.
        let worth = |frames: u8| [0, 3, 8, 9, 10, 11][usize::from(frames)];
        let lines: u32 = self.pairs.into_iter().map(worth).sum();
        let promise = lines + u32::from(self.singles) + 6 * u32::from(self.is_four);
        let cost = 25_u32.saturating_sub(promise).max(1) + ply / 4;
        if self.is_four || self.pairs.iter().any(|&frames| frames >= 2) {
            Edge::new(point, cost, 7)
        } else {
            // Most of these turn out to threaten nothing.
            Edge::new(point, cost + 60, 1)
        }
    }
}

impl Search {
    /// The node of the position on the grid, with the attacker to move. `last` is the defender's
    /// move, if it is known that nobody had a winning point before it.
    pub(super) fn open_attack(
        &mut self,
        key: u128,
        last: Option<Point>,
        left: MovesLeft,
    ) -> NodeId {
        let (attacker, first_edge) = (self.attacker, self.graph.edges.len());
        let dangers = match last {
            Some(last) => self.grid.winning_points_by(last, !attacker),
            None => self.grid.winning_points(!attacker),
        };
        let five = last.is_none().then(|| self.grid.winning_points(attacker).first().copied());
        let vcf = match five.flatten() {
            Some(point) => Some(self.plan.add(Step::new(point, None))),
            None => self.short_vcf(&dangers, ATTACK_DEPTH, left),
        };
        if vcf.is_none() && dangers.is_empty() && left.0 > 1 {
            self.list_attacks(left);
        } else if vcf.is_none() && !dangers.is_empty() {
            let stops = self.grid.stops(&dangers, attacker);
            self.graph.edges.extend(stops.iter().map(|&point| Edge::new(point, 1, 1)));
        }
        if vcf.is_none() && self.graph.edges.len() == first_edge {
            return NodeId::DISPROVED;
        }
        let left = if dangers.is_empty() { left.less_one() } else { left };
        let id = self.graph.add(key, first_edge, vcf, left);
        self.graph[id].is_delayed = vcf.is_none() && !dangers.is_empty();
        id
    }

    /// The node of the position after the attacker's `last` move, which was legal and left the
    /// defender no winning point.
    pub(super) fn open_defence(&mut self, key: u128, last: Point, left: MovesLeft) -> NodeId {
        let first_edge = self.graph.edges.len();
        let winning = self.grid.winning_points_by(last, self.attacker);
        if !winning.is_empty() {
            let stops = self.grid.stops(&winning, !self.attacker);
            self.graph.edges.extend(stops.iter().map(|&point| Edge::new(point, 1, 1)));
            return self.graph.add(key, first_edge, None, left);
        }
        let Some(vcf) = self.short_vcf(&Few::NONE, THREAT_DEPTH, left) else {
            return NodeId::DISPROVED;
        };
        if self.can_strike_first() {
            return NodeId::DISPROVED;
        }
        self.breakers(vcf, |search, point| {
            // A four seldom does more than put the loss off, so real defences come first.
            let doubt = if search.grid.makes_four(point, !search.attacker) { 4 } else { 1 };
            search.graph.edges.push(Edge::new(point, 1, doubt));
        });
        self.graph.add(key, first_edge, Some(vcf), left)
    }

    /// Whether the defender, to move, has a short VCF.
    fn can_strike_first(&mut self) -> bool {
        let mark = self.plan.len();
        self.attacker = !self.attacker;
        let found = self.vcf(&Few::NONE, QUICK_DEPTH, Reach::Chain).is_some();
        self.attacker = !self.attacker;
        self.plan.truncate(mark);
        found
    }

    /// A short chain of fours, or else up to `depth` fours of any kind. At full breadth, any VCF.
    fn short_vcf(&mut self, dangers: &Few, depth: u32, left: MovesLeft) -> Option<StepId> {
        let depth = if self.breadth == Breadth::Full { ANY_DEPTH } else { depth };
        let (chain, depth) = (left.cap(QUICK_DEPTH), left.cap(depth));
        let found =
            (chain > depth.min(2)).then(|| self.vcf(dangers, chain, Reach::Chain)).flatten();
        let found = found.or_else(|| self.vcf(dangers, depth, Reach::All))?;
        Some(if self.plan.length(found) > 1 { self.trim(found, dangers) } else { found })
    }

    fn list_attacks(&mut self, left: MovesLeft) {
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
                prospects[slot(gap)].is_four = true;
                points.insert_unchecked(gap);
            }
        });
        if self.breadth == Breadth::Full {
            points.extend(self.grid.empty_points());
        } else if self.ply == 0 && left != MovesLeft::ANY && left.0 > 2 {
            // A composed problem likes to start with a move that does not look like a threat.
            self.grid.frames::<1>(attacker, |frame| points.extend(frame.gaps()));
        }
        for point in points {
            if self.grid.is_legal(point, attacker) {
                let mut prospect = prospects[slot(point)];
                self.grid.frames_through::<1>(point, attacker, |_| prospect.singles += 1);
                self.graph.edges.push(prospect.edge(point, self.ply));
            }
        }
    }
}
