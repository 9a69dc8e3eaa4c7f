//! The fast search. Nothing here is trusted: the checker shares no code with it.

mod extract;
mod failures;
mod frame;
mod graph;
mod grid;
mod ladder;
mod moves;
mod plan;
mod vcf;
mod vct;

use failures::Failures;
use graph::{Graph, MovesLeft};
use grid::Grid;
use moves::Breadth;
use plan::{Plan, StepId};
use vcf::{Four, Reach};

use super::{Conclusion, Mode, Proof, Win, tree::Tree};
use crate::{Board, Color, Move, Point, PointSet, Rule};

pub type Interrupt = Box<dyn FnMut() -> bool + Send>;

/// The nodes between two looks at the interrupt.
const POLL_EVERY: u64 = 8192;

/// What to look for in a position.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub rule: Rule,
    pub board: &'a Board,
    pub turn: Color,
    pub attacker: Color,
    pub mode: Mode,
    pub wants_shortest: bool,
    pub budget: u64,
}

pub struct Search {
    grid: Grid,
    attacker: Color,
    plan: Plan,

    fours: Vec<Four>,
    failures: Failures,
    reach: Reach,
    /// Whether the limit on a VCF's depth may have hidden a win.
    is_cut: bool,

    graph: Graph,
    breadth: Breadth,
    /// In bytes.
    memory: usize,
    /// How many moves the threat search is from its root.
    ply: u32,
    /// The length of the win that the ladder looks for. It has found no shorter one.
    rung: u8,
    /// The count of nodes at which one root gives way to another.
    turn_end: u64,

    budget: u64,
    next_poll: u64,
    /// Once this is set, a failure means nothing.
    is_stopped: bool,
    pub is_interrupted: bool,
    pub interrupt: Option<Interrupt>,
}

impl Search {
    pub fn new() -> Search {
        Search {
            grid: Grid::new(),
            attacker: Color::Black,
            plan: Plan::default(),
            fours: Vec::new(),
            failures: Failures::default(),
            reach: Reach::All,
            is_cut: false,
            graph: Graph::default(),
            breadth: Breadth::Likely,
            memory: vct::MEMORY,
            ply: 0,
            rung: 0,
            turn_end: 0,
            budget: 0,
            next_poll: 0,
            is_stopped: false,
            is_interrupted: false,
            interrupt: None,
        }
    }

    fn start(&mut self, task: &Task<'_>) {
        self.grid.set_up(task.board, task.rule);
        self.plan.truncate(0);
        self.failures.clear();
        self.graph.clear();
        (self.attacker, self.breadth) = (task.attacker, Breadth::Likely);
        (self.budget, self.next_poll) = (task.budget, task.budget.min(POLL_EVERY));
        (self.is_stopped, self.is_interrupted) = (false, false);
    }

    #[inline(always)]
    fn must_stop(&mut self) -> bool {
        if self.grid.nodes >= self.next_poll {
            self.poll();
        }
        self.is_stopped
    }

    #[cold]
    fn poll(&mut self) {
        self.is_interrupted =
            self.is_interrupted || self.interrupt.as_mut().is_some_and(|interrupt| interrupt());
        self.is_stopped |= self.is_interrupted || self.grid.nodes >= self.budget;
        self.next_poll = self.budget.min(self.grid.nodes + POLL_EVERY);
    }

    /// Searches a position in which the game goes on. Returns the nodes that it took too.
    pub fn run(&mut self, task: &Task<'_>) -> (Result<Win, Conclusion>, u64) {
        self.start(task);
        let found = if task.turn == task.attacker {
            self.prove_attack(task).then(|| (self.shorten(0, task), self.attack_tree()))
        } else {
            self.prove_defence(task)
        };
        let nodes = self.grid.nodes.min(task.budget);
        let Some((floor, tree)) = found else {
            return (
                Err(if self.is_stopped { Conclusion::Unknown } else { Conclusion::NoWin }),
                nodes,
            );
        };
        let (line, finish) = self.describe(&tree.first_line(), task.turn);
        let proof = Proof::new(task.rule, task.board.clone(), task.turn, task.attacker, tree);
        let mut win = Win { line, finish, proof, is_shortest: None };
        let is_shortest = match task.mode {
            Mode::Vcf => !self.is_stopped,
            Mode::Vct => win.length() <= floor,
        };
        win.is_shortest = task.wants_shortest.then_some(is_shortest);
        (Ok(win), nodes)
    }

    /// Proves the position on the grid, with the attacker to move, and makes it the last root.
    fn prove_attack(&mut self, task: &Task<'_>) -> bool {
        // A board with many fours can have a quick VCT, and no end of VCFs to rule out.
        if task.mode == Mode::Vct {
            self.budget = self.grid.nodes + task.budget.saturating_sub(self.grid.nodes).div_ceil(4);
            self.next_poll = self.next_poll.min(self.budget);
        }
        let vcf = self.whole_vcf(task.wants_shortest);
        self.budget = task.budget;
        self.is_stopped &= self.is_interrupted || task.mode == Mode::Vcf;
        self.rung = 2;
        match vcf {
            Some(vcf) => self.add_root(vcf),
            None if task.mode == Mode::Vcf || self.must_stop() => return false,
            None => return self.vct(),
        }
        true
    }

    fn add_root(&mut self, vcf: StepId) {
        let root = self.graph.add(
            self.node_key(self.attacker, MovesLeft::ANY),
            self.graph.edges.len(),
            Some(vcf),
            MovesLeft::ANY,
        );
        self.graph.roots.push(root);
    }

    /// Proves the win after a pass, and then after each reply for which that is not enough. Returns
    /// a length that no win is below too.
    fn prove_defence(&mut self, task: &Task<'_>) -> Option<(usize, Tree)> {
        let defender = !self.attacker;
        if !self.grid.winning_points(defender).is_empty() || !self.prove_attack(task) {
            return None;
        }
        let mut replies = vec![Move::Pass];
        for point in self.candidate_replies(self.graph[self.graph.roots[0]].vcf) {
            self.grid.place(point, defender);
            let is_proved = self.prove_attack(task);
            self.grid.toggle(point, defender);
            replies.push(is_proved.then_some(point.into())?);
        }
        // The win after a pass stays as it is, since it answers the replies that are not listed.
        let mut floor = 1;
        for (place, reply) in replies.iter().enumerate().filter(|_| task.wants_shortest) {
            let Some(point) = reply.point() else { continue };
            self.grid.place(point, defender);
            floor = floor.max(self.shorten(place, task));
            self.grid.toggle(point, defender);
        }
        Some((floor, self.defence_tree(&replies)))
    }

    /// The defender's legal moves, less those that lose to the `threat` as it stands. The defender has
    /// no winning point.
    fn candidate_replies(&mut self, threat: Option<StepId>) -> Vec<Point> {
        let (winning, defender) = (self.grid.winning_points(self.attacker), !self.attacker);
        let mut replies = Vec::new();
        match threat {
            Some(_) if !winning.is_empty() => replies.extend(&*self.grid.stops(&winning, defender)),
            Some(vcf) => self.breakers(vcf, |_, point| replies.push(point)),
            None => {
                replies.extend(self.grid.empty_points());
                replies.retain(|&point| self.grid.is_legal(point, defender));
                // One good reply ends the search, and the best are where stones are.
                replies.sort_by_cached_key(|&point| {
                    let mut frames = 0_u32;
                    for color in Color::ALL {
                        self.grid.frames_through::<2>(point, color, |_| frames += 1);
                    }
                    !frames
                });
            }
        }
        replies
    }

    /// The defender's moves after which the attacker has no VCF, and those of them that are fours
    /// after whose block the attacker has one again. The last is whether every move was tried.
    pub fn defences(&mut self, task: &Task<'_>) -> (PointSet, PointSet, bool) {
        self.start(task);
        let defender = !self.attacker;
        let (mut stops, mut delays) = (PointSet::EMPTY, PointSet::EMPTY);
        self.grid.frames::<4>(defender, |frame| stops.extend(frame.gaps()));
        let replies = if stops.is_empty() {
            let threat = self.whole_vcf(false);
            self.candidate_replies(threat)
        } else {
            self.candidate_replies(None)
        };
        let fives = stops;
        for point in replies.into_iter().filter(|&point| !fives.contains(point)) {
            self.grid.place(point, defender);
            if self.whole_vcf(false).is_none() && !self.is_stopped {
                stops.insert(point);
                // With a five to make, the defender needs no four, and no move is one.
                if fives.is_empty() && self.is_only_delayed() {
                    delays.insert(point);
                }
            }
            self.grid.toggle(point, defender);
        }
        (stops, delays, !self.is_stopped)
    }

    /// Whether the attacker, to move, must block a four and then threatens a VCF again.
    fn is_only_delayed(&mut self) -> bool {
        let dangers = self.grid.winning_points(!self.attacker);
        !dangers.is_empty()
            && self.grid.stops(&dangers, self.attacker).iter().any(|&block| {
                self.grid.place(block, self.attacker);
                let is_back = self.whole_vcf(false).is_some();
                self.grid.toggle(block, self.attacker);
                is_back
            })
    }
}
