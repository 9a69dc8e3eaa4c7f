//! The points that could be forbidden, found for the whole board at once.
//!
//! On each line it counts the stones that an empty point can reach. A three needs two of them, a four
//! three, and an overline or two fours on that one line need four.

use crate::{
    Board, Color, Direction, PointSet,
    scan::{Kernel, Portable, Rows, tops},
};

type Block = <Portable as Kernel>::Rows;

/// For each point, whether a count has reached 1, 2 and so on.
#[derive(Clone, Copy)]
struct AtLeast<const N: usize>([Block; N]);

impl<const N: usize> AtLeast<N> {
    #[inline(always)]
    fn zero() -> Self {
        AtLeast([Portable.empty(); N])
    }

    #[inline(always)]
    fn add(&mut self, points: Block) {
        for count in (1..N).rev() {
            self.0[count] = self.0[count].or(self.0[count - 1].and(points));
        }
        self.0[0] = self.0[0].or(points);
    }

    #[inline(always)]
    fn get(&self, count: usize) -> Block {
        self.0[count - 1]
    }
}

struct Tally<'a> {
    own: &'a PointSet,
    /// Points that are empty or hold an own stone.
    open: &'a PointSet,
    top: usize,
    threes: AtLeast<2>,
    fours: AtLeast<2>,
    crowded: Block,
}

impl Tally<'_> {
    #[inline(always)]
    fn add(&mut self, direction: Direction) {
        let mut stones = AtLeast::<4>::zero();
        let [mut before, mut after] = [Portable.look(self.open, self.top, direction, 0); 2];
        let mut has_room = before;
        for steps in 1..=4 {
            before = before.and(Portable.look(self.open, self.top, direction, -steps));
            after = after.and(Portable.look(self.open, self.top, direction, steps));
            stones.add(before.and(Portable.look(self.own, self.top, direction, -steps)));
            stones.add(after.and(Portable.look(self.own, self.top, direction, steps)));
            match steps {
                1 => has_room = before.and(after),
                3 => self.threes.add(has_room.and(stones.get(2))),
                _ => {}
            }
        }
        self.fours.add(stones.get(3));
        self.crowded = self.crowded.or(stones.get(4));
    }
}

/// A superset of the points where `color` would make an overline, two fours or two threes.
pub(super) fn find(board: &Board, color: Color) -> PointSet {
    let own = board.stones(color);
    let open = &(PointSet::full(board.size()) - *board.stones(!color));
    let mut candidates = PointSet::EMPTY;
    for top in tops(board.size().side()) {
        let mut tally = Tally {
            own,
            open,
            top,
            threes: AtLeast::zero(),
            fours: AtLeast::zero(),
            crowded: Portable.empty(),
        };
        tally.add(Direction::Horizontal);
        tally.add(Direction::Vertical);
        tally.add(Direction::Diagonal);
        tally.add(Direction::AntiDiagonal);
        let suspects = tally.threes.get(2).or(tally.fours.get(2)).or(tally.crowded);
        candidates.set_block(top, suspects.without(*own.block(top, 0)));
    }
    candidates
}
