//! Four boards in one. A cell needs two bits, so a byte holds the same point of four boards, and
//! the AND of five bytes along a line tests it for both colours on all four.

use super::{Kernel, Vector, kernel::LANES};
use crate::{
    Cell, Color,
    Direction::{self, AntiDiagonal, Diagonal, Horizontal, Vertical},
    Rule, Size,
};

/// The boards of a [`Stack`].
pub(super) const DEPTH: usize = 4;
/// The most vectors that the points of a board take.
pub(super) const VECTORS: usize = Size::MAX.area().div_ceil(LANES);
/// Zeros on either side, so that a scan can look five steps away without a bounds test.
const GUARD: usize = (5 * (Size::MAX.side() + 1)).next_multiple_of(LANES);
/// Black's bit of each board. White's is the next.
const BLACK: u8 = 0b0101_0101;

/// The points of [`DEPTH`] boards in reading order, with nothing between their rows.
#[repr(align(64))]
pub(super) struct Stack([u8; GUARD + VECTORS * LANES + GUARD]);

/// How many bytes a step along the line moves.
#[inline(always)]
fn stride(direction: Direction, size: Size) -> isize {
    let (down, right) = direction.delta();
    // The constant bound lets the compiler drop the bounds tests.
    down as isize * size.side().min(Size::MAX.side()) as isize + right as isize
}

/// How many vectors the points of a board take.
#[inline(always)]
pub(super) fn vectors(size: Size) -> usize {
    size.area().div_ceil(LANES).min(VECTORS)
}

impl Stack {
    pub const EMPTY: Stack = Stack([0; GUARD + VECTORS * LANES + GUARD]);

    /// Takes the boards at the start of `cells`, which go on for [`LANES`] more. The answer is not
    /// empty if any of those cells is invalid.
    #[inline(always)]
    pub fn fill<K: Kernel, C: Cell>(&mut self, kernel: K, cells: &[C], size: Size) -> K::Vector {
        let (area, vectors) = (size.area().min(Size::MAX.area()), vectors(size));
        let board =
            |index: usize| &cells[index * area..][..vectors * LANES].as_chunks().0[..vectors];
        let boards = [board(0), board(1), board(2), board(3)];
        let points = &mut self.0[GUARD..].as_chunks_mut().0[..vectors];
        let (mut all, mut both_colors) = (kernel.empty(), kernel.empty());
        for index in 0..vectors {
            let mut stacked = kernel.empty();
            for (depth, board) in boards.iter().enumerate() {
                let cells = kernel.load_cells(&board[index]);
                all = all.or(cells);
                stacked = stacked.or(cells.shift_left(-2 * depth as i32));
            }
            both_colors = both_colors.or(stacked.and(stacked.shift_left(1)));
            points[index] = stacked.to_bytes();
        }
        // The last vector also took the start of each next board.
        self.0[GUARD + area..][..LANES].fill(0);
        all.without(kernel.repeat(3)).or(both_colors.and(kernel.repeat(BLACK)))
    }

    /// The same for text with two bytes for each point, which may differ from that of `blank` boards
    /// only by stones. Both go on for two vectors more.
    #[inline(always)]
    pub fn fill_from_text<K: Kernel>(
        &mut self,
        kernel: K,
        text: &[u8],
        blank: &[u8],
        size: Size,
    ) -> K::Vector {
        fn halves(text: &[u8], vectors: usize) -> &[[[u8; LANES]; 2]] {
            &text[..2 * vectors * LANES].as_chunks().0.as_chunks().0[..vectors]
        }
        let (area, vectors) = (size.area().min(Size::MAX.area()), vectors(size));
        let board = |index: usize| halves(&text[2 * index * area..], vectors);
        let (boards, blank) = ([board(0), board(1), board(2), board(3)], halves(blank, vectors));
        let points = &mut self.0[GUARD..].as_chunks_mut().0[..vectors];
        let (mut all, mut both_colors) = (kernel.empty(), kernel.empty());
        for index in 0..vectors {
            let mut pairs = [kernel.empty(); 2];
            for (half, pairs) in pairs.iter_mut().enumerate() {
                let blank = kernel.load_bytes(&blank[index][half]);
                for (depth, board) in boards.iter().enumerate() {
                    let cells = kernel.load_bytes(&board[index][half]).xor(blank);
                    all = all.or(cells);
                    *pairs = pairs.or(cells.shift_left(-2 * depth as i32));
                }
            }
            let stacked = kernel.even_bytes(pairs);
            both_colors = both_colors.or(stacked.and(stacked.shift_left(1)));
            points[index] = stacked.to_bytes();
        }
        self.0[GUARD + area..][..LANES].fill(0);
        all.without(kernel.load(&[0x0003_0003; LANES / 4]))
            .or(both_colors.and(kernel.repeat(BLACK)))
    }

    /// For the points of one vector, the stones that lie so many steps along the line.
    #[inline(always)]
    fn look<K: Kernel>(&self, kernel: K, vector: usize, stride: isize, steps: isize) -> K::Vector {
        let around = &self.0[vector * LANES..][..GUARD + LANES + GUARD];
        let there = &around[GUARD.wrapping_add_signed(steps * stride)..];
        kernel.load_bytes(there.first_chunk().expect("a scan stays within the guards"))
    }

    /// The points of one vector that four stones follow in a line.
    #[inline(always)]
    fn fours<K: Kernel>(&self, kernel: K, vector: usize, stride: isize) -> K::Vector {
        let near = self.look(kernel, vector, stride, 1).and(self.look(kernel, vector, stride, 2));
        near.and(self.look(kernel, vector, stride, 3)).and(self.look(kernel, vector, stride, 4))
    }

    /// Not zero for the points of one vector that start five in a line, or would if each row went on
    /// in the next.
    #[inline(always)]
    pub fn fives<K: Kernel>(&self, kernel: K, vector: usize, size: Size) -> K::Vector {
        let (start, side) = (vector * LANES, size.side());
        let mut fours = self.fours(kernel, vector, stride(Horizontal, size));
        // The other lines span five rows, so four rows can hold no anchor.
        if start < (side - 4) * side {
            fours = fours.or(self.fours(kernel, vector, stride(Vertical, size)));
            fours = fours.or(self.fours(kernel, vector, stride(Diagonal, size)));
        }
        if start + LANES > 4 * side {
            fours = fours.or(self.fours(kernel, vector, stride(AntiDiagonal, size)));
        }
        fours.and(self.look(kernel, vector, 0, 0))
    }
}

/// Tells the fives of a [`Stack`] that win from those that do not.
pub(super) struct Sieve {
    size: Size,
    /// All bits are set in the first column. The guards end a line at the top and the bottom, and
    /// this ends it at the sides.
    row_starts: Stack,
    /// The bits of the colours that the rule denies such a win.
    overline_fails: u8,
    enclosed_five_fails: u8,
}

impl Sieve {
    pub fn new(size: Size, rule: Rule) -> Sieve {
        let mut row_starts = Stack::EMPTY;
        (0..=size.side()).for_each(|row| row_starts.0[GUARD + row * size.side()] = !0);
        let [black, white] = Color::ALL.map(|color| rule.terms(color));
        let unless = |black: bool, white: bool| BLACK * (u8::from(!black) | u8::from(!white) << 1);
        Sieve {
            size,
            row_starts,
            overline_fails: unless(black.overline_wins, white.overline_wins),
            enclosed_five_fails: unless(black.enclosed_five_wins, white.enclosed_five_wins),
        }
    }

    /// The anchors of winning lines among the points of one vector, for each direction.
    #[inline(always)]
    pub fn wins<K: Kernel>(&self, kernel: K, stack: &Stack, vector: usize) -> [K::Vector; 4] {
        let starts = &self.row_starts;
        let too_near = starts.look(kernel, vector, 1, 1).or(starts.look(kernel, vector, 1, 2));
        let too_near = too_near.or(starts.look(kernel, vector, 1, 3));
        let sides = [
            starts.look(kernel, vector, 1, 0),
            too_near.or(starts.look(kernel, vector, 1, 4)),
            starts.look(kernel, vector, 1, 5),
        ];
        [
            self.along(kernel, stack, vector, Horizontal, sides),
            self.along(kernel, stack, vector, Vertical, [kernel.empty(); 3]),
            self.along(kernel, stack, vector, Diagonal, sides),
            self.along(kernel, stack, vector, AntiDiagonal, sides),
        ]
    }

    /// The last argument has the anchors for which a side cuts off the point before the five, the
    /// five itself, and the point after it.
    #[inline(always)]
    fn along<K: Kernel>(
        &self,
        kernel: K,
        stack: &Stack,
        vector: usize,
        direction: Direction,
        [no_before, no_five, no_after]: [K::Vector; 3],
    ) -> K::Vector {
        let stride = stride(direction, self.size);
        let fives = stack.look(kernel, vector, 0, 0).and(stack.fours(kernel, vector, stride));
        let before = stack.look(kernel, vector, stride, -1).without(no_before);
        let after = stack.look(kernel, vector, stride, 5).without(no_after);
        let mut spoilt = no_five.or(before).or(after.and(kernel.repeat(self.overline_fails)));
        if self.enclosed_five_fails != 0 {
            let (ends, black) = (before.and(after), kernel.repeat(BLACK));
            let enclosed = ends.and(black).shift_left(-1).or(ends.shift_left(1).and(black));
            spoilt = spoilt.or(enclosed.and(kernel.repeat(self.enclosed_five_fails)));
        }
        fives.without(spoilt)
    }
}
