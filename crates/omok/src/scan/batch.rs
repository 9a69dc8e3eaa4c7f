//! Judging many boards from one slice.

use super::{
    Job, Kernel, Portable, Vector,
    cell::sealed::Bytes,
    dispatch,
    kernel::LANES,
    stack::{self, DEPTH, Sieve, Stack},
};
use crate::{Board, Cell, CellsError, Color, Conflict, Decision, Point, Rule, Size, Win};

/// Each stage takes this many stacks before the next starts. A vector load stalls if it closely
/// follows the stores that it straddles, and a long loop has fewer ends to mispredict.
const STACKS: usize = 4;
/// The boards that go through the stages together.
const GROUP: usize = STACKS * DEPTH;
const CACHE_LINE: usize = 64;

/// Judges boards that lie one after another in `cells`, and appends a [`Decision`] for each.
///
/// This is the fastest way to judge: it uses the processor's vectors (AVX2, NEON or WebAssembly's
/// `simd128`), and allocates nothing but room in `decisions`, once. Under `caro-blocked` and the rules
/// of other lengths, it takes the boards one at a time.
///
/// ```
/// use omok::{Decision, Rule, Size, judge_batch};
///
/// let size = Size::NINETEEN;
/// let mut cells = vec![0_u8; 2 * size.area()];
/// cells[size.area()..][..5].fill(2);
///
/// let mut decisions = Vec::new();
/// judge_batch(&cells, size, Rule::Standard, &mut decisions)?;
/// assert!(matches!(decisions[..], [Decision::NoWinner, Decision::Win(_)]));
/// # Ok::<(), omok::CellsError>(())
/// ```
///
/// # Errors
///
/// If `cells` is not a whole number of boards, or a [`Cell`] holds another value. The boards before
/// a bad value are still judged.
pub fn judge_batch<C: Cell>(
    cells: &[C],
    size: Size,
    rule: Rule,
    decisions: &mut Vec<Decision>,
) -> Result<(), CellsError> {
    judge_bytes(C::bytes(cells), size, rule, decisions)
}

/// Not generic, so that it is compiled here, and not with the caller's settings.
#[inline(never)]
fn judge_bytes(
    cells: Bytes<'_>,
    size: Size,
    rule: Rule,
    decisions: &mut Vec<Decision>,
) -> Result<(), CellsError> {
    match cells {
        Bytes::Unsigned(cells) => dispatch(Batch { cells, size, rule, decisions }),
        Bytes::Signed(cells) => dispatch(Batch { cells, size, rule, decisions }),
    }
}

/// [`judge_batch`] as it runs on a processor without vectors, for tests and benchmarks.
///
/// # Errors
///
/// As for [`judge_batch`].
pub fn judge_batch_portable<C: Cell>(
    cells: &[C],
    size: Size,
    rule: Rule,
    decisions: &mut Vec<Decision>,
) -> Result<(), CellsError> {
    Batch { cells, size, rule, decisions }.run(Portable)
}

struct Batch<'a, C> {
    cells: &'a [C],
    size: Size,
    rule: Rule,
    decisions: &'a mut Vec<Decision>,
}

impl<C: Cell> Job for Batch<'_, C> {
    type Output = Result<(), CellsError>;

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) -> Self::Output {
        let Batch { cells, size, rule, decisions } = self;
        if cells.len() % size.area() != 0 {
            return Err(CellsError::Length { length: cells.len(), size });
        }
        let start = decisions.len();
        decisions.resize(start + cells.len() / size.area(), Decision::NoWinner);
        let (mut cells, mut result) = (cells, Ok(()));
        loop {
            let decided = &mut decisions[start..];
            let is_valid = match size {
                _ if !rule.terms(Color::Black).is_local_five() => {
                    judge_each(cells, size, rule, decided)
                }
                Size::FIFTEEN if K::UNROLLS => judge(kernel, cells, Size::FIFTEEN, rule, decided),
                Size::NINETEEN if K::UNROLLS => judge(kernel, cells, Size::NINETEEN, rule, decided),
                _ => judge(kernel, cells, size, rule, decided),
            };
            if is_valid {
                return result;
            }
            // A bad value spoils the other boards of its stack, so those before it are judged again.
            let error = CellsError::first_bad_value(cells, size).expect("a cell was turned down");
            let CellsError::Value { board, .. } = error else { return Err(error) };
            decisions.truncate(start + board);
            (cells, result) = (&cells[..board * size.area()], Err(error));
        }
    }
}

/// As [`judge`], for any rule.
#[inline(never)]
fn judge_each<C: Cell>(cells: &[C], size: Size, rule: Rule, decisions: &mut [Decision]) -> bool {
    cells.chunks(size.area()).zip(decisions).all(|(cells, decision)| {
        Board::from_cells(cells, size).map(|board| *decision = board.judge(rule).decision()).is_ok()
    })
}

/// The winning lines of one colour on one board.
#[derive(Clone, Copy)]
struct Tally {
    first: Point,
    count: u16,
}

/// Boards that lie one after another.
pub(super) trait Boards: Copy {
    /// Fills a stack from the `first` board on, with empty ones after the last. See [`Stack::fill`].
    fn fill<K: Kernel>(self, kernel: K, stack: &mut Stack, first: usize, size: Size) -> K::Vector;

    /// Asks for the memory of `DEPTH * LANES` cells from this one on, counted over all boards.
    #[inline(always)]
    fn prefetch<K: Kernel>(self, _kernel: K, _cell: usize) {}
}

impl<C: Cell> Boards for &[C] {
    #[inline(always)]
    fn fill<K: Kernel>(self, kernel: K, stack: &mut Stack, first: usize, size: Size) -> K::Vector {
        let (mut rest, mut padded) = (&self[first * size.area()..], None);
        if rest.len() < DEPTH * size.area() + LANES {
            let padded = padded.insert([C::default(); DEPTH * Size::MAX.area() + LANES]);
            padded[..rest.len()].copy_from_slice(rest);
            rest = padded;
        }
        stack.fill(kernel, rest, size)
    }

    #[inline(always)]
    fn prefetch<K: Kernel>(self, kernel: K, cell: usize) {
        kernel.prefetch(self, cell);
        kernel.prefetch(self, cell + CACHE_LINE);
    }
}

/// Fills in the decisions that have a winner. False if it stopped at an invalid cell.
#[inline(always)]
pub(super) fn judge<K: Kernel>(
    kernel: K,
    boards: impl Boards,
    size: Size,
    rule: Rule,
    decisions: &mut [Decision],
) -> bool {
    let (area, sieve) = (size.area(), Sieve::new(size, rule));
    let mut stacks = [Stack::EMPTY; STACKS];
    for (group, decisions) in decisions.chunks_mut(GROUP).enumerate() {
        let stacks = &mut stacks[..decisions.len().div_ceil(DEPTH)];
        let mut invalid = kernel.empty();
        for (index, stack) in stacks.iter_mut().enumerate() {
            invalid = invalid.or(boards.fill(kernel, stack, group * GROUP + index * DEPTH, size));
        }
        if !invalid.is_empty() {
            return false;
        }

        // One bit for each vector that has a five. Collecting them spares a branch that nobody
        // could predict.
        let mut suspects = 0_u128;
        for (index, stack) in stacks.iter().enumerate() {
            let (next, mut found) = (((group + 1) * GROUP + index * DEPTH) * area, 0);
            for vector in 0..stack::vectors(size) {
                // Scanning reads no cells, so memory is free to fetch the next group's. Asking
                // sooner, or while stacks are filled, makes a long batch slower.
                boards.prefetch(kernel, next + vector * DEPTH * LANES);
                found |= u32::from(!stack.fives(kernel, vector, size).is_empty()) << vector;
            }
            suspects |= u128::from(found) << (32 * index);
        }

        let mut tallies = [[Tally { first: Point::new(0, 0), count: 0 }; 2]; GROUP];
        while suspects != 0 {
            let bit = suspects.trailing_zeros() as usize;
            suspects &= suspects - 1;
            let (index, vector) = (bit / 32, bit % 32);
            let [a, b, c, d] = sieve.wins(kernel, &stacks[index], vector);
            let mut lanes = a.or(b).or(c).or(d).occupied_bytes();
            let by_direction = [a.to_bytes(), b.to_bytes(), c.to_bytes(), d.to_bytes()];
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize;
                lanes &= lanes - 1;
                let (point, side) = ((vector * LANES + lane) as u16, u16::from(size.get()));
                let anchor = Point::new((point / side) as u8, (point % side) as u8);
                let mut wins = u32::from_le_bytes(by_direction.each_ref().map(|wins| wins[lane]));
                while wins != 0 {
                    let bit = wins.trailing_zeros() as usize % 8;
                    wins &= wins - 1;
                    let board = index * DEPTH + bit / 2;
                    decisions[board] = add_win(&mut tallies[board], bit % 2, anchor);
                }
            }
        }
    }
    true
}

/// Counts a winning line, and returns the decision so far. Lines must come in reading order.
#[inline(always)]
fn add_win(tallies: &mut [Tally; 2], color: usize, anchor: Point) -> Decision {
    let Tally { first, count } = tallies[color];
    let first = if count == 0 { anchor } else { first };
    tallies[color] = Tally { first, count: count + 1 };
    if tallies[1 - color].count == 0 {
        return Decision::Win(Win { color: Color::ALL[color], anchor: first });
    }
    let [black, white] = *tallies;
    Decision::Conflict(Conflict::new([black.first, white.first], [black.count, white.count]))
}
