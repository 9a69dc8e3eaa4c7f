//! Victory by continuous threats: depth-first proof-number search over a graph that keeps its moves.

use super::{
    Search,
    graph::{Edge, MovesLeft, NodeId, Numbers},
    moves::Breadth,
};
use crate::{Color, Point, play::scramble};

/// What the graph and its VCFs may take. Half of it must be free after shrinking.
pub const MEMORY: usize = 96 << 20;

/// [`Numbers`] as the side to move sees them.
#[derive(Clone, Copy)]
struct Costs {
    win: u32,
    loss: u32,
}

impl Search {
    /// Adds the position on the grid, with the attacker to move, as the graph's last root.
    pub(super) fn open_root(&mut self, breadth: Breadth, left: MovesLeft) {
        self.breadth = breadth;
        let root = self.node(self.attacker, None, left);
        self.graph.roots.push(root);
    }

    /// Works on the root of the position on the grid until it is settled, the search must stop, or
    /// about so many `nodes` have been spent.
    pub(super) fn work_on(&mut self, place: usize, breadth: Breadth, nodes: u64) -> Numbers {
        (self.breadth, self.turn_end) = (breadth, self.grid.nodes.saturating_add(nodes));
        loop {
            let root = self.graph.roots[place];
            if self.graph[root].numbers.is_settled() || self.must_pause() {
                return self.graph[root].numbers;
            }
            self.deepen(root, self.attacker, Costs { win: Numbers::NEVER, loss: Numbers::NEVER });
            if self.bytes() > self.memory {
                self.make_room();
            }
        }
    }

    /// Unlike a stop, a pause leaves nothing half searched.
    fn must_pause(&mut self) -> bool {
        self.must_stop() || self.grid.nodes >= self.turn_end
    }

    fn bytes(&self) -> usize {
        self.graph.bytes() + 12 * self.plan.len()
    }

    #[cold]
    fn make_room(&mut self) {
        for visits in (1..10).map(|power| 8_u32.pow(power)) {
            self.graph.shrink(&mut self.plan, visits);
            if self.bytes() <= self.memory / 2 {
                return;
            }
        }
        self.is_stopped = true;
    }

    /// Keeps positions apart that differ in their turn, or in what a failure there means.
    pub(super) fn node_key(&self, turn: Color, left: MovesLeft) -> u128 {
        let kind = 4 * u64::from(!left.0) + 2 * self.breadth as u64 + turn.index() as u64;
        self.grid.key() ^ u128::from(scramble(!kind))
    }

    /// Finds or opens the node of the position on the grid.
    fn node(&mut self, turn: Color, last: Option<Point>, left: MovesLeft) -> NodeId {
        let key = self.node_key(turn, left);
        self.graph.find(key).unwrap_or_else(|| {
            // Opening a node looks at the whole board, which takes as long as several stones.
            self.grid.nodes += 8;
            let id = match last {
                Some(last) if turn != self.attacker => self.open_defence(key, last, left),
                _ => self.open_attack(key, last, left),
            };
            if id != NodeId::DISPROVED && !self.graph.edges_of(id).is_empty() {
                self.weigh(id, turn);
            }
            id
        })
    }

    fn costs(&self, numbers: Numbers, turn: Color) -> Costs {
        let Numbers { proof, disproof } = numbers;
        if turn == self.attacker {
            Costs { win: proof, loss: disproof }
        } else {
            Costs { win: disproof, loss: proof }
        }
    }

    /// Renews the numbers of a node that has edges. Returns the edge that is cheapest for the side to
    /// move, and the cost of the runner-up.
    #[inline]
    fn weigh(&mut self, id: NodeId, turn: Color) -> (usize, u32) {
        let (mut best, mut win, mut second, mut loss) = (0, Numbers::NEVER, Numbers::NEVER, 0);
        for index in self.graph.edge_range(id) {
            let child = self.costs(self.graph.numbers(self.graph.edges[index]), turn);
            loss += u64::from(child.loss);
            second = second.min(win.max(child.win));
            if child.win < win {
                (best, win) = (index, child.win);
            }
        }
        let loss =
            if win == 0 { Numbers::NEVER } else { loss.min((Numbers::NEVER / 2).into()) as u32 };
        self.graph[id].numbers = if turn == self.attacker {
            Numbers { proof: win, disproof: loss }
        } else {
            Numbers { proof: loss, disproof: win }
        };
        (best, second)
    }

    /// Works below an open node until one of its costs reaches its limit, and for at least one step.
    fn deepen(&mut self, id: NodeId, turn: Color, limits: Costs) {
        let (mut best, mut second) = self.weigh(id, turn);
        while !self.graph[id].numbers.is_settled() {
            self.graph[id].visits = self.graph[id].visits.saturating_add(1);
            let edge = self.graph.edges[best];
            let own = self.costs(self.graph[id].numbers, turn);
            let child = self.costs(self.graph.numbers(edge), turn);
            // Staying a little longer than is fair saves most of the switching between moves.
            let limits_below = Costs {
                win: limits.loss.saturating_sub(own.loss).saturating_add(child.loss),
                loss: limits.win.min(second.saturating_add(second / 8 + 1)),
            };
            self.grid.place(edge.point, turn);
            self.ply += 1;
            if edge.node == NodeId::UNOPENED {
                let node = self.node(!turn, Some(edge.point), self.graph[id].left_below);
                self.graph.edges[best].node = node;
                if turn != self.attacker {
                    self.imitate_siblings(node, id);
                }
            } else {
                self.deepen(edge.node, !turn, limits_below);
            }
            self.grid.toggle(edge.point, turn);
            self.ply -= 1;
            (best, second) = self.weigh(id, turn);
            let own = self.costs(self.graph[id].numbers, turn);
            if own.win >= limits.win
                || own.loss >= limits.loss
                || self.must_pause()
                || self.bytes() > self.memory
            {
                return;
            }
        }
    }

    /// Tries on a new reply what has worked against the other replies of its `parent`.
    fn imitate_siblings(&mut self, id: NodeId, parent: NodeId) {
        let Some(proved) = self.graph.winning_edge(parent) else { return };
        let attacker = self.attacker;
        if let &[Edge { point, .. }] = self.graph.edges_of(id) {
            // After a counter-four and its block, the position is much as it was.
            self.grid.place(point, attacker);
            let (node, index) = (
                self.node(!attacker, Some(point), self.graph[id].left_below),
                self.graph.edge_range(id).start,
            );
            self.graph.edges[index].node = node;
            self.imitate(node, parent, !attacker);
            self.grid.toggle(point, attacker);
            self.weigh(id, attacker);
        } else {
            self.imitate(id, proved.node, attacker);
        }
    }

    /// Tries the moves that proved `guide`, a similar position with the same side to move. They only
    /// choose what to open, so a poor guide costs time and nothing else.
    pub(super) fn imitate(&mut self, id: NodeId, guide: NodeId, turn: Color) {
        if self.graph[id].numbers.is_settled() || self.must_stop() || self.bytes() > self.memory {
            return;
        }
        let attack = self.graph.winning_edge(guide).filter(|_| turn == self.attacker);
        for index in self.graph.edge_range(id) {
            let edge = self.graph.edges[index];
            let model = if turn == self.attacker {
                attack.filter(|attack| attack.point == edge.point)
            } else {
                self.graph.edges_of(guide).iter().copied().find(|other| other.point == edge.point)
            };
            let Some(model) = model.filter(|&model| self.graph.numbers(model).is_proved()) else {
                continue;
            };
            self.grid.place(edge.point, turn);
            let node = self.node(!turn, Some(edge.point), self.graph[id].left_below);
            self.graph.edges[index].node = node;
            self.imitate(node, model.node, !turn);
            self.grid.toggle(edge.point, turn);
            if !self.graph[node].numbers.is_proved() {
                break;
            }
        }
        self.weigh(id, turn);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Game, Rule, Size,
        solve::{Conclusion, Mode, search::Task},
    };

    #[test]
    fn a_search_goes_on_when_its_memory_is_full() {
        let (mut rng, mut roomy, mut cramped) =
            (fastrand::Rng::with_seed(1), Search::new(), Search::new());
        cramped.memory = 12_000;
        let mut squeezed_wins = 0;
        for &rule in Rule::ALL[..6].iter().cycle().take(120) {
            let mut game = Game::new(rule, Size::new(9).unwrap());
            while game.moves().len() < 12 && game.outcome().is_none() {
                let _ = game.play(Point::new(rng.u8(2..7), rng.u8(2..7)));
            }
            let (board, turn, mode) = (game.board(), game.turn(), Mode::Vct);
            let (wants_shortest, budget) = (false, 30_000);
            let task = Task { rule, board, turn, attacker: turn, mode, wants_shortest, budget };
            match (roomy.run(&task).0, cramped.run(&task).0) {
                (Ok(_), Ok(win)) if roomy.bytes() > cramped.memory => {
                    assert_eq!(win.proof().check(), Ok(()), "{game}");
                    squeezed_wins += 1;
                }
                (Ok(_), Err(Conclusion::NoWin)) | (Err(Conclusion::NoWin), Ok(_)) => {
                    panic!("{game}")
                }
                _ => {}
            }
            assert!(cramped.bytes() < cramped.memory + 2000, "{game}");
        }
        assert!(squeezed_wins >= 3, "{squeezed_wins}");
    }
}
