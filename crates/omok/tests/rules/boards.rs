use std::collections::HashSet;

use fastrand::Rng;
use omok::*;

use crate::{at, generate, position};

#[test]
fn notation_round_trips_and_refuses_the_rest() {
    for size in Size::all() {
        for point in size.points() {
            assert_eq!(
                Point::from_notation(&point.notation(size).to_string().to_uppercase(), size),
                Ok(point)
            );
        }
    }
    assert_eq!(
        (at("h8"), at("a1"), at("i9")),
        (Point::new(7, 7), Point::new(14, 0), Point::new(6, 8))
    );
    for text in ["h0", "h16", "p1", "h99999999999"] {
        assert!(Point::from_notation(text, Size::FIFTEEN).unwrap_err().is_off_board(), "{text}");
    }
    for text in ["", "h", "8h", "h+8", "h8 ", "é8"] {
        assert!(!Point::from_notation(text, Size::FIFTEEN).unwrap_err().is_off_board(), "{text}");
    }
}

#[test]
fn points_off_the_board_are_harmless() {
    let mut board = position("h8", "");
    for point in [Point::new(15, 0), Point::new(0, 39), Point::new(255, 255)] {
        assert_eq!(board.get(point), None);
        assert!(board.set(point, Some(Color::White)).is_err());
        assert!(board.analyze(Rule::Renju, Color::Black, point).is_err());
    }
    assert_eq!(board, position("h8", ""));
}

#[test]
fn the_symmetries_are_distinct_and_turn_the_way_they_say() {
    let images = Symmetry::ALL.map(|symmetry| symmetry.apply(at("b15"), Size::FIFTEEN));
    assert_eq!(crate::names(images), "b15 o14 n1 a2 n15 b1 a14 o2");
}

#[test]
fn the_canonical_form_is_the_image_whose_cells_sort_first() {
    let mut rng = Rng::with_seed(8);
    for size in Size::all() {
        let board = generate::with_runs(&mut rng, size);
        let images = Symmetry::ALL.map(|symmetry| board.transformed(symmetry));
        let (canonical, symmetry) = board.canonical();
        assert_eq!(Some(canonical.to_cells()), images.iter().map(Board::to_cells).min());
        assert_eq!(board.transformed(symmetry), canonical);
        assert_eq!(
            HashSet::<Board>::from_iter(images.map(|image| image.canonical().0)),
            HashSet::from([canonical])
        );
    }
}

#[test]
fn white_moves_only_if_black_has_more_stones() {
    let turn = |black, white| crate::position(black, white).turn_by_count();
    assert_eq!([turn("", ""), turn("a1", "b1"), turn("", "b1")], [Color::Black; 3]);
    assert_eq!([turn("a1", ""), turn("a1 a2 a3", "b1")], [Color::White; 2]);
}

#[test]
fn only_the_error_policy_refuses_a_conflict() {
    let decision =
        |white| crate::position("a1 a2 a3 a4 a5", white).judge(Rule::Standard).decision();
    for &policy in ConflictPolicy::ALL {
        assert_eq!(policy.name().parse(), Ok(policy));
        assert_eq!(decision("").try_settle(policy).unwrap().unwrap().color, Color::Black);
    }
    let winner =
        |policy| decision("c2 c3 c4 c5 c6").try_settle(policy).map(|win| win.map(|win| win.color));
    assert_eq!(winner(ConflictPolicy::Count), Ok(None));
    assert_eq!(winner(ConflictPolicy::First), Ok(Some(Color::White)));
    assert!(winner(ConflictPolicy::Error).is_err());
}

#[test]
fn labels_find_the_points_that_they_name() {
    for size in Size::all() {
        let from_zero = || (0..size.get()).map(|index| format!("{index:02}"));
        let letters = ('A'..='Z').take(size.get().into()).map(String::from);
        let notation = Labels::notation(size);
        let numbered = notation.with_rows(from_zero()).unwrap().with_cols(from_zero()).unwrap();
        let lettered_rows = numbered.with_rows(letters).unwrap();
        assert_eq!(
            [numbered, lettered_rows].map(|labels| labels.name(Point::new(1, 3))),
            ["1,3", "b3"]
        );
        for point in size.points() {
            assert_eq!(notation.name(point), point.notation(size).to_string());
            for labels in [notation, Labels::row_col(size), numbered, lettered_rows] {
                assert_eq!(labels.find(&labels.name(point)), Some(point));
            }
        }
    }
    let labels = Labels::notation(Size::MIN);
    for name in ["", "a", "f1", "a6", "a0", "1,1", "가1"] {
        assert_eq!(labels.find(name), None, "{name}");
    }
    for rows in ["1 2 3 4", "1 2 3 4 5 6", "1 2 3 4 4", "1 2 3 4 100", "1 2 3 4 <"] {
        assert_eq!(labels.with_rows(rows.split(' ')), None, "{rows}");
    }
}
