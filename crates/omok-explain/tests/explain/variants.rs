//! Every variant of the core's enums has words of its own, in every language.

use omok::{Color, Flaw, Foul, Game, Illegal, LineStatus, Reason, Record, Rule, Setup, Size, Step};
use omok_explain::{Language, Position, describe_audit};

use crate::{at, board, game};

/// `expected` holds a telling part of the words, for each of [`Language::ALL`].
fn check(expected: [&str; 2], words: impl Fn(Language) -> String) {
    assert_eq!(expected.len(), Language::ALL.len());
    for (&language, part) in Language::ALL.iter().zip(expected) {
        assert!(words(language).contains(part), "{part:?} is not in {:?}", words(language));
    }
}

#[test]
fn every_ending() {
    let mut full = Game::new(Rule::Standard, Size::MIN);
    let order =
        [0, 2, 1, 3, 4, 5, 7, 6, 8, 9, 10, 12, 11, 13, 14, 15, 17, 16, 18, 19, 20, 22, 21, 24, 23];
    for index in order {
        full.play(omok::Point::new(index / 5, index % 5)).unwrap();
    }
    let cells = b"111011221122112211221122112211221122".map(|digit| digit - b'0');
    let cornered = omok::Board::from_cells(&cells, Size::new(6).unwrap()).unwrap();
    let ended = |end: fn(&mut Game) -> Result<omok::Outcome, omok::MoveError>| {
        let mut game = game(Rule::Standard, "h8");
        end(&mut game).map(|_| game).unwrap()
    };
    for game in [
        game(Rule::Standard, "h1 a1 h2 a3 h4 a5 h5 a7 h3"),
        game(Rule::Renju, "g8 a1 i8 a3 h7 a5 h9 a7 h8"),
        game(Rule::Renju, "h1 a1 h2 a3 h3 a5 h5 a7 h6 a9 h4"),
        game(Rule::Renju, "e8 a1 f8 a3 g8 a5 h5 a7 h6 a9 h7 a11 h8"),
        game(Rule::Standard, "pass pass"),
        full,
        Game::from_position(Rule::Renju, cornered, Color::Black).unwrap().without_passes(),
        ended(|game| game.resign(Color::White)),
        ended(|game| game.forfeit(Color::Black)),
        ended(Game::agree_draw),
    ] {
        let expected = match game.outcome().unwrap().reason() {
            Reason::Five => ["with move 9, h3", "9수째 h3으로 이겼습니다"],
            Reason::Foul(foul) => match foul {
                Foul::Overline => ["forbidden overline", "장목"],
                Foul::DoubleFour => ["forbidden double-four", "사사 금수"],
                Foul::DoubleThree => ["forbidden double-three", "삼삼 금수"],
            },
            Reason::FullBoard => ["the board is full", "판이 가득"],
            Reason::TwoPasses => ["both players passed", "차례를 넘겨서"],
            Reason::NoMove => ["forbidden to Black, who may not pass", "모두 흑의 금수"],
            Reason::Resignation => ["Black wins: White resigned", "백이 기권해서"],
            Reason::Time => ["White wins: Black ran out of time", "흑의 시간이"],
            Reason::Agreement => ["by agreement", "합의해서"],
        };
        check(expected, |language| Position::from_game(&game).explain(language).summary().into());
        let record = Record::from(&game);
        let saved = Position::from_record(&record, None, usize::MAX);
        check(expected, |language| saved.explain(language).summary().into());
        if game.ending().is_none() {
            check(expected, |language| describe_audit(&record.audit(None), language));
        }
    }
}

#[test]
fn every_illegal_move() {
    let after = |color, step| {
        let mut record = Record::from(&game(Rule::Standard, "h8"));
        record.push(color, step);
        record
    };
    let (both, mut set_up) =
        (board("a1 a2 a3 a4 a5", "c1 c2 c3 c4 c5"), Record::new(Size::FIFTEEN));
    both.occupied().iter().for_each(|point| set_up.add_setup(Setup::Stone(point, both.get(point))));
    for record in [
        after(Color::White, Step::Malformed("z99")),
        after(Color::White, Step::Place(at("h8"))),
        after(Color::Black, Step::Pass),
        set_up,
        Record::from(&game(Rule::Standard, "a1")),
    ] {
        let audit = record
            .audit(None)
            .with_opening(&record, "pro".parse().ok().filter(|_| record.moves().count() == 1));
        let expected = match audit.illegal().unwrap() {
            Illegal::Malformed(_) => ["\"z99\" is no point", "판에 없는 자리"],
            Illegal::Occupied(_) => ["h8 already holds", "이미 돌이"],
            Illegal::OutOfTurn(_) => ["not Black's turn", "흑의 차례가 아닙니다"],
            Illegal::Opening(_) => {
                ["move 1 breaks the opening rule: the stone must go on the centre", "한가운데"]
            }
            Illegal::Conflict => ["set-up stones", "미리 놓인 돌"],
        };
        check(expected, |language| describe_audit(&audit, language));
    }
}

#[test]
fn every_line_status() {
    for (black, white) in
        [("b1 c1 d1 e1 f1", ""), ("b1 c1 d1 e1 f1 g1", ""), ("b1 c1 d1 e1 f1", "a1 g1")]
    {
        let board = board(black, white);
        let expected = match board.judge(Rule::Caro).lines()[0].status() {
            LineStatus::Wins => ["to (15, 6).", "이었습니다."],
            LineStatus::TooLong => ["six does not win", "승리가 아닙니다"],
            LineStatus::Enclosed => ["enclosed", "막혀 있어"],
        };
        check(expected, |language| {
            Position::from_board(&board, Rule::Caro).explain(language).to_string()
        });
    }
}

#[test]
fn every_lookalike() {
    for (black, white) in [("e8 f8 g8 j8", "d8"), ("c8 f8 g8 k8", ""), ("f8 g8", "d8 j8")] {
        let board = board(black, white);
        let analysis = board.analyze(Rule::Renju, Color::Black, at("h8")).unwrap();
        let expected = match analysis.lookalikes()[0].flaw() {
            Flaw::FourMakesOverline => ["is no four", "4가 아닙니다"],
            Flaw::ThreeMakesOverline => ["six or more at one end", "한쪽 끝은"],
            Flaw::ThreeLacksRoom => ["no room", "공간이 없습니다"],
        };
        let position = Position::from_board(&board, Rule::Renju);
        check(expected, |language| {
            position.explain_at(at("h8"), None, language).unwrap().to_string()
        });
    }
}
