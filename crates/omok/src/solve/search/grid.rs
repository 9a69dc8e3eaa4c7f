//! The board as the search sees it: *frames* of five points in which one colour could still win.
//!
//! A frame holds no stone of the opponent, and its two neighbours would not spoil the five under the
//! rule. So the gap of a frame with four stones is a winning point, and a gap of one with three
//! makes a four. No stone of either colour ever turns five points into a frame.

use std::ops::Deref;

use crate::{
    Board, Color, Direction, Foul, Point, Rule, Ruling, Size,
    foul::Referee,
    pattern::{Lines, Track, is_quiet},
    play::scramble,
};

/// The index of a point in a table that has [`SLOTS`] entries.
#[inline(always)]
pub const fn slot(point: Point) -> usize {
    (point.row as usize * 32 + point.col as usize) % SLOTS
}

pub const SLOTS: usize = 32 * 32;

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
    first: Point,
    pub direction: Direction,
    /// Which of the five are empty.
    gaps: u32,
}

impl Frame {
    #[inline(always)]
    pub fn gaps(self) -> impl Iterator<Item = Point> {
        ones(self.gaps).map(move |steps| self.first.step_unchecked(self.direction, steps.into()))
    }

    /// The first gap and the last.
    #[inline(always)]
    pub fn outer_gaps(self) -> [Point; 2] {
        [self.gaps.trailing_zeros(), 31 - self.gaps.leading_zeros()]
            .map(|steps| self.first.step_unchecked(self.direction, steps as i32))
    }
}

#[inline(always)]
fn ones(mut bits: u32) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as u8);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// Which neighbours spoil a five: all ones where the rule says so.
#[derive(Clone, Copy)]
struct Spoilers {
    own_stone: u32,
    two_opponents: u32,
}

impl Spoilers {
    /// The first bits of the frames of a line that hold exactly `STONES` stones.
    #[inline(always)]
    fn starts<const STONES: u32>(self, Track { own, opponent, on_board }: Track) -> u32 {
        let open = on_board & !opponent;
        let pairs = open & open >> 1;
        let spoilt = (own << 1 | own >> 5) & self.own_stone
            | opponent << 1 & opponent >> 5 & self.two_opponents;
        let frames = pairs & pairs >> 2 & open >> 4 & !spoilt;

        let add = |a: u32, b: u32, c: u32| (a ^ b ^ c, a & b | (a ^ b) & c);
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

pub struct Grid {
    lines: Lines,
    rule: Rule,
    size: Size,
    spoilers: [Spoilers; 2],
    is_restricted: [bool; 2],
    is_enclosable: bool,
    /// Positions with one key share a proof, so it is too long to collide.
    key: u128,
    stone_keys: Box<[[u128; 2]; SLOTS]>,
    /// The stones placed so far, which is the measure of work.
    pub nodes: u64,
}

impl Grid {
    pub fn new() -> Grid {
        let mut stone_keys = Box::new([[0; 2]; SLOTS]);
        for (seed, key) in (1..).step_by(2).zip(stone_keys.as_flattened_mut()) {
            *key = u128::from(scramble(seed)) << 64 | u128::from(scramble(seed + 1));
        }
        Grid {
            lines: Lines::new(Size::MIN),
            rule: Rule::Freestyle,
            size: Size::MIN,
            spoilers: [Spoilers { own_stone: 0, two_opponents: 0 }; 2],
            is_restricted: [false; 2],
            is_enclosable: false,
            key: 0,
            stone_keys,
            nodes: 0,
        }
    }

    pub fn set_up(&mut self, board: &Board, rule: Rule) {
        (self.lines, self.rule, self.size) = (Lines::of(board), rule, board.size());
        (self.key, self.nodes) = (0, 0);
        self.is_restricted = Color::ALL.map(|color| rule.restricts(color));
        self.spoilers = Color::ALL.map(|color| rule.terms(color)).map(|terms| Spoilers {
            own_stone: if terms.overline_wins { 0 } else { u32::MAX },
            two_opponents: if terms.enclosed_five_wins { 0 } else { u32::MAX },
        });
        self.is_enclosable = self.spoilers.iter().any(|spoilers| spoilers.two_opponents != 0);
    }

    pub const fn size(&self) -> Size {
        self.size
    }

    /// Whether a stone beside a five can spoil it for the opponent, as under Caro.
    pub const fn is_enclosable(&self) -> bool {
        self.is_enclosable
    }

    /// A hash of the stones placed since the set-up.
    #[inline(always)]
    pub const fn key(&self) -> u128 {
        self.key
    }

    #[inline(always)]
    pub fn stone_key(&self, point: Point, color: Color) -> u128 {
        self.stone_keys[slot(point)][color.index()]
    }

    #[inline(always)]
    pub fn place(&mut self, point: Point, color: Color) {
        self.nodes += 1;
        self.lift(point, color);
    }

    #[inline(always)]
    pub fn lift(&mut self, point: Point, color: Color) {
        self.lines.toggle(point, color);
        self.key ^= self.stone_key(point, color);
    }

    #[inline(always)]
    pub fn is_empty(&self, point: Point) -> bool {
        let (row, bit) = self.lines.track(point, Direction::Horizontal, Color::Black);
        (row.own | row.opponent) >> bit & 1 == 0
    }

    pub fn empty_points(&self) -> impl Iterator<Item = Point> {
        self.size.points().filter(|&point| self.is_empty(point))
    }

    /// Whether a stone on this empty point is worth a ruling.
    #[inline(always)]
    pub fn may_be_foul(&self, point: Point, color: Color) -> bool {
        self.is_restricted[color.index()] && !is_quiet(&self.lines, point, color, true)
    }

    /// The ruling on a stone, or `None` if it is allowed whatever stones the opponent adds.
    #[inline(always)]
    pub fn doubt(&mut self, point: Point, color: Color) -> Option<Ruling> {
        if self.may_be_foul(point, color) { self.rule_on(point, color) } else { None }
    }

    #[inline(never)]
    fn rule_on(&mut self, point: Point, color: Color) -> Option<Ruling> {
        Referee::new(&mut self.lines, self.rule, color).rule_on_suspect(point)
    }

    #[inline(always)]
    pub fn foul(&mut self, point: Point, color: Color) -> Option<Foul> {
        match self.doubt(point, color)? {
            Ruling::Forbidden(foul) => Some(foul),
            Ruling::Wins | Ruling::Allowed => None,
        }
    }

    #[inline(always)]
    pub fn is_legal(&mut self, point: Point, color: Color) -> bool {
        self.foul(point, color).is_none()
    }

    /// Every frame of the board with exactly `STONES` stones.
    #[inline(always)]
    pub fn frames<const STONES: u32>(&self, color: Color, mut found: impl FnMut(Frame)) {
        let spoilers = self.spoilers[color.index()];
        let mut starts = [0; 2 * Size::MAX.side()];
        for direction in Direction::ALL {
            let lines = Lines::long_lines(self.size, direction);
            // A loop without branches, for the compiler to vectorise.
            for (starts, line) in starts.iter_mut().zip(lines.clone()) {
                *starts = spoilers.starts::<STONES>(self.lines.track_at(line, color));
            }
            for (&starts, line) in starts.iter().zip(lines) {
                for bit in ones(starts) {
                    let gaps = !self.lines.track_at(line, color).own >> bit & 0b11111;
                    found(Frame { first: Lines::point_at(line, direction, bit), direction, gaps });
                }
            }
        }
    }

    /// The frames with exactly `STONES` stones that hold this point.
    #[inline(always)]
    pub fn frames_through<const STONES: u32>(
        &self,
        point: Point,
        color: Color,
        mut found: impl FnMut(Frame),
    ) {
        let spoilers = self.spoilers[color.index()];
        let tracks = Direction::ALL.map(|direction| self.lines.track(point, direction, color));
        // Five bits for each direction: the frames that start from four steps back up to the point.
        let mut near = 0;
        for (index, (track, bit)) in tracks.into_iter().enumerate() {
            near |= (spoilers.starts::<STONES>(track) << 4 >> bit & 0b11111) << (8 * index);
        }
        for at in ones(near) {
            let (index, back) = (usize::from(at / 8 % 4), 4 - at % 8);
            let ((track, bit), direction) = (tracks[index], Direction::ALL[index]);
            let first = point.step_unchecked(direction, -i32::from(back));
            found(Frame { first, direction, gaps: !track.own >> (bit - back) & 0b11111 });
        }
    }

    pub fn winning_points(&self, color: Color) -> Few {
        let mut points = Few::NONE;
        self.frames::<4>(color, |frame| points.add(frame.outer_gaps()[0]));
        points
    }

    /// The winning points that this stone has a part in.
    #[inline(always)]
    pub fn winning_points_by(&self, stone: Point, color: Color) -> Few {
        let mut points = Few::NONE;
        self.frames_through::<4>(stone, color, |frame| points.add(frame.outer_gaps()[0]));
        points
    }

    /// Whether a stone on `point` would leave its opponent none of these `winning` points.
    #[inline(always)]
    pub fn parries(&mut self, point: Point, color: Color, winning: &[Point]) -> bool {
        winning.iter().all(|&other| other == point)
            || self.is_enclosable && self.encloses(point, color, winning)
    }

    #[inline(never)]
    fn encloses(&mut self, point: Point, color: Color, winning: &[Point]) -> bool {
        self.lift(point, color);
        let mut is_left = false;
        for &other in winning.iter().filter(|&&other| other != point) {
            self.frames_through::<4>(other, !color, |_| is_left = true);
        }
        self.lift(point, color);
        !is_left
    }

    /// The empty points just beyond the two ends of a frame.
    pub fn neighbours(&self, frame: Frame) -> impl Iterator<Item = Point> {
        let ends = [-1, 5].map(|steps| frame.first.step(frame.direction, steps, self.size));
        ends.into_iter().flatten().filter(|&end| self.is_empty(end))
    }

    /// The legal moves of `color` that take away all of its opponent's `winning` points.
    #[inline(always)]
    pub fn stops(&mut self, winning: &[Point], color: Color) -> Few {
        let mut stops = Few::NONE;
        if self.parries(winning[0], color, winning) && self.is_legal(winning[0], color) {
            stops.add(winning[0]);
        }
        if self.is_enclosable {
            self.add_enclosing_stops(winning, color, &mut stops);
        }
        stops
    }

    /// Any other stop must spoil every frame of the first winning point, so one frame tells where.
    #[inline(never)]
    fn add_enclosing_stops(&mut self, winning: &[Point], color: Color, stops: &mut Few) {
        let mut any = None;
        self.frames_through::<4>(winning[0], !color, |frame| any = Some(frame));
        let mut ends = Few::NONE;
        any.into_iter().flat_map(|frame| self.neighbours(frame)).for_each(|end| ends.add(end));
        for &end in ends.iter() {
            if self.parries(end, color, winning) && self.is_legal(end, color) {
                stops.add(end);
            }
        }
    }
}
