//! Positions on which solvers have gone wrong, and the limits of a search.

use std::sync::{
    Arc,
    atomic::{AtomicU32, Ordering},
};

use omok::{
    Color::{self, Black, White},
    Game, Rule,
    Rule::{Caro, CaroOverline, Freestyle, Korean, Renju, Standard},
    Size,
    solve::{Conclusion, Mode, Solver},
};

use crate::{at, naive::Naive, position, vcf_solver, verify};

/// The stones, the side to move, and the rules under which that side has a VCF.
const TRAPS: [(&str, &str, Color, &[Rule]); 13] = [
    // The block of a four-three is a counter-four, until i5 goes.
    ("e8 f8 g8 h9 h10 i4", "d8 i5 i6 i7", Black, &[]),
    ("e8 f8 g8 h9 h10 i4", "d8 i6 i7", Black, crate::RULES),
    // A four blocks a four.
    ("e8 f8 g8 h9 h10 m3", "d8 i7 j6 k5 l4", Black, crate::RULES),
    // The block is a double-three.
    ("f8 g8 h9 h10 m3", "j6 k5 l4", White, &[Renju, Korean]),
    ("j6 k5 l4", "f8 g8 h9 h10 m3", Black, &[Korean]),
    // The win is a double-four.
    ("e8 f8 g8 h9 h10 h11", "d8 h12", Black, &[Standard, Freestyle, Caro, CaroOverline, Korean]),
    // A forced stone makes a point forbidden, or legal.
    ("f8 g8 h10 m3 m9", "j6 k5 l4 j9 k9 l9", White, &[Renju, Korean]),
    ("f8 g8 h9 h10 j3 m3", "j4 j5 j7 k5 l4", White, &[]),
    // The four would make six.
    ("e8 f8 g8 j8 h9 h10", "d8", Black, &[Freestyle, CaroOverline]),
    // The five would be enclosed.
    ("f8 g8 h8", "d8", Black, &[Standard, Freestyle, Renju, Korean]),
    // The stop that encloses is a counter-four.
    ("e8 f8 g8 h9 h10 j4", "d8 j5 j6 j7", Black, &[Standard, Freestyle, Renju, Korean]),
    // A stone that shares no line with h8 makes it legal.
    ("f8 g8 h10 h11 j9 k9 m3", "j6 k5 l4", White, &[Renju, Korean]),
    ("f8 g8 h10 h11 j9 k9 m3 l9", "j6 k5 l4", White, &[Korean]),
];

#[test]
fn traps_have_their_known_answers() {
    for (black, white, turn, winning_rules) in TRAPS {
        for &rule in crate::RULES {
            let mut game = position(rule, black, white, turn);
            let solution = vcf_solver().with_shortest(true).solve(&game);
            verify(&game, &solution);
            let length = solution.win().map(|win| win.length());
            assert_eq!(Naive::new(1000).vcf(&mut game).ok(), Some(length), "{rule} {black}");
            assert_eq!(length.is_some(), winning_rules.contains(&rule), "{rule} {black}");
            verify(&game, &Solver::new().with_nodes(50_000).solve(&game));
        }
    }
}

#[test]
fn a_defence_may_change_a_foul_from_afar() {
    let game = position(Renju, "f8 g8 h10 h11 j9 k9 m3", "j6 k5 l4", Black);
    let defences = Solver::new().defences(&game);
    assert!(defences.is_complete() && defences.stops().contains(at("l9")));
    assert!(!defences.stops().contains(at("a1")) && !defences.stops().contains(at("h8")));
}

#[test]
fn a_four_that_leaves_the_threat_is_a_delay() {
    let game = position(Standard, "g8 h8 i8 a1", "a2 a3 a4", White);
    let defences = Solver::new().defences(&game);
    assert_eq!(*defences.stops(), ["f8", "j8", "a5", "a6"].map(at).into_iter().collect());
    assert_eq!(*defences.delays(), ["a5", "a6"].map(at).into_iter().collect());
}

#[test]
fn no_move_is_a_delay_for_a_side_that_can_make_five() {
    let game = position(Standard, "e8 f8 g8 h9 h10 m3", "d8 i7 j6 k5 l4", White);
    let defences = Solver::new().defences(&game);
    assert!(defences.stops().contains(at("h8")) && defences.delays().is_empty(), "{defences:?}");
}

#[test]
fn a_second_pass_saves_the_defender() {
    let mut game = position(Standard, "e8 f8 g8 h8", "", White);
    assert_eq!(Solver::new().solve_for(&game, Black).conclusion(), Conclusion::Win);
    game = position(Standard, "e8 f8 g8 h8", "", Black);
    game.pass().unwrap();
    assert_eq!(Solver::new().solve_for(&game, Black).conclusion(), Conclusion::NoWin);
}

#[test]
fn a_move_that_gives_up_a_vcf_is_missed() {
    let mut game = Game::new(Standard, Size::FIFTEEN);
    for name in "h8 a1 i8 a3 j8 a5 o15 a7 k8 g8 l8".split(' ') {
        game.play(at(name)).unwrap();
    }
    let missed = Solver::new().missed_vcfs(&game);
    assert_eq!(Vec::from_iter(missed.iter().map(|miss| miss.index)), [6]);
    assert_eq!(missed[0].solution.attacker(), Black);
}

/// Rows of closed threes, whose fours can be played in any order and lead nowhere.
fn many_fours() -> Game {
    let mut board = omok::Board::new(Size::MAX);
    for (row, col) in (0..5).flat_map(|row| (0..3).map(move |col| (6 * row, 9 * col))) {
        for (step, color) in (0..).zip([White, Black, Black, Black]) {
            board.set(omok::Point::new(row, col + step), Some(color)).unwrap();
        }
    }
    Game::from_position(Standard, board, Black).unwrap()
}

#[test]
fn a_search_that_is_cut_short_is_not_taken_for_no_win() {
    let (mut game, mut solver) = (many_fours(), vcf_solver().with_nodes(100));
    assert_eq!(solver.solve_either(&game).conclusion(), Conclusion::Unknown);
    let empty = Game::new(Standard, Size::FIFTEEN);
    assert_eq!(solver.solve_either(&empty).conclusion(), Conclusion::NoWin);
    game.pass().unwrap();
    let misses = solver.missed_vcfs(&game);
    let found = misses.iter().map(|miss| (miss.index, miss.solution.conclusion()));
    assert_eq!(Vec::from_iter(found), [(0, Conclusion::Unknown)]);
}

#[test]
fn a_check_that_is_interrupted_accepts_nothing() {
    let solution = Solver::new().solve(&position(Standard, "f8 g8 h8", "", Black));
    let proof = solution.win().unwrap().proof();
    assert_eq!(proof.check_with_interrupt(|| false), Ok(()));
    assert!(proof.check_with_interrupt(|| true).unwrap_err().to_string().contains("interrupted"));
}

#[test]
fn a_search_that_is_cut_short_claims_nothing() {
    let solution = vcf_solver().with_nodes(20_000).solve(&many_fours());
    assert_eq!((solution.conclusion(), solution.nodes()), (Conclusion::Unknown, 20_000));

    for &mode in Mode::ALL {
        let polls = Arc::new(AtomicU32::new(0));
        let counter = Arc::clone(&polls);
        let interrupt = move || counter.fetch_add(1, Ordering::Relaxed) == 2;
        let mut solver = Solver::new().with_mode(mode).with_interrupt(interrupt);
        assert_eq!(solver.solve(&many_fours()).conclusion(), Conclusion::Unknown);
        assert_eq!(polls.load(Ordering::Relaxed), 3);
    }
}
