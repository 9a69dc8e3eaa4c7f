use super::{Job, Kernel, Portable, dispatch, judge::judge_all};
use crate::{Cell, CellsError, Decision, Rule, Size};

/// Judges boards that lie one after another in `cells`, and appends a [`Decision`] for each.
///
/// This is the fastest way to judge: it uses AVX2 where the processor has it, and allocates nothing
/// but room in `decisions`, once.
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
    dispatch(Batch { cells, size, rule, decisions })
}

/// [`judge_batch`] as it runs on a processor without AVX2, for tests and benchmarks.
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
        match size {
            Size::FIFTEEN if K::UNROLLS => judge_all(kernel, cells, Size::FIFTEEN, rule, decisions),
            Size::NINETEEN if K::UNROLLS => {
                judge_all(kernel, cells, Size::NINETEEN, rule, decisions)
            }
            _ => judge_all(kernel, cells, size, rule, decisions),
        }
    }
}
