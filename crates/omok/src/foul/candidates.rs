//! The points that could be forbidden, found for the whole board at once.
//!
//! On each line it counts the stones that an empty point can reach. A three needs two of them, a four
//! three, and an overline or two fours on that one line need four.

use crate::{
    Board, Color, Direction, PointSet,
    scan::{Job, Kernel, Vector, dispatch, tops},
};

/// For each point, whether a count has reached 1, 2 and so on.
#[derive(Clone, Copy)]
struct AtLeast<R, const N: usize>([R; N]);

impl<R: Vector, const N: usize> AtLeast<R, N> {
    #[inline(always)]
    fn add(&mut self, points: R) {
        for count in (1..N).rev() {
            self.0[count] = self.0[count].or(self.0[count - 1].and(points));
        }
        self.0[0] = self.0[0].or(points);
    }

    #[inline(always)]
    fn get(&self, count: usize) -> R {
        self.0[count - 1]
    }
}

struct Tally<'a, K: Kernel> {
    kernel: K,
    own: &'a PointSet,
    /// Points that are empty or hold an own stone.
    open: &'a PointSet,
    top: usize,
    threes: AtLeast<K::Vector, 2>,
    fours: AtLeast<K::Vector, 2>,
    crowded: K::Vector,
}

impl<K: Kernel> Tally<'_, K> {
    #[inline(always)]
    fn add(&mut self, direction: Direction) {
        let Tally { kernel, own, open, top, .. } = *self;
        let mut stones = AtLeast([kernel.empty(); 4]);
        let [mut before, mut after] = [kernel.look(open, top, direction, 0); 2];
        let mut has_room = before;
        for steps in 1..=4 {
            before = before.and(kernel.look(open, top, direction, -steps));
            after = after.and(kernel.look(open, top, direction, steps));
            stones.add(before.and(kernel.look(own, top, direction, -steps)));
            stones.add(after.and(kernel.look(own, top, direction, steps)));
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
    dispatch(Find { board, color })
}

struct Find<'a> {
    board: &'a Board,
    color: Color,
}

impl Job for Find<'_> {
    type Output = PointSet;

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) -> PointSet {
        find_with(kernel, self.board, self.color)
    }
}

#[inline(always)]
fn find_with<K: Kernel>(kernel: K, board: &Board, color: Color) -> PointSet {
    let own = board.stones(color);
    let open = &(PointSet::full(board.size()) - *board.stones(!color));
    let mut candidates = PointSet::EMPTY;
    for top in tops(board.size().side()) {
        let mut tally = Tally {
            kernel,
            own,
            open,
            top,
            threes: AtLeast([kernel.empty(); 2]),
            fours: AtLeast([kernel.empty(); 2]),
            crowded: kernel.empty(),
        };
        tally.add(Direction::Horizontal);
        tally.add(Direction::Vertical);
        tally.add(Direction::Diagonal);
        tally.add(Direction::AntiDiagonal);
        let suspects = tally.threes.get(2).or(tally.fours.get(2)).or(tally.crowded);
        candidates.set_block(top, suspects.without(kernel.load(own.block(top, 0))).to_rows());
    }
    candidates
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Size, scan::Portable};

    /// The tests against the reference cover whichever kernel this processor picks.
    #[test]
    fn the_portable_kernel_finds_the_same_points() {
        let mut rng = fastrand::Rng::with_seed(1);
        for size in Size::all() {
            let cells = Vec::from_iter(
                (0..size.area()).map(|_| [0_u8, 0, 0, 0, 1, 1, 1, 2][rng.usize(..8)]),
            );
            let board = Board::from_cells(&cells, size).unwrap();
            assert_eq!(find_with(Portable, &board, Color::Black), find(&board, Color::Black));
        }
    }
}
