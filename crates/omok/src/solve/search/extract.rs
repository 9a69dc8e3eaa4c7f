//! Writes what the search has proved as a [`Proof`]'s tree, with the longest resistance first.

use std::cmp::Reverse;

use super::{
    Search,
    graph::{Edge, NodeId},
    plan::StepId,
};
use crate::{
    Color, Move,
    solve::{Finish, Ply, Role, tree::Tree},
};

/// The attacker's moves in the line that is shown from each node; 0 until that is worked out.
pub struct Lengths(Vec<u16>);

impl Lengths {
    pub fn new(search: &Search) -> Lengths {
        Lengths(vec![0; search.graph.len()])
    }

    /// Of a proved node. Several attacks may be proved, through transpositions, and the first counts.
    pub fn of(&mut self, search: &Search, id: NodeId, is_attack: bool) -> u16 {
        if self.0[id.index()] == 0 {
            let Search { graph, plan, .. } = search;
            self.0[id.index()] = match graph.winning_edge(id) {
                Some(edge) if is_attack => 1 + self.of(search, edge.node, false),
                _ => {
                    let replies =
                        graph.edges_of(id).iter().map(|edge| self.rank(search, edge.node));
                    let vcf = || graph[id].vcf.map_or(0, |vcf| plan.length(vcf) as u16);
                    replies.min().map_or_else(vcf, |(_, Reverse(length))| length)
                }
            };
        }
        self.0[id.index()]
    }

    /// The lowest is shown. A four that only puts the loss off would make the line no more telling.
    fn rank(&mut self, search: &Search, reply: NodeId) -> (bool, Reverse<u16>) {
        (search.graph[reply].is_delayed, Reverse(self.of(search, reply, true)))
    }
}

struct Writer<'a> {
    search: &'a mut Search,
    tree: Tree,
    lengths: Lengths,
    is_written: Vec<bool>,
}

impl Search {
    /// The tree of the graph's only root, with the attacker to move.
    pub(super) fn attack_tree(&mut self) -> Tree {
        let (root, mut writer) = (self.graph.roots[0], Writer::new(self));
        writer.attack(root);
        writer.tree
    }

    /// The tree of a position with the defender to move, whose `replies` lead to the graph's roots.
    pub(super) fn defence_tree(&mut self, replies: &[Move]) -> Tree {
        let roots = self.graph.roots.iter().copied();
        let (replies, mut writer) =
            (replies.iter().copied().zip(roots).collect(), Writer::new(self));
        writer.replies(replies);
        writer.tree
    }

    /// What each move of a proof's first line does, and how that line ends.
    pub(super) fn describe(&mut self, moves: &[Move], mut color: Color) -> (Vec<Ply>, Finish) {
        let (attacker, mut line) = (self.attacker, Vec::with_capacity(moves.len()));
        let mut winning = self.grid.winning_points(attacker);
        for &played in moves {
            let point = played.point();
            if let Some(five) = point.filter(|point| color == attacker && winning.contains(point)) {
                line.push(Ply { color, played, role: Role::Five });
                return (line, Finish::Five(five));
            }
            point.into_iter().for_each(|point| self.grid.place(point, color));
            let made = point.map(|point| self.grid.winning_points_by(point, color));
            let made = made.filter(|made| !made.is_empty());
            let role = match (color == attacker, made) {
                (true, Some(made)) => {
                    winning = made;
                    Role::Four
                }
                (true, None) => Role::Threat,
                (false, Some(_)) => Role::CounterFour,
                (false, None) => Role::Defence,
            };
            line.push(Ply { color, played, role });
            color = !color;
        }
        let finish = match (&*winning, self.grid.foul(winning[0], !attacker)) {
            (&[a, b, ..], _) => Finish::TwoPoints(a.min(b), a.max(b)),
            (_, foul) => Finish::ForbiddenBlock(winning[0], foul.expect("the four has no stop")),
        };
        (line, finish)
    }
}

impl Writer<'_> {
    fn new(search: &mut Search) -> Writer<'_> {
        let (lengths, is_written) = (Lengths::new(search), vec![false; search.graph.len()]);
        Writer { search, tree: Tree::default(), lengths, is_written }
    }

    fn attack(&mut self, id: NodeId) {
        let Search { graph, attacker, .. } = &*self.search;
        let attacker = *attacker;
        let Some(Edge { point, node, .. }) = graph.winning_edge(id) else {
            return self.vcf(graph[id].vcf.expect("a proved node has a move or a VCF"));
        };
        // The checker remembers the positions that it has seen proved.
        if std::mem::replace(&mut self.is_written[id.index()], true) {
            return;
        }
        let replies = graph.edges_of(node).iter().map(|edge| (edge.point.into(), edge.node));
        let (replies, threat) = (replies.collect(), graph[node].vcf);
        let opened = self.tree.open(point.into());
        self.search.grid.toggle(point, attacker);
        self.replies(replies);
        self.search.grid.toggle(point, attacker);
        if let Some(vcf) = threat {
            let pass = self.tree.open(Move::Pass);
            self.vcf(vcf);
            self.tree.close(pass);
        }
        self.tree.close(opened);
    }

    fn replies(&mut self, replies: Vec<(Move, NodeId)>) {
        let defender = !self.search.attacker;
        let rank = |(order, (reply, node)): (usize, (Move, NodeId))| {
            ((reply == Move::Pass, self.lengths.rank(self.search, node), order), reply, node)
        };
        let mut ranked = Vec::from_iter(replies.into_iter().enumerate().map(rank));
        ranked.sort_unstable_by_key(|&(rank, ..)| rank);
        for (_, reply, node) in ranked {
            let opened = self.tree.open(reply);
            reply.point().into_iter().for_each(|point| self.search.grid.toggle(point, defender));
            self.attack(node);
            reply.point().into_iter().for_each(|point| self.search.grid.toggle(point, defender));
            self.tree.close(opened);
        }
    }

    fn vcf(&mut self, id: StepId) {
        let plan = &self.search.plan;
        let opened = self.tree.open(plan[id].point.into());
        let mut answers = Vec::from_iter(plan.answers(id));
        if answers.len() > 1 && plan.length(answers[1]) > plan.length(answers[0]) {
            answers.swap(0, 1);
        }
        for answer in answers {
            let stop = self.tree.open(self.search.plan[answer].stop.into());
            self.vcf(answer);
            self.tree.close(stop);
        }
        self.tree.close(opened);
    }
}
