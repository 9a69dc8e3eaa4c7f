//! The stones of many games as bits, few enough to be fetched in one go.

use crate::{Board, Color, Direction, Line, Point, Rule, Size};

/// Bytes before the first game and after the last, so that a look around a point needs no bounds test.
const GUARD: usize = 8;

/// One bit for each action, for each colour of each game.
#[derive(Clone)]
pub(super) struct Stones {
    bytes: Vec<u8>,
    /// The bytes of one colour of one game.
    length: usize,
    size: Size,
    /// For each direction: how many bits a step along it moves.
    strides: [u32; 4],
}

impl Stones {
    pub fn new(games: usize, size: Size) -> Stones {
        let (length, side) = (size.area().div_ceil(8), u32::from(size.get()));
        let bytes = vec![0; GUARD + 2 * games * length + GUARD];
        Stones { bytes, length, size, strides: [1, side, side + 1, side - 1] }
    }

    /// One game with these stones.
    pub fn of(board: &Board) -> Stones {
        let mut stones = Stones::new(1, board.size());
        for color in Color::ALL {
            for point in board.stones(color) {
                stones.place(0, color, point.index_unchecked(board.size()));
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

    /// Places a stone, and returns a bit for each direction in which two more follow it on one side, as
    /// in any run of four. A row seems to go on in the next, so some of them are no runs at all.
    #[inline(always)]
    pub fn place(&mut self, game: usize, color: Color, action: usize) -> u8 {
        let (at, bit) = (self.start(game, color) + action / 8, action % 8);
        let around: &mut [u8; 15] =
            self.bytes[at - 7..].first_chunk_mut().expect("there are guards");
        let word = |bytes: &[u8]| u64::from_le_bytes(*bytes.first_chunk().expect("eight bytes"));
        // The stone is the lowest bit of one, and bit 56 of the other.
        let (after, before) = (word(&around[7..]) >> bit, word(around) >> bit);
        around[7] |= 1 << bit;
        let mut directions = 0;
        for (index, stride) in self.strides.into_iter().enumerate() {
            let (later, earlier) =
                (1 << stride | 1 << (2 * stride), 1 << (56 - stride) | 1 << (56 - 2 * stride));
            directions |= u8::from((!after & later == 0) | (!before & earlier == 0)) << index;
        }
        directions
    }

    /// Whether the stone on a point wins in one of the `directions` that [`Stones::place`] gave.
    #[inline]
    pub fn wins(&self, game: usize, rule: Rule, point: Point, mut directions: u8) -> bool {
        while directions != 0 {
            let direction = Direction::ALL[directions.trailing_zeros() as usize % 4];
            directions &= directions - 1;
            let stone_at = |steps| {
                let action = point.step(direction, steps, self.size)?.index_unchecked(self.size);
                Color::ALL.into_iter().find(|&color| self.has(game, color, action))
            };
            if Line::along(rule, point, direction, stone_at).is_some_and(Line::wins) {
                return true;
            }
        }
        false
    }
}
