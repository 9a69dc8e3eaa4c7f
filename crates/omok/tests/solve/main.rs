//! Holds the solver to known answers, to a naive search and to the checker, and the checker to the
//! naive search.

mod checker;
mod generated;
mod naive;
mod puzzles;
mod shared;
mod traps;

use omok::{
    Board, Color, Game, Move, Point, Rule, Size,
    solve::{Finish, Mode, Role, Solution, Solver},
};

fn at(name: &str) -> Point {
    Point::from_notation(name, Size::FIFTEEN).unwrap()
}

fn position(rule: Rule, black: &str, white: &str, turn: Color) -> Game {
    let mut board = Board::new(Size::FIFTEEN);
    for (color, names) in [(Color::Black, black), (Color::White, white)] {
        names.split_whitespace().for_each(|name| board.set(at(name), Some(color)).unwrap());
    }
    Game::from_position(rule, board, turn).unwrap()
}

/// The game of moves such as `h8i9`.
fn played(rule: Rule, mut moves: &str) -> Game {
    let mut game = Game::new(rule, Size::FIFTEEN);
    while !moves.is_empty() {
        let end = moves[1..].find(char::is_alphabetic).map_or(moves.len(), |end| end + 1);
        game.play(at(&moves[..end])).unwrap();
        moves = &moves[end..];
    }
    game
}

fn vcf_solver() -> Solver {
    Solver::new().with_mode(Mode::Vcf)
}

/// Checks the proof of a win, and everything that is said about its line.
fn verify(game: &Game, solution: &Solution) {
    let Some(win) = solution.win() else { return };
    let context = format!("{}\n{game}{:?}", game.rule(), win.line());
    win.proof().check().unwrap_or_else(|error| panic!("{error}\n{context}"));
    let (mut game, attacker) = (game.clone(), solution.attacker());
    for turn in win.line() {
        assert_eq!(turn.color, game.turn(), "{context}");
        let has_ended = game.play_move(turn.played).unwrap().is_some();
        let is_four = !has_ended && !naive::winning_points(&game, turn.color).is_empty();
        let role = match (turn.color == attacker, is_four) {
            _ if has_ended => Role::Five,
            (true, true) => Role::Four,
            (true, false) => Role::Threat,
            (false, true) => Role::CounterFour,
            (false, false) => Role::Defence,
        };
        assert_eq!(turn.role, role, "{context}");
    }
    let holds = match *win.finish() {
        Finish::Five(point) => {
            game.moves().last() == Some(&Move::Place(point))
                && game.outcome().unwrap().winner() == Some(attacker)
        }
        Finish::TwoPoints(a, b) => {
            let points = naive::winning_points(&game, attacker);
            a != b && points.contains(&a) && points.contains(&b)
        }
        Finish::ForbiddenBlock(point, foul) => {
            naive::winning_points(&game, attacker) == [point]
                && game.board().ruling(game.rule(), !attacker, point)
                    == Ok(omok::Ruling::Forbidden(foul))
        }
    };
    assert!(holds, "{:?}\n{context}", win.finish());
}

/// The rules that the solver knows.
const RULES: &[Rule] = Rule::ALL.split_at(6).0;

#[test]
fn another_rule_gets_no_answer() {
    for &rule in Rule::ALL {
        let game = Game::new(rule, Size::FIFTEEN);
        let is_unknown =
            Solver::new().solve(&game).conclusion() == omok::solve::Conclusion::Unknown;
        assert_eq!([is_unknown, Solver::check_rule(rule).is_err()], [!RULES.contains(&rule); 2]);
    }
}
