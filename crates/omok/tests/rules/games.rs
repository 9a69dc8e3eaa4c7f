use fastrand::Rng;
use omok::*;

use crate::{at, generate, position, read_shared, reference::Reference};

/// Mostly next to a stone of the side to move, so that games reach forks and overlines.
fn lively_point(rng: &mut Rng, game: &Game) -> Point {
    let near = rng.choice(game.board().stones(game.turn()).iter());
    let near = near
        .and_then(|stone| stone.step(Direction::ALL[rng.usize(..4)], rng.i32(-2..=2), game.size()));
    near.filter(|_| rng.u8(..8) > 0).unwrap_or_else(|| generate::point(rng, game.size()))
}

#[test]
fn random_games_match_the_reference_and_undo_retraces_them() {
    let mut rng = Rng::with_seed(15);
    let mut refused = 0;
    for (size, &rule) in
        Size::all().flat_map(|size| Rule::ALL.iter().cycle().take(24).map(move |rule| (size, rule)))
    {
        let mut game = Game::new(rule, size);
        let mut history = Vec::new();
        while game.outcome().is_none() {
            let (before, point) = (game.clone(), lively_point(&mut rng, &game));
            let is_legal = game.legal_moves().contains(point);
            if game.board().get(point).is_some() {
                assert!(
                    matches!(game.play_allowing_foul(point), Err(MoveError::Occupied { .. }))
                        && !is_legal
                );
                assert_eq!(game, before);
                continue;
            }
            let mover = game.turn();
            let expected = Reference::new(&game.board().to_cells(), rule)
                .ruling((point.row.into(), point.col.into()), mover.number());
            let played = game.play(point);
            assert_eq!(played.is_ok(), is_legal);
            let ending = |outcome: Option<Outcome>| {
                outcome.map(|outcome| (outcome.winner(), outcome.reason()))
            };
            match expected {
                Ruling::Wins => {
                    assert_eq!(ending(played.unwrap()), Some((Some(mover), Reason::Five)))
                }
                Ruling::Allowed => assert_eq!(
                    ending(played.unwrap()),
                    game.board().empty_points().is_empty().then_some((None, Reason::FullBoard))
                ),
                Ruling::Forbidden(expected) => {
                    assert!(
                        matches!(played, Err(MoveError::Forbidden { foul, .. }) if foul == expected)
                    );
                    assert_eq!(game, before);
                    refused += 1;
                    if game.legal_moves().is_empty() || rng.u8(..8) == 0 {
                        assert_eq!(
                            ending(game.play_allowing_foul(point).unwrap()),
                            Some((Some(!mover), Reason::Foul(expected)))
                        );
                    } else {
                        continue;
                    }
                }
            }
            history.push(before);
        }
        assert!(
            game.legal_moves().is_empty() && matches!(game.pass(), Err(MoveError::GameOver { .. }))
        );
        while let Some(before) = history.pop() {
            game.undo().unwrap();
            assert_eq!(
                (&game, game.outcome(), game.legal_moves()),
                (&before, None, before.legal_moves())
            );
        }
        assert_eq!(game.undo(), None);
    }
    assert!(refused > 100, "only {refused} fouls were tried");
}

/// A game skips the full test for most moves, so try every point of crowded positions.
#[test]
fn a_game_rules_on_every_point_as_the_board_does() {
    let (mut rng, mut wins, mut fouls) = (Rng::with_seed(4), 0, 0);
    for (size, &rule) in
        Size::all().flat_map(|size| Rule::ALL.iter().cycle().take(60).map(move |rule| (size, rule)))
    {
        let turn = Color::ALL[rng.usize(..2)];
        let mut board = generate::with_forks(&mut rng, size, turn);
        for line in board.judge(rule).lines() {
            board
                .set(line.stones().nth(rng.usize(..usize::from(rule.length()))).unwrap(), None)
                .unwrap();
        }
        let Some(mut game) = Game::from_position(rule, board.clone(), turn)
            .ok()
            .filter(|game| game.outcome().is_none())
        else {
            continue;
        };
        for point in board.empty_points() {
            let ruling = match game.play_allowing_foul(point).unwrap().map(Outcome::reason) {
                Some(Reason::Five) => Ruling::Wins,
                Some(Reason::Foul(foul)) => Ruling::Forbidden(foul),
                _ => Ruling::Allowed,
            };
            assert_eq!(board.ruling(rule, turn, point), Ok(ruling));
            wins += usize::from(ruling == Ruling::Wins);
            fouls += usize::from(matches!(ruling, Ruling::Forbidden(_)));
            game.undo();
        }
    }
    assert!(wins > 100 && fouls > 100, "{wins} and {fouls}");
}

#[test]
fn two_passes_in_succession_draw() {
    let mut game = Game::new(Rule::Renju, Size::FIFTEEN);
    assert_eq!((game.pass(), game.play(at("h8")), game.pass()), (Ok(None), Ok(None), Ok(None)));
    assert_eq!(game.board().get(at("h8")), Some(Color::White));
    let outcome = game.pass().unwrap().unwrap();
    assert_eq!((outcome.winner(), outcome.reason()), (None, Reason::TwoPasses));
    assert_eq!((game.undo(), game.outcome(), game.turn()), (Some(Move::Pass), None, Color::White));
}

#[test]
fn a_game_can_start_from_a_position() {
    let board = position("h8", "a1 a2 a3 a4");
    let mut game = Game::from_position(Rule::Standard, board.clone(), Color::White).unwrap();
    assert!(matches!(game.play(Point::new(15, 0)), Err(MoveError::OffBoard { .. })));
    assert_eq!(game.play(at("a5")).unwrap().unwrap().winner(), Some(Color::White));
    assert_eq!(game.start(), (board, Color::White));

    let won = Game::from_position(Rule::Standard, game.board().clone(), Color::Black).unwrap();
    assert_eq!(won.outcome(), game.outcome());
    assert!(
        Game::from_position(
            Rule::Standard,
            position("b1 b2 b3 b4 b5", "a1 a2 a3 a4 a5"),
            Color::Black
        )
        .is_err()
    );
}

#[test]
#[ignore = "reads ../shared"]
fn shared_renju_games_end_on_their_last_move() {
    let mut wins = [0; 2];
    for line in read_shared("renju/games.txt").lines() {
        let mut game = Game::new(Rule::Renju, Size::FIFTEEN);
        let starts = Vec::from_iter(
            line.match_indices(char::is_alphabetic).map(|(start, _)| start).chain([line.len()]),
        );
        for pair in starts.windows(2) {
            game.play(at(&line[pair[0]..pair[1]])).unwrap();
        }
        wins[game.outcome().unwrap().winner().unwrap() as usize] += 1;
    }
    assert_eq!(wins, [9810, 10190]);
}

#[test]
fn the_key_depends_on_the_stones_and_the_turn_alone() {
    let mut rng = Rng::with_seed(16);
    let mut seen = std::collections::HashMap::new();
    for _ in 0..300 {
        let mut game = Game::new(Rule::Freestyle, Size::new(7).unwrap());
        while game.outcome().is_none() {
            match rng.u8(..12) {
                0 => _ = game.pass(),
                1 | 2 => _ = game.undo(),
                _ => _ = game.play(lively_point(&mut rng, &game)),
            }
            let position = (game.board().clone(), game.turn());
            let afresh = Game::from_position(game.rule(), position.0.clone(), position.1).unwrap();
            assert_eq!(game.key(), afresh.key());
            assert_eq!(*seen.entry(game.key()).or_insert(position.clone()), position);
        }
    }
    assert!(seen.len() > 5000);
}

#[test]
fn an_ending_off_the_board_is_undone_alone_and_kept_in_a_record() {
    let mut open = Game::new(Rule::Renju, Size::FIFTEEN).without_passes();
    open.play(at("h8")).unwrap();
    assert_eq!((open.pass(), open.is_legal(omok::Move::Pass)), (Err(MoveError::NoPasses), false));
    type End = fn(&mut Game) -> Result<Outcome, MoveError>;
    let endings: [(End, _, _); 3] = [
        (|game| game.resign(Color::Black), "white won by resignation", Some("W+R")),
        (|game| game.forfeit(Color::White), "black won on time", Some("B+T")),
        (Game::agree_draw, "drawn by agreement", None),
    ];
    for (end, words, result) in endings {
        let mut game = open.clone();
        let outcome = end(&mut game).unwrap();
        assert_eq!((outcome.to_string(), game.outcome()), (words.into(), Some(outcome)));
        assert!(game != open && game.legal_actions().is_empty());
        assert!(end(&mut game).is_err() && game.play(at("a1")).is_err());

        let mut record = omok::Record::from(&game);
        assert_eq!(record.root().property("RE"), result);
        assert_eq!(
            [usize::MAX, 1].map(|moves| record.game(Rule::Renju, moves)),
            [game.clone(), open.clone()]
        );
        assert_eq!(record.audit(None).status(), omok::AuditStatus::Unverifiable);
        record.correct_result(None);
        assert_eq!(record.game(Rule::Renju, usize::MAX), open);

        game.undo();
        assert_eq!(game, open);
    }
}

#[test]
fn a_long_line_is_enclosed_beyond_a_move_s_neighbourhood() {
    for (white, wins) in [("a1 m1", false), ("a1", true), ("m1", true)] {
        let board = crate::position("b1 c1 d1 e1 f1 g1 h1 i1 j1 k1", white);
        let ruling = board.ruling(Rule::CaroBlocked, Color::Black, at("l1")).unwrap();
        assert_eq!(ruling == Ruling::Wins, wins, "{white}");
    }
}
