use omok::{Board, Color, Rule, Size};
use omok_explain::{
    Language,
    Language::{English, Korean},
    Position,
};

use crate::{at, board, game};

fn whole(board: &Board, rule: Rule, language: Language) -> String {
    Position::from_board(board, rule).explain(language).to_string()
}

fn point(black: &str, white: &str, rule: Rule, name: &str, language: Language) -> String {
    let position = Position::from_board(&board(black, white), rule);
    position.explain_at(at(name), None, language).unwrap().to_string()
}

#[test]
fn six_is_no_win_and_the_problem_speaks_in_rows_and_columns() {
    let board = board("b13 c13 d13 e13 f13 g13", "a1 b2 c3 d4 e5");
    assert_eq!(
        whole(&board, Rule::Standard, English),
        "White wins under the standard rule.
- Black has six in row 3, from (3, 2) to (3, 7), and six does not win under this rule.
- White has five on a rising diagonal, from (15, 1) to (11, 5).
- The winning line's left-most stone is in row 15, column 1.
"
    );
    assert_eq!(
        whole(&board, Rule::Standard, Korean),
        "표준 규칙에서 백이 이겼습니다.
- 흑이 3행에서 (3, 2)부터 (3, 7)까지 여섯 알을 이었지만, 이 규칙에서 장목은 승리가 아닙니다.
- 백이 대각선에서 (15, 1)부터 (11, 5)까지 다섯 알을 이었습니다.
- 이긴 줄에서 가장 왼쪽 돌은 15행 1열에 있습니다.
"
    );
    let both = whole(&board, Rule::Freestyle, English);
    assert!(both.starts_with("Both colours") && both.contains("nobody counts"), "{both}");
}

#[test]
fn an_enclosed_five_is_no_win_in_caro() {
    let position = Position::from_board(&board("h3 h9", "h4 h5 h6 h7 h8"), Rule::Caro);
    assert_eq!(
        position
            .with_labels(omok::Labels::notation(omok::Size::FIFTEEN))
            .explain(English)
            .to_string(),
        "Nobody has won under the caro rule.
- White has five in column h, from h8 to h4, but it is enclosed at both ends and does not win.
"
    );
}

#[test]
fn a_double_three_names_its_threes() {
    assert_eq!(
        point("g8 i8 h7 h9", "", Rule::Renju, "h8", English),
        "h8 is forbidden to Black: it makes a double-three.
- The three g8-h8-i8 in row 8 is live: f8 or j8 makes it a straight four.
- The three h9-h8-h7 in column h is live: h10 or h6 makes it a straight four.
"
    );
    assert_eq!(
        point("", "g8 i8 h7 h9", Rule::Korean, "h8", Korean),
        "h8은 백의 삼삼 금수입니다.
- 8행의 g8-h8-i8은 열린 3입니다. f8이나 j8에 두면 열린 4가 됩니다.
- h열의 h9-h8-h7은 열린 3입니다. h10이나 h6에 두면 열린 4가 됩니다.
"
    );
}

#[test]
fn a_false_three_is_followed_to_its_cause() {
    assert_eq!(
        point("l2 n2 l3 m4 n4 n1", "", Rule::Renju, "k2", English),
        "k2 looks like a double-three, but Black may play there.
- The three k2-l2-n2 in row 2 is live: m2 makes it a straight four.
- The three k2-l3-m4 on a rising diagonal is false: its only extension, n5, would be a double-four.
  - After k2, n5 is forbidden to Black: it makes a double-four.
    - The four n5-n4-n2-n1 in column n becomes five at n3.
    - The four k2-l3-m4-n5 on a rising diagonal becomes five at j1 or o6.
"
    );
    let korean = point("l2 n2 l3 m4 n4 n1", "", Rule::Renju, "k2", Korean);
    assert!(korean.contains("유일한 자리인 n5가 사사 금수이기 때문입니다."), "{korean}");
}

#[test]
fn every_kind_of_ruling_has_its_reason() {
    for (black, white, rule, name, reason) in [
        ("j8 j7 l7 l6 m5 j4 n4", "", Rule::Renju, "m7", "k7, would make five on another line"),
        ("c5 d5 e5 f5 h5 g7 g6 g4 g3", "", Rule::Renju, "g5", "an overline, but a five overrides"),
        ("c5 d5 e5 f5 h5", "", Rule::Renju, "g5", "It makes six in row 5, from c5 to h5"),
        ("d8 f8 h8 j8", "", Rule::Renju, "g8", "The four f8-g8-h8-j8 in row 8 becomes five at i8"),
        ("d8 f8 h8 j8", "", Rule::Korean, "g8", "A double-four is allowed"),
        ("g8 i8 h7 h9", "e8 k8", Rule::Renju, "h8", "no room for a straight four"),
        ("e8 f8 g8 j8 h7 h6 h5", "d8", Rule::Renju, "h8", "is no four: completing it"),
        ("e8 f8 g8 h7 h9", "", Rule::Renju, "h8", "A four together with one three is allowed"),
        ("", "d8 e8 f8 g8", Rule::Renju, "h8", "h8 wins for White."),
        ("g8 i8 h7 h9", "", Rule::Standard, "h8", "Nothing is forbidden to Black"),
        ("g8 i8 h7 h9 h8", "", Rule::Renju, "h8", "played last:\n- h8 is forbidden"),
        ("", "", Rule::Renju, "h8", "It makes no three, four or five."),
    ] {
        let words = point(black, white, rule, name, English);
        assert!(words.contains(reason), "{reason:?} is not in\n{words}");
    }
}

#[test]
fn a_game_says_how_it_ended() {
    for (moves, english, korean) in [
        ("h8", "Nobody has won yet under the renju rule. White is to move.", "백이 둘 차례입니다."),
        ("h8 pass pass", "The game is a draw: both players passed.", "비겼습니다."),
        (
            "h1 a1 h2 a3 h4 a5 h5 a7 h3",
            "Black wins under the renju rule with move 9, h3.",
            "9수째 h3으로 이겼습니다.",
        ),
        (
            "g8 a1 i8 a3 h7 a5 h9 a7 h8",
            "White wins: Black's move 9, h8, is a forbidden double-three.",
            "h8이 삼삼 금수입니다.",
        ),
    ] {
        let position = Position::from_game(&game(Rule::Renju, moves));
        assert_eq!(position.explain(English).summary(), english);
        assert!(position.explain(Korean).summary().ends_with(korean), "{moves}");
    }
}

#[test]
fn a_stone_of_a_game_is_judged_as_it_was_played() {
    let position = Position::from_game(&game(Rule::Renju, "h8 a1 g8 a3 i8 a5 h7 a7 h9"));
    let words = position.explain_at(at("h8"), None, English).unwrap().to_string();
    assert!(words.contains("move 1") && words.contains("ordinary move"), "{words}");
    assert!(position.explain_at(omok::Point::new(15, 0), None, English).is_err());
}

#[test]
fn words_and_marks_agree_with_the_core_on_random_boards() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut fouls = 0;
    for _ in 0..200 {
        let size = Size::new(random.usize(5..=26)).unwrap();
        let cells: Vec<u8> = size
            .points()
            .map(|_| [1, 1, 1, 2, 0].get(random.usize(..11)).map_or(0, |&cell| cell))
            .collect();
        let board = Board::from_cells(&cells, size).unwrap();
        let position = Position::from_board(&board, Rule::Renju);
        let (whole, forbidden) =
            (position.explain(English), board.forbidden(Rule::Renju, Color::Black));
        assert_eq!(whole.diagram().to_string().matches('#').count(), forbidden.len());
        assert_eq!(whole.to_string().matches(" is forbidden to Black:").count(), forbidden.len());
        fouls += forbidden.len();
        for point in forbidden.iter().chain(board.apparent_fouls(Rule::Renju, Color::Black)).take(4)
        {
            let [english, korean] =
                [English, Korean].map(|lang| position.explain_at(point, None, lang).unwrap());
            assert_eq!(english.summary().contains("forbidden"), forbidden.contains(point));
            assert!(!english.notes().is_empty());
            assert_eq!(english.notes().len(), korean.notes().len());
            assert!(korean.notes().iter().all(|note| note.text().ends_with("니다.")), "{korean}");
        }
    }
    assert!(fouls > 500, "only {fouls} fouls were tried");
}

#[test]
fn lines_are_told_by_the_rule_s_own_length() {
    let said = |rule, black| {
        Position::from_board(&board(black, "a1 h1"), rule).explain(Language::English).to_string()
    };
    assert!(
        said(Rule::FourInARow, "b1 c1 d1 e1").contains("four in row 15, from (15, 2) to (15, 5).")
    );
    assert!(said(Rule::FourInARow, "b1 c1 d1 e1 f1").contains("and five wins under this rule"));
    assert!(said(Rule::SixInARow, "b1 c1 d1 e1 f1").contains("Neither colour has six in a row."));
    assert!(said(Rule::CaroBlocked, "b1 c1 d1 e1 f1 g1").contains("it is enclosed at both ends"));
}

#[test]
fn a_saved_resignation_is_explained_at_the_last_move() {
    let mut game = omok::Game::new(Rule::Renju, Size::FIFTEEN);
    game.play(omok::Point::new(7, 7)).unwrap();
    game.resign(omok::Color::Black).unwrap();
    let said = |position: Position| position.explain(Language::English).summary().to_owned();
    let record = omok::Record::from(&game);
    assert_eq!(said(Position::from_record(&record, None, 1)), said(Position::from_game(&game)));
    assert!(said(Position::from_record(&record, None, 0)).starts_with("Nobody"));
}
