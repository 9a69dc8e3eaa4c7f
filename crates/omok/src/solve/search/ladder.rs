//! Short wins before long ones. A search without a limit on the length goes deep into the first
//! promising attack, so it takes turns with a ladder of searches for a win in two, in three, and so on.

use super::{
    Search, Task,
    extract::Lengths,
    graph::{MovesLeft, Numbers},
    moves::Breadth,
};
use crate::solve::Mode;

/// The nodes of the ladder's turns.
const SHORT_TURN: u64 = 10_000;
/// Those of the other search's first turn and of its longest. Most short wins show early.
const LONG_TURNS: [u64; 2] = [10_000, 100_000];
/// Unasked, a win gives way to one of at most so many moves, if so many nodes find it.
const GLANCE: (u8, u64) = (3, 100_000);

impl Search {
    /// Looks for a VCT on the grid, with the attacker to move. Its proof becomes the graph's last root.
    /// If there is a first root, that proof is tried first.
    pub(super) fn vct(&mut self) -> bool {
        let place = self.graph.roots.len();
        for breadth in [Breadth::Likely, Breadth::Full] {
            self.open_root(breadth, MovesLeft::ANY);
            if place > 0 {
                self.imitate(self.graph.roots[place], self.graph.roots[0], self.attacker);
            }
            let mut long_turn = LONG_TURNS[0];
            while !self.work_on(place, breadth, long_turn).is_settled() && !self.is_stopped {
                if self.climb(place + 1, Breadth::Likely, u8::MAX - 1, SHORT_TURN) {
                    self.graph.roots.swap_remove(place);
                    return true;
                }
                long_turn = LONG_TURNS[1].min(long_turn + long_turn / 2);
            }
            self.graph.roots.truncate(place + 1);
            if self.graph[self.graph.roots[place]].numbers.is_proved() {
                return true;
            }
            self.graph.roots.pop();
            if self.is_stopped {
                break;
            }
        }
        false
    }

    /// Goes up the ladder, to a win in `most` moves at the highest, and returns whether it proved one.
    /// The open rung is the last root, at `place`.
    fn climb(&mut self, place: usize, breadth: Breadth, most: u8, nodes: u64) -> bool {
        let end = self.grid.nodes.saturating_add(nodes);
        while self.rung <= most {
            if self.graph.roots.len() == place {
                self.open_root(breadth, MovesLeft(self.rung));
            }
            match self.work_on(place, breadth, end.saturating_sub(self.grid.nodes)) {
                Numbers::DISPROVED if !self.is_stopped => self.rung += 1,
                numbers => return numbers.is_proved(),
            }
            self.graph.roots.pop();
        }
        false
    }

    /// Replaces the proved root of the position on the grid with a shorter one, if it finds one.
    /// Returns a length that no win is below.
    pub(super) fn shorten(&mut self, place: usize, task: &Task<'_>) -> usize {
        let breadths: &[Breadth] = match (task.mode, task.wants_shortest) {
            (Mode::Vcf, _) => return 0,
            (_, false) => &[Breadth::Likely],
            (_, true) => &[Breadth::Likely, Breadth::Full],
        };
        let (most, nodes) = if task.wants_shortest { (u8::MAX - 1, u64::MAX) } else { GLANCE };
        let last = self.graph.roots.len();
        for &breadth in breadths {
            let length = self.length(place);
            let most = u16::from(most).min(length.saturating_sub(1)) as u8;
            if task.wants_shortest {
                self.rung = 1;
            }
            // The blocks that a rung does not count can make its line the longer one.
            if self.climb(last, breadth, most, nodes) && self.length(last) < length {
                self.graph.roots.swap(place, last);
            }
            self.graph.roots.truncate(last);
        }
        self.rung.into()
    }

    fn length(&self, place: usize) -> u16 {
        Lengths::new(self).of(self, self.graph.roots[place], true)
    }
}
