//! What bots use: many games at once, playouts, flat actions and sets, each beside a plain `Game`.

use fastrand::Rng;
use omok::*;

use crate::{at, generate, position};

struct Watched {
    env: VectorEnv,
    boards: Vec<u8>,
    legal: Vec<bool>,
}

impl Watched {
    fn new(env: VectorEnv) -> Watched {
        let length = env.count() * env.starts().next().unwrap().size().area();
        let (mut boards, mut legal) = (vec![9; length], vec![false; length]);
        env.write(VectorArrays { boards: &mut boards, legal: &mut legal });
        Watched { env, boards, legal }
    }

    fn step(&mut self, actions: &[i64]) -> Result<(), VectorError> {
        self.env.step(actions, VectorArrays { boards: &mut self.boards, legal: &mut self.legal })
    }

    fn assert_shows(&self, games: &[Game]) {
        let (size, mut planes) = (games[0].size(), vec![9_u8; 4 * self.boards.len()]);
        self.env.write_planes(&mut planes);
        assert!(self.env.turns().eq(games.iter().map(Game::turn)));
        for (index, game) in games.iter().enumerate() {
            let (range, legal) =
                (index * size.area()..(index + 1) * size.area(), game.legal_moves());
            assert_eq!(self.boards[range.clone()], game.board().to_cells());
            assert_eq!(
                self.legal[range],
                Vec::from_iter(size.points().map(|point| legal.contains(point))),
                "{game:?}"
            );
            let holds = |plane, point| match plane {
                0 => game.board().get(point) == Some(game.turn()),
                1 => game.board().get(point) == Some(!game.turn()),
                2 => game.moves().last() == Some(&Move::Place(point)),
                _ => game.turn() == Color::Black,
            };
            let expected =
                Vec::from_iter((0..4).flat_map(|plane| {
                    size.points().map(move |point| u8::from(holds(plane, point)))
                }));
            assert_eq!(planes[4 * index * size.area()..][..expected.len()], expected);
            assert_eq!(self.env.game(index), *game);
        }
    }
}

/// Near own stones but seldom winning, so that forks pile up and boards fill.
fn lingering(rng: &mut Rng, game: &Game) -> Point {
    let legal = game.legal_moves();
    let own = game.board().stones(game.turn());
    let score = |&point: &Point| {
        let near = Direction::ALL
            .iter()
            .flat_map(|&way| [-2, -1, 1, 2].map(|steps| point.step(way, steps, game.size())));
        (
            game.clone().play(point).unwrap().is_none(),
            near.flatten().filter(|&other| own.contains(other)).count(),
        )
    };
    (0..rng.usize(1..5)).map(|_| rng.choice(legal.iter()).unwrap()).max_by_key(score).unwrap()
}

#[test]
fn a_vector_env_plays_as_single_games_do() {
    let mut rng = Rng::with_seed(17);
    let (mut forbidden, mut ended) = (0, 0);
    for (side, &rule) in [5, 8, 9, 15, 26]
        .into_iter()
        .flat_map(|side| Rule::ALL.iter().map(move |rule| (side, rule)))
    {
        let size = Size::new(side).unwrap();
        let forks = std::iter::repeat_with(|| {
            Game::from_position(
                rule,
                generate::with_forks(&mut rng, size, Color::Black),
                Color::White,
            )
        });
        let mut starts =
            Vec::from_iter(forks.flatten().filter(|game| !game.legal_moves().is_empty()).take(2));
        starts.extend([Game::new(rule, size), Game::new(rule, size)]);
        starts[3].play(Point::new(2, 2)).unwrap();
        let starts = Vec::from_iter(starts.into_iter().map(Game::without_passes));
        let (count, steps) = (3, if rule.restricts(Color::Black) { 600 } else { 150 });
        let mut watched = Watched::new(VectorEnv::from_starts(count, &starts).unwrap());
        let (mut games, mut taken) = (starts[..count].to_vec(), Vec::from_iter(0..count));
        for step in 0..steps {
            watched.assert_shows(&games);
            let points = Vec::from_iter(games.iter().map(|game| lingering(&mut rng, game)));
            watched
                .step(&Vec::from_iter(points.iter().map(|point| point.index(size).unwrap() as i64)))
                .unwrap();
            if step % 7 == 0 {
                let histories = Vec::from_iter((0..count).map(|index| watched.env.history(index)));
                watched = Watched::new(VectorEnv::resume(&starts, &histories).unwrap());
            }
            for (index, game) in games.iter_mut().enumerate() {
                game.play(points[index]).unwrap();
                forbidden += game.forbidden().len();
                assert_eq!(watched.env.outcomes().nth(index).unwrap(), game.outcome());
                assert_eq!(watched.env.finished(index), game.outcome().map(|_| game.clone()));
                if game.outcome().is_some() {
                    taken[index] += count;
                    (*game, ended) = (starts[taken[index] % starts.len()].clone(), ended + 1);
                }
            }
        }
    }
    assert!(forbidden > 10_000 && ended > 300, "{forbidden} forbidden points, {ended} games");
}

#[test]
fn some_games_step_or_restart_and_old_arrays_catch_up() {
    let (mut rng, size, count) = (Rng::with_seed(33), Size::new(7).unwrap(), 5);
    for &rule in Rule::ALL {
        let start = Game::new(rule, size).without_passes();
        let (mut watched, mut games) =
            (Watched::new(VectorEnv::new(count, rule, size)), vec![start.clone(); count]);
        let mut shown: [Shown; 2] = Default::default();
        for _ in 0..400 {
            let chosen = Vec::from_iter((0..count).map(|_| rng.bool()));
            let mut actions = vec![-1; count];
            let is_reset = rng.usize(..60) == 0;
            let mut finished = vec![None; count];
            for (index, game) in games.iter_mut().enumerate().filter(|&(index, _)| chosen[index]) {
                let point = lingering(&mut rng, game);
                actions[index] = point.index(size).unwrap() as i64;
                if game.play(point).unwrap().is_some() || is_reset {
                    finished[index] = Some(std::mem::replace(game, start.clone()));
                }
            }
            if is_reset {
                watched.env.reset(|index| chosen[index]);
            } else {
                watched.env.play(&actions, |index| chosen[index]).unwrap();
                assert_eq!(
                    Vec::from_iter((0..count).map(|index| watched.env.finished(index))),
                    finished
                );
            }
            if rng.usize(..5) == 0 {
                watched.env.show_boards(&mut watched.boards, &mut shown[0]);
                watched.env.show_legal(&mut watched.legal, &mut shown[1]);
                watched.assert_shows(&games);
            }
        }
    }
}

#[test]
fn earlier_planes_are_those_of_each_position() {
    let mut game = Game::from_position(Rule::Renju, position("g8", "a1 a2"), Color::White).unwrap();
    let mut expected = Vec::new();
    for played in [at("h8").into(), Move::Pass, at("c3").into(), at("o15").into()] {
        let mut planes = [9_u8; 900];
        game.write_planes(&mut planes);
        expected.extend(planes);
        game.play_move(played).unwrap();
    }
    let mut planes = vec![9_u8; expected.len()];
    game.write_earlier_planes(&mut planes);
    assert_eq!(planes, expected);
}

#[test]
fn an_illegal_action_names_its_game_and_changes_nothing() {
    let fork =
        Game::from_position(Rule::Renju, position("g8 i8 h7 h9", "a1"), Color::Black).unwrap();
    let mut watched = Watched::new(VectorEnv::from_starts(2, std::slice::from_ref(&fork)).unwrap());
    for (actions, message) in [
        (&[0, 112][..], "game 1: action 112: h8 is forbidden: double-three"),
        (&[0, 210], "game 1: action 210: a1 already holds a stone"),
        (&[-1, 225], "game 0: action -1 is off the 15x15 board; use 0 to 224"),
        (&[0, 225], "game 1: action 225 is off the 15x15 board; use 0 to 224"),
        (&[0], "there are 2 games, but 1 actions"),
    ] {
        assert_eq!(watched.step(actions).unwrap_err().to_string(), message);
        watched.assert_shows(&[fork.clone(), fork.clone()]);
    }
    let won =
        Game::from_position(Rule::Renju, position("a1 a2 a3 a4 a5", ""), Color::White).unwrap();
    let refusal = |starts: &[Game]| VectorEnv::from_starts(1, starts).unwrap_err().to_string();
    assert_eq!(refusal(&[]), "there is no start position");
    assert_eq!(refusal(&[fork.clone(), won]), "start 1 has no legal move");
    assert!(refusal(&[fork, Game::new(Rule::Caro, Size::FIFTEEN)]).contains("another rule"));
}

#[test]
fn a_side_with_only_forbidden_points_loses() {
    let rows = ["111011", "221122", "112211", "221122", "112211", "221120"];
    let cells = Vec::from_iter(rows.concat().bytes().map(|digit| digit - b'0'));
    let board = Board::from_cells(&cells, Size::new(6).unwrap()).unwrap();
    let start = Game::from_position(Rule::Renju, board, Color::White).unwrap();
    let mut watched =
        Watched::new(VectorEnv::from_starts(1, std::slice::from_ref(&start)).unwrap());
    watched.step(&[35]).unwrap();
    let outcome = watched.env.outcomes().next().flatten().unwrap();
    assert_eq!((outcome.winner(), outcome.reason()), (Some(Color::White), Reason::NoMove));
    let finished = watched.env.finished(0).unwrap();
    assert_eq!((finished.moves().len(), finished.outcome()), (1, Some(outcome)));
    let record = Record::from(&finished);
    assert_eq!(record.game(Rule::Renju, usize::MAX), finished);
    assert_eq!(record.audit(None).status(), AuditStatus::Confirmed);

    let mut passing = start.clone();
    assert_eq!(passing.play(Point::new(5, 5)), Ok(None));
    assert_eq!(passing.legal_actions(), [36]);
    assert_eq!(passing.play_move(Move::from_index(36, start.size()).unwrap()), Ok(None));
    assert!(start.playouts(1).take(20).any(|game| game == finished));
    watched.assert_shows(&[start]);
}

#[test]
fn playouts_are_legal_even_and_repeatable() {
    let fork = Game::from_position(Rule::Renju, position("g8 i8 h7 h9", ""), Color::Black).unwrap();
    let mut firsts = [0; 225];
    for game in fork.playouts(1).take(22_000) {
        firsts[game.moves()[0].point().unwrap().index(Size::FIFTEEN).unwrap()] += 1;
        assert!(game.outcome().is_some());
    }
    for (point, count) in Size::FIFTEEN.points().zip(firsts) {
        assert!(
            if fork.is_legal(point) { (60..140).contains(&count) } else { count == 0 },
            "{point:?} {count}"
        );
    }
    assert!(fork.playouts(1).take(5).eq(fork.playouts(1).take(5)));
    assert_ne!(fork.playouts(1).next(), fork.playouts(2).next());
    let ended = fork.playouts(3).next().unwrap();
    assert_eq!(ended.playouts(4).next(), Some(ended));
}

#[test]
fn is_legal_says_what_playing_would() {
    let (mut rng, mut with_fouls) = (Rng::with_seed(18), 0);
    for &rule in Rule::ALL.iter().cycle().take(180) {
        let board = generate::with_forks(&mut rng, Size::FIFTEEN, Color::Black);
        let Ok(game) = Game::from_position(rule, board, Color::Black) else { continue };
        for played in Size::NINETEEN.points().map(Move::Place).chain([Move::Pass]) {
            assert_eq!(game.is_legal(played), game.clone().play_move(played).is_ok());
        }
        with_fouls += usize::from(!game.forbidden().is_empty());
    }
    assert!(with_fouls >= 10, "{with_fouls}");
}

#[test]
fn sets_and_indices() {
    let mut rng = Rng::with_seed(19);
    for size in Size::all() {
        for (index, point) in size.points().enumerate() {
            assert_eq!(
                (point.index(size), Point::from_index(index, size)),
                (Some(index), Some(point))
            );
        }
        assert_eq!(
            (Point::new(0, size.get()).index(size), Point::from_index(size.area(), size)),
            (None, None)
        );
        let points = Vec::from_iter(size.points().filter(|_| rng.bool()));
        let set = PointSet::from_iter(points.iter().copied());
        for skip in 0..points.len() + 2 {
            let (mut fast, mut slow) = (set.iter(), points.iter().copied());
            assert_eq!([fast.nth(skip), fast.nth(1)], [slow.nth(skip), slow.nth(1)]);
            assert_eq!((fast.len(), Vec::from_iter(fast)), (slow.len(), Vec::from_iter(slow)));
        }
    }
    let mut set = PointSet::EMPTY;
    assert_eq!([set.insert(at("h8")), set.insert(at("h8"))], [true, false]);
    assert_eq!(
        [set.remove(Point::new(99, 99)), set.remove(at("h8")), set.is_empty()],
        [false, true, true]
    );
}

#[test]
fn a_game_displays_as_a_diagram() {
    let mut game = Game::new(Rule::Standard, Size::MIN);
    game.play(Point::new(0, 1)).unwrap();
    let rows = " 5 . X . . .\n 4 . . . . .\n 3 . . . . .\n 2 . . . . .\n 1 . . . . .\n";
    assert_eq!(game.to_string(), format!("   a b c d e\n{rows}white to move\n"));
}
