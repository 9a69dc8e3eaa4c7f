//! Judging many boards straight from their text.

use super::{
    Job, Kernel,
    batch::{Boards, judge},
    dispatch,
    kernel::LANES,
    stack::{DEPTH, Stack},
};
use crate::{Color, Decision, Rule, Size};

/// Text for a whole stack, and as far as it is read past that.
const STACK_BYTES: usize = 2 * (DEPTH * Size::MAX.area() + LANES);

/// As [`judge_batch`](crate::judge_batch), for boards that are written exactly as a
/// [`Board`](crate::Board) prints itself. It spares the pass that would turn them into cells.
///
/// For any other text, and under a rule that has no vector scan, it returns `false` and appends nothing.
///
/// ```
/// use omok::{Board, Decision, Rule, Size, judge_text};
///
/// let (size, mut decisions) = (Size::NINETEEN, Vec::new());
/// let text = Board::new(size).to_string().repeat(2);
/// assert!(judge_text(text.as_bytes(), size, Rule::Standard, &mut decisions));
/// assert_eq!(decisions, [Decision::NoWinner; 2]);
/// ```
#[must_use]
pub fn judge_text(text: &[u8], size: Size, rule: Rule, decisions: &mut Vec<Decision>) -> bool {
    if !text.len().is_multiple_of(2 * size.area()) || !rule.terms(Color::Black).is_local_five() {
        return false;
    }
    let mut blank = [b'0'; STACK_BYTES];
    for row in blank.chunks_mut(2 * size.side()) {
        row.iter_mut().skip(1).step_by(2).for_each(|gap| *gap = b' ');
        row.get_mut(2 * size.side() - 1).into_iter().for_each(|end| *end = b'\n');
    }
    let start = decisions.len();
    decisions.resize(start + text.len() / (2 * size.area()), Decision::NoWinner);
    let text = Text { text, blank: &blank };
    let is_valid = dispatch(Judging { text, size, rule, decisions: &mut decisions[start..] });
    if !is_valid {
        decisions.truncate(start);
    }
    is_valid
}

#[derive(Clone, Copy)]
struct Text<'a> {
    text: &'a [u8],
    /// That of empty boards.
    blank: &'a [u8; STACK_BYTES],
}

impl Boards for Text<'_> {
    #[inline(always)]
    fn fill<K: Kernel>(self, kernel: K, stack: &mut Stack, first: usize, size: Size) -> K::Vector {
        let (mut rest, mut padded) = (&self.text[2 * first * size.area()..], None);
        if rest.len() < 2 * (DEPTH * size.area() + LANES) {
            let padded = padded.insert(*self.blank);
            padded[..rest.len()].copy_from_slice(rest);
            rest = padded;
        }
        stack.fill_from_text(kernel, rest, self.blank, size)
    }
}

struct Judging<'a> {
    text: Text<'a>,
    size: Size,
    rule: Rule,
    decisions: &'a mut [Decision],
}

impl Job for Judging<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) -> bool {
        let Judging { text, size, rule, decisions } = self;
        match size {
            Size::NINETEEN if K::UNROLLS => judge(kernel, text, Size::NINETEEN, rule, decisions),
            _ => judge(kernel, text, size, rule, decisions),
        }
    }
}
