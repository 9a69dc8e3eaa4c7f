//! One colour's forbidden points, followed from move to move.
//!
//! A point becomes a suspect only when a new own stone joins a three, a four or a longer run through
//! it; the opponent's stones only take such shapes away. So each stone looks along its own lines, and
//! the few suspects are all that is ruled on again.

use super::{Referee, candidates};
use crate::{
    Board, Color, Direction, Point, PointSet, Rule, Ruling,
    pattern::{CENTRE, Lines, Quiet, REACH},
};

/// The empty points where a stone may make a five, an overline, two fours or two threes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Watch {
    suspects: PointSet,
}

impl Watch {
    pub fn new(board: &Board, color: Color) -> Watch {
        Watch { suspects: candidates::find(board, color) }
    }

    /// Takes note of an own stone, which is on `lines` already.
    #[inline]
    pub fn notice(&mut self, lines: &Lines, stone: Point, color: Color) {
        // One loop over all four lines has one end that the processor cannot predict, not four.
        let mut bits = 0;
        for (index, direction) in Direction::ALL.into_iter().enumerate() {
            let window = lines.window(stone, direction, color);
            bits |= u64::from(joined(window.own, window.blocked)) << (16 * index);
        }
        while bits != 0 {
            let bit = bits.trailing_zeros() as usize;
            bits &= bits - 1;
            let (down, right) = OFFSETS[bit % 64];
            let point = Point::new(
                stone.row.wrapping_add_signed(down),
                stone.col.wrapping_add_signed(right),
            );
            self.suspects.rows_mut()[usize::from(point.row)] |=
                u32::from(!Quiet::RESTRICTED.holds(lines, point, color)) << point.col;
        }
    }

    /// Calls `found` with each forbidden point, in reading order.
    #[inline]
    pub fn forbidden(
        &mut self,
        board: &Board,
        lines: &mut Lines,
        rule: Rule,
        color: Color,
        mut found: impl FnMut(Point),
    ) {
        let mut referee = Referee::new(lines, rule, color);
        for point in self.suspects {
            match board.get(point).is_none().then(|| referee.rule_on_suspect(point)).flatten() {
                Some(Ruling::Forbidden(_)) => found(point),
                Some(Ruling::Wins | Ruling::Allowed) => {}
                None => self.suspects.remove_unchecked(point),
            }
        }
    }
}

/// The empty bits that lie, with the centre, in four open points that hold two own stones or in five
/// that hold three. Bit `n` of each sum below stands for the stretch that starts there.
#[inline(always)]
fn joined(own: u32, blocked: u32) -> u32 {
    let (open, [a, b, c, d, e]) = (!blocked, [0, 1, 2, 3, 4].map(|steps| own >> steps));
    let open_four = open & open >> 1 & open >> 2 & open >> 3;
    let two = a & b | c & d | (a | b) & (c | d);
    let three = a & b & (c | d) | c & d & (a | b) | two & e;
    let fours = open_four & two & (0b1111 * (CENTRE >> 3));
    let fives = open_four & open >> 4 & three & (0b11111 * (CENTRE >> 4));
    let starts = fours | fives;
    (starts | starts << 1 | starts << 2 | starts << 3 | fives << 4) & !own
}

/// Where each bit of four windows, 16 bits apart, lies from their centre.
static OFFSETS: [(i8, i8); 64] = {
    let (mut offsets, mut bit) = ([(0, 0); 64], 0);
    while bit < 64 {
        let ((down, right), steps) = (Direction::ALL[bit / 16].delta(), bit as i32 % 16 - REACH);
        offsets[bit] = ((down * steps) as i8, (right * steps) as i8);
        bit += 1;
    }
    offsets
};
