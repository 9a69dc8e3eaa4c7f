//! The stones of many games as bits, few enough to be fetched in one go.

use crate::{Board, Color, Direction, Line, Point, Rule, Size};

/// Bytes before the first game and after the last, so that a look around a point needs no bounds test.
const GUARD: usize = 16;

/// One bit for each action, for each colour of each game.
#[derive(Clone)]
pub(super) struct Stones {
    bytes: Vec<u8>,
    /// The bytes of one colour of one game.
    length: usize,
    size: Size,
}

impl Stones {
    pub fn new(games: usize, size: Size) -> Stones {
        let length = size.area().div_ceil(8);
        let bytes = vec![0; GUARD + 2 * games * length + GUARD];
        Stones { bytes, length, size }
    }

    /// One game with these stones.
    pub fn of(board: &Board) -> Stones {
        let mut stones = Stones::new(1, board.size());
        for color in Color::ALL {
            for point in board.stones(color) {
                stones.placer()(0, color, point.index_unchecked(board.size()));
            }
        }
        stones
    }

    /// Where a colour's bytes start.
    #[inline(always)]
    fn start(&self, game: usize, color: Color) -> usize {
        GUARD + (2 * game + color.index()) * self.length
    }

    #[inline(always)]
    pub fn of_color(&self, game: usize, color: Color) -> &[u8] {
        &self.bytes[self.start(game, color)..][..self.length]
    }

    /// Gives a game the stones of the first of `other`.
    #[inline]
    pub fn copy_from(&mut self, game: usize, other: &Stones) {
        let (start, length) = (self.start(game, Color::Black), 2 * self.length);
        self.bytes[start..][..length].copy_from_slice(&other.bytes[GUARD..][..length]);
    }

    #[inline(always)]
    fn has(&self, game: usize, color: Color, action: usize) -> bool {
        self.bytes[self.start(game, color) + action / 8] >> (action % 8) & 1 != 0
    }

    #[inline(always)]
    pub fn is_taken(&self, game: usize, action: usize) -> bool {
        self.has(game, Color::Black, action) | self.has(game, Color::White, action)
    }

    /// Places stones. For each it returns a bit for each direction in which two more follow it on one
    /// side, as in any run of four. A row seems to go on in the next, so some of them are no runs at all.
    #[inline(always)]
    pub fn placer(&mut self) -> impl FnMut(usize, Color, usize) -> u8 {
        let (bytes, length, side) = (&mut *self.bytes, self.length, u32::from(self.size.get()));
        // The stone is the lowest bit of the word after it, and bit 56 of the one before.
        let pairs = [1, side, side + 1, side - 1].map(|stride| {
            (1_u64 << stride | 1 << (2 * stride), 1_u64 << (56 - stride) | 1 << (56 - 2 * stride))
        });
        move |game, color, action| {
            let (at, bit) = (GUARD + (2 * game + color.index()) * length + action / 8, action % 8);
            let around: &mut [u8; 15] =
                bytes[at - 7..].first_chunk_mut().expect("there are guards");
            let word =
                |bytes: &[u8]| u64::from_le_bytes(*bytes.first_chunk().expect("eight bytes"));
            let (after, before) = (!word(&around[7..]) >> bit, !word(around) >> bit);
            around[7] |= 1 << bit;
            pairs.iter().rfold(0, |directions, (later, earlier)| {
                directions << 1 | u8::from((after & later == 0) | (before & earlier == 0))
            })
        }
    }

    /// Whether a colour's stone on a point wins in one of the `directions` that [`Stones::placer`] gave.
    #[inline]
    pub fn wins(
        &self,
        game: usize,
        rule: Rule,
        (color, point): (Color, Point),
        mut directions: u8,
    ) -> bool {
        let (side, action) = (self.size.side(), point.index_unchecked(self.size));
        let start = 8 * self.start(game, color) + action;
        while directions != 0 {
            let index = directions.trailing_zeros() as usize % 4;
            directions &= directions - 1;
            // Nearly all are too short, which a count without branches shows.
            let stride = [1, side, side + 1, side - 1][index];
            let near = (0..7).fold(0_u32, |near, steps| {
                let bit = start + steps * stride - 3 * stride;
                near << 1 | u32::from(self.bytes[bit / 8] >> (bit % 8) & 1)
            });
            let pairs = near & near >> 1;
            let direction = Direction::ALL[index];
            let stone_at = |steps| {
                let action = point.step(direction, steps, self.size)?.index_unchecked(self.size);
                Color::ALL.into_iter().find(|&color| self.has(game, color, action))
            };
            if pairs & pairs >> 2 != 0
                && Line::along(rule, point, direction, stone_at).is_some_and(Line::wins)
            {
                return true;
            }
        }
        false
    }
}
