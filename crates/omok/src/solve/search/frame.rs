//! *Frames*: five points in which one colour could still win.
//!
//! A frame holds no stone of the opponent, and its two neighbours would not spoil the five under the
//! rule. So the gap of a frame with four stones is a winning point, and a gap of one with three
//! makes a four. No stone of either colour ever turns five points into a frame.

use std::ops::Deref;

use crate::{Direction, Point};

/// A few distinct points. Any more are dropped, which is harmless for winning points: one stone
/// takes away at most nine.
#[derive(Clone, Copy)]
pub struct Few {
    points: [Point; 11],
    len: u8,
}

impl Few {
    pub const NONE: Few = Few { points: [Point::new(0, 0); 11], len: 0 };

    #[inline]
    pub fn add(&mut self, point: Point) {
        if usize::from(self.len) < self.points.len() && !self.contains(&point) {
            self.points[usize::from(self.len)] = point;
            self.len += 1;
        }
    }
}

impl Deref for Few {
    type Target = [Point];

    #[inline(always)]
    fn deref(&self) -> &[Point] {
        &self.points[..usize::from(self.len)]
    }
}

/// Five points in a row that could become a winning line.
#[derive(Clone, Copy)]
pub struct Frame {
    pub first: Point,
    pub direction: Direction,
    /// Which of the five are empty.
    pub gaps: u32,
}

impl Frame {
    #[inline(always)]
    pub fn gaps(self) -> impl Iterator<Item = Point> {
        ones(self.gaps.into()).map(move |steps| self.point(steps.into()))
    }

    /// The first gap and the last.
    #[inline(always)]
    pub fn outer_gaps(self) -> [Point; 2] {
        [self.point(self.gaps.trailing_zeros()), self.point(31 - self.gaps.leading_zeros())]
    }

    #[inline(always)]
    fn point(self, steps: u32) -> Point {
        along(self.first, self.direction, steps as i32)
    }
}

/// [`Point::step_unchecked`] without a branch on the direction, which no processor could predict.
#[inline(always)]
fn along(point: Point, direction: Direction, steps: i32) -> Point {
    const DELTAS: [i32; 4] = [256, 1, 257, 255];
    let both = u16::from_le_bytes([point.row, point.col]);
    let [row, col] = both.wrapping_add((DELTAS[direction as usize] * steps) as u16).to_le_bytes();
    Point::new(row, col)
}

#[inline(always)]
pub fn ones(mut bits: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as u8);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// Which neighbours spoil a five: all ones where the rule says so.
#[derive(Clone, Copy)]
pub struct Spoilers {
    pub own_stone: u64,
    pub two_opponents: u64,
}

impl Spoilers {
    /// The first bits of the frames of a line that hold exactly `STONES` stones.
    #[inline(always)]
    pub fn starts<const STONES: u32>(self, own: u64, opponent: u64, on_board: u64) -> u64 {
        let open = on_board & !opponent;
        let pairs = open & open >> 1;
        let spoilt = (own << 1 | own >> 5) & self.own_stone
            | opponent << 1 & opponent >> 5 & self.two_opponents;
        let frames = pairs & pairs >> 2 & open >> 4 & !spoilt;

        let add = |a: u64, b: u64, c: u64| (a ^ b ^ c, a & b | (a ^ b) & c);
        let (partial, carry) = add(own, own >> 1, own >> 2);
        let (units, other_carry) = add(partial, own >> 3, own >> 4);
        let units = if STONES % 2 == 1 { units } else { !units };
        let twos = match STONES / 2 {
            0 => !(carry | other_carry),
            1 => carry ^ other_carry,
            _ => carry & other_carry,
        };
        frames & units & twos
    }
}

/// The four lines through a point, cut down to eleven bits each, so that one word holds them all and
/// they are counted at once.
#[derive(Clone, Copy)]
pub struct Star {
    pub centre: Point,
    pub spoilers: Spoilers,
    pub own: u64,
    pub opponent: u64,
    pub on_board: u64,
}

impl Star {
    #[inline(always)]
    pub fn starts<const STONES: u32>(self) -> u64 {
        const HOLD_THE_CENTRE: u64 = 0x003e_003e_003e_003e;
        self.spoilers.starts::<STONES>(self.own, self.opponent, self.on_board) & HOLD_THE_CENTRE
    }

    /// The frames with exactly `STONES` stones that hold the centre.
    #[inline(always)]
    pub fn frames<const STONES: u32>(self, mut found: impl FnMut(Frame)) {
        for at in ones(self.starts::<STONES>()) {
            let direction = Direction::ALL[usize::from(at) / 16 % 4];
            let first = along(self.centre, direction, i32::from(at % 16) - 5);
            found(Frame { first, direction, gaps: !(self.own >> at) as u32 & 0b11111 });
        }
    }

    #[inline(always)]
    pub fn winning_points(self) -> Few {
        let mut points = Few::NONE;
        self.frames::<4>(|frame| points.add(frame.outer_gaps()[0]));
        points
    }
}
