//! Seeded boards that are rich in the shapes that matter.

use fastrand::Rng;
use omok::{Board, Color, Direction, Point, Size};

pub fn point(rng: &mut Rng, size: Size) -> Point {
    Point::new(rng.u8(..size.get()), rng.u8(..size.get()))
}

/// Each point holds a black stone with one probability, or else a white one with the other.
pub fn scattered(rng: &mut Rng, size: Size, black: f64, white: f64) -> Board {
    let cell = |draw: f64| {
        if draw < black {
            1_u8
        } else if draw < black + white {
            2
        } else {
            0
        }
    };
    Board::from_cells(&Vec::from_iter((0..size.area()).map(|_| cell(rng.f64()))), size).unwrap()
}

/// Scattered stones, with a few runs laid over them, some closed at their ends.
pub fn with_runs(rng: &mut Rng, size: Size) -> Board {
    let density = rng.f64() * 0.45;
    let mut board = scattered(rng, size, density, density);
    for _ in 0..rng.usize(..4) {
        let (start, direction) = (point(rng, size), Direction::ALL[rng.usize(..4)]);
        let (color, length) = (Color::ALL[rng.usize(..2)], rng.i32(3..9));
        for steps in -1..=length {
            let is_end = steps == -1 || steps == length;
            let stone = if is_end { rng.bool().then_some(!color) } else { Some(color) };
            if let Some(point) = start.step(direction, steps, size) {
                board.set(point, stone).unwrap();
            }
        }
    }
    board
}

/// Many stones of `color` and few of the opponent's, so that threes and fours cross.
pub fn with_forks(rng: &mut Rng, size: Size, color: Color) -> Board {
    let (own, other) = (0.08 + rng.f64() * 0.35, rng.f64() * rng.f64() * 0.25);
    if color == Color::Black {
        scattered(rng, size, own, other)
    } else {
        scattered(rng, size, other, own)
    }
}
