//! The positions that the threat search has opened, joined by moves. Transpositions share a node.

use std::{
    collections::HashMap,
    hash::{BuildHasherDefault, Hasher},
    ops::{Index, IndexMut, Range},
};

use super::plan::{Plan, StepId};
use crate::Point;

/// Roughly how much work it would take to prove a position, and to disprove it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Numbers {
    pub proof: u32,
    pub disproof: u32,
}

impl Numbers {
    pub const NEVER: u32 = u32::MAX;
    pub const PROVED: Numbers = Numbers { proof: 0, disproof: Numbers::NEVER };
    pub const DISPROVED: Numbers = Numbers { proof: Numbers::NEVER, disproof: 0 };

    pub const fn is_proved(self) -> bool {
        self.proof == 0
    }

    pub const fn is_settled(self) -> bool {
        self.proof == 0 || self.disproof == 0
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct NodeId(u32);

impl NodeId {
    /// Stands for a position that has not been opened.
    pub const UNOPENED: NodeId = NodeId(0);
    /// Stands for every position that was disproved at sight.
    pub const DISPROVED: NodeId = NodeId(1);

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy)]
pub struct Edge {
    pub point: Point,
    /// The two numbers until the position is opened.
    proof: u8,
    disproof: u8,
    pub node: NodeId,
}

impl Edge {
    /// A move to a position that has not been opened.
    pub fn new(point: Point, proof: u32, disproof: u32) -> Edge {
        let [proof, disproof] =
            [proof, disproof].map(|number| number.try_into().unwrap_or(u8::MAX));
        Edge { point, proof, disproof, node: NodeId::UNOPENED }
    }
}

/// The most moves that the attacker may still take, up to the four that cannot be stopped. A move
/// that a four of the defender forces is not counted, or every such four would put the win off.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MovesLeft(pub u8);

impl MovesLeft {
    pub const ANY: MovesLeft = MovesLeft(u8::MAX);

    pub const fn less_one(self) -> MovesLeft {
        if self.0 == u8::MAX { self } else { MovesLeft(self.0 - 1) }
    }

    /// So many `fours`, or as many as are left.
    pub fn cap(self, fours: u32) -> u32 {
        if self == MovesLeft::ANY { fours } else { fours.min(self.0.into()) }
    }
}

#[derive(Clone)]
pub struct Node {
    key: u128,
    pub numbers: Numbers,
    edges: Range<u32>,
    /// With the attacker to move, the win. With the defender, the answer to every move without an edge.
    pub vcf: Option<StepId>,
    /// How often the search has come here.
    pub visits: u32,
    /// What the attacker has left after any of its edges.
    pub left_below: MovesLeft,
    /// Whether the attacker must block a four, and has no VCF.
    pub is_delayed: bool,
}

#[derive(Default)]
pub struct Graph {
    nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// By half of the key. A node that loses its place here is merely not shared.
    known: HashMap<u64, NodeId, BuildHasherDefault<Unchanged>>,
    /// The nodes that [`Graph::shrink`] must keep track of.
    pub roots: Vec<NodeId>,
}

impl Graph {
    pub fn clear(&mut self) {
        let placeholder = Node {
            key: 0,
            numbers: Numbers::DISPROVED,
            edges: 0..0,
            vcf: None,
            visits: 0,
            left_below: MovesLeft::ANY,
            is_delayed: false,
        };
        self.nodes.clear();
        self.nodes.resize(2, placeholder);
        self.edges.clear();
        self.roots.clear();
        // Clearing takes as long as the largest search so far, so start afresh.
        self.known = HashMap::default();
    }

    pub const fn len(&self) -> usize {
        self.nodes.len()
    }

    /// The same on every machine, so that memory runs out at the same node.
    pub const fn bytes(&self) -> usize {
        80 * self.nodes.len() + 8 * self.edges.len()
    }

    pub fn find(&self, key: u128) -> Option<NodeId> {
        self.known.get(&(key as u64)).copied().filter(|&id| self[id].key == key)
    }

    /// Adds a node whose edges are those from `first_edge` on.
    pub fn add(
        &mut self,
        key: u128,
        first_edge: usize,
        vcf: Option<StepId>,
        left_below: MovesLeft,
    ) -> NodeId {
        let id = NodeId(self.nodes.len() as u32);
        let edges = first_edge as u32..self.edges.len() as u32;
        self.nodes.push(Node {
            key,
            numbers: Numbers::PROVED,
            edges,
            vcf,
            visits: 0,
            left_below,
            is_delayed: false,
        });
        self.known.insert(key as u64, id);
        id
    }

    #[inline(always)]
    pub fn edge_range(&self, id: NodeId) -> Range<usize> {
        self[id].edges.start as usize..self[id].edges.end as usize
    }

    #[inline(always)]
    pub fn edges_of(&self, id: NodeId) -> &[Edge] {
        &self.edges[self.edge_range(id)]
    }

    #[inline(always)]
    pub fn numbers(&self, edge: Edge) -> Numbers {
        if edge.node == NodeId::UNOPENED {
            Numbers { proof: edge.proof.into(), disproof: edge.disproof.into() }
        } else {
            self[edge.node].numbers
        }
    }

    /// The move that proves a node with the attacker to move, unless a VCF does.
    pub fn winning_edge(&self, id: NodeId) -> Option<Edge> {
        self.edges_of(id).iter().copied().find(|&edge| self.numbers(edge).is_proved())
    }

    /// Forgets the insides of disproofs, and the open nodes that have had fewer than `visits`.
    pub fn shrink(&mut self, plan: &mut Plan, visits: u32) {
        self.known = HashMap::default();
        let old = std::mem::take(self);
        self.clear();
        let moved = vec![NodeId::UNOPENED; old.len()];
        let mut copier = Copier { old_plan: std::mem::take(plan), old: &old, moved, visits };
        self.roots = old.roots.iter().map(|&root| copier.copy(root, true, self, plan)).collect();
    }
}

struct Copier<'a> {
    old: &'a Graph,
    old_plan: Plan,
    moved: Vec<NodeId>,
    visits: u32,
}

impl Copier<'_> {
    fn copy(&mut self, id: NodeId, is_attack: bool, new: &mut Graph, plan: &mut Plan) -> NodeId {
        let (old, node) = (self.old, &self.old[id]);
        if node.numbers == Numbers::DISPROVED {
            return NodeId::DISPROVED;
        } else if self.moved[id.index()] != NodeId::UNOPENED {
            return self.moved[id.index()];
        }
        let mut edges = match old.winning_edge(id).filter(|_| is_attack) {
            Some(edge) => vec![edge],
            None => old.edges_of(id).to_vec(),
        };
        for edge in edges.iter_mut().filter(|edge| edge.node != NodeId::UNOPENED) {
            let Node { numbers, visits, .. } = old[edge.node];
            if numbers.is_settled() || visits >= self.visits {
                edge.node = self.copy(edge.node, !is_attack, new, plan);
            } else {
                *edge = Edge::new(edge.point, numbers.proof, numbers.disproof);
            }
        }
        let first_edge = new.edges.len();
        new.edges.extend(edges);
        let copy = new.add(
            node.key,
            first_edge,
            node.vcf.map(|id| plan.copy_from(&self.old_plan, id)),
            node.left_below,
        );
        new[copy] = Node { edges: new[copy].edges.clone(), vcf: new[copy].vcf, ..*node };
        self.moved[id.index()] = copy;
        copy
    }
}

impl Index<NodeId> for Graph {
    type Output = Node;

    #[inline(always)]
    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.index()]
    }
}

impl IndexMut<NodeId> for Graph {
    #[inline(always)]
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.index()]
    }
}

/// The keys are random already.
#[derive(Default)]
struct Unchanged(u64);

impl Hasher for Unchanged {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.0 = self.0 << 8 | u64::from(byte));
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
