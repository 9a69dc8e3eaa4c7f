//! Composed puzzles, whose short win hides among many long attacks.

use omok::{
    Rule,
    solve::{Role, Solver},
};

use crate::{at, played, vcf_solver, verify};

const WON_IN_THREE: &str = "h12e12h11j11f10g9d8i9g8l9h8j8k8e7k6e5h5g5e4i5h4j4";

#[test]
fn a_short_win_is_proved_within_a_million_nodes_and_shown_to_be_shortest() {
    for (moves, first, length) in [
        ("j11i12g10h10k10i10g9h9i9g8h8i8g7i7j6j7k6f6i5", "f4", 4),
        ("i13h14j12i12j11k12k11m12l11i11m11n11h10i10k10i9j9l9h8j8i8h7", "k13", 5),
        ("i11e10j11g10f9k10j9e9g8h9h8j8i8g7h7i7k7j7h6h5h4i5", "f6", 4),
        (WON_IN_THREE, "i6", 3),
    ] {
        let game = played(Rule::Renju, moves);
        for wants_shortest in [false, true] {
            let solution =
                Solver::new().with_nodes(1_000_000).with_shortest(wants_shortest).solve(&game);
            let win = solution.win().unwrap_or_else(|| panic!("{moves}"));
            assert_eq!((win.line()[0].played.point(), win.length()), (Some(at(first)), length));
            assert_eq!(win.is_shortest(), wants_shortest.then_some(true), "{moves}");
            verify(&game, &solution);
        }
    }
}

#[test]
fn with_few_nodes_a_win_is_kept_and_never_wrongly_called_shortest() {
    let game = played(Rule::Renju, WON_IN_THREE);
    let by_fours = vcf_solver().with_shortest(true).solve(&game);
    assert_eq!(by_fours.win().map(|win| (win.length(), win.is_shortest())), Some((8, Some(true))));
    let mut doubted = 0;
    for nodes in (500..20_000).step_by(500) {
        let solution = Solver::new().with_nodes(nodes).with_shortest(true).solve(&game);
        let Some(win) = solution.win() else { continue };
        assert!(win.length() == 3 || win.is_shortest() == Some(false), "{nodes}");
        doubted += u32::from(win.is_shortest() == Some(false));
    }
    assert!(doubted > 0);
}

#[test]
fn the_shortest_win_is_found_with_the_defender_to_move() {
    let game = played(Rule::Renju, &format!("{WON_IN_THREE}i6"));
    let solution = Solver::new().with_shortest(true).solve_for(&game, !game.turn());
    let win = solution.win().unwrap();
    assert_eq!(
        (win.line()[0].role, win.length(), win.is_shortest()),
        (Role::Defence, 2, Some(true))
    );
    verify(&game, &solution);
}
