//! Finds runs and winners. Five in a line is the AND of five shifted copies of the rows.

use super::{Kernel, Portable, Rows, kernel::NO_BITS, tops};
use crate::{
    Cell, CellsError, Color, Decision,
    Direction::{self, AntiDiagonal, Diagonal, Horizontal, Vertical},
    Point, PointSet, Rule, Size,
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
        found = found.or(fives(kernel, own, top, Horizontal));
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
        if !has_run(self.kernel, self.own, self.size) {
            return None;
        }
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
        for [black, white] in &group[..packed] {
            let black_side = Side { kernel, own: black, opponent: white, terms: terms[0], size };
            let white_side = Side { own: white, opponent: black, terms: terms[1], ..black_side };
            let anchors = [black_side.first_anchor(), white_side.first_anchor()];
            decisions.push(Decision::from_anchors(
                anchors,
                #[inline(always)]
                || [black_side.count(), white_side.count()],
            ));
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
