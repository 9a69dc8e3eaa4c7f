//! Forbidden maps and replays beside figrid-board, then a check that both agree.
//!
//! It checks a million generated positions. With a number, it checks that many and times nothing.

use std::{env, hint::black_box};

use fastrand::Rng;
use figrid_board::{
    board::{self as figrid, BitBoard, GameResult, RuleSet, Stone},
    renju,
};
use omok::{Analysis, Board, Color, Game, Point, Rule, Ruling, Size, Three};
use omok_bench::{generate, race, reference::Reference, shared};

const SIZE: Size = Size::FIFTEEN;

fn index(point: Point) -> usize {
    usize::from(point.row) * 15 + usize::from(point.col)
}

/// The peer's forbidden points for the stones with this cell value.
fn peer_map(cells: &[u8], rule: Rule, color: Color) -> Vec<usize> {
    let (mut own, mut other) = (BitBoard::EMPTY, BitBoard::EMPTY);
    for (at, &cell) in cells.iter().enumerate().filter(|&(_, &cell)| cell != 0) {
        if cell == color.number() { own.set(at) } else { other.set(at) }
    }
    let is_forbidden =
        if rule == Rule::Renju { renju::is_forbidden } else { renju::is_forbidden_omok };
    (0..cells.len()).filter(|&at| cells[at] == 0 && is_forbidden(&own, &other, at)).collect()
}

fn maps(table: &str) {
    let cells_of = |line: &str| {
        Vec::from_iter(line[..SIZE.area()].chars().map(|symbol| ".xo".find(symbol).unwrap() as u8))
    };
    let positions = Vec::from_iter(table.lines().map(cells_of));
    let our_map = |cells: &Vec<u8>| {
        Board::from_cells(cells, SIZE).unwrap().forbidden(Rule::Renju, Color::Black)
    };
    let (mut ours, mut theirs) = (0, 0);
    let times = race(
        7,
        [
            &mut || ours = black_box(&positions).iter().map(|cells| our_map(cells).len()).sum(),
            &mut || {
                theirs = black_box(&positions)
                    .iter()
                    .map(|cells| peer_map(cells, Rule::Renju, Color::Black).len())
                    .sum()
            },
        ],
    );
    assert_eq!(ours, theirs);
    let [ours, theirs] = times.map(|time| time * 1e6 / positions.len() as f64);
    println!(
        "forbidden map, {} positions: omok {ours:.2} µs, figrid-board {theirs:.1} µs, {:.0}x",
        positions.len(),
        theirs / ours
    );
}

fn our_replay(moves: &[Point]) -> bool {
    let mut game = Game::new(Rule::Renju, SIZE);
    for &point in moves {
        game.play(point).unwrap();
    }
    game.outcome().unwrap().winner() == Some(Color::Black)
}

/// Through the peer's own game interface.
fn peer_replay(moves: &[Point]) -> bool {
    let mut board = figrid::Board::new();
    board.set_rule_set(RuleSet::Renju);
    for &point in moves {
        assert!(board.game_result() == GameResult::Ongoing && board.is_legal_move(index(point)));
        board.make_move(index(point));
    }
    board.game_result() == GameResult::BlackWin
}

/// The peer's foul and win tests alone, without the upkeep that its engine needs for each move.
fn bare_peer_replay(board: &mut figrid::Board, moves: &[Point]) -> bool {
    (board.black, board.white, board.side_to_move) =
        (BitBoard::EMPTY, BitBoard::EMPTY, Stone::Black);
    for &point in moves {
        let (at, mover) = (index(point), board.side_to_move);
        assert!(board.is_legal_move(at));
        if mover == Stone::Black {
            board.black.set(at)
        } else {
            board.white.set(at)
        }
        board.side_to_move = mover.opponent();
        if board.check_win(at) {
            return mover == Stone::Black;
        }
    }
    panic!("every game ends with a five");
}

fn replays(text: &str) {
    let points_of = |line: &str| {
        let starts = Vec::from_iter(
            line.match_indices(char::is_alphabetic).map(|(start, _)| start).chain([line.len()]),
        );
        Vec::from_iter(
            starts
                .windows(2)
                .map(|pair| Point::from_notation(&line[pair[0]..pair[1]], SIZE).unwrap()),
        )
    };
    let games = Vec::from_iter(text.lines().map(points_of));
    let mut bare = figrid::Board::new();
    bare.set_rule_set(RuleSet::Renju);
    let [mut a, mut b, mut c] = [0; 3];
    let times = race(
        7,
        [
            &mut || a = black_box(&games).iter().filter(|moves| our_replay(moves)).count(),
            &mut || b = black_box(&games).iter().filter(|moves| peer_replay(moves)).count(),
            &mut || {
                c = black_box(&games)
                    .iter()
                    .filter(|moves| bare_peer_replay(&mut bare, moves))
                    .count()
            },
        ],
    );
    assert!(a == b && b == c);
    let moves: usize = games.iter().map(Vec::len).sum();
    let [ours, theirs, bare] = times.map(|time| time * 1e9 / moves as f64);
    println!(
        "replay, {moves} moves: omok {ours:.1} ns, figrid-board {theirs:.0} ns, {:.0}x",
        theirs / ours
    );
    println!("  figrid-board's foul and win tests alone: {bare:.0} ns, {:.0}x", bare / ours);
}

/// Whether some three in the tree has an extension that makes a five.
fn meets_a_five(analysis: &Analysis) -> bool {
    let mut extensions = analysis.threes().iter().flat_map(Three::extensions);
    extensions.any(|extension| extension.ruling() == Ruling::Wins || meets_a_five(extension))
}

/// Under `korean` the peer counts a three whose extension makes a five; see docs/rules.md. Each such
/// point is settled by the slow reference, and any other difference is a failure.
fn check(positions: usize) {
    let mut rng = Rng::with_seed(93);
    let (mut renju_points, mut korean_points, mut known_differences) = (0, 0, 0);
    for _ in 0..positions {
        let board = generate::with_forks(&mut rng, SIZE, Color::Black);
        let ours = Vec::from_iter(board.forbidden(Rule::Renju, Color::Black).iter().map(index));
        assert_eq!(ours, peer_map(&board.to_cells(), Rule::Renju, Color::Black), "{board:?}");
        renju_points += ours.len();

        let color = Color::ALL[rng.usize(..2)];
        let board = generate::with_forks(&mut rng, SIZE, color);
        let cells = board.to_cells();
        let (ours, theirs) =
            (board.forbidden(Rule::Korean, color), peer_map(&cells, Rule::Korean, color));
        for point in
            SIZE.points().filter(|&point| ours.contains(point) != theirs.contains(&index(point)))
        {
            let analysis = board.analyze(Rule::Korean, color, point).unwrap();
            let expected = Reference::new(&cells, Rule::Korean)
                .ruling((point.row.into(), point.col.into()), color.number());
            assert!(
                meets_a_five(&analysis) && analysis.ruling() == expected,
                "{point:?} {board:?}"
            );
            known_differences += 1;
        }
        korean_points += ours.len();
    }
    println!(
        "renju, {positions} generated positions: {renju_points} forbidden points, no difference"
    );
    println!(
        "korean, {positions} generated positions: {korean_points} forbidden points, {known_differences} differences, all where an extension makes a five"
    );
}

fn main() {
    if let Some(count) = env::args().nth(1) {
        return check(count.parse().expect("a number of positions"));
    }
    match (shared("renju/forbidden.tsv"), shared("renju/games.txt")) {
        (Some(table), Some(games)) => {
            maps(&table);
            replays(&games);
        }
        _ => {
            println!(
                "../shared/renju is absent, so only the project's sample of positions is timed"
            );
            maps(include_str!("../../../crates/omok/tests/data/forbidden.tsv"));
        }
    }
    check(1_000_000);
}
