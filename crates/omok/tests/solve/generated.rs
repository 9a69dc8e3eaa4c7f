//! Seeded positions of every rule and size.

use fastrand::Rng;
use omok::{
    Board, Color, Direction, Game, Point, PointSet, Rule, Size,
    solve::{Conclusion, Finish, Solver},
};

use crate::{
    naive::{self, Naive},
    vcf_solver, verify,
};

/// `OMOK_SOLVE_ROUNDS=100` tries a hundred times as many positions.
pub fn rounds(usual: usize) -> usize {
    usual * std::env::var("OMOK_SOLVE_ROUNDS").map_or(1, |factor| factor.parse().unwrap())
}

/// Short runs of both colours in a patch that may touch the edge. Most have no winning point yet.
pub fn skirmish(rng: &mut Rng, rule: Rule, size: Size) -> Game {
    let patch = rng.u8(7..=10).min(size.get());
    let [top, left] = [(); 2].map(|()| rng.u8(..=size.get() - patch));
    loop {
        let mut board = Board::new(size);
        for _ in 0..rng.u8(patch..3 * patch) {
            let start = Point::new(top + rng.u8(..patch), left + rng.u8(..patch));
            let (color, direction) = (Color::ALL[rng.usize(..2)], Direction::ALL[rng.usize(..4)]);
            let steps = [0, rng.i32(0..3), rng.i32(-3..=0) * i32::from(rng.u8(..3) == 0)];
            for point in steps.into_iter().filter_map(|steps| start.step(direction, steps, size)) {
                board.set(point, Some(color)).unwrap();
            }
        }
        let Ok(game) = Game::from_position(rule, board, Color::ALL[rng.usize(..2)]) else {
            continue;
        };
        let is_calm = |color| rng.u8(..12) == 0 || naive::winning_points(&game, color).is_empty();
        if game.outcome().is_none() && Color::ALL.into_iter().all(is_calm) {
            return game;
        }
    }
}

/// Every size in turn, between the small ones on which the naive search is quick.
pub fn games(seed: u64, rule: Rule, count: usize) -> impl Iterator<Item = Game> {
    let (mut rng, sizes) = (Rng::with_seed(seed + rule as u64), Vec::from_iter(Size::all()));
    (0..rounds(count)).map(move |index| {
        let size = if index % 4 == 0 { index / 4 % sizes.len() } else { rng.usize(2..6) };
        skirmish(&mut rng, rule, sizes[size])
    })
}

#[test]
fn vcf_agrees_with_the_naive_search() {
    let (mut any, mut shortest) = (vcf_solver(), vcf_solver().with_shortest(true));
    for &rule in crate::RULES {
        let (mut long_wins, mut nones, mut fouls) = (0, 0, 0);
        for mut game in games(100, rule, 500) {
            let (found, best) = (any.solve(&game), shortest.solve(&game));
            verify(&game, &found);
            verify(&game, &best);
            assert_eq!(found.conclusion(), best.conclusion(), "{rule}\n{game}");
            let Ok(length) = Naive::new(60).vcf(&mut game) else { continue };
            assert_eq!(best.win().map(|win| win.length()), length, "{rule}\n{game}");
            long_wins += usize::from(length > Some(1));
            nones += usize::from(best.conclusion() == Conclusion::NoWin);
            fouls += usize::from(
                best.win().is_some_and(|win| matches!(win.finish(), Finish::ForbiddenBlock(..))),
            );
        }
        assert!(long_wins >= 5 && nones >= 100, "{rule}: {long_wins} and {nones}");
        assert_eq!(fouls > 0, rule.has_fouls(), "{rule}");
    }
}

#[test]
fn every_vct_passes_the_checker_whoever_is_to_move() {
    let mut solver = Solver::new().with_nodes(10_000);
    for &rule in crate::RULES {
        let (mut threats, mut defences) = (0, 0);
        for game in games(200, rule, 200) {
            let [own, other] =
                [game.turn(), !game.turn()].map(|side| solver.solve_for(&game, side));
            verify(&game, &own);
            verify(&game, &other);
            assert!(own.win().is_none() || other.win().is_none(), "{rule}\n{game}");
            threats += usize::from(own.win().is_some_and(|win| !win.is_vcf()));
            defences += usize::from(other.win().is_some());
        }
        assert!(threats >= 5 && defences >= 5, "{rule}: {threats} and {defences}");
    }
}

#[test]
fn vct_agrees_with_the_naive_search_on_small_boards() {
    let (mut solver, mut rng) = (Solver::new(), Rng::with_seed(3));
    let mut counts = [0; 2];
    for &rule in crate::RULES.iter().cycle().take(rounds(360)) {
        let size = Size::new(rng.usize(6..8)).unwrap();
        let mut game = skirmish(&mut rng, rule, size);
        let mut naive = Naive::new(2000);
        let (attacker, wins) = match rng.u8(..4) {
            0 => (!game.turn(), naive.after_every_reply(&game, Naive::vct)),
            _ => (game.turn(), naive.vct(&mut game)),
        };
        let Ok(wins) = wins else { continue };
        let expected = if wins { Conclusion::Win } else { Conclusion::NoWin };
        assert_eq!(solver.solve_for(&game, attacker).conclusion(), expected, "{rule}\n{game}");
        counts[usize::from(wins)] += 1;
    }
    assert!(counts.iter().all(|&count| count >= 20), "{counts:?}");
}

#[test]
fn the_defences_are_the_moves_that_leave_no_vcf() {
    let mut solver = vcf_solver();
    for &rule in crate::RULES {
        let mut threatened = 0;
        for mut game in games(400, rule, 200) {
            let defences = solver.defences(&game);
            assert!(defences.is_complete());
            if defences.threat().win().is_none() {
                assert!(defences.stops().is_empty());
                continue;
            }
            let mut stops = PointSet::EMPTY;
            for point in game.legal_moves() {
                game.play(point).unwrap();
                stops.extend(solver.solve(&game).win().is_none().then_some(point));
                game.undo();
            }
            assert_eq!(*defences.stops(), stops, "{rule}\n{game}");
            let lost = solver.solve_for(&game, !game.turn());
            verify(&game, &lost);
            assert_eq!(lost.win().is_some(), stops.is_empty(), "{rule}\n{game}");
            threatened += 1;
        }
        assert!(threatened >= 20, "{rule}: {threatened}");
    }
}

#[test]
fn an_answer_owes_nothing_to_earlier_ones_or_to_a_small_budget() {
    let mut used = Solver::new().with_nodes(10_000);
    for (budget, game) in (1..).step_by(7).zip(games(500, Rule::Renju, 120)) {
        let solution = used.solve(&game);
        assert_eq!(solution, Solver::new().with_nodes(10_000).solve(&game));
        let hurried = Solver::new().with_nodes(budget).solve(&game);
        verify(&game, &hurried);
        let both = [solution.conclusion(), hurried.conclusion()];
        assert!(both[0] == both[1] || both.contains(&Conclusion::Unknown), "{game}");
    }
}
