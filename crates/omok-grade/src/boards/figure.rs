//! Stones with the points that must stay empty around them, so that many can share a board.

use omok::{Board, Color, Direction};

use crate::shape::{self, Stone};

#[derive(Clone, Debug, Default)]
pub struct Figure {
    pub stones: Vec<Stone>,
    /// Their colour means nothing, and they may lie off the board.
    gaps: Vec<Stone>,
}

impl Figure {
    /// A line from `start` on: `X` is a stone of its colour, `O` the opponent's and `.` a gap.
    pub fn line(start: Stone, direction: Direction, text: &str) -> Figure {
        let mut figure = Figure::default();
        for (stone, mark) in start.run(direction, text.len() as i32).into_iter().zip(text.chars()) {
            match mark {
                'X' => figure.stones.push(stone),
                'O' => figure.stones.push(Stone { color: !stone.color, ..stone }),
                _ => figure.gaps.push(stone),
            }
        }
        figure
    }

    /// A run from `start` on, with a gap at each end.
    pub fn run(start: Stone, direction: Direction, length: i32) -> Figure {
        let gaps = vec![start.step(direction, -1), start.step(direction, length)];
        Figure { stones: start.run(direction, length), gaps }
    }

    /// A five whose ends are free for the opponent.
    pub fn five(anchor: Stone, direction: Direction) -> Figure {
        Figure::line(anchor, direction, "XXXXX")
    }

    pub fn and(&self, other: &Figure) -> Figure {
        Figure {
            stones: [&self.stones[..], &other.stones].concat(),
            gaps: [&self.gaps[..], &other.gaps].concat(),
        }
    }

    pub fn moved(&self, by: (i32, i32)) -> Figure {
        Figure { stones: shape::moved(&self.stones, by), gaps: shape::moved(&self.gaps, by) }
    }

    /// Whether it stays on the board when its origin is moved to this stone.
    pub fn has_room_at(&self, at: Stone) -> bool {
        self.stones.iter().all(|stone| stone.moved((at.row, at.col)).margin() >= 0)
    }

    /// Adds the other figure if both stay whole, and no five comes or goes.
    pub fn absorb(&mut self, other: &Figure) -> bool {
        let clashes = |a: &Figure, b: &Figure| {
            a.stones.iter().any(|&stone| {
                b.gaps.iter().any(|gap| gap.distance(stone) == 0)
                    || b.stones.contains(&Stone { color: !stone.color, ..stone })
            })
        };
        if shape::margin(&other.stones) < 0 || clashes(self, other) || clashes(other, self) {
            return false;
        }
        let both = self.and(other);
        let fits = shape::fives(&both.board()) == shape::fives(&self.board());
        if fits {
            *self = both;
        }
        fits
    }

    pub fn board(&self) -> Board {
        shape::board_of(&self.stones).expect("a figure is placed on the board before it is used")
    }
}

pub const fn origin(color: Color) -> Stone {
    Stone { row: 0, col: 0, color }
}

pub fn cases() -> impl Iterator<Item = (Direction, Color)> {
    Direction::ALL.into_iter().flat_map(|direction| Color::ALL.map(|color| (direction, color)))
}
