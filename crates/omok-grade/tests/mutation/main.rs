//! Proves the boards by mutation: whatever a far larger, independent set shows to be wrong, they catch.

#[path = "../../src/boards/mutants/mod.rs"]
mod mutants;

use fastrand::Rng;
use mutants::{Change, DESIGNS, Grid};
use omok::Board;
use omok_grade::{Grader, Run, answer, most_telling, test_set};

/// A grid, and its five.
type Case = (Grid, Option<(i32, i32, i32)>);

const SEEDS: u64 = 20;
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
/// Then full boards.
fn independent_set() -> Vec<Case> {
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
    for black in [50, 97, 3].repeat(500) {
        grids
            .push(Grid([[0; 19]; 19].map(|row| row.map(|_| 1 + u8::from(rng.u8(..100) >= black)))));
    }
    rng.shuffle(&mut grids);
    grids.into_iter().filter_map(case).collect()
}

fn case(grid: Grid) -> Option<Case> {
    Some(fives(&grid)).filter(|f| f.len() < 2).map(|f| (grid, f.first().copied()))
}

fn cases(boards: impl IntoIterator<Item = Board>) -> Vec<Case> {
    boards.into_iter().map(|board| case(Grid::of(&board)).expect("at most one five")).collect()
}

/// The boards on which a solution must be right to be accepted.
fn of_a_grading(seed: u64) -> Vec<Case> {
    let mut boards = Vec::new();
    let mut correct = |board: &Board| {
        boards.push(board.clone());
        Run::printed(answer(board))
    };
    Grader::new().seed(seed).grade(&mut correct).unwrap();
    cases(boards)
}

#[test]
#[ignore = "takes a minute; .ci/steps/20-grade runs it"]
fn every_wrong_mutant_is_caught_on_every_seed() {
    let large = independent_set();
    assert!(large.len() > 50 * 300, "only {} boards", large.len());
    let unnamed = |set: Vec<(String, Board)>| cases(set.into_iter().map(|(_, board)| board));
    let gradings = Vec::from_iter((0..SEEDS).map(of_a_grading));
    let sets = Vec::from_iter((0..SEEDS).map(|seed| unnamed(test_set(seed))));
    let best = unnamed(most_telling(0, 50));
    let grids = Vec::from_iter(sets[0].iter().map(|(grid, _)| grid.clone()));

    let (mut escaped, mut all_wrong) = (Vec::new(), Vec::new());
    for (name, design) in DESIGNS {
        let is_caught = move |change, set: &[Case]| {
            set.iter().any(|(grid, right)| mutants::answer(design, change, grid) != Ok(*right))
        };
        assert!(!is_caught(Change::default(), &large), "{name} is wrong unchanged");
        let mut wrong = mutants::changes(design, &grids);
        let count = wrong.len();
        wrong.retain(|&change| is_caught(change, &gradings[0]) || is_caught(change, &large));
        println!("{name}: {} of {count} mutants are wrong", wrong.len());
        assert!(wrong.len() > 100, "{name} has too few wrong mutants");
        for change in wrong {
            for (what, seeds) in [("grading", &gradings), ("test set", &sets)] {
                let missed = seeds.iter().filter(|set| !is_caught(change, set)).count();
                escaped
                    .extend((missed > 0).then(|| format!("{name}: {change:?}: {missed} {what}s")));
            }
            all_wrong.push(move |set: &[Case]| is_caught(change, set));
        }
    }
    let caught = |set: &[Case]| all_wrong.iter().filter(|is_caught| is_caught(set)).count();
    let spread = Vec::from_iter(sets[0].iter().step_by(6).cloned());
    println!("Of {}, by {} independent boards:", all_wrong.len(), large.len());
    println!("every sixth board of the test set catches {}", caught(&spread));
    for limit in [10, 20, 30, 40, 50] {
        println!("the {limit} most telling catch {}", caught(&best[..limit]));
    }
    assert!(escaped.is_empty(), "{}", escaped.join("\n"));
    assert!(caught(&best) * 100 >= all_wrong.len() * 99 && caught(&best) > caught(&spread));
}
