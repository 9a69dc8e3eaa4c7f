//! The stored forms of the `serde` feature, which must keep opening.
#![cfg(feature = "serde")]

use omok::{Board, Color, Direction, Game, Point, Rule, Size, Symmetry};

const GAME: &str = r#"{"rule":"caro-overline","start":["10000","00000","00000","00000","00002"],"first":"white","moves":[{"place":{"row":1,"col":2}},"pass"]}"#;

#[test]
fn a_game_has_a_fixed_stored_form() {
    let mut board = Board::new(Size::MIN);
    board.set(Point::new(0, 0), Some(Color::Black)).unwrap();
    board.set(Point::new(4, 4), Some(Color::White)).unwrap();
    let mut game = Game::from_position(Rule::CaroOverline, board, Color::White).unwrap();
    game.play(Point::new(1, 2)).unwrap();
    game.pass().unwrap();
    assert_eq!(serde_json::to_string(&game).unwrap(), GAME);
    assert_eq!(serde_json::from_str::<Game>(GAME).unwrap(), game);
}

#[test]
fn an_ending_follows_the_moves() {
    let open = serde_json::from_str::<Game>(GAME).unwrap().without_passes();
    let mut games = [open.clone(), open.clone(), open];
    games[0].resign(Color::Black).unwrap();
    games[1].forfeit(Color::White).unwrap();
    games[2].agree_draw().unwrap();
    for (game, end) in
        games.iter().zip([r#"{"resign":"black"}"#, r#"{"forfeit":"white"}"#, r#""agree-draw""#])
    {
        let json = GAME.replace(r#""pass""#, &format!(r#""pass","without-passes",{end}"#));
        assert_eq!(serde_json::to_string(game).unwrap(), json);
        assert!(
            serde_json::from_str::<Game>(&json)
                .is_ok_and(|read| read == *game && !read.has_passes())
        );
    }
}

#[test]
fn stored_offers_may_be_symmetric_off_the_centre() {
    let json = r#"{"v":1,"opening":"yamaguchi","rule":"renju","size":15,"choices":["h8","h9","h7","announce:110","stay","h6","offer:g8","offer:g7"]}"#;
    let mut opening: omok::Opening = serde_json::from_str(json).unwrap();
    let last = opening.undo().unwrap();
    assert_eq!(opening.choose(last).unwrap_err().to_string(), "the offers g8 and g7 are symmetric");
    assert!(serde_json::from_str::<omok::Opening>(&json.replace("g7", "i8")).is_err());
}

#[test]
fn the_small_values_keep_their_forms() {
    type Values = ([Rule; 6], [Color; 2], [Direction; 4], [Symmetry; 8], Size, Point, Board);
    let json = concat!(
        r#"[["standard","freestyle","renju","caro","caro-overline","korean"],["black","white"],"#,
        r#"["horizontal","vertical","diagonal","anti-diagonal"],"#,
        r#"["identity","rotate90","rotate180","rotate270","flip-left-right","flip-top-bottom","#,
        r#""transpose","anti-transpose"],15,{"row":1,"col":2},"#,
        r#"["01000","00000","00000","00000","00000"]]"#,
    );
    let mut board = Board::new(Size::MIN);
    board.set(Point::new(0, 1), Some(Color::Black)).unwrap();
    let rules = {
        use Rule::*;
        [Standard, Freestyle, Renju, Caro, CaroOverline, Korean]
    };
    assert_eq!(
        serde_json::from_str::<Values>(json).unwrap(),
        (rules, Color::ALL, Direction::ALL, Symmetry::ALL, Size::FIFTEEN, Point::new(1, 2), board)
    );
}

#[test]
fn stored_values_are_validated() {
    let error = |from: &str, to: &str| {
        serde_json::from_str::<Game>(&GAME.replace(from, to)).unwrap_err().to_string()
    };
    assert!(
        error(r#""row":1,"col":2"#, r#""row":0,"col":0"#)
            .contains("move 1: a5 already holds a stone")
    );
    assert!(error("00002", "00003").contains("row 4 is not 5 digits"));
    assert!(error(r#""10000","#, "").contains("5 to 26"));
    assert_eq!(
        serde_json::from_str::<Size>(&serde_json::to_string(&Size::MAX).unwrap()).unwrap(),
        Size::MAX
    );
    assert!(serde_json::from_str::<Size>("27").is_err());
}

#[test]
fn an_opening_keeps_its_first_form() {
    let json = r#"{"v":1,"opening":"soosyrv-8","rule":"renju","size":15,"choices":["h8","h9","h10","swap","g9","announce:2","stay","offer:i9","offer:g8","keep:g8","pass"]}"#;
    let opening: omok::Opening = serde_json::from_str(json).unwrap();
    assert_eq!(
        (opening.game().moves().len(), opening.task()),
        (6, Some((omok::Seat::Second, omok::Task::Play)))
    );
    assert_eq!(serde_json::to_string(&opening).unwrap(), json);
    for (from, to, message) in
        [("keep:g8", "keep:a1", "choice 10: a1 was not offered"), (":1,", ":2,", "a later omok")]
    {
        let error = serde_json::from_str::<omok::Opening>(&json.replace(from, to)).unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
    }
}
