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
        assert_eq!(canonical.transformed(symmetry.inverse()), board);
        assert_eq!(
            HashSet::<Board>::from_iter(images.map(|image| image.canonical().0)),
            HashSet::from([canonical])
        );
    }
}
