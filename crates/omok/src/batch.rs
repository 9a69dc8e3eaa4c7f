use crate::{Cell, CellsError, Decision, Rule, Size, scan};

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
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = scan::Avx2::detect() {
        return avx2.run(
            // The usual sizes get loops that are unrolled for them.
            #[inline(always)]
            || match size {
                Size::FIFTEEN => scan::judge_all(avx2, cells, Size::FIFTEEN, rule, decisions),
                Size::NINETEEN => scan::judge_all(avx2, cells, Size::NINETEEN, rule, decisions),
                _ => scan::judge_all(avx2, cells, size, rule, decisions),
            },
        );
    }
    judge_batch_portable(cells, size, rule, decisions)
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
    scan::judge_all(scan::Portable, cells, size, rule, decisions)
}
