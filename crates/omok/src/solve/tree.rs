//! The moves of a proof.

use std::iter;

use crate::Move;

/// Moves, depth first. The two colours take turns along each line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Tree {
    /// Each move, and the index just past the moves below it.
    nodes: Vec<(Move, u32)>,
}

/// The moves that can be chosen at one place of a [`Tree`], each with those that follow it.
#[derive(Clone, Copy)]
pub(super) struct Branches<'a> {
    tree: &'a Tree,
    start: usize,
    end: usize,
}

impl Tree {
    /// Adds a move. Those that are added until it is closed lie below it.
    pub fn open(&mut self, played: Move) -> usize {
        self.nodes.push((played, 0));
        self.nodes.len() - 1
    }

    pub fn close(&mut self, opened: usize) {
        self.nodes[opened].1 = self.nodes.len() as u32;
    }

    pub const fn branches(&self) -> Branches<'_> {
        Branches { tree: self, start: 0, end: self.nodes.len() }
    }

    pub fn first_line(&self) -> Vec<Move> {
        let line = iter::successors(self.branches().next(), |&(_, mut below)| below.next());
        line.map(|(played, _)| played).collect()
    }
}

impl<'a> Iterator for Branches<'a> {
    type Item = (Move, Branches<'a>);

    fn next(&mut self) -> Option<(Move, Branches<'a>)> {
        let &(played, end) = self.tree.nodes[..self.end].get(self.start)?;
        let below = Branches { tree: self.tree, start: self.start + 1, end: end as usize };
        self.start = below.end;
        Some((played, below))
    }
}
