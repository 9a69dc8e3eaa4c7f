//! Searches for the positions whose forbidden map takes longest, by simulated annealing.
//!
//! The argument is how many seconds to spend on each rule and size; 30 by default.

use std::{env, time::Instant};

use fastrand::Rng;
use omok::{Board, Color, Point, Rule, Size};
use omok_bench::{generate, seconds};

/// The best of a few runs, so that an interruption does not pass for a slow position.
fn cost(board: &Board, rule: Rule, runs: usize) -> f64 {
    (0..runs).map(|_| seconds(|| board.forbidden(rule, Color::Black))).fold(f64::INFINITY, f64::min)
}

fn random_stone(rng: &mut Rng) -> Option<Color> {
    match rng.u8(..20) {
        0..5 => Some(Color::Black),
        5 => Some(Color::White),
        _ => None,
    }
}

/// Long chains of threes come from repeating patterns, which single changes seldom find.
fn lattice(rng: &mut Rng, size: Size) -> Board {
    let (height, width) = (rng.usize(1..=8), rng.usize(2..=13));
    let shift = rng.usize(..width);
    let tile = Vec::from_iter((0..height * width).map(|_| random_stone(rng)));
    let mut board = Board::new(size);
    for point in size.points() {
        let (row, col) = (usize::from(point.row), usize::from(point.col));
        board
            .set(point, tile[row % height * width + (col + row / height * shift) % width])
            .unwrap();
    }
    board
}

fn search(rule: Rule, size: Size, budget: f64, rng: &mut Rng) -> (f64, Board) {
    let start = Instant::now();
    let mut best = (0.0, Board::new(size));
    let mut current = best.clone();
    while start.elapsed().as_secs_f64() < budget {
        let progress = start.elapsed().as_secs_f64() / budget;
        let (board, bar) = if progress < 0.3 {
            (lattice(rng, size), current.0)
        } else {
            let (mut board, centre) = (current.1.clone(), generate::point(rng, size));
            for _ in 0..rng.usize(1..4) {
                let near = |at: u8, offset: u8| (at + offset) % size.get();
                board
                    .set(
                        Point::new(near(centre.row, rng.u8(..4)), near(centre.col, rng.u8(..4))),
                        random_stone(rng),
                    )
                    .unwrap();
            }
            (board, current.0 * (1.0 - 0.04 * (1.0 - progress) * rng.f64()))
        };
        if cost(&board, rule, 1) > bar {
            let time = cost(&board, rule, 3);
            if time > bar {
                current = (time, board);
            }
            if current.0 > best.0 {
                best = current.clone();
            }
        }
    }
    (cost(&best.1, rule, 9), best.1)
}

fn main() {
    let budget = env::args().nth(1).map_or(30.0, |text| text.parse().expect("a number of seconds"));
    let mut rng = Rng::with_seed(1);
    for (rule, size) in [Rule::Renju, Rule::Korean]
        .into_iter()
        .flat_map(|rule| [(rule, Size::FIFTEEN), (rule, Size::MAX)])
    {
        let (time, board) = search(rule, size, budget, &mut rng);
        let explain = |point| seconds(|| board.analyze(rule, Color::Black, point));
        let slowest_analysis = board.empty_points().iter().map(explain).fold(0.0, f64::max);
        println!(
            "{rule} {size}x{size}: the map takes {:.3} ms, the slowest analysis {:.3} ms",
            time * 1e3,
            slowest_analysis * 1e3
        );
        println!(
            "{}",
            String::from_iter(
                board.to_cells().iter().map(|&cell| ['.', 'x', 'o'][usize::from(cell)])
            )
        );
    }
}
