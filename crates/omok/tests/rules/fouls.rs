use fastrand::Rng;
use omok::*;

use crate::{at, generate, names, position, read_shared, reference::Reference};

/// Each line holds a board, Black's forbidden points and the kind of case.
fn check_table(table: &str) -> usize {
    for line in table.lines() {
        let [symbols, expected, kind] = Vec::from_iter(line.split('\t'))[..] else {
            panic!("{line}")
        };
        let cells = Vec::from_iter(symbols.chars().map(|symbol| ".xo".find(symbol).unwrap() as u8));
        let board = Board::from_cells(&cells, Size::FIFTEEN).unwrap();
        assert_eq!(
            names(board.forbidden(Rule::Renju, Color::Black)),
            expected.trim_matches('-'),
            "{kind} {board:?}"
        );
    }
    table.lines().count()
}

#[test]
fn known_positions() {
    assert_eq!(check_table(include_str!("../data/minimal.tsv")), 40);
    assert!(check_table(include_str!("../data/forbidden.tsv")) > 300);
}

#[test]
#[ignore = "reads ../shared"]
fn shared_forbidden_points() {
    assert_eq!(check_table(&read_shared("renju/forbidden.tsv")), 6000);
}

/// The reasons must add up to the ruling, at every level of the tree.
fn check_reasons(analysis: &Analysis, depth: usize) {
    let forbids = |foul| analysis.rule().forbids(analysis.color(), foul);
    let live = analysis.threes().iter().filter(|three| three.is_live()).count();
    let expected = if analysis.lines().iter().any(|line| line.wins()) {
        Ruling::Wins
    } else if forbids(Foul::Overline) && !analysis.lines().is_empty() {
        Ruling::Forbidden(Foul::Overline)
    } else if forbids(Foul::DoubleFour) && analysis.fours().len() >= 2 {
        Ruling::Forbidden(Foul::DoubleFour)
    } else if live >= 2 {
        Ruling::Forbidden(Foul::DoubleThree)
    } else {
        Ruling::Allowed
    };
    assert!(analysis.ruling() == expected || depth == Analysis::MAX_DEPTH, "{analysis:#?}");
    for three in analysis.threes() {
        assert!(three.stones().len() == 3 && three.stones().contains(&analysis.point()));
        three.extensions().iter().for_each(|extension| check_reasons(extension, depth + 1));
    }
    assert!(
        analysis
            .fours()
            .iter()
            .all(|four| four.stones().len() == 4 && four.stones().contains(&analysis.point()))
    );
}

#[test]
fn every_route_matches_the_reference_on_every_size() {
    let mut rng = Rng::with_seed(93);
    let mut fouls = 0;
    for size in Size::all() {
        for (rule, color) in [
            (Rule::Renju, Color::Black),
            (Rule::Korean, Color::Black),
            (Rule::Korean, Color::White),
        ] {
            for _ in 0..6 {
                let board = generate::with_forks(&mut rng, size, color);
                let mut reference = Reference::new(&board.to_cells(), rule);
                let (forbidden, apparent) =
                    (board.forbidden(rule, color), board.apparent_fouls(rule, color));
                for point in board.empty_points() {
                    let expected =
                        reference.ruling((point.row.into(), point.col.into()), color.number());
                    let analysis = board.analyze(rule, color, point).unwrap();
                    assert_eq!(analysis.ruling(), expected, "{rule} {point:?} {board:?}");
                    assert_eq!(board.ruling(rule, color, point), Ok(expected));
                    assert_eq!(
                        forbidden.contains(point),
                        matches!(expected, Ruling::Forbidden(_)),
                        "{point:?} {board:?}"
                    );
                    assert_eq!(
                        apparent.contains(point),
                        analysis.apparent_foul().is_some(),
                        "{point:?} {board:?}"
                    );
                    check_reasons(&analysis, 0);
                }
                assert!((forbidden & board.occupied()).is_empty());
                for symmetry in Symmetry::ALL {
                    let turned = board.transformed(symmetry).forbidden(rule, color);
                    assert!(
                        turned.len() == forbidden.len()
                            && forbidden
                                .iter()
                                .all(|point| turned.contains(symmetry.apply(point, size)))
                    );
                }
                fouls += forbidden.len();
            }
        }
    }
    assert!(fouls > 2000, "only {fouls} fouls were tried");
}

fn analyze(black: &str, white: &str, point: &str) -> Analysis {
    position(black, white).analyze(Rule::Renju, Color::Black, at(point)).unwrap()
}

#[test]
fn a_three_is_false_if_its_extension_makes_five() {
    let m7 = analyze("j8 j7 l7 l6 m5 j4 n4", "", "m7");
    assert_eq!((m7.ruling(), m7.apparent_foul()), (Ruling::Allowed, Some(Foul::DoubleThree)));
    let three = m7.threes().iter().find(|three| !three.is_live()).unwrap();
    assert_eq!(names(three.stones().to_vec()), "j7 l7 m7");
    assert_eq!(
        (three.extensions()[0].point(), three.extensions()[0].ruling()),
        (at("k7"), Ruling::Wins)
    );
}

#[test]
fn a_five_overrides_an_overline() {
    let g5 = analyze("c5 d5 e5 f5 h5 g7 g6 g4 g3", "", "g5");
    assert_eq!((g5.ruling(), g5.apparent_foul()), (Ruling::Wins, Some(Foul::Overline)));
}

#[test]
fn one_line_can_hold_two_fours() {
    for (black, point) in
        [("c8 e8 g8 i8", "f8"), ("c8 d8 g8 i8 j8", "f8"), ("c8 d8 e8 i8 j8 k8", "g8")]
    {
        let analysis = analyze(black, "", point);
        assert_eq!(
            (analysis.ruling(), analysis.fours().len()),
            (Ruling::Forbidden(Foul::DoubleFour), 2)
        );
        assert_eq!(
            position(black, "").ruling(Rule::Korean, Color::Black, at(point)),
            Ok(Ruling::Allowed)
        );
    }
}

#[test]
fn lookalikes_name_their_flaw() {
    for (black, white, flaw, stones) in [
        ("e8 f8 g8 j8", "d8", Flaw::FourMakesOverline, "e8 f8 g8 h8"),
        ("d8 g8 i8 l8", "", Flaw::ThreeMakesOverline, "g8 h8 i8"),
        ("g8 i8", "e8 k8", Flaw::ThreeLacksRoom, "g8 h8 i8"),
    ] {
        let analysis = analyze(black, white, "h8");
        let [lookalike] = analysis.lookalikes() else { panic!("{analysis:#?}") };
        assert_eq!((lookalike.flaw(), names(lookalike.stones().to_vec()).as_str()), (flaw, stones));
    }
}

#[test]
fn only_renju_and_korean_forbid_anything() {
    let board = position("g8 i8 h7 h9", "b3 d3 c2 c4");
    for &rule in Rule::ALL {
        let expected = match rule {
            Rule::Renju => ["h8", ""],
            Rule::Korean => ["h8", "c3"],
            _ => ["", ""],
        };
        assert_eq!(Color::ALL.map(|color| names(board.forbidden(rule, color))), expected);
    }
}

/// These patterns recurse deeply enough for the search to keep a memo.
#[test]
fn long_chains_of_threes_match_the_reference() {
    let mut rng = Rng::with_seed(26);
    for (rule, side, period, stripes) in
        [(Rule::Korean, 14, 3, 1), (Rule::Korean, 15, 3, 1), (Rule::Renju, 19, 6, 2)]
    {
        for flaws in 0..4 {
            let size = Size::new(side).unwrap();
            let mut cells = Vec::from_iter(
                size.points().map(|point| u8::from((point.row + 2) % period < stripes)),
            );
            (0..flaws).for_each(|_| cells[rng.usize(..size.area())] = rng.u8(..3));
            let (board, mut reference) =
                (Board::from_cells(&cells, size).unwrap(), Reference::new(&cells, rule));
            let mut is_forbidden = |point: &Point| {
                matches!(
                    reference.ruling((point.row.into(), point.col.into()), 1),
                    Ruling::Forbidden(_)
                )
            };
            let expected = Vec::from_iter(board.empty_points().iter().filter(&mut is_forbidden));
            assert_eq!(Vec::from_iter(board.forbidden(rule, Color::Black)), expected, "{board:?}");
        }
    }
}
