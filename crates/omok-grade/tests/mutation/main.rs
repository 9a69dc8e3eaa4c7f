//! Proves the boards by mutation: whatever a far larger, independent set shows to be wrong, they catch.

mod designs;
mod mutant;

use designs::DESIGNS;
use fastrand::Rng;
use mutant::{Answer, Change, Grid};
use omok::Board;
use omok_grade::{Grader, test_set};

const STEPS: [(i32, i32); 4] = [(0, 1), (1, 0), (1, 1), (-1, 1)];

/// Every five on the board, found in the slowest way.
fn fives(grid: &Grid) -> Vec<(i32, i32, i32)> {
    let at = |r, c| if r < 0 || c < 0 { 0 } else { grid.at(r, c).unwrap_or(0) };
    let starts = (0..361).flat_map(|i| STEPS.map(|step| (i / 19, i % 19, step)));
    let is_five = |&(r, c, (dr, dc)): &(i32, i32, (i32, i32))| {
        at(r, c) != 0
            && (-1..=5).all(|k| (at(r + k * dr, c + k * dc) == at(r, c)) == (0..5).contains(&k))
    };
    starts.filter(is_five).map(|(r, c, _)| (at(r, c), r + 1, c + 1)).collect()
}

/// Every run of 4, 5 and 6 alone in every place and colour, and every five among random runs.
fn independent_set() -> Vec<(Grid, Answer)> {
    let draw = |grid: &mut Grid, at: i32, (dr, dc): (i32, i32), length: i32, color| {
        let points = (0..length).map(|k| (at / 19 + k * dr, at % 19 + k * dc));
        let points = points.filter(|(r, c)| (0..19).contains(r) && (0..19).contains(c));
        points.map(|(r, c)| grid.set(r, c, color)).count() == length as usize
    };
    let (mut grids, mut rng) = (Vec::new(), Rng::with_seed(2615));
    for (at, step, color) in
        (0..361 * 8).map(|i| (i / 8, STEPS[i as usize % 4], 1 + (i / 4 % 2) as u8))
    {
        for (length, others) in [4, 5, 6]
            .into_iter()
            .flat_map(|n| [0, 6, 12, 25, 50].map(|k| (n, k)))
            .chain([6, 12, 18, 25, 35, 50].map(|k| (5, k)))
        {
            let mut grid = Grid([[0; 19]; 19]);
            for _ in 0..others {
                draw(
                    &mut grid,
                    rng.i32(0..361),
                    STEPS[rng.usize(0..4)],
                    [1, 2, 3, 4, 6, 7, 11][rng.usize(0..7)],
                    rng.u8(1..=2),
                );
            }
            grids.extend(draw(&mut grid, at, step, length, color).then_some(grid));
        }
    }
    rng.shuffle(&mut grids);
    let valid =
        |grid: Grid| Some(fives(&grid)).filter(|f| f.len() < 2).map(|f| (grid, f.first().copied()));
    grids.into_iter().filter_map(valid).collect()
}

#[test]
#[ignore = "takes a minute; .ci/steps/20-grade runs it"]
fn every_wrong_mutant_is_caught_by_the_test_set_and_by_a_grading() {
    let large = independent_set();
    assert!(large.len() > 50 * 300, "only {} boards", large.len());
    let sets = [0, 1, 2].map(|seed| Vec::from_iter(test_set(seed).into_iter().map(|(_, b)| b)));
    let check = |(name, design): (&str, mutant::Design)| {
        let is_wrong = |change| {
            large.iter().any(|(grid, right)| mutant::answer(design, change, grid) != Ok(*right))
        };
        let is_caught = |change, set: &[Board]| {
            set.iter().any(|board| !mutant::run(design, change, board).solves(board))
        };
        assert!(!is_wrong(Change::default()) && !is_caught(Change::default(), &sets[0]), "{name}");
        let changes = mutant::changes(design, &sets[0]);
        let (mut wrong, mut escaped) = (0, Vec::new());
        for &change in &changes {
            let by_sets = sets.each_ref().map(|set| is_caught(change, set));
            if by_sets.contains(&true) || is_wrong(change) {
                wrong += 1;
                let report = Grader::new().grade(&mut |b: &Board| mutant::run(design, change, b));
                if by_sets.contains(&false) || report.unwrap().mistakes().is_empty() {
                    escaped.push(format!("{name}: {change:?}, caught by the sets: {by_sets:?}"));
                }
            }
        }
        println!(
            "{name}: {wrong} of {} mutants are wrong, by {} boards",
            changes.len(),
            large.len()
        );
        assert!(escaped.is_empty(), "{}", escaped.join("\n"));
        assert!(wrong > 100, "{name} has only {wrong} wrong mutants");
    };
    std::thread::scope(|scope| {
        DESIGNS.into_iter().for_each(|design| drop(scope.spawn(move || check(design))))
    });
}
