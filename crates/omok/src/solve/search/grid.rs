//! The board as the search sees it: its frames, its winning points and its fouls.

use super::frame::{Few, Frame, Spoilers, Star, ones};
use crate::{
    Board, Color, Direction, Foul, Point, Rule, Ruling, Size,
    foul::Referee,
    pattern::{Lines, Quiet, Track},
    play::scramble,
};

/// The index of a point in a table that has [`SLOTS`] entries.
#[inline(always)]
pub const fn slot(point: Point) -> usize {
    (point.row as usize * 32 + point.col as usize) % SLOTS
}

pub const SLOTS: usize = 32 * 32;

/// The same point, of which the compiler now knows that it needs no bounds checks.
#[inline(always)]
fn bounded(point: Point) -> Point {
    const LAST: u8 = Size::MAX.get() - 1;
    Point::new(point.row.min(LAST), point.col.min(LAST))
}

pub struct Grid {
    lines: Lines,
    rule: Rule,
    size: Size,
    /// For the star of each point.
    on_board: Box<[u64; SLOTS]>,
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
            on_board: Box::new([0; SLOTS]),
            spoilers: [Spoilers { own_stone: 0, two_opponents: 0 }; 2],
            is_restricted: [false; 2],
            is_enclosable: false,
            key: 0,
            stone_keys,
            nodes: 0,
        }
    }

    pub fn set_up(&mut self, board: &Board, rule: Rule) {
        let is_ready = self.size == board.size() && self.on_board[0] != 0;
        (self.lines, self.rule, self.size) = (Lines::of(board), rule, board.size());
        if !is_ready {
            for point in self.size.points() {
                self.on_board[slot(point)] = self.around(point, Color::Black, |line| line.on_board);
            }
        }
        (self.key, self.nodes) = (0, 0);
        self.is_restricted = Color::ALL.map(|color| rule.restricts(color));
        self.spoilers = Color::ALL.map(|color| rule.terms(color)).map(|terms| Spoilers {
            own_stone: if terms.overline_wins { 0 } else { u64::MAX },
            two_opponents: if terms.enclosed_five_wins { 0 } else { u64::MAX },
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
        self.toggle(point, color);
    }

    #[inline(always)]
    pub fn toggle(&mut self, point: Point, color: Color) {
        self.lines.toggle(bounded(point), color);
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
        self.is_restricted[color.index()]
            && !Quiet::RESTRICTED.holds(&self.lines, bounded(point), color)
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
        for direction in Direction::ALL {
            for line in Lines::long_lines(self.size, direction) {
                let Track { own, opponent, on_board } = self.lines.track_at(line, color);
                // Most lines have too few stones.
                if (1..STONES).fold(own, |rest, _| rest & rest.wrapping_sub(1)) == 0 {
                    continue;
                }
                let starts =
                    spoilers.starts::<STONES>(own.into(), opponent.into(), on_board.into());
                for bit in ones(starts) {
                    let first = Lines::point_at(line, direction, bit);
                    found(Frame { first, direction, gaps: !own >> bit & 0b11111 });
                }
            }
        }
    }

    #[inline(always)]
    pub fn star(&self, centre: Point, color: Color) -> Star {
        let spoilers = self.spoilers[color.index()];
        let own = self.around(centre, color, |track| track.own);
        let opponent = self.around(centre, color, |track| track.opponent);
        Star { centre, spoilers, own, opponent, on_board: self.on_board[slot(centre)] }
    }

    /// Some of the bits of the lines through a point, as a [`Star`] holds them.
    #[inline(always)]
    fn around(&self, centre: Point, color: Color, bits: impl Fn(Track) -> u32) -> u64 {
        let mut all = 0;
        for (index, direction) in Direction::ALL.into_iter().enumerate() {
            let (track, bit) = self.lines.track(bounded(centre), direction, color);
            all |= u64::from(bits(track) << 5 >> bit & 0x7ff) << (16 * index);
        }
        all
    }

    /// The frames with exactly `STONES` stones that hold this point.
    #[inline(always)]
    pub fn frames_through<const STONES: u32>(
        &self,
        point: Point,
        color: Color,
        found: impl FnMut(Frame),
    ) {
        self.star(point, color).frames::<STONES>(found);
    }

    /// Whether a stone on this empty point would make a winning point.
    pub fn makes_four(&self, point: Point, color: Color) -> bool {
        self.star(point, color).starts::<3>() != 0
    }

    pub fn winning_points(&self, color: Color) -> Few {
        let mut points = Few::NONE;
        self.frames::<4>(color, |frame| points.add(frame.outer_gaps()[0]));
        points
    }

    /// The winning points that this stone has a part in.
    #[inline(always)]
    pub fn winning_points_by(&self, stone: Point, color: Color) -> Few {
        self.star(stone, color).winning_points()
    }

    /// Whether a stone on `point` would leave its opponent none of these `winning` points.
    #[inline(always)]
    pub fn parries(&mut self, point: Point, color: Color, winning: &[Point]) -> bool {
        winning.iter().all(|&other| other == point)
            || self.is_enclosable && self.encloses(point, color, winning)
    }

    #[inline(never)]
    fn encloses(&mut self, point: Point, color: Color, winning: &[Point]) -> bool {
        self.toggle(point, color);
        let mut is_left = false;
        for &other in winning.iter().filter(|&&other| other != point) {
            self.frames_through::<4>(other, !color, |_| is_left = true);
        }
        self.toggle(point, color);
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
