use omok::{Board, Color, Point, Rule, Size};
use omok_explain::{Coordinates, Diagram, Language::English, Mark, Position};

use crate::{at, board, game};

#[test]
fn text_shows_every_mark_without_colour() {
    #[rustfmt::skip]
    let cells: [u8; 36] = [
        1, 1, 1, 1, 1, 1,
        0, 0, 0, 0, 0, 0,
        2, 2, 2, 2, 2, 0,
        0, 0, 0, 0, 0, 0,
        0, 1, 0, 0, 0, 0,
        0, 0, 0, 0, 0, 0,
    ];
    let board = Board::from_cells(&cells, Size::new(6).unwrap()).unwrap();
    let diagram = Diagram::new(&board)
        .with_lines(board.judge(Rule::Standard).lines())
        .with_mark(Point::new(4, 1), Mark::Involved)
        .with_mark(Point::new(4, 3), Mark::Forbidden)
        .with_mark(Point::new(4, 3), Mark::Focus)
        .with_mark(Point::new(5, 0), Mark::ApparentFoul)
        .with_mark(Point::new(5, 5), Mark::Extension)
        .with_mark(Point::new(200, 5), Mark::Focus);
    assert_eq!(
        diagram.to_string(),
        "    a  b  c  d  e  f
 6 (X)(X)(X)(X)(X)(X)
 5  .  .  .  .  .  .
 4 [O][O][O][O][O] .
 3  .  .  .  .  .  .
 2  . {X} . <#> .  .
 1  ?  .  .  .  .  *
    a  b  c  d  e  f
"
    );
    assert_eq!(diagram.legend(English).len(), 9);
    assert_eq!(
        Diagram::new(&board).legend(English),
        [("X", "Black".into()), ("O", "White".into())]
    );
}

#[test]
fn colour_adds_nothing_but_codes() {
    let game = game(Rule::Renju, "g8 a1 i8 a3 h7 a5 h9 a7 o15 a9 h8");
    let explanation = Position::from_game(&game).explain(English);
    let colored = explanation.diagram().colored();
    let mut parts = colored.split('\x1b');
    let bare = parts.next().unwrap().to_owned()
        + &String::from_iter(parts.map(|part| part.split_once('m').unwrap().1));
    assert_ne!(bare, colored);
    assert!(bare.lines().map(str::trim_end).eq(explanation.diagram().to_string().lines()));
}

#[test]
fn long_numbers_stay_in_their_columns() {
    let board = board("a15 b15", "c15");
    let diagram = Diagram::new(&board)
        .with_coordinates(Coordinates::RowCol)
        .with_number(at("a15"), 101)
        .with_number(at("b15"), 103)
        .with_number(at("c15"), 102)
        .with_mark(at("a15"), Mark::Winning)
        .with_mark(at("b15"), Mark::Winning)
        .with_mark(at("c15"), Mark::Focus);
    let text = diagram.to_string();
    assert!(text.starts_with("      1    2    3    4"), "{text}");
    assert!(text.contains("\n 1[X101 X103|O102>   ."), "{text}");
}

#[test]
fn star_points_lie_where_players_expect_them() {
    for (side, stars) in [(5, 1), (6, 0), (9, 5), (15, 5), (19, 9), (20, 4)] {
        let text = Diagram::new(&Board::new(Size::new(side).unwrap())).to_string();
        assert_eq!(text.matches('+').count(), stars, "{text}");
    }
}

#[test]
fn svg_needs_no_font_and_keeps_a_title_as_text() {
    let mut board = Board::new(Size::MAX);
    board.set(Point::new(25, 25), Some(Color::White)).unwrap();
    let svg = Diagram::new(&board).with_title("</title><script>&\0").svg();
    assert!(svg.contains("<title>&lt;/title&gt;&lt;script&gt;&amp; </title>"));
    assert!(!svg.contains("<text") && !svg.contains("font"));
    assert_eq!(svg.matches(r#"class="white""#).count(), 1);

    let labels = svg.lines().filter(|line| line.starts_with("<path transform"));
    let shapes: std::collections::HashSet<_> =
        labels.map(|line| line.split_once(" d=").unwrap().1).collect();
    assert_eq!(shapes.len(), 52, "every row and column has a label of its own");
}

#[test]
fn words_and_pictures_use_the_labels_that_they_are_given() {
    let labels = omok::Labels::notation(omok::Size::FIFTEEN)
        .with_rows((0..15).map(|row| row.to_string()))
        .and_then(|labels| labels.with_cols("ABCDEFGHJKLMNOP".chars().map(String::from)))
        .unwrap();
    let position =
        omok_explain::Position::from_board(&crate::board("i10 k10 j9 j11", ""), omok::Rule::Renju);
    let explanation = position.with_labels(labels).explain(omok::Language::English);
    assert!(explanation.to_string().contains("k5 is forbidden to Black"), "{explanation}");
    assert!(explanation.to_string().contains("j5-k5-l5 in row 5"), "{explanation}");
    let text = explanation.diagram().to_string();
    assert!(text.contains("h  j  k") && text.lines().nth(1).unwrap().starts_with(" 0"), "{text}");
}
