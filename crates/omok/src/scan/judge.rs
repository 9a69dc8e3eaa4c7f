//! Finds runs and winners. Five in a line is the AND of five shifted copies of the rows.

use super::{Kernel, Portable, Rows, kernel::NO_BITS, tops};
use crate::{
    Cell, CellsError, Color, Conflict, Decision,
    Direction::{self, AntiDiagonal, Diagonal, Horizontal, Vertical},
    Point, PointSet, Rule, Size, Win,
    rule::Terms,
};

/// Boards go through each stage this many at a time: a vector load stalls if it closely follows
/// the stores that it straddles.
const GROUP: usize = 8;

/// The points from which five stones follow in a line.
#[inline(always)]
fn fives<K: Kernel>(kernel: K, own: &PointSet, top: usize, direction: Direction) -> K::Rows {
    let mut all = kernel.look(own, top, direction, 0);
    for steps in 1..5 {
        all = all.and(kernel.look(own, top, direction, steps));
    }
    all
}

/// The anchors of runs of five or more.
#[inline(always)]
fn runs<K: Kernel>(kernel: K, own: &PointSet, top: usize, direction: Direction) -> K::Rows {
    fives(kernel, own, top, direction).without(kernel.look(own, top, direction, -1))
}

/// The cheap test that most boards fail.
#[inline(always)]
fn has_run<K: Kernel>(kernel: K, own: &PointSet, size: Size) -> bool {
    let mut found = kernel.empty();
    for top in tops(size.side()) {
        // Along a row, doubling saves a shift.
        let ones = kernel.look(own, top, Horizontal, 0);
        let twos = ones.and(ones.shift_left(1));
        found = found.or(twos.and(twos.shift_left(2)).and(ones.shift_left(4)));
    }
    // The other lines span five rows, so four rows can hold no anchor.
    for top in tops(size.side() - 4) {
        found = found
            .or(fives(kernel, own, top, Vertical))
            .or(fives(kernel, own, top, Diagonal))
            .or(fives(kernel, own, top + 4, AntiDiagonal));
    }
    !found.is_empty()
}

/// One colour's view of a board.
#[derive(Clone, Copy)]
struct Side<'a, K> {
    kernel: K,
    own: &'a PointSet,
    opponent: &'a PointSet,
    terms: Terms,
    size: Size,
}

impl<K: Kernel> Side<'_, K> {
    #[inline(always)]
    fn winning_anchors(self, top: usize, direction: Direction) -> K::Rows {
        let Side { kernel, own, opponent, terms, .. } = self;
        let mut anchors = runs(kernel, own, top, direction);
        if !terms.overline_wins {
            anchors = anchors.without(kernel.look(own, top, direction, 5));
        }
        if !terms.enclosed_five_wins {
            let before = kernel.look(opponent, top, direction, -1);
            anchors = anchors.without(before.and(kernel.look(opponent, top, direction, 5)));
        }
        anchors
    }

    #[inline(always)]
    fn winning_anchors_by_direction(self, top: usize) -> [K::Rows; 4] {
        [
            self.winning_anchors(top, Horizontal),
            self.winning_anchors(top, Vertical),
            self.winning_anchors(top, Diagonal),
            self.winning_anchors(top, AntiDiagonal),
        ]
    }

    #[inline(always)]
    fn first_anchor(self) -> Option<Point> {
        // Looking at every block is cheaper than the unpredictable branch that would stop early.
        let mut anchors = PointSet::EMPTY;
        let mut occupied = 0;
        for top in tops(self.size.side()) {
            let [a, b, c, d] = self.winning_anchors_by_direction(top);
            let block = a.or(b).or(c).or(d);
            anchors.set_block(top, block.to_array());
            occupied |= block.occupied() << top;
        }
        let row = occupied.trailing_zeros();
        let col = anchors.rows().get(row as usize)?.trailing_zeros();
        Some(Point::new(row as u8, col as u8))
    }

    #[inline(always)]
    fn count(self) -> u16 {
        let mut count = 0;
        for top in tops(self.size.side()) {
            for block in self.winning_anchors_by_direction(top) {
                for row in block.to_array() {
                    count += row.count_ones();
                }
            }
        }
        count as u16
    }
}

/// The body of [`crate::judge_batch`], inlined into the function that enables the kernel's instructions.
#[inline(always)]
pub(crate) fn judge_all<K: Kernel, C: Cell>(
    kernel: K,
    cells: &[C],
    size: Size,
    rule: Rule,
    decisions: &mut Vec<Decision>,
) -> Result<(), CellsError> {
    let boards = cells.len() / size.area();
    if boards * size.area() != cells.len() {
        return Err(CellsError::Length { length: cells.len(), size });
    }
    decisions.reserve(boards);
    let terms = Color::ALL.map(|color| rule.terms(color));
    let from = |board: usize| &cells[board * size.area()..];
    let mut bits = [NO_BITS; GROUP];
    let mut group = [[PointSet::EMPTY; 2]; GROUP];
    for first in (0..boards).step_by(GROUP) {
        let wanted = GROUP.min(boards - first);
        let mut packed = 0;
        while packed < wanted && kernel.pack(from(first + packed), size, &mut bits[packed]) {
            packed += 1;
        }
        for (bits, stones) in bits.iter().zip(&mut group) {
            kernel.unpack::<C>(bits, size, stones);
        }
        // One bit for each colour of each board. Collecting them spares a branch that nobody could predict.
        let mut with_runs = 0_u64;
        for (board, [black, white]) in group[..packed].iter().enumerate() {
            // Scanning reads no cells, so memory is free to fetch those of a later group.
            kernel.prefetch(cells, (first + 2 * GROUP + board) * size.area(), size.area());
            with_runs |= (u64::from(has_run(kernel, black, size))
                | u64::from(has_run(kernel, white, size)) << 1)
                << (2 * board);
        }
        let start = decisions.len();
        decisions.resize(start + packed, Decision::NoWinner);
        while with_runs != 0 {
            let bit = with_runs.trailing_zeros() as usize;
            with_runs &= with_runs - 1;
            let (stones, color, decision) =
                (&group[bit / 2], bit % 2, &mut decisions[start + bit / 2]);
            let side = |color: usize| Side {
                kernel,
                own: &stones[color],
                opponent: &stones[1 - color],
                terms: terms[color],
                size,
            };
            if let Some(anchor) = side(color).first_anchor() {
                *decision = match *decision {
                    Decision::Win(black) => Decision::Conflict(Conflict::new(
                        [black.anchor, anchor],
                        [side(0).count(), side(1).count()],
                    )),
                    Decision::NoWinner | Decision::Conflict(_) => {
                        Decision::Win(Win { color: Color::ALL[color], anchor })
                    }
                };
            }
        }
        if packed < wanted {
            return Err(CellsError::bad_value(from(first + packed), size, first + packed));
        }
    }
    Ok(())
}

/// Visits the anchor of every run of five or more.
pub(crate) fn for_each_run(own: &PointSet, size: Size, mut visit: impl FnMut(Point, Direction)) {
    if !has_run(Portable, own, size) {
        return;
    }
    for direction in Direction::ALL {
        let mut anchors = PointSet::EMPTY;
        for top in tops(size.side()) {
            anchors.set_block(top, runs(Portable, own, top, direction));
        }
        anchors.iter().for_each(|anchor| visit(anchor, direction));
    }
}
